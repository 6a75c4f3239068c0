"""One agent or check: its process, and the threads that read its output."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from .. import JobEndedRunEvent, Recorder, Watcher
from ._messages import JobId, Pulse

# Where a process has escaped its wrapper, it may hold a pipe open for ever.
_DRAIN_SECONDS = 5
# How much of an output's start, and of its end, is kept. It all goes into the workflow's history.
_KEPT_CHARACTERS = 32 * 1024


class Process:
    def __init__(
        self, command: str, folder: Path, env: dict[str, str], input: str = "", watcher: Watcher | None = None
    ) -> None:
        self._watcher, self._lock, self._last_output = watcher, threading.Lock(), time.monotonic()
        self._recorder, self._text = Recorder(), ""
        theirs, ours = os.pipe()
        self._stop_pipe = os.fdopen(ours, "wb")
        with TemporaryFile() as prompt, os.fdopen(theirs):
            prompt.write(input.encode())
            prompt.seek(0)
            self._child = subprocess.Popen(
                [sys.executable, str(Path(__file__).with_name("_wrapper.py")), str(theirs), command],
                cwd=folder,
                env={**os.environ, **env},
                stdin=prompt,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE if watcher else subprocess.STDOUT,
                pass_fds=[theirs],
                start_new_session=True,
            )
        pipes = [pipe for pipe in (self._child.stdout, self._child.stderr) if pipe]
        self._readers = [threading.Thread(target=self._read, args=[pipe], daemon=True) for pipe in pipes]
        for reader in self._readers:
            reader.start()

    def stop(self) -> None:
        self._stop_pipe.close()

    def has_ended_within(self, seconds: float) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(seconds)
        return self._child.returncode is not None

    def end(self) -> JobEndedRunEvent:
        """Waits for it. The error is an agent's standard error or a check's output, redacted."""
        status = self._child.wait()
        self.stop()
        for reader in self._readers:
            reader.join(_DRAIN_SECONDS)
        with self._lock:
            self._keep(self._recorder.rest())
            end = JobEndedRunEvent(error=f"{self._text.rstrip()}\n(exit status {status})" if status else None)
            if self._watcher:
                self._watcher.finish()
                end.watch = self._watcher.report()
        return end

    def pulse(self, id: JobId) -> Pulse:
        if not self._watcher or self._child.returncode is not None:
            return Pulse(id=id)
        with self._lock:
            report = self._watcher.report()
            return Pulse(
                id=id,
                silent_seconds=round(time.monotonic() - self._last_output, 3),
                steps=report.steps,
                call=self._watcher.current_call,
                wait=report.wait,
                alarm=self._watcher.alarm,
                usage=report.usage,
                has_result=report.result is not None,
            )

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := os.read(pipe.fileno(), 1 << 16):
                with self._lock:
                    self._last_output = time.monotonic()
                    if self._watcher and pipe is self._child.stdout:
                        self._watcher.feed(chunk)
                        continue
                    if self._watcher:
                        self._watcher.feed_errors(chunk)
                    self._keep(self._recorder.feed(chunk))

    def _keep(self, more: str) -> None:
        self._text += more
        if len(self._text) > 3 * _KEPT_CHARACTERS:
            self._text = f"{self._text[:_KEPT_CHARACTERS]}\n[…]\n{self._text[-_KEPT_CHARACTERS:]}"
