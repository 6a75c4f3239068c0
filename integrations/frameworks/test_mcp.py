"""`planward mcp` with the official client, which holds each result to its tool's schema."""

import json
import os
import subprocess

import pytest
from mcp import Client, StdioServerParameters

PLAN = "# Notes\n\n- [ ] 1 Write the first note\n- [ ] 2 Write the second note\n- [ ] 3 Sign them\n"


@pytest.fixture
def repository(tmp_path):
    (tmp_path / "notes.md").write_text(PLAN)
    script = """git init -qb main && git config user.name Ada && git config user.email ada@example.com &&
        git add . && git commit -qm Plan"""
    subprocess.run(script, shell=True, cwd=tmp_path, check=True)
    return tmp_path


@pytest.mark.anyio
@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_every_tool_is_listed_and_called(repository, mode):
    server = StdioServerParameters(command=os.environ["PLANWARD"], args=["mcp"], cwd=repository)
    called = set()

    async def call(tool, **arguments):
        result = await client.call_tool(tool, arguments)
        assert not result.is_error, result.content
        called.add(tool)
        return result.structured_content

    async with Client(server, mode=mode) as client:
        assert (await call("next_task", plan="notes.md"))["step"]["task"] == "1"
        (repository / "first.txt").write_text("One.\n")
        assert (await call("task_done", task="1"))["summary"]["completed"] == 1
        asked = await call("task_blocked", task="2", question="In ink?")
        assert asked["step"]["report"]["questions"][0]["text"] == "In ink?"
        await call("next_task")
        for _ in range(3):
            failed = await call("task_failed", task="2", error="The ink ran out")
        assert failed["step"]["report"]["outcome"] == "stuck"

        refused = await client.call_tool("retry", {"task": "2"})
        error = json.loads(refused.content[0].text)["error"]
        assert refused.is_error
        assert error["code"] == "event_not_allowed"
        assert "planward retry" in error["hint"]

    async with Client(server, mode=mode) as client:
        tools = (await client.list_tools()).tools
        assert (await call("status"))["plans"][0]["planState"] == "failed"
        assert (await call("report"))["needsPerson"]
        assert (await call("retry", task="2"))["planState"] == "active"
        assert (await call("skip", task="3", reason="No pen"))["summary"]["skipped"] == 1
        assert (await call("undo"))["plans"] == ["notes"]
        assert (await call("archive", plan="notes"))["planState"] == "archived"
        assert (await call("cleanup_preview"))["items"][0]["plan"] == "notes"
        await call("recover", plan="notes")
        assert (await call("status", plan="notes"))["tasks"][0]["status"] == "completed"

    assert {tool.name for tool in tools} == called
    assert all(tool.description and tool.output_schema and tool.annotations for tool in tools)
