"""Child processes that run one of our modules.

`multiprocessing` would run the user's script again, or fork a server in the middle of its threads.
"""

import os
import subprocess
import sys
from pathlib import Path

INHERITED = ("PYTHON", "LD_", "DYLD_", "LC_", "PATH", "SYSTEMROOT", "HOME", "TZ")
"""A child handles hostile input, so it is given no keys."""


def start(module: str) -> "subprocess.Popen[bytes]":
    """Calls the module's `serve`. Nothing is imported from the working folder."""
    environment = {name: value for name, value in os.environ.items() if name.startswith(INHERITED)}
    roots = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
    environment |= {
        "PYTHONPATH": os.pathsep.join(filter(None, roots)),
        "OPENBLAS_NUM_THREADS": "1",
        "MALLOC_ARENA_MAX": "2",
    }
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {module} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=environment,
    )
