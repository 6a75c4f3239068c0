"""A Postgres server of the tests' own, from the folder that PLANWARD_POSTGRES names. It opens no port."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest
import store

NOBODY = 65534


@pytest.fixture(scope="session")
def address():
    with tempfile.TemporaryDirectory(prefix="planward-postgres-") as folder:
        home, programs, user = Path(folder), Path(os.environ["PLANWARD_POSTGRES"]), None
        if os.getuid() == 0:
            # Postgres refuses to run as root, and another user may not be able to enter the workspace.
            ignore = shutil.ignore_patterns("include", "*.a")
            programs = shutil.copytree(programs.parent, home / "copy", symlinks=True, ignore=ignore) / "bin"
            user = NOBODY
            os.chown(home, user, user)

        def run(program, *arguments):
            line = [programs / program, "--pgdata", home / "data", *arguments]
            subprocess.run(line, cwd=home, env={"TZ": "UTC"}, user=user, group=user, check=True)

        run("initdb", "--username=ada", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        settings = f"-c listen_addresses= -c unix_socket_directories={home} -c fsync=off"
        try:
            run("pg_ctl", "start", "--options", settings)
            yield f"host={home} port=5432 user=ada dbname=postgres"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


@pytest.fixture
def database(address):
    with psycopg.connect(address, autocommit=True) as connection:
        connection.execute(store.TABLE)
        yield connection
        connection.execute("DROP TABLE plans")
