"""`python -m planward.temporal`: start a worker, submit a plan, and talk to it."""

import asyncio
import json
import logging
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from dataclasses import asdict, fields
from typing import Any, TextIO

from temporalio.client import (
    Client,
    WorkflowFailureError,
    WorkflowHandle,
    WorkflowQueryFailedError,
    WorkflowUpdateFailedError,
)
from temporalio.envconfig import ClientConfig
from temporalio.service import RPCError, RPCStatusCode

from .. import PlanwardError, ResumeRunEvent
from . import Commands, Options, PlanWorkflow, Status, schedule_cleanup, serve, submit
from ._git import GitError
from ._messages import DEFAULT_QUEUE, Pulse, workflow_id

_EXITS = {"completed": 0, "aborted": 4, "failed": 1}
_NEEDS_PERSON = 3
_POLL_SECONDS = 2
# How a query fails when its worker is lost, or there is no worker.
_UNANSWERED = (RPCStatusCode.DEADLINE_EXCEEDED, RPCStatusCode.CANCELLED, RPCStatusCode.FAILED_PRECONDITION)


def _count(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**53:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="python -m planward.temporal", description="Runs plans on Temporal.")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, help: str) -> ArgumentParser:
        added = commands.add_parser(name, help=help, description=help)
        added.add_argument("--address", help="the server (default: TEMPORAL_ADDRESS, or localhost:7233)")
        added.add_argument(
            "--queue", default=DEFAULT_QUEUE, help="the repository's task queue (default: planward)"
        )
        return added

    worker = command("worker", "Work on plans in a clone of the repository")
    worker.add_argument("--clone", default=".", metavar="DIR", help="the worker's own clone (default: here)")
    worker.add_argument("--agent", required=True, metavar="CMD", help="a preset, or a shell command line")
    worker.add_argument("--fallback-agent", metavar="CMD", help="takes over while the first is limited")
    worker.add_argument("--check-task", metavar="CMD", help="must pass after each task")
    worker.add_argument("--check-phase", metavar="CMD", help="must pass after each phase")
    worker.add_argument("--setup", metavar="CMD", help="prepares each new worktree")
    worker.add_argument("--notify", metavar="CMD", help="gets notices as JSON on standard input")
    worker.add_argument("--slots", type=_count, default=1, metavar="N", help="plans at once (default: 1)")
    worker.add_argument(
        "--save-seconds",
        type=_count,
        default=60,
        metavar="N",
        help="between pushes of an agent's files (default: 60)",
    )

    start = command("submit", "Hand a plan file to the workers")
    start.add_argument("file")
    start.add_argument("--name", help="the plan's name (default: from its file)")
    start.add_argument("--on-stuck", choices=["stop", "continue"], help="at a task's limit or question")
    start.add_argument("--optional", action="store_true", help="do the optional tasks too")
    start.add_argument(
        "--lost-after-seconds", type=_count, metavar="N", help="with no heartbeat (default: 60)"
    )
    start.add_argument(
        "--history-events", type=_count, metavar="N", help="before it continues as new (default: 2000)"
    )

    status = command("status", "Say how a plan stands")
    send = command("send", "Answer a question, or send any message that `planward send` takes")
    resume = command("resume", "Go on after a budget, a retry or a skip")
    for each in (status, send, resume):
        each.add_argument("plan")
    send.add_argument("text")
    for each in (start, resume):
        each.add_argument("--max-cost", type=float, metavar="DOLLARS")
        each.add_argument("--max-tokens", type=_count, metavar="N")
        each.add_argument("--max-seconds", type=_count, metavar="N")
    for each in (start, status):
        each.add_argument("--wait", action="store_true", help="until it is over or needs a person")
    status.add_argument("--json", action="store_true")

    schedule = command("schedule", "Have the workers clean the remote up regularly")
    schedule.add_argument("--cron", default="0 3 * * 0", help="in UTC (default: Sundays at 03:00)")
    return parser


def _from_flags(kind: Any, flags: Namespace) -> Any:
    """The dataclass, with the flags that have its fields' names."""
    values = {field.name: getattr(flags, field.name, None) for field in fields(kind)}
    return kind(**{name: value for name, value in values.items() if value is not None})


async def _connect(address: str | None) -> Client:
    settings = ClientConfig.load_client_connect_config()
    settings["target_host"] = address or settings.get("target_host") or "localhost:7233"
    try:
        return await Client.connect(**settings)
    except RuntimeError as error:
        hint = "Name the server with --address or TEMPORAL_ADDRESS."
        raise PlanwardError(
            "io", f"cannot reach Temporal at {settings['target_host']}: {error}", hint
        ) from None


