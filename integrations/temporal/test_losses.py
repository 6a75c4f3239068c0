"""Workers that are killed, frozen or shut down, and a remote that refuses."""

import signal

import psutil
from fleet import wait_for

SOON = ["--lost-after-seconds", "8"]
WORK = 'echo "$WORKER" >> "task-$PLANWARD_TASK.txt"'
# Its first agent for task 2 does half of the work, and hangs.
HANGS = f"""
if [ "$PLANWARD_PLAN $PLANWARD_TASK" = "login 2" ] && mkdir "$SHARED/once"; then
    echo early > early.txt
    until [ -e "$SHARED/go-on" ]; do sleep 0.2; done
    echo late > late.txt
    setsid sleep 600 &
    echo "$WORKER $!" > "$SHARED/hanging"
    wait
fi
{WORK}
"""


def files_in_handovers(fleet):
    refs = fleet.git("for-each-ref", "--format=%(objectname)", "refs/planward/handover").split()
    return {file for ref in refs for file in fleet.git("ls-tree", "--name-only", ref).split()}


def is_gone(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_plans_complete_although_a_worker_is_killed_in_a_task(fleet):
    flags = ["--save-seconds", "1", "--check-task", 'test -s "task-$PLANWARD_TASK.txt"']
    for name in ("a", "b"):
        fleet.start(name, HANGS, *flags)
    fleet.submit("login", 3, *SOON)
    fleet.submit("search", 2, *SOON)
    wait_for(lambda: "early.txt" in files_in_handovers(fleet))
    (fleet.folder / "go-on").touch()
    killed, child = fleet.said("hanging").split()
    fleet.workers[killed].kill()
    wait_for(lambda: is_gone(child))

    for name, tasks in (("login", ["1", "2", "3"]), ("search", ["1", "2"])):
        assert fleet.outcome(name)["report"]["recovery"] == []
        assert fleet.tasks_on(name) == tasks
        assert fleet.git("show", f"plan/{name}:{name}.md").count("[x]") == len(tasks)
    assert fleet.git("show", "plan/login:early.txt") == "early"
    assert {fleet.git("show", f"plan/login:task-{task}.txt") for task in "23"} == {"a", "b"} - {killed}

    # What the agent wrote last is saved, at the latest when its worker is back.
    fleet.start(killed, HANGS, *flags)
    wait_for(lambda: not list(fleet.folder.glob("*.planward/.sessions/*.json")))
    assert "late.txt" in files_in_handovers(fleet)


def test_a_worker_that_is_shut_down_hands_all_its_work_on(fleet):
    (fleet.folder / "go-on").touch()
    first = fleet.start("a", HANGS)
    fleet.submit("login", 2)
    fleet.said("hanging")
    assert "has been silent for" in wait_for(
        lambda: "silent" in (text := fleet.run("status", "login")) and text
    )
    first.terminate()
    assert first.wait() == 0

    # This one has other commands, and its agent finds nothing left to do.
    fleet.start("b", "true", "--check-task", 'echo checked > "$SHARED/checked"')
    assert fleet.outcome("login")["report"]["recovery"] == []
    assert fleet.tasks_on("login") == ["1", "2"]
    assert fleet.git("show", "plan/login:late.txt") == "late"
    assert fleet.said("checked")


def test_a_push_whose_result_is_lost_is_not_repeated(fleet):
    fleet.hook(
        fleet.remote,
        "post-receive",
        """if git cat-file -e plan/login:task-1.txt && mkdir "$SHARED/once"; then
            echo yes > "$SHARED/pushed"
            until [ -e "$SHARED/go-on" ]; do sleep 0.2; done
        fi""",
    )
    first = fleet.start("a", WORK)
    fleet.submit("login", 2, *SOON)
    fleet.said("pushed")
    first.kill()
    (fleet.folder / "go-on").touch()

    fleet.start("b", WORK)
    fleet.outcome("login")
    assert fleet.tasks_on("login") == ["1", "2"]
    assert [fleet.git("show", f"plan/login:task-{task}.txt") for task in "12"] == ["a", "b"]
    assert fleet.refs("refs/planward") == []


def test_a_frozen_worker_that_commits_late_does_not_move_the_branch(fleet):
    fleet.hook(
        fleet.clone("a"),
        "pre-commit",
        """[ -e task-1.txt ] || exit 0
        echo yes > "$SHARED/committing"
        until [ -e "$SHARED/go-on" ]; do sleep 0.2; done
        echo late > late.txt && git add late.txt""",
    )
    frozen = fleet.start("a", WORK)
    fleet.submit("login", 2, *SOON)
    fleet.said("committing")
    frozen.send_signal(signal.SIGSTOP)
    fleet.start("b", WORK)
    fleet.outcome("login")
    tip = fleet.git("rev-parse", "plan/login")

    (fleet.folder / "go-on").touch()
    frozen.send_signal(signal.SIGCONT)
    wait_for(lambda: not list(fleet.folder.glob("a.planward/.sessions/*.json")))
    assert "late.txt" in files_in_handovers(fleet)
    assert fleet.git("rev-parse", "plan/login") == tip
    assert fleet.tasks_on("login") == ["1", "2"]
    # The other worker committed the first one's files, and ran no agent for them.
    assert fleet.git("show", "plan/login:task-1.txt") == "a"


def test_a_task_is_not_completed_while_the_remote_refuses_its_commit(fleet):
    fleet.hook(
        fleet.remote,
        "update",
        """[ "$1" = refs/heads/plan/login ] && [ ! -e "$SHARED/go-on" ] || exit 0
        if git cat-file -e "$3:task-1.txt"; then echo over quota; exit 1; fi""",
    )
    fleet.start("a", WORK)
    fleet.submit("login", 1)
    status = wait_for(lambda: "Problem" in (text := fleet.run("status", "login")) and text)
    assert "over quota" in status and "0 of 1 tasks" in status

    (fleet.folder / "go-on").touch()
    assert fleet.outcome("login")["report"]["recovery"] == []
    assert fleet.tasks_on("login") == ["1"]
    assert fleet.git("show", "plan/login:task-1.txt") == "a"
