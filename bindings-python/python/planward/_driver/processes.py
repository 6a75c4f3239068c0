"""The calls that touch processes."""

import os
import signal
import sys
from contextlib import suppress
from subprocess import PIPE, Popen, TimeoutExpired, run

from .. import _types as types

# How long git gets to remove its lock files before it is killed.
_GRACE_SECONDS = 0.5
# ERROR_INVALID_PARAMETER, as OpenProcess means it.
_WINDOWS_NO_SUCH_PROCESS = 87


def git(call: types.GitCall) -> types.Outcome:
    changed = {**os.environ, **dict(call.env)}
    timeout = None if call.timeout_millis is None else call.timeout_millis / 1000
    # Only the terminal's own process group can ask for a password there.
    own_group = timeout is not None and not os.isatty(0)
    try:
        child = Popen(
            ["git", *(argument.encode() for argument in call.args)],
            cwd=call.dir,
            env={name: value for name, value in changed.items() if value is not None},
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            start_new_session=own_group,
        )
    except (OSError, ValueError) as error:
        return types.FailedOutcome(failure="other", message=f"cannot run git in {call.dir}: {error}")
    with child:
        try:
            stdout, stderr = child.communicate(call.input, timeout)
        except TimeoutExpired:
            _end(child, own_group)
            message = f"git did not end within {call.timeout_millis} ms"
            return types.FailedOutcome(failure="timedOut", message=message)
    status = child.returncode if child.returncode >= 0 else None
    return types.ExitedOutcome(status=status, stdout=stdout, stderr=stderr)


def _end(child: Popen[bytes], own_group: bool) -> None:
    if sys.platform == "win32":
        run(["taskkill", "/f", "/t", "/pid", str(child.pid)], capture_output=True)
    else:
        for number in (signal.SIGTERM, signal.SIGKILL):
            with suppress(ProcessLookupError, TimeoutExpired):
                if own_group:
                    os.killpg(child.pid, number)
                else:
                    child.send_signal(number)
                child.wait(_GRACE_SECONDS)


def is_alive(pid: int) -> bool:
    # On Windows, signal 0 is Ctrl-C, so it cannot be used to ask.
    if sys.platform == "win32":
        import _winapi

        try:
            process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
        except OSError as error:
            # Another user's process refuses to be opened. When unsure, the process lives.
            return error.winerror != _WINDOWS_NO_SUCH_PROCESS
        try:
            # A process that has ended can be opened for as long as another holds a handle to it.
            return _winapi.WaitForSingleObject(process, 0) == _winapi.WAIT_TIMEOUT
        finally:
            _winapi.CloseHandle(process)
    # Where nothing reaps a killed process, as in many containers, it stays on as a zombie.
    with suppress(OSError), open(f"/proc/{pid}/stat", "rb") as stat:
        return not stat.read().rpartition(b") ")[2].startswith(b"Z")
    try:
        with suppress(PermissionError):
            os.kill(pid, 0)
    except (ProcessLookupError, OverflowError):
        return False
    return pid > 0
