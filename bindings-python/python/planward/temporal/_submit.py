"""Handing a plan file to the fleet."""

import asyncio
import logging
import os
from base64 import b64encode
from dataclasses import replace
from datetime import datetime, timezone
from pathlib import Path

from temporalio.client import Client, WorkflowHandle
from temporalio.exceptions import WorkflowAlreadyStartedError

from .. import Plan, PlanwardError, Policy, StartEvent, to_json
from . import _plan_file
from ._clone import settings_of
from ._git import Git
from ._messages import DEFAULT_QUEUE, Options, Status, Submission, workflow_id
from ._workflow import PlanWorkflow


async def submit(
    client: Client,
    file: str | os.PathLike[str],
    *,
    name: str | None = None,
    options: Options | None = None,
    queue: str = DEFAULT_QUEUE,
) -> WorkflowHandle[PlanWorkflow, Status]:
    """Starts the workflow of a plan file, with the policy of the clone that the file is in."""
    name, submission = await asyncio.to_thread(prepare, Path(file), name, options or Options())
    try:
        id = workflow_id(queue, name)
        return await client.start_workflow(PlanWorkflow.run, submission, id=id, task_queue=queue)
    except WorkflowAlreadyStartedError:
        hint = "Send it `stop`, or choose another name with --name."
        raise PlanwardError("locked", f"plan {name} is being run already", hint) from None


def prepare(file: Path, name: str | None, options: Options) -> tuple[str, Submission]:
    file = file.resolve()
    contents, settings = file.read_bytes(), settings_of(file.parent)
    git = Git(file.parent, settings.policy.publish.timeout_seconds)
    path = file.relative_to(git("rev-parse", "--show-toplevel")).as_posix()
    data, warnings = _plan_file.read(path, contents, name)
    for warning in warnings:
        logging.getLogger("planward.temporal").warning("%s", warning)
    if not settings.base:
        raise PlanwardError(
            "invalid_input", "the repository has no base branch", "Set `base` in planward.toml."
        )
    # The core names the branch as it starts a plan, and refuses one that cannot be started.
    policy, started = Policy.from_json(to_json(settings.policy)), Plan.from_json(to_json(data))
    started.apply(policy, StartEvent(), datetime.now(timezone.utc))
    branch = started.data().git_branch
    ref = f"refs/heads/{branch}"
    if branch == settings.base or branch in settings.policy.protected:
        raise PlanwardError("invalid_input", f"the branch {branch} is protected", "Choose another --name.")
    tip = git.remote_refs(settings.policy.remote, ref).get(ref)
    # Any other copy of the file lacks the branch's ticks, and its tasks would be done twice.
    if tip and not (git.find(tip) and git.contains("HEAD", tip)):
        hint = "To go on with it, check it out and submit its copy of the file. Or choose another --name."
        raise PlanwardError("name_taken", f"{settings.policy.remote} has a branch {branch} already", hint)
    return data.name, Submission(
        plan=to_json(replace(data, git_branch=branch)),
        policy=policy.to_json(),
        base=settings.base,
        contents=b64encode(contents).decode(),
        options=options,
    )
