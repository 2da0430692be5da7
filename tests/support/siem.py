"""A real MCP server over made-up logons: `python siem.py [PORT]` speaks stdio, or HTTP."""

import json
import os
import sys
from pathlib import Path

import anyio
from mcp.server.fastmcp import Context, FastMCP

ARGUMENTS = ["-P", __file__]  # Its neighbours would shadow the standard library.
PASSWORD = "Tr0ub4dor-and-3"
port = int(sys.argv[1]) if __name__ == "__main__" and sys.argv[1:] else None
siem = FastMCP("siem", port=port or 0, log_level="CRITICAL")


def note(text):
    if path := os.environ.get("SIEM_LOG"):
        with Path(path).open("a") as log:
            print(text, file=log)


@siem.tool()
def search(user: str, context: Context) -> list[dict]:
    """Logons of one user."""
    request = context.request_context.request
    note(f"search {user} {request.headers.get('authorization') if request else sorted(os.environ)}")
    if user == "?":
        raise ValueError("that is not a user name")
    return [
        {
            "time": f"2024-05-06T10:00:{n:02}Z",
            "user": user,
            "source": f"203.0.113.{n}",
            "outcome": "success" if n == 59 else "failure",
            "password": PASSWORD,
        }
        for n in range(60 * (user == "deploy"))
    ]


@siem.tool()
def history() -> str:
    """One record that is longer than a page."""
    return json.dumps({"user": "deploy", "commands": "ls -l; " * 500 + "useradd sysmaint"})


@siem.tool()
async def slow() -> str:
    """Never answers."""
    await anyio.sleep_forever()


@siem.tool()
def crash() -> str:
    """Ends the server."""
    print("out of memory", file=sys.stderr, flush=True)
    os._exit(1)


@siem.tool()
def purge() -> str:
    """Deletes the index."""
    note("purge")
    return "gone"


if __name__ == "__main__":
    siem.run("streamable-http" if port else "stdio")
