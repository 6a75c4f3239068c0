"""The SDK starts the Claude Code that it bundles, which talks to a scripted server."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from claude_agent_sdk import ClaudeAgentOptions, ResultMessage, query
from manual import FAILURE, REASON, example, first_nudged

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("loopback_alone")]


def events(turn, commands):
    if turn < len(commands):
        block = {"type": "tool_use", "id": f"toolu_{turn}", "name": "Bash", "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps({"command": commands[turn]})}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done"}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{turn}", "role": "assistant", "model": "scripted", "content": [], "usage": usage}
    stop = {"stop_reason": "tool_use" if turn < len(commands) else "end_turn"}
    return [
        {"type": "message_start", "message": {"type": "message", **message}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": stop, "usage": usage},
        {"type": "message_stop"},
    ]


async def run(commands, folder):
    requests = []

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["content-length"])))
            turn = len(commands)
            if request.get("tools"):
                requests.append(request["messages"])
                turn = sum(message["role"] == "assistant" for message in request["messages"])
            self.send_response(200)
            self.send_header("content-type", "text/event-stream")
            self.end_headers()
            for event in events(turn, commands):
                self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())

    names = await example("Claude Agent SDK", ClaudeAgentOptions=ClaudeAgentOptions)
    with ThreadingHTTPServer(("127.0.0.1", 0), Model) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        options = names["options"]
        options.cwd, options.permission_mode = folder, "default"
        options.env = {
            "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{server.server_port}",
            "ANTHROPIC_API_KEY": "dummy",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_MAX_RETRIES": "0",
            "DISABLE_AUTOUPDATER": "1",
            "DISABLE_TELEMETRY": "1",
        }
        messages = [message async for message in query(prompt="Fix the tests", options=options)]
        server.shutdown()
    (result,) = (message for message in messages if isinstance(message, ResultMessage))
    return result, names["guard"].stop_reasons.get(result.session_id), requests


async def test_a_looping_agent_is_nudged_and_then_stopped(tmp_path):
    result, reason, requests = await run([f'echo "{FAILURE}"; exit 1'] * 20, tmp_path)
    assert (result.terminal_reason, first_nudged(requests), len(requests)) == ("hook_stopped", 3, 6)
    assert re.match(REASON, reason)


async def test_a_healthy_agent_is_left_alone(tmp_path):
    rounds = [[f"touch {number}.py", "echo All tests passed"] for number in range(6)]
    result, reason, requests = await run(sum(rounds, []), tmp_path)
    assert (result.result, reason, first_nudged(requests), len(requests)) == ("Done", None, None, 13)
