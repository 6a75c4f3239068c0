from __future__ import annotations

import os
from datetime import datetime, timezone
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar

from . import _types as types
from ._callbacks import Ask, Progress

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Report = TypeVar("_Report")


class RunOptions(TypedDict, total=False):
    """Settings for all of a repository's commands, or for one."""

    now: datetime | None
    """The time to act at. Only a command that writes nothing accepts one later than the clock."""
    dry_run: bool
    """Return the program without running it."""
    branches: list[str]
    """Replaces the policy's `branches`."""
    detach: bool
    """Detach a worktree's HEAD instead of holding its branch."""
    local: bool
    """Neither read nor change the remote."""
    actor: str
    """Who to name in the audit log. The default is `PLANWARD_ACTOR`, or the user's login name."""
    prompt: Ask | None
    """Returns the text, an option's key, or None to cancel. Without it, what needs an answer is refused."""
    progress: Progress | None


class Repository:
    """Runs planward's commands on a git repository. A plan that is left out is the current branch's."""

    def __init__(self, dir: str | os.PathLike[str] = ".", **defaults: Unpack[RunOptions]) -> None:
        self.dir = os.path.realpath(dir)
        self._defaults = defaults

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.dir!r})"

    def run(self, command: types.Command, **options: Unpack[RunOptions]) -> types.Report:
        """Runs any command. The other methods are short for this one."""
        # Only a host that runs commands pays for importing processes, sockets and threads.
        import socket

        from ._driver import drive

        login = os.environ.get("PLANWARD_ACTOR") or os.environ.get("LOGNAME") or os.environ.get("USER")
        settings: dict[str, Any] = {"actor": login or "user", **self._defaults, **options}
        ask, progress = settings.pop("prompt", None), settings.pop("progress", None)
        context = types.Context(
            dir=self.dir,
            clock=datetime.now(timezone.utc),
            pid=os.getpid(),
            host_name=socket.gethostname(),
            nonce=os.urandom(8).hex(),
            interactive=ask is not None,
            **settings,
        )
        return drive(command, context, ask, progress)

    def status(self, **options: Unpack[RunOptions]) -> types.StatusReport:
        """Lists every plan."""
        return _expect(types.StatusReport, self.run(types.StatusCommand(), **options))

    def show(self, plan: str | None = None, **options: Unpack[RunOptions]) -> types.PlanReport:
        """Shows one plan's record."""
        return _expect(types.PlanReport, self.run(types.ShowCommand(plan=plan), **options))

    def init(self, **options: Unpack[RunOptions]) -> types.InitReport:
        """Writes a first planward.toml. It never overwrites one."""
        return _expect(types.InitReport, self.run(types.InitCommand(), **options))

    def add(
        self, file: str | None = None, *, name: str | None = None, **options: Unpack[RunOptions]
    ) -> types.ChangeReport:
        """Makes a plan from a file, or from the current branch alone."""
        return _expect(types.ChangeReport, self.run(types.AddCommand(file=file, name=name), **options))

    def apply(
        self, plan: str | None, event: types.Event, **options: Unpack[RunOptions]
    ) -> types.ChangeReport:
        """Applies an event to a plan, and carries out the git actions that follow from it."""
        return _expect(types.ChangeReport, self.run(types.ApplyCommand(plan=plan, event=event), **options))

    def archive(
        self,
        plan: str | None = None,
        *,
        reason: str | None = None,
        retention_days: int | None = None,
        **options: Unpack[RunOptions],
    ) -> types.ChangeReport:
        """Tags a plan's branch and deletes it."""
        return self.apply(plan, types.ArchiveEvent(reason=reason, retention_days=retention_days), **options)

    def abandon(
        self,
        plan: str | None = None,
        *,
        disposition: types.Disposition | None = None,
        reason: str | None = None,
        confirm_name: str | None = None,
        **options: Unpack[RunOptions],
    ) -> types.ChangeReport:
        """Gives a plan up."""
        event = types.AbandonEvent(disposition=disposition, reason=reason, confirm_name=confirm_name)
        return self.apply(plan, event, **options)

    def report(
        self,
        plan: str | None = None,
        *,
        format: types.ReportFormat | None = None,
        **options: Unpack[RunOptions],
    ) -> types.WorkReport:
        """Says what a plan's runs have come to. With a `format`, `document` has it in that form."""
        return _expect(types.WorkReport, self.run(types.ReportCommand(plan=plan, format=format), **options))

    def attempt(
        self, plan: str | None, task: str, *, number: int | None = None, **options: Unpack[RunOptions]
    ) -> types.AttemptReport:
        """Shows one attempt at a task in full: the latest, unless `number` says which."""
        command = types.AttemptCommand(plan=plan, task=task, number=number)
        return _expect(types.AttemptReport, self.run(command, **options))

    def archives(self, **options: Unpack[RunOptions]) -> types.ArchivesReport:
        """Lists what can be recovered."""
        return _expect(types.ArchivesReport, self.run(types.ArchivesCommand(), **options))

    def recover(
        self, plan: str, *, as_name: str | None = None, **options: Unpack[RunOptions]
    ) -> types.ChangeReport:
        """Brings back the newest archive of a plan, or a tag."""
        command = types.RecoverCommand(plan=plan, as_name=as_name)
        return _expect(types.ChangeReport, self.run(command, **options))

    def cleanup(
        self,
        *,
        confirm: bool = False,
        merged: bool = False,
        older_than_days: int | None = None,
        worktrees: bool = False,
        **options: Unpack[RunOptions],
    ) -> types.CleanupReport:
        """Lists what is merged, idle or expired. With `confirm`, puts it away."""
        sweep = types.SweepOptions(merged=merged, older_than_days=older_than_days)
        command = types.CleanupCommand(confirm=confirm, options=sweep, worktrees=worktrees)
        return _expect(types.CleanupReport, self.run(command, **options))

    def undo(
        self,
        operation: str | None = None,
        *,
        plan: str | None = None,
        partial: bool = False,
        **options: Unpack[RunOptions],
    ) -> types.UndoReport:
        """Takes back the last command that wrote, or the one with that `operation` in the log."""
        command = types.UndoCommand(operation=operation, plan=plan, partial=partial)
        return _expect(types.UndoReport, self.run(command, **options))

    def log(self, plan: str | None = None, **options: Unpack[RunOptions]) -> types.LogReport:
        """Reads the audit log, whole or for one plan."""
        return _expect(types.LogReport, self.run(types.LogCommand(plan=plan), **options))

    def acknowledge(self, ids: list[str], **options: Unpack[RunOptions]) -> types.AcknowledgedReport:
        """Takes the items of a report's `deliver` out of their outboxes, once they are delivered."""
        return _expect(types.AcknowledgedReport, self.run(types.AcknowledgeCommand(ids=ids), **options))


def _expect(kind: type[_Report], report: types.Report) -> _Report:
    assert isinstance(report, kind), report
    return report
