"""Running the user's own git."""

import os
import signal
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE, Popen, TimeoutExpired


class GitError(Exception):
    """What git said as it failed."""


@dataclass(frozen=True)
class Git:
    folder: Path
    timeout: float | None = None

    def read(self, *arguments: str, input: bytes = b"", env: dict[str, str] | None = None) -> bytes:
        # With no terminal, neither git nor ssh can ask for a password.
        with Popen(
            ["git", *arguments],
            cwd=self.folder,
            env={**os.environ, "GIT_TERMINAL_PROMPT": "0", "GIT_OPTIONAL_LOCKS": "0", **(env or {})},
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            start_new_session=True,
        ) as child:
            try:
                output, errors = child.communicate(input, self.timeout)
            except TimeoutExpired:
                os.killpg(child.pid, signal.SIGTERM)
                raise GitError(f"git {arguments[0]} did not end within {self.timeout} seconds") from None
        if child.returncode:
            raise GitError(f"git {arguments[0]}: {(output + errors).decode(errors='replace').strip()}")
        return output

    def __call__(self, *arguments: str, input: bytes = b"", env: dict[str, str] | None = None) -> str:
        return os.fsdecode(self.read(*arguments, input=input, env=env)).removesuffix("\n")

    def fields(self, command: str, *arguments: str, env: dict[str, str] | None = None) -> list[str]:
        return [field for field in self(command, "-z", *arguments, env=env).split("\0") if field]

    def find(self, name: str) -> str | None:
        """The object that a name stands for, if there is one."""
        answer = self("cat-file", "--batch-check=%(objectname)", "-z", input=nul_ended([name]))
        return None if " " in answer else answer

    def contains(self, commit: str, ancestor: str) -> bool:
        return commit == ancestor or not self("rev-list", "--max-count=1", ancestor, f"^{commit}")

    def remote_refs(self, remote: str, *patterns: str) -> dict[str, str]:
        lines = self("ls-remote", "--", remote, *patterns).splitlines()
        return {name: commit for commit, name in (line.split("\t") for line in lines)}


def nul_ended(names: Iterable[str]) -> bytes:
    return b"".join(os.fsencode(name) + b"\0" for name in names)
