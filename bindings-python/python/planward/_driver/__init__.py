"""The loop that every host runs: perform each of an operation's requests, and reply."""

import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from .. import _types as types
from .._callbacks import Ask, Progress
from .._functions import Operation
from . import files, processes

_MAX_THREADS = 8


def drive(
    command: types.Command, context: types.Context, ask: Ask | None, progress: Progress | None
) -> types.Report:
    operation = Operation(command, context)
    turn = operation.start()
    while True:
        # Leaving between prompts would keep the repository locked for as long as this process lives.
        with _deferring_exceptions() as deferred:
            while turn.type == "need" and turn.value.type != "prompt":
                turn = operation.resume(_answer(turn.value, progress, deferred))
        if turn.type == "done":
            return turn.value
        if turn.value.type == "prompt":
            turn = operation.resume(types.AnswerReply(text=ask(turn.value.prompt) if ask else None))


@contextmanager
def _deferring_exceptions() -> Iterator[list[BaseException]]:
    """Holds back Ctrl-C, and whatever is added to the list, until the block ends."""
    deferred: list[BaseException] = []
    is_main = threading.current_thread() is threading.main_thread()
    can_interrupt = is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if can_interrupt:
        signal.signal(signal.SIGINT, lambda *_: deferred.append(KeyboardInterrupt()))
    try:
        yield deferred
    finally:
        if can_interrupt:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        if deferred:
            raise deferred[0]


def _answer(
    request: types.ReadRequest | types.WriteRequest | types.ProgressRequest,
    progress: Progress | None,
    deferred: list[BaseException],
) -> types.Reply:
    match request:
        case types.ReadRequest(calls=calls):
            return types.OutcomesReply(outcomes=side_by_side(calls))
        case types.WriteRequest(calls=calls):
            return types.OutcomesReply(outcomes=in_order(calls))
        case types.ProgressRequest():
            try:
                if progress:
                    progress(request)
            except BaseException as error:
                deferred.append(error)
            return types.ContinueReply()


def side_by_side(calls: list[types.Call]) -> list[types.Outcome]:
    # File calls are too quick to be worth a thread.
    if sum(call.type == "git" for call in calls) < 2:
        return list(map(_attempt, calls))
    with ThreadPoolExecutor(_MAX_THREADS) as threads:
        return list(threads.map(_attempt, calls))


def in_order(calls: list[types.Call]) -> list[types.Outcome]:
    outcomes = []
    for call in calls:
        outcomes.append(_attempt(call))
        if outcomes[-1].type == "failed":
            break
    return outcomes


def _attempt(call: types.Call) -> types.Outcome:
    try:
        return _perform(call)
    except (OSError, ValueError) as error:
        return types.FailedOutcome(failure=files.failure_of(error), message=str(error))


def _perform(call: types.Call) -> types.Outcome:
    match call:
        case types.GitCall():
            return processes.git(call)
        case types.ReadFileCall():
            return files.read(call.path, call.limit)
        case types.ListCall():
            return files.list_folder(call.path)
        case types.StatCall():
            return files.stat(call.path)
        case types.WriteFileCall():
            return files.replace(call.path, call.contents, call.durable)
        case types.AppendCall():
            return files.append(call.path, call.contents)
        case types.MoveCall():
            return files.move(call.from_, call.to)
        case types.RemoveCall():
            return files.remove(call.path, call.recursive)
        case types.MakeDirCall():
            return files.make_dir(call.path)
        case types.IsAliveCall():
            return types.AliveOutcome(alive=processes.is_alive(call.pid))
        case types.SleepCall():
            time.sleep(call.millis / 1000)
            return types.DoneOutcome()
