"""Delivering notices from a worker."""

import logging
import subprocess
from pathlib import Path

from .. import Audience, OutboxItem, digests

_log = logging.getLogger("planward.temporal")
_TIMEOUT_SECONDS = 15


def deliver(outbox: list[OutboxItem], project: str, command: str | None) -> list[str]:
    """To the command, or with none to the log. Returns the receipts of what went."""
    receipts: list[str] = []
    for digest in digests(Audience(project=project, command=command is not None), outbox):
        if digest.channel == "command" and command:
            try:
                text = digest.input.encode()
                subprocess.run(
                    ["sh", "-c", command], input=text, cwd=Path.home(), timeout=_TIMEOUT_SECONDS, check=True
                )
            except (subprocess.SubprocessError, OSError) as error:
                _log.warning("notices were not sent: %s", getattr(error, "returncode", type(error).__name__))
                continue
        elif digest.channel == "terminal":
            for notice in digest.notices:
                _log.warning("%s", " ".join([notice.headline, *notice.details]))
        receipts += digest.receipts
    return receipts
