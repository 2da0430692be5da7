"""Real Postgres and Redis servers, on free loopback ports and in temporary folders."""

import os
import shutil
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from tests.support.servers import eventually, free_port, listening


def needed(found, what):
    """Users may lack it, and CI may not."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}: see .ci/services")
    return found


def aegra_python():
    return needed(os.environ.get("AEGRA_PYTHON"), "AEGRA_PYTHON, a Python 3.12 with .[aegra]")


@contextmanager
def postgres():
    """Gives a function that makes an empty database and returns its URL."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    programs = Path(needed(debian[-1] if debian else shutil.which("initdb"), "Postgres")).parent
    owner = {"user": "postgres"} if os.geteuid() == 0 else {}  # It refuses to run as root.
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        if owner:
            shutil.chown(folder, "postgres")

        def run(program, *arguments):
            command = [programs / program, "-D", folder, *arguments]
            subprocess.run(command, check=True, cwd=folder, stdout=subprocess.DEVNULL, **owner)

        def database():
            name = f"test_{uuid.uuid4().hex}"
            with psycopg.connect(f"{url}/postgres", autocommit=True) as connection:
                connection.execute(f"CREATE DATABASE {name}")
            return f"{url}/{name}"

        url = f"postgresql://postgres@127.0.0.1:{port}"
        run("initdb", "--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8")
        options = f"-h 127.0.0.1 -p {port} -k {folder} -N 200"
        run("pg_ctl", "start", "--wait", "--log", f"{folder}/log", "-o", options)
        try:
            yield database
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


@contextmanager
def redis():
    program, port = needed(shutil.which("redis-server"), "Redis"), free_port()
    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            eventually(lambda: listening(port))
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            process.kill()


def fleet_environment(database_url, redis_url):
    """What docs/deployment.md gives every worker, but for the token."""
    return {
        "DATABASE_URL": database_url,
        "PHASEGATE_DATABASE_URL": database_url,
        "REDIS_URL": redis_url,
        "REDIS_BROKER_ENABLED": "true",
        "LANGGRAPH_STRICT_MSGPACK": "true",
        "LOG_LEVEL": "WARNING",
    }
