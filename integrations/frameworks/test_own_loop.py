import subprocess
import sys

import pytest
from manual import FAILURE, NUDGE, REASON, example

pytestmark = pytest.mark.anyio


async def test_a_loop_without_a_framework_is_nudged_and_then_stopped():
    messages = []
    with pytest.raises(SystemExit, match=REASON):
        await example("In any other loop", calls=[("run_tests", {}, FAILURE)] * 6, messages=messages)
    assert [NUDGE in message["content"] for message in messages] == [True]


async def test_the_settings_are_those_of_the_manual():
    guard = (await example("Settings"))["guard"]
    assert [guard.check("deploy", {}, OSError()).action for _ in range(5)] == ["continue"] * 4 + ["stop"]


def test_importing_planward_imports_no_framework():
    script = "import sys, planward, planward.adapters; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"agents", "pydantic", "langchain", "claude_agent_sdk"} & set(modules)
