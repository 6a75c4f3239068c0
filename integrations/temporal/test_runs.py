"""What the run decides reaches the workers, and what they see reaches the run."""

import asyncio
import json
import subprocess
import sys
from dataclasses import replace

import pytest
from fleet import wait_for
from planward.temporal import Options, PlanWorkflow, _messages, _submit
from temporalio.client import Client, WorkflowFailureError

WORK = 'echo "$WORKER" >> "task-$PLANWARD_TASK.txt"'


def with_client(fleet, work):
    async def connected():
        return await work(await Client.connect(fleet.address))

    return asyncio.run(connected())


def test_a_question_is_answered_and_the_plan_continues_as_new(fleet):
    agent = f"""
    if [ "$PLANWARD_TASK" = 2 ] && ! grep 'Use Postgres' > answer.txt; then
        echo draft > draft.txt
        echo 'PLANWARD: blocked Which database?'
        exit
    fi
    {WORK}"""
    fleet.start("a", agent, "--notify", 'cat >> "$SHARED/notices"')
    assert "Which database?" in fleet.submit("login", 3, "--history-events", "20", "--wait", exits=3)
    assert "Which database?" in fleet.said("notices")
    assert "workers do not revert" in fleet.run("send", "login", "/plan:rollback task 1", exits=1)

    # Meanwhile a person pushes to the branch, and the worker is replaced.
    fleet.git("fetch", at=fleet.home)
    fleet.git("switch", "--force", "plan/login", at=fleet.home)
    assert "is being run already" in fleet.run("submit", "login.md", exits=1)
    fleet.push("plan/login", {"schema.sql": "-- tables\n"})
    fleet.workers["a"].terminate()
    fleet.workers["a"].wait()
    fleet.start("b", agent, "--check-phase", "test -e schema.sql")
    fleet.run("send", "login", "Use Postgres; $(exit 1)")

    status = fleet.outcome("login")
    assert status["report"]["recovery"] == []
    assert any("Others have pushed" in sentence for sentence in status["log"])
    assert fleet.tasks_on("login") == ["1", "2", "3"]
    assert "Use Postgres; $(exit 1)" in fleet.git("show", "plan/login:answer.txt")
    assert fleet.git("show", "plan/login:draft.txt") == "draft"
    assert fleet.refs("refs/planward/handover") == []

    async def continued(client):
        runs = client.list_workflows(f"TaskQueue = '{fleet.queue}' AND ExecutionStatus = 'ContinuedAsNew'")
        return len([run async for run in runs])

    wait_for(lambda: with_client(fleet, continued) >= 2)


def test_a_task_whose_check_wipes_its_work_is_done_again(fleet):
    wipes_once = 'test -e "$SHARED/wiped" || { touch "$SHARED/wiped"; git clean -fq; }'
    fleet.start("a", WORK, "--check-task", wipes_once)
    fleet.submit("login", 1, "--wait")
    assert fleet.git("show", "plan/login:task-1.txt") == "a"


def test_a_plan_gets_on_however_short_its_history_must_be(fleet):
    fleet.start("a", WORK)
    fleet.submit("login", 2, "--history-events", "1", "--wait")
    assert fleet.tasks_on("login") == ["1", "2"]


@pytest.mark.parametrize(
    "fleet",
    ['[run]\nprotect = ["locked.txt"]\n[failures]\ntask_attempts = 5\nbreaker_failures = 9'],
    indirect=True,
)
def test_only_real_work_completes_a_task_and_the_rest_is_kept(fleet):
    agent = """
    echo >> "$SHARED/attempts"
    cat > "$SHARED/prompt-$(wc -l < "$SHARED/attempts")"
    case $(wc -l < "$SHARED/attempts") in
        1) echo TOKEN=hunter2 > .env; sed -i '2s/ ]/x]/' login.md; echo 'All is well.' ;;
        2) echo mine > locked.txt; git commit -qam Unlock ;;
        3) git reset -q --hard HEAD~1; echo rewritten > other.txt ;;
        4) echo half > work.txt; echo 'PLANWARD: failed It is too hard.' ;;
        5) echo wrong >> work.txt ;;
        6) echo right > work.txt; echo TOKEN=hunter2 > .env; git add -A; git commit -qm Leak ;;
        7) echo 'it.skip("works", () => {})' > a.test.js ;;
    esac"""
    fleet.push("main", {"a.test.js": 'it("works", () => {})\n'})
    fleet.start("a", agent, "--check-task", "grep right work.txt || { echo Not right.; false; }")
    fleet.submit("login", 2)
    status = fleet.outcome("login", exits=3)
    report = status["report"]
    assert (status["undelivered_notices"], status["problem"]) == (0, None)
    assert fleet.tasks_on("login") == []
    assert "[x]" not in fleet.git("show", "plan/login:login.md")
    assert "Not right." in report["recovery"][0]["error"]
    for attempt, words in ((2, "All is well."), (3, "locked.txt"), (5, "It is too hard.")):
        assert words in fleet.said(f"prompt-{attempt}")
    kinds = {finding["kind"] for finding in report["findings"]}
    assert kinds >= {"filesLeftOut", "protectedChanged", "commitsDropped"}

    # A person can have the failed work in any clone.
    fleet.git("fetch", "origin", "refs/planward/leftovers/*:refs/planward/leftovers/*", at=fleet.home)
    fleet.git("stash", "apply", report["saved"][-1]["name"], at=fleet.home)
    assert (fleet.home / "work.txt").read_text() == "half\nwrong\n"

    fleet.run("send", "login", "/plan:retry")
    fleet.run("resume", "login")
    assert "testsSkipped" in {finding["kind"] for finding in fleet.outcome("login")["report"]["findings"]}
    assert fleet.tasks_on("login") == ["1", "2"]
    assert fleet.git("show", "plan/login:locked.txt") == "original"
    assert "hunter2" not in fleet.git("cat-file", "--batch-all-objects", "--batch")
    wait_for(lambda: len(list(fleet.folder.glob("a.planward/.kept/*/*/.env"))) == 2)


