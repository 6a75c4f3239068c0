"""The process between a worker and a command, which sees to it that nothing outlives the job.

It runs as a script, and stops the command when the worker's end of a pipe is closed. That also happens when
the worker is killed, so the command's whole tree ends even then.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import psutil

_GRACE_SECONDS = 3
_PR_SET_CHILD_SUBREAPER = 36


def _signal_all(group: int, number: int) -> list[psutil.Process]:
    descendants = psutil.Process().children(recursive=True)
    for process in descendants:
        with suppress(psutil.Error):
            process.send_signal(number)
    if number == signal.SIGKILL:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(group, number)
    return descendants


def main(stop_pipe: int, command: str) -> int:
    if sys.platform == "linux":
        # A process whose parent has ended then stays below this one.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    shell, is_over = subprocess.Popen(["sh", "-c", command], start_new_session=True), threading.Event()

    def wait_for_shell() -> None:
        shell.wait()
        is_over.set()

    def wait_for_worker() -> None:
        os.read(stop_pipe, 1)
        is_over.set()

    for wait in (wait_for_shell, wait_for_worker):
        threading.Thread(target=wait, daemon=True).start()
    is_over.wait()
    status = shell.returncode
    psutil.wait_procs(_signal_all(shell.pid, signal.SIGTERM), _GRACE_SECONDS)
    psutil.wait_procs(_signal_all(shell.pid, signal.SIGKILL), _GRACE_SECONDS)
    status = -signal.SIGTERM if status is None else status
    # As in a shell, death by signal N is 128 + N.
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2]))
