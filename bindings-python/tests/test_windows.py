"""The driver's Windows side, against stand-ins that answer as Windows is documented to."""

import errno
import os
import subprocess
import sys
from types import SimpleNamespace

import planward as p
import pytest
from planward._driver import in_order

RUNNING, ENDED, GONE, PROTECTED = 100, 200, 300, 400


class WindowsApi:
    SYNCHRONIZE, WAIT_OBJECT_0, WAIT_TIMEOUT = 0x100000, 0, 258

    def __init__(self):
        self.handles = {}

    def OpenProcess(self, access, inherit, pid):
        if pid in (RUNNING, ENDED):
            self.handles[pid + 1] = pid
            return pid + 1
        error = OSError()
        error.winerror = 5 if pid == PROTECTED else 87
        raise error

    def WaitForSingleObject(self, handle, millis):
        return self.WAIT_TIMEOUT if self.handles[handle] == RUNNING else self.WAIT_OBJECT_0

    def CloseHandle(self, handle):
        del self.handles[handle]


@pytest.fixture
def windows(monkeypatch):
    def replace(source, target):
        if os.path.isdir(target):
            raise OSError(errno.EACCES, "Access is denied")
        os.rename(source, target)

    api = WindowsApi()
    monkeypatch.setitem(sys.modules, "_winapi", api)
    monkeypatch.setattr("planward._driver.processes.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(os, "replace", replace)
    return api


def test_a_process_is_alive_while_it_runs_or_cannot_be_asked(windows):
    outcomes = in_order([p.IsAliveCall(pid=pid) for pid in (RUNNING, ENDED, GONE, PROTECTED)])
    assert [outcome.alive for outcome in outcomes] == [True, False, False, True]
    assert not windows.handles


def test_a_lock_that_is_in_the_way_is_said_to_exist(windows, tmp_path):
    for folder in ("ticket/me", "lock/other"):
        (tmp_path / folder).mkdir(parents=True)
    move = p.MoveCall(from_=bytes(tmp_path / "ticket"), to=bytes(tmp_path / "lock"))
    assert in_order([move])[0].failure == "exists"


def test_git_that_hangs_is_ended_with_its_tree(windows, tmp_path, monkeypatch):
    taskkill = tmp_path / "taskkill"
    taskkill.write_text('#!/bin/sh\necho "$1 $2 $3" > "$0.log"\nkill -s KILL "$4"\n')
    taskkill.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    hang = ["-c", "alias.hang=!while echo; do sleep 0.1; done", "hang"]
    call = p.GitCall(dir=".", args=hang, input=b"", env=[], timeout_millis=50)
    assert in_order([call])[0].failure == "timedOut"
    assert (tmp_path / "taskkill.log").read_text() == "/f /t /pid\n"


def test_the_temporal_extra_says_what_it_needs():
    program = "import sys, planward; sys.platform = 'win32'; import planward.temporal"
    assert (
        "needs Linux or macOS"
        in subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    )
