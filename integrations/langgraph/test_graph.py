"""The graph on the real LangGraph, with scripted agents."""

import subprocess
import sys
from pathlib import Path

import planward
import pytest
from graph import begin, build, current_step, now
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

CONFIG = {"configurable": {"thread_id": "login"}}


class Script:
    """Fails with each of `errors` in turn, where None is a success, and then succeeds."""

    def __init__(self, *errors):
        self.errors, self.steps = list(errors), []

    def __call__(self, step):
        self.steps.append(step)
        error = self.errors.pop(0) if self.errors else None
        if isinstance(error, Exception):
            raise error
        return planward.JobEndedRunEvent(error=error)

    @property
    def tasks(self):
        return [step.task for step in self.steps]


def login(policy=None, check_phase=None):
    tasks = [planward.Task(id=f"1.{number + 1}", title="A part of the login") for number in range(2)]
    plan = planward.Plan(name="login", tasks=tasks, now=now())
    return begin(plan, policy or planward.Policy(), check_phase)


def question(state):
    return state["__interrupt__"][0].value


def test_a_failed_task_is_tried_again_and_told_its_error():
    agent = Script("no such column: email")
    state = build(agent, Script(), InMemorySaver()).invoke(login(), CONFIG)
    assert agent.tasks == ["1.1", "1.1", "1.2"]
    assert "no such column: email" in agent.steps[1].prompt
    assert planward.Plan.from_json(state["plan"]).state == "completed"


@pytest.mark.parametrize("attempts", [1, 4])
def test_the_policy_sets_the_limit_at_which_a_person_is_asked(attempts):
    agent = Script(*["type errors"] * attempts)
    graph = build(agent, Script(), InMemorySaver())
    state = graph.invoke(
        login(planward.Policy(failures=planward.FailurePolicy(task_attempts=attempts))), CONFIG
    )
    assert agent.tasks == ["1.1"] * attempts
    assert list(question(state)["choices"]) == ["R", "S", "A"]

    state = graph.invoke(Command(resume="x"), CONFIG)
    assert "answers no open question" in state["said"][0]
    state = graph.invoke(Command(resume="S"), CONFIG)
    tasks = planward.Plan.from_json(state["plan"]).data().tasks
    assert [task.status for task in tasks] == ["skipped", "completed"]


def test_a_failed_check_gets_repairs_up_to_the_limit():
    agent, check = Script(), Script(*["2 tests failed"] * 4)
    state = build(agent, check, InMemorySaver()).invoke(login(check_phase="pytest"), CONFIG)
    assert [step.role for step in agent.steps] == ["work"] * 2 + ["repair"] * 3
    assert "2 tests failed" in agent.steps[-1].prompt
    assert question(state)["choices"]["S"] == "Skip the check of phase 1"


def test_the_breaker_opens_across_tasks_and_resumes():
    agent = Script(*["connection refused"] * 5)
    graph = build(agent, Script(), InMemorySaver())
    graph.invoke(login(), CONFIG)
    state = graph.invoke(Command(resume="S"), CONFIG)
    assert agent.tasks == ["1.1"] * 3 + ["1.2"] * 2
    assert planward.Plan.from_json(state["plan"]).data().breaker.open
    assert "connection refused" in " ".join(state["said"])
    assert current_step(graph.invoke(Command(resume="R"), CONFIG)).report.outcome == "completed"


def test_counters_survive_a_crash_in_the_checkpoint():
    checkpoints = InMemorySaver()
    with pytest.raises(MemoryError):
        build(Script("one", "two", MemoryError()), Script(), checkpoints).invoke(login(), CONFIG)
    agent = Script("three")
    state = build(agent, Script(), checkpoints).invoke(None, CONFIG)
    assert agent.tasks == ["1.1"]
    assert question(state)["choices"]["R"] == "Retry task 1.1"


def test_the_command_goes_on_in_a_new_process(tmp_path):
    (tmp_path / "login.md").write_text("## Phase 1\n\n- [ ] 1.1 Add the form\n")

    def run(*options):
        command = [sys.executable, Path(__file__).with_name("main.py"), "login.md", *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    stuck = run("--agent", "echo no network >&2; exit 1", "--check", "test -f form.html")
    assert stuck.returncode == 3, stuck.stderr
    assert "no network" in stuck.stdout
    assert "--answer R  Retry task 1.1" in stuck.stdout
    done = run("--agent", "touch form.html", "--answer", "R")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "Every task is done.")
