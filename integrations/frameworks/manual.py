"""The examples of docs/guard.md, and two agents to run them on."""

import ast
import inspect
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "guard.md").read_text(encoding="utf-8")
NUDGE = "You seem to be going round in circles"
REASON = "planward stopped this agent, which seems stuck: .* failed 3 times in a row"
FAILURE = "Error: no module named 'cart'"

LOOPING = [("run_tests", {"suite": "broken"})] * 20
HEALTHY = [
    call
    for number in range(8)
    for call in [("write_file", {"path": f"{number}.py", "content": "pass"}), ("run_tests", {"suite": "all"})]
]


def write_file(path: str, content: str) -> str:
    """Writes a file."""
    return "ok"


def run_tests(suite: str) -> str:
    """Runs the tests."""
    return FAILURE if suite == "broken" else "All tests passed"


async def example(heading, **names):
    """Runs the first block of Python under the heading, and returns its variables."""
    source = PAGE.split(f"# {heading}\n")[1].split("```python\n")[1].split("```")[0]
    running = eval(compile(source, heading, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
    if inspect.iscoroutine(running):
        await running
    return names


def first_nudged(requests):
    """How many calls the model had made when it first read the nudge."""
    return next((number for number, request in enumerate(requests) if NUDGE in str(request)), None)
