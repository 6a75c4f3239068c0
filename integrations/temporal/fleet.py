"""A Temporal server, and a remote with a clone for each worker and one for a person."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

PATIENCE_SECONDS = 60
GIT_SETTINGS = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{who}_NAME": "Ada" for who in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{who}_EMAIL": "ada@example.com" for who in ("AUTHOR", "COMMITTER")},
}


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.2)
    return result


def isolate():
    """Keeps the developer's own git settings, and any Temporal server of theirs, out of it."""
    for name in [name for name in os.environ if name.startswith("TEMPORAL_")]:
        del os.environ[name]
    os.environ.update(GIT_SETTINGS, TEMPORAL_CONFIG_FILE=os.devnull, TEMPORAL_VERSION_CHECK_DISABLED="1")


@contextmanager
def server():
    """Starts a Temporal server, and yields its address."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    program, address = os.environ["PLANWARD_TEMPORAL"], f"127.0.0.1:{port}"
    options = ["--ip", "127.0.0.1", "--port", str(port), "--headless", "--log-level", "never"]
    options += ["--dynamic-config-value", "frontend.enableServerVersionCheck=false"]
    with subprocess.Popen([program, "server", "start-dev", *options], stdout=subprocess.PIPE) as process:
        try:
            # It says where it listens once it is ready.
            assert any(b"Server:" in line for line in process.stdout), "Temporal did not start"
            yield address
        finally:
            process.kill()


class Fleet:
    def __init__(self, address, folder, policy=""):
        self.address, self.folder, self.queue = address, folder, folder.name
        self.remote, self.home, self.workers = folder / "remote.git", folder / "home", {}
        self.git("init", "--bare", "--initial-branch=main", self.remote, at=folder)
        self.git("clone", self.remote, self.home, at=folder)
        self.push("main", {"planward.toml": policy, "locked.txt": "original\n"})

    def git(self, *arguments, at=None, env=None):
        env = {**os.environ, **(env or {})}
        done = subprocess.run(
            ["git", *arguments],
            cwd=at or self.remote,
            env=env,
            capture_output=True,
            text=True,
            errors="replace",
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def push(self, branch, files, env=None):
        """Commits the files and pushes them, as a person would."""
        for path, text in files.items():
            (self.home / path).write_text(text)
        self.git("add", *files, at=self.home)
        self.git("commit", "--message", "By a person", at=self.home, env=env)
        self.git("push", "origin", f"HEAD:refs/heads/{branch}", at=self.home)

    def clone(self, name):
        if not (self.folder / name).exists():
            self.git("clone", self.remote, name, at=self.folder)
        return self.folder / name

    def hook(self, repository, name, script):
        hook = Path(repository, self.git("rev-parse", "--git-path", f"hooks/{name}", at=repository))
        hook.write_text(f"#!/bin/sh\nSHARED='{self.folder}'\n{script}\n")
        hook.chmod(0o755)

    def line(self, command, *arguments):
        where = ["--address", self.address, "--queue", self.queue]
        return [sys.executable, "-m", "planward.temporal", command, *where, *map(str, arguments)]

    def start(self, name, agent, *flags):
        env = {**os.environ, "WORKER": name, "SHARED": str(self.folder)}
        self.workers[name] = subprocess.Popen(
            self.line("worker", "--agent", agent, *flags), cwd=self.clone(name), env=env
        )
        return self.workers[name]

    def call(self, *arguments, exits):
        done = subprocess.run(
            self.line(*arguments), cwd=self.home, capture_output=True, text=True, timeout=PATIENCE_SECONDS
        )
        assert done.returncode == exits, done.stdout + done.stderr
        return done

    def run(self, *arguments, exits=0):
        done = self.call(*arguments, exits=exits)
        return done.stdout + done.stderr

    def write_plan(self, name, tasks):
        file = self.home / f"{name}.md"
        file.write_text("".join(f"- [ ] Step {number}\n" for number in range(1, tasks + 1)))
        return file

    def submit(self, name, tasks, *flags, exits=0):
        return self.run("submit", self.write_plan(name, tasks), *flags, exits=exits)

    def outcome(self, name, exits=0):
        return json.loads(self.call("status", name, "--wait", "--json", exits=exits).stdout)

    def said(self, name):
        """Waits for a line that an agent or a hook writes."""
        file = self.folder / name
        return wait_for(lambda: file.exists() and file.read_text().strip())

    def tasks_on(self, name):
        """The task of each commit that has one, oldest first."""
        return self.git("log", "--reverse", "--format=%(trailers:key=Task,valueonly)", f"plan/{name}").split()

    def refs(self, prefix):
        return self.git("for-each-ref", "--format=%(refname)", prefix).split()

    def close(self):
        for worker in self.workers.values():
            worker.kill()
            worker.wait()