async def _work(client: Client, flags: Namespace) -> None:
    serving = asyncio.create_task(
        serve(
            client,
            flags.clone,
            _from_flags(Commands, flags),
            queue=flags.queue,
            slots=flags.slots,
            setup=flags.setup,
            notify=flags.notify,
            save_seconds=flags.save_seconds,
        )
    )

    def shut_down() -> None:
        serving.cancel()
        # A second signal ends this process at once. Each agent's wrapper process then ends that agent.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)

    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, shut_down)
    with suppress(asyncio.CancelledError):
        await serving


async def _show(client: Client, handle: WorkflowHandle[Any, Any], wait: bool, as_json: bool) -> int:
    last_problem: str | None = None
    while True:
        description = await handle.describe()
        try:
            # A workflow that is over has its status as its result, which needs no worker.
            status: Status = await (
                handle.result() if description.close_time else handle.query(PlanWorkflow.status)
            )
        except RPCError as error:
            if error.status not in _UNANSWERED:
                raise
            if not wait:
                raise PlanwardError("io", f"no worker answers: {error}", "Start one on this queue.") from None
            await asyncio.sleep(_POLL_SECONDS)
            continue
        if not wait or description.close_time or (status.report and not status.worker):
            break
        if status.problem and status.problem != last_problem:
            last_problem = status.problem
            _print([f"Still waiting: {last_problem}"], sys.stderr)
        await asyncio.sleep(_POLL_SECONDS)
    if as_json:
        print(json.dumps(asdict(status), default=lambda time: time.isoformat()))
    else:
        beats = [each.heartbeat_details.payloads for each in description.raw_description.pending_activities]
        pulses = [(await client.data_converter.decode(beat, [Pulse]))[0] for beat in beats if beat]
        _print(_describe(status, pulses))
    if not wait:
        return 0
    return _EXITS.get(status.report.outcome if status.report else "aborted", _NEEDS_PERSON)


def _describe(status: Status, pulses: list[Pulse]) -> list[str]:
    done, report = f"{status.summary.completed} of {status.summary.total_tasks} tasks", status.report
    lines = [
        f"Plan {status.plan} is {status.state}, with {done} on {status.branch}.",
        *(f"  {sentence}" for sentence in status.log),
        f"{status.doing} (worker {status.worker})" if status.worker else status.doing,
        *(f"{pulse.call or 'The job'} has been silent for {pulse.silent_seconds:.0f} s." for pulse in pulses),
    ]
    if status.problem:
        lines.append(f"Problem: {status.problem}")
    if status.undelivered_notices:
        lines.append(f"Notices not yet delivered: {status.undelivered_notices}")
    if report:
        lines += [f"Worth a look: {finding.text}" for finding in report.findings]
        lines += [f"Saved, of {saved.subject}: {saved.name}" for saved in report.saved]
        lines += [f"Question, of {question.subject}: {question.text}" for question in report.questions]
    return lines


def _print(lines: list[str], file: TextIO | None = None) -> None:
    """Replaces control characters, so that an agent's words cannot control the terminal."""
    for line in lines:
        printable = "".join(letter if letter.isprintable() or letter == "\n" else " " for letter in line)
        print(printable, file=file)


async def _run(flags: Namespace) -> int:
    client = await _connect(flags.address)
    if flags.command == "worker":
        await _work(client, flags)
    elif flags.command == "schedule":
        print(f"The schedule {(await schedule_cleanup(client, flags.cron, queue=flags.queue)).id} is set.")
    elif flags.command == "submit":
        started = await submit(
            client, flags.file, name=flags.name, options=_from_flags(Options, flags), queue=flags.queue
        )
        _print([f"Submitted as the workflow {started.id}."])
        return await _show(client, started, True, False) if flags.wait else 0
    else:
        handle = client.get_workflow_handle(workflow_id(flags.queue, flags.plan), result_type=Status)
        if flags.command == "status":
            return await _show(client, handle, flags.wait, flags.json)
        if flags.command == "send":
            _print(await handle.execute_update(PlanWorkflow.send, flags.text) or ["Sent."])
        else:
            _print(await handle.execute_update(PlanWorkflow.resume, _from_flags(ResumeRunEvent, flags)))
    return 0


def main() -> int:
    flags = _parser().parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("planward.temporal").setLevel(logging.INFO)
    try:
        return asyncio.run(_run(flags))
    except PlanwardError as error:
        message = f"{error}\nhint: {error.hint}"
    except (WorkflowUpdateFailedError, WorkflowFailureError) as error:
        message = getattr(error.cause, "message", str(error))
    except RPCError as error:
        is_unknown = error.status == RPCStatusCode.NOT_FOUND and "plan" in flags
        message = (
            f"no plan {flags.plan} is open on the queue {flags.queue}: {error}" if is_unknown else str(error)
        )
    except (GitError, OSError, WorkflowQueryFailedError) as error:
        message = str(error)
    except KeyboardInterrupt:
        return 130
    print(f"error: {message}", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main())
