"""Reading and ticking a plan's file. The core does both only in a repository, so it gets a scratch one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory

from .. import ChangeReport, PlanData, PlanwardError, Repository, SkipTaskEvent, TaskCompletedEvent
from ._git import Git


def read(path: str, contents: bytes, name: str | None) -> tuple[PlanData, list[str]]:
    """The plan that `planward add` would make, and its warnings."""
    with _added(path, contents, name) as (_, report):
        data = PlanData(**{field.name: getattr(report, field.name) for field in fields(PlanData)})
        return data, report.warnings


def ticked(plan: PlanData, contents: bytes) -> bytes:
    """The file with the marks of the tasks that are completed or skipped."""
    assert plan.plan_file
    closed = {(task.id, task.title): task for task in plan.tasks if task.status in ("completed", "skipped")}
    if not closed:
        return contents
    with _added(plan.plan_file.path, contents, plan.name) as (repository, report):
        parents = {task.parent for task in report.tasks}
        # Subtasks must be closed before their parent, though the file lists them after it.
        for listed in sorted(report.tasks, key=lambda task: task.id in parents):
            task = closed.get((listed.id, listed.title))
            if task and task.status != listed.status:
                skip = SkipTaskEvent(task=task.id, reason=task.skip_reason)
                repository.apply(
                    plan.name, skip if task.status == "skipped" else TaskCompletedEvent(task=task.id)
                )
        return Path(repository.dir, plan.plan_file.path).read_bytes()


@contextmanager
def _added(path: str, contents: bytes, name: str | None) -> Iterator[tuple[Repository, ChangeReport]]:
    if Path(path).is_absolute() or {"..", ".git"} & set(Path(path).parts):
        raise PlanwardError("invalid_input", f"{path} is not in the repository", "Put the plan's file there.")
    with TemporaryDirectory() as folder:
        file = Path(folder, path)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(contents)
        Git(Path(folder))("init", "--quiet", "--template=", "--initial-branch=main")
        repository = Repository(folder, local=True)
        yield repository, repository.add(path, name=name)
