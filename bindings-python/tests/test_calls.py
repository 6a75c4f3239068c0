"""What scenarios cannot reach: the driver's answers when the machine misbehaves."""

import os
import signal
import subprocess

import planward as p
import pytest
from planward._driver import _deferring_exceptions, in_order


@pytest.fixture
def at(tmp_path):
    return lambda name: bytes(tmp_path) + b"/" + name


def write(path, contents=b""):
    return p.WriteFileCall(path=path, contents=contents, durable=True)


def git(*args, dir=".", input=b"", timeout_millis=None):
    call = p.GitCall(dir=dir, args=list(args), input=input, env=[], timeout_millis=timeout_millis)
    return in_order([call])[0]


def test_a_write_keeps_permissions_and_replaces_a_link_without_following_it(at):
    file, link = at(b"caf\xe9"), at(b"link")
    os.close(os.open(file, os.O_CREAT, 0o700))
    os.symlink(file, link)
    calls = [
        write(file, b"new"),
        write(link, b"other"),
        p.ReadFileCall(path=file, limit=2),
        p.StatCall(path=link),
    ]
    _, _, start, info = in_order(calls)
    assert (os.stat(file).st_mode & 0o777, start.contents, info.kind) == (0o700, b"ne", "file")


def test_writes_stop_at_the_first_failure(at):
    move = p.MoveCall(from_=at(b"a"), to=at(b"b"))
    outcomes = in_order([write(at(b"a/1")), write(at(b"b/2")), move, write(at(b"c"))])
    assert [getattr(outcome, "failure", outcome.type) for outcome in outcomes] == ["done", "done", "exists"]


def test_a_folder_whose_name_is_not_utf8_is_removed_with_all_in_it(at):
    folder = at(b"\xff")
    calls = [
        write(folder + b"/\xfe/\xfd"),
        p.RemoveCall(path=folder, recursive=True),
        p.ListCall(path=folder),
    ]
    assert in_order(calls)[2].failure == "notFound"


def test_git_that_hangs_is_ended():
    assert git("-c", "alias.hang=!sleep 60", "hang", timeout_millis=50).failure == "timedOut"


def test_git_may_leave_its_input_unread_and_may_not_start(tmp_path):
    assert git("--version", input=bytes(1 << 20)).status == 0
    assert git("--version", dir=str(tmp_path / "missing")).failure == "other"


def test_only_a_running_process_is_alive():
    with subprocess.Popen("true") as ended:
        pass
    outcomes = in_order([p.IsAliveCall(pid=pid) for pid in (os.getpid(), ended.pid, 0, 2**32 - 1)])
    assert [outcome.alive for outcome in outcomes] == [True, False, False, False]


def test_ctrl_c_waits_until_the_repository_is_unlocked():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    finished = False
    with pytest.raises(KeyboardInterrupt), _deferring_exceptions():
        signal.raise_signal(signal.SIGINT)
        finished = True
    assert finished
