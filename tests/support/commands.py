"""The command line, run as a user runs it."""

import json
import signal
import subprocess
import sys

COMMAND = [sys.executable, "-m", "phasegate"]


def phasegate(*arguments, input=None):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, input=input, capture_output=True, text=True, timeout=300)


def document(*arguments, input=None):
    done = phasegate(*arguments, "--json", input=input)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def start(*arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell's background job ignores Ctrl-C, and its children would inherit that.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return subprocess.Popen([*COMMAND, *map(str, arguments)], text=True, **pipes)
    finally:
        signal.signal(signal.SIGINT, previous)
