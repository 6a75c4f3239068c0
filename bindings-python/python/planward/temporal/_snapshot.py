"""What a worktree holds, as git objects and as the evidence that a run takes."""

import shutil
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timezone
from pathlib import Path
from tempfile import TemporaryDirectory

import planward

from .. import ChangedFile, ChangeKind, JobEndedRunEvent, Plan, PlanData, Run
from ._git import Git, nul_ended

_KINDS: dict[str, ChangeKind] = {"A": "added", "D": "deleted"}
# A payload may have 2 MB, and JSON can make a text several times longer.
_MAX_TEXT_BYTES = 300_000
_MAX_TEXTS = 200


@dataclass(frozen=True)
class Snapshot:
    head: str
    tree: str
    """Every file, but for those that are left out."""
    left_out: list[str]
    """The files and folders that belong in no commit, and must not reach the remote."""
    samples: list[ChangedFile]
    """One file for each path of `left_out`."""
    has_leak: bool
    """Whether a file that is left out is in a commit all the same."""


def take(git: Git, plan: PlanData, base: str, ignored: Collection[str]) -> Snapshot:
    """Touches neither the files nor the index, so an agent may be at work."""
    head, index = git("rev-parse", "HEAD", "--path-format=absolute", "--git-path", "index").split("\n", 1)
    committed: set[str] = set()
    if head != base:
        added = ["--format=", "--name-only", "--no-renames", "--diff-filter=A", "-m", f"{base}..{head}"]
        committed = set(git.fields("log", "--no-show-signature", *added))
        committed -= set(git.fields("ls-tree", "-r", "--name-only", base))
    with TemporaryDirectory() as folder:
        env = {"GIT_INDEX_FILE": f"{folder}/index"}
        # With the index's times, git reads only the files that have changed.
        shutil.copy2(index, env["GIT_INDEX_FILE"])
        git("read-tree", "--reset", head, env=env)
        git("add", "--update", env=env)
        untracked = git.fields("ls-files", "--others", "--exclude-standard", env=env)
        new = [
            ChangedFile(path=path, kind="added", was_ignored=any(part in ignored for part in _parts(path)))
            for path in sorted({*untracked, *committed})
        ]
        # The core gets a name that is not UTF-8 with U+FFFD in it.
        out = set(_ask_run(plan, new).leave_out) if new else set()
        # For each file that stays out: its own path, or the folder that stays out whole.
        left_out_under = {
            file.path: part for file in new for part in _parts(file.path) if _readable(part) in out
        }
        kept = [path for path in untracked if path not in left_out_under]
        leaks = [path for path in committed if path in left_out_under]
        for option, paths in (("--add", kept), ("--force-remove", leaks)):
            if paths:
                git(
                    "update-index",
                    "--remove",
                    "--replace",
                    option,
                    "-z",
                    "--stdin",
                    input=nul_ended(paths),
                    env=env,
                )
        tree = git("write-tree", env=env)
    samples = {
        left_out_under[file.path]: replace(
            file, path=_readable(file.path), is_committed=file.path in committed
        )
        for file in sorted(new, key=lambda file: file.path in committed)
        if file.path in left_out_under
    }
    return Snapshot(head, tree, list(samples), list(samples.values()), bool(leaks))


def ignored_paths(git: Git) -> list[str]:
    """A folder that is ignored whole ends in `/`."""
    return git.fields("ls-files", "--others", "--ignored", "--exclude-standard", "--directory")


def as_stash(git: Git, head: str, tree: str) -> str:
    """A commit that `git stash apply` takes."""
    index = git("commit-tree", "-p", head, "-m", "Index", f"{head}^{{tree}}")
    return git("commit-tree", "-p", head, "-p", index, "-m", "Unfinished work", tree)


def evidence(git: Git, plan: PlanData, base: str, before: str, after: Snapshot) -> JobEndedRunEvent:
    """What an agent changed. It began on the commit `base` with the tree `before`, and left `after`."""
    files = _differences(git, base, after.tree)
    committed = {file.path for file in _differences(git, base, after.head)}
    _add_texts(git, base, after.tree, files)
    for file in files:
        file.is_committed, file.path = file.path in committed, _readable(file.path)
    step = _ask_run(plan, _differences(git, before, after.tree)).step
    return JobEndedRunEvent(
        changed=step.type == "git" and step.chore.type == "commitWork",
        changes=planward.Changes(
            files=files + after.samples, dropped_commits=not git.contains(after.head, base)
        ),
    )


def _ask_run(plan: PlanData, files: list[ChangedFile]) -> planward.RunDecision:
    """Asks a throwaway run what it would do after an agent that has changed these files.

    It commits them if they count as work, and says which stay out of commits. A worker needs both answers
    before it can report to the plan's real run.
    """
    now = datetime.now(timezone.utc)
    blank = Plan(name=plan.name, tasks=[planward.Task(id="1", title="Any task")], now=now).data()
    trial = Plan.from_json(planward.to_json(replace(blank, plan_file=plan.plan_file)))
    run = Run(planward.Policy(failures=planward.FailurePolicy(task_attempts=1)))
    run.handle(trial, planward.StartRunEvent(git=True), now)
    while run.step.type == "git":
        run.handle(trial, JobEndedRunEvent(), now)
    return run.handle(trial, JobEndedRunEvent(changes=planward.Changes(files=files)), now)


def _differences(git: Git, before: str, after: str) -> list[ChangedFile]:
    fields = git.fields("diff-tree", "-r", "--name-status", "--no-renames", before, after)
    pairs = zip(fields[::2], fields[1::2], strict=True)
    return [ChangedFile(path=path, kind=_KINDS.get(status, "edited")) for status, path in pairs]


def _add_texts(git: Git, before: str, after: str, files: list[ChangedFile]) -> None:
    """Adds each file's text before and after. The rules read only tests, so likely tests get room first."""
    files = sorted(files, key=lambda file: not any(word in file.path.lower() for word in ("test", "spec")))
    names = [f"{side}:{file.path}" for file in files[:_MAX_TEXTS] for side in (before, after)]
    listing = git(
        "cat-file",
        "--batch-check=%(objectname) %(objecttype) %(objectsize)",
        "-z",
        input=nul_ended(name for name in names if "\n" not in name),
    )
    answers = iter(listing.split("\n"))
    room = _MAX_TEXT_BYTES
    for file in (file for file in files[:_MAX_TEXTS] if "\n" not in file.path):
        sides = [next(answers).split(" ") for _ in (before, after)]
        blobs = [
            (side[0], int(side[2])) if side[1:2] == ["blob"] and side[-1].isdigit() else None
            for side in sides
        ]
        size = sum(blob[1] for blob in blobs if blob)
        if size > room:
            continue
        texts = [blob and git.read("cat-file", "blob", blob[0]).decode(errors="replace") for blob in blobs]
        if not any(text and "\0" in text for text in texts):
            room -= size
            file.before, file.after = texts


def _parts(path: str) -> Iterator[str]:
    """The path, and then the folders that hold it."""
    yield path
    yield from (str(folder) for folder in Path(path).parents[:-1])


def _readable(path: str) -> str:
    return "".join("\ufffd" if "\ud800" <= letter <= "\udfff" else letter for letter in path)
