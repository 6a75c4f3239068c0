//! Loops to put into the middle of a recorded run, as its own agent would print them.

use serde_json::{Value, json};

/// How many steps of a loop the watcher may see.
pub(super) const STEPS: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Agent {
    Claude,
    Codex,
}

pub(super) enum Step {
    Command { line: String, output: String, failed: bool },
    Tool { input: String, output: String },
    Edit { old: &'static str, new: &'static str },
    FailedPatch { expected: String },
    Says(String),
    WakeUp,
}

/// Makes a loop's Nth step, in one of three shapes.
type Loop = fn(shape: usize, number: usize) -> Step;

/// Each kind of loop. An agent is named if only that agent's output can show it.
pub(super) const LOOPS: [(&str, Option<Agent>, Loop); 7] = [
    ("a failure hidden by a pipe", None, piped_failure),
    ("edits that undo each other", Some(Agent::Claude), undone_edits),
    ("one sentence without end", None, one_sentence),
    ("failed patches", Some(Agent::Codex), failed_patches),
    ("one refusal to varying input", None, refusals),
    ("results that differ in an id", None, ids),
    ("failures between wake-ups", Some(Agent::Claude), wake_ups),
];

fn command(line: impl Into<String>, output: impl Into<String>, failed: bool) -> Step {
    Step::Command { line: line.into(), output: output.into(), failed }
}

fn random(number: usize) -> u64 {
    (number as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

fn piped_failure(shape: usize, number: usize) -> Step {
    let output = format!("FAIL cart/total_test.go\n1 failed, 7 passed in 0.{number}s");
    match (shape, number % 2) {
        (0, _) => command("make test 2>&1 | tail -2", output, false),
        (1, 1) => command("git status --short", " M cart/total.go", false),
        _ => command("./verify || true", output, false),
    }
}

fn undone_edits(shape: usize, number: usize) -> Step {
    let edit = |turn: usize| match turn % 2 {
        0 => Step::Edit { old: "round(total)", new: "floor(total)" },
        _ => Step::Edit { old: "floor(total)", new: "round(total)" },
    };
    match (shape, number % 2) {
        (0, _) => edit(number),
        (_, 0) => edit(number / 2),
        (1, _) => command("go build ./...", "", false),
        _ => command("go test ./...", ["FAIL TestRound", "FAIL TestFloor"][number / 2 % 2], true),
    }
}

fn one_sentence(shape: usize, _: usize) -> Step {
    Step::Says(match shape {
        0 => "Now I will look at the failing test.".into(),
        1 => "Let me check that once more. ".repeat(30),
        _ => "That did not work.\n\nI will try it again.".into(),
    })
}

fn failed_patches(shape: usize, number: usize) -> Step {
    match (shape, number % 2) {
        (0, _) => Step::FailedPatch { expected: "return total".into() },
        (1, 1) => command("cat cart/total.go", "package cart", false),
        _ => Step::FailedPatch { expected: format!("return total{}", "s".repeat(number)) },
    }
}

fn refusals(shape: usize, number: usize) -> Step {
    let name = ["users", "orders", "carts", "items", "prices", "stock"][number % 6].repeat(1 + number / 6);
    match shape {
        0 => command(format!("deploy {name}"), "This account may not deploy", true),
        1 => command(format!("curl -s api/{name}"), format!("403 Forbidden: /{name}"), false),
        _ => Step::Tool {
            input: json!({"table": name}).to_string(),
            output: format!("Access to {name} is denied (trace {:x})", random(number)),
        },
    }
}

fn ids(shape: usize, number: usize) -> Step {
    let id = random(number);
    match shape {
        0 => command(
            "./submit",
            format!("Accepted as {:08x}-0000-4000-8000-{:012x}", id >> 32, id >> 16),
            false,
        ),
        1 => command("./report", format!("Nothing changed. request_id={}", id % 100_000), false),
        _ => Step::Tool {
            input: [r#"{"table": "users", "limit": 5}"#, r#"{"limit":5,"table":"users"}"#][number % 2].into(),
            output: json!({"rows": 3, "queryId": format!("q{id:x}")}).to_string(),
        },
    }
}

fn wake_ups(_: usize, number: usize) -> Step {
    if number % 2 == 1 { Step::WakeUp } else { command("make", "make: *** No rule to make target", true) }
}

impl Step {
    /// Its lines of output.
    pub(super) fn print(self, agent: Agent, number: usize) -> String {
        let id = format!("loop_{number}");
        let events = match (agent, self) {
            (_, Self::FailedPatch { expected }) => {
                return format!(
                    "2026-01-01T00:00:{number:02}Z ERROR codex_core::tools::router: error=apply_patch \
                     verification failed: Failed to find expected lines in cart/total.go:\n{expected}\n"
                );
            }
            (Agent::Claude, step) => step.claude_events(&id),
            (Agent::Codex, step) => step.codex_events(&id),
        };
        events.into_iter().map(|event| event + "\n").collect()
    }

    fn claude_events(self, id: &str) -> Vec<String> {
        let says = |block: Value| json!({"type": "assistant", "message": {"id": id, "content": [block]}});
        let user = |content: Value| json!({"type": "user", "message": {"content": content}}).to_string();
        let (name, input, output, failed) = match self {
            Self::Command { line, output, failed } => {
                ("Bash", json!({"command": line}).to_string(), output, failed)
            }
            Self::Tool { input, output } => ("mcp__db__query", input, output, false),
            Self::Edit { old, new } => {
                let input = json!({"file_path": "cart/total.go", "old_string": old, "new_string": new});
                ("Edit", input.to_string(), "The file has been updated.".into(), false)
            }
            Self::Says(text) => return vec![says(json!({"type": "text", "text": text})).to_string()],
            Self::WakeUp => {
                return vec![user(json!("<task-notification>A job has ended</task-notification>"))];
            }
            Self::FailedPatch { .. } => return Vec::new(),
        };
        // As text, so that the keys keep their order.
        let call = says(json!({"type": "tool_use", "id": id, "name": name, "input": "INPUT"})).to_string();
        let result =
            json!([{"type": "tool_result", "tool_use_id": id, "content": output, "is_error": failed}]);
        vec![call.replace("\"INPUT\"", &input), user(result)]
    }

    fn codex_events(self, id: &str) -> Vec<String> {
        let mut item = match self {
            Self::Command { line, output, failed } => json!({
                "type": "command_execution", "command": format!("/bin/bash -lc '{line}'"),
                "aggregated_output": output, "exit_code": u8::from(failed),
            }),
            Self::Tool { input, output } => json!({
                "type": "mcp_tool_call", "server": "db", "tool": "query", "arguments": input,
                "result": {"content": [{"type": "text", "text": output}], "structured_content": null},
            }),
            Self::Says(text) => json!({"type": "agent_message", "text": text}),
            Self::Edit { .. } | Self::FailedPatch { .. } | Self::WakeUp => return Vec::new(),
        };
        item["id"] = json!(id);
        ["item.started", "item.completed"].map(|kind| json!({"type": kind, "item": item}).to_string()).into()
    }
}
