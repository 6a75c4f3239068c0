"""Runs the graph on a plan file, with shell commands for the agent and the check."""

import argparse
import subprocess
import sys
from pathlib import Path
from typing import Any, cast

import planward
from graph import State, begin, build, current_step, now
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.types import Command


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plan", type=Path)
    parser.add_argument("--agent", required=True, help="gets its prompt on standard input")
    parser.add_argument("--check", help="must pass after each phase")
    parser.add_argument("--answer", help="the key of a choice, when the last run ended with a question")
    parser.add_argument("--checkpoints", default="checkpoints.sqlite")
    options = parser.parse_args()
    # The run reports denied calls itself, so they raise no alarm.
    policy = planward.Policy(watch=planward.WatchPolicy(ignore_denials=True))
    config: RunnableConfig = {"configurable": {"thread_id": str(options.plan.resolve())}}

    def agent(step: planward.AgentRunStep) -> planward.JobEndedRunEvent:
        print(step.label, flush=True)
        status, output = shell(options.agent, step.prompt)
        watcher = planward.Watcher(policy)
        watcher.feed(output)
        watcher.finish()
        error = f"The agent ended with {status}." if status else None
        return planward.JobEndedRunEvent(error=error, watch=watcher.report())

    def check(step: planward.CheckRunStep) -> planward.JobEndedRunEvent:
        status, output = shell(step.command)
        return planward.JobEndedRunEvent(error=output.decode(errors="replace") if status else None)

    with SqliteSaver.from_conn_string(options.checkpoints) as checkpointer:
        graph = build(agent, check, checkpointer)
        start: State | Command[Any] | None = Command(resume=options.answer) if options.answer else None
        if not graph.get_state(config).values:
            start = begin(read_plan(options.plan, policy), policy, options.check)
        for update in graph.stream(start, config, stream_mode="updates", durability="sync"):
            for node in update.keys() - {"__interrupt__"}:
                for sentence in update[node]["said"]:
                    print(sentence)
        return conclude(current_step(cast(State, graph.get_state(config).values)))


def read_plan(path: Path, policy: planward.Policy) -> planward.Plan:
    plan = planward.Plan(name=path.stem, now=now())
    for warning in plan.sync(policy, str(path), path.read_bytes(), now()):
        print(warning, file=sys.stderr)
    return plan


def shell(command: str, prompt: str = "") -> tuple[int, bytes]:
    done = subprocess.run(
        command, shell=True, input=prompt.encode(), stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    return done.returncode, done.stdout


def conclude(step: planward.RunStep) -> int:
    if step.type == "ask":
        print(
            step.question, *(f"  --answer {choice.key}  {choice.label}" for choice in step.choices), sep="\n"
        )
        return 3
    assert step.type == "finished"
    print(step.report.reason)
    return 0 if step.report.outcome == "completed" else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except planward.PlanwardError as error:
        sys.exit(f"{error}. {error.hint}")
    except OSError as error:
        sys.exit(str(error))
