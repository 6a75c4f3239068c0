//! The watcher, through the public API.

mod alarms;
mod bytes;
mod corpus;
mod formats;
mod guard;
mod healthy;
mod loops;
mod provider;
mod turns;

use planward_core::{Policy, SignalKind, StreamFormat, WatchReport, Watcher};
use serde_json::{Value, json};

fn read(policy: &Policy, format: StreamFormat, output: impl AsRef<[u8]>) -> WatchReport {
    let mut watcher = Watcher::new(policy, format);
    watcher.feed(output.as_ref());
    watcher.finish();
    watcher.report()
}

fn watch(output: impl AsRef<[u8]>) -> WatchReport {
    read(&Policy::default(), StreamFormat::Auto, output)
}

fn watch_with(settings: &str, output: impl AsRef<[u8]>) -> WatchReport {
    read(&Policy::from_toml(&format!("[watch]\n{settings}")).unwrap(), StreamFormat::Auto, output)
}

fn watch_in_a_run(output: impl AsRef<[u8]>) -> WatchReport {
    read(&Policy::from_json(r#"{"watch": {"ignoreDenials": true}}"#).unwrap(), StreamFormat::Auto, output)
}

fn lines(events: impl IntoIterator<Item = Value>) -> String {
    events.into_iter().map(|event| format!("{event}\n")).collect()
}

fn kinds(report: &WatchReport) -> Vec<SignalKind> {
    report.signals.iter().map(|signal| signal.kind).collect()
}

fn shell(command: &str, output: &str, failed: bool) -> Value {
    json!({"tool": "shell", "input": command, "file": null, "output": output, "failed": failed})
}

/// A call of a framework's own tool, which has no flag for failure.
fn tool(name: &str, input: Value, output: &str) -> Value {
    json!({"tool": name, "input": input, "output": output})
}

/// Claude Code's two events for one call.
fn claude_call(id: usize, tool: &str, input: Value, output: &str, failed: bool) -> [Value; 2] {
    let id = format!("toolu_{id}");
    let call = json!({"type": "tool_use", "id": id, "name": tool, "input": input});
    let result = json!({"type": "tool_result", "tool_use_id": id, "content": output, "is_error": failed});
    [
        json!({"type": "assistant", "message": {"content": [call]}, "parent_tool_use_id": null}),
        json!({"type": "user", "message": {"content": [result]}, "parent_tool_use_id": null}),
    ]
}

fn claude_failure(id: usize, output: &str) -> [Value; 2] {
    claude_call(id, "Bash", json!({"command": "npm test", "description": format!("Try {id}")}), output, true)
}

fn codex_command(command: &str, output: &str, exit_code: i32) -> Value {
    let status = if exit_code == 0 { "completed" } else { "failed" };
    json!({"type": "item.completed", "item": {
        "type": "command_execution", "command": command, "aggregated_output": output,
        "exit_code": exit_code, "status": status,
    }})
}