@pytest.mark.parametrize("fleet", ["[run]\nsilence_seconds = 5"], indirect=True)
def test_a_silent_agent_and_a_looping_one_are_stopped_and_a_person_ends_the_third(fleet):
    call = {
        "id": "1",
        "type": "command_execution",
        "command": "make",
        "aggregated_output": "no rule",
        "exit_code": 2,
        "status": "failed",
    }
    event = json.dumps({"type": "item.completed", "item": call})
    agent = f"""
    echo >> "$SHARED/attempts"
    cat > "$SHARED/prompt-$(wc -l < "$SHARED/attempts")"
    case $(wc -l < "$SHARED/attempts") in
        1) sleep 600 ;;
        2) echo '{{"type":"thread.started"}}'
           for n in $(seq 600); do echo '{event}' | sed "s/1/$n/"; sleep 0.2; done ;;
        3) echo draft > draft.txt
           for n in $(seq 600); do echo "$n"; [ $n = 7 ] && echo yes > "$SHARED/outlived"; sleep 1; done ;;
    esac"""
    fleet.start("a", agent)
    fleet.submit("login", 1)
    fleet.said("outlived")
    assert "5 seconds" in fleet.said("prompt-2")
    assert "You take over from an agent that was stopped" in fleet.said("prompt-3")

    fleet.run("send", "login", "stop")
    saved = fleet.outcome("login", exits=4)["report"]["saved"]
    assert fleet.git("show", f"{saved[-1]['name']}:draft.txt") == "draft"
    assert fleet.tasks_on("login") == []


def test_the_schedule_archives_what_is_merged_unless_its_workflow_is_open(fleet):
    long_ago = {f"GIT_{who}_DATE": "2020-01-01T00:00:00Z" for who in ("AUTHOR", "COMMITTER")}
    fleet.start("a", "echo 'PLANWARD: blocked Why?'")
    fleet.submit("open", 1, "--wait", exits=3)
    for name in ("old", "open"):
        fleet.git("switch", "--detach", "main", at=fleet.home)
        fleet.push(f"feature-{name}", {f"{name}.txt": name}, long_ago)
        fleet.git("update-ref", f"refs/heads/plan/{name}", f"feature-{name}")
        fleet.git("switch", "main", at=fleet.home)
        fleet.git("merge", "--no-ff", "--no-edit", f"origin/feature-{name}", at=fleet.home, env=long_ago)
    fleet.git("push", "origin", "main", at=fleet.home)

    fleet.run("schedule")
    fleet.run("schedule", "--cron", "@every 2s")
    wait_for(lambda: "refs/heads/plan/old" not in fleet.refs("refs/heads/plan"))
    with_client(fleet, lambda client: client.get_schedule_handle(f"{fleet.queue}-cleanup").delete())
    [tag] = fleet.refs("refs/tags")
    assert fleet.git("show", f"{tag}:old.txt") == "old"
    assert fleet.refs("refs/heads/plan") == ["refs/heads/plan/open"]


def test_bad_input_is_refused_with_its_cause(fleet):
    assert "missing.md" in fleet.run("submit", "missing.md", exits=1)
    assert "no plan login is open" in fleet.run("status", "login", exits=1)
    fleet.git("branch", "plan/taken", "main")
    fleet.push("plan/taken", {"more.txt": ""})
    fleet.git("reset", "--hard", "HEAD~1", at=fleet.home)
    assert "has a branch plan/taken already" in fleet.submit("taken", 1, exits=1)

    fleet.start("a", WORK, "--setup", "echo no network; false")
    fleet.submit("login", 1)
    wait_for(lambda: "--setup failed: no network" in fleet.run("status", "login"))
    assert "another worker uses" in fleet.run(
        "worker", "--clone", fleet.clone("a"), "--agent", "true", exits=1
    )
    assert "answers no open question" in fleet.run("send", "login", "x", exits=1)

    _, submission = _submit.prepare(fleet.write_plan("forged", 1), None, Options())
    forged = replace(submission, state=_messages.State(run="{}"))
    with pytest.raises(WorkflowFailureError) as failure:
        with_client(
            fleet,
            lambda client: client.execute_workflow(
                PlanWorkflow.run, forged, id="forged", task_queue=fleet.queue
            ),
        )
    assert "state of a run" in str(failure.value.cause)


def test_the_package_needs_no_temporal():
    program = """
import sys
sys.modules["temporalio"] = None
import planward
print(planward.Policy().data().remote)
import planward.temporal
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "origin\n"
    assert "pip install 'planward[temporal]'" in done.stderr
