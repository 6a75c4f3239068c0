//! A scripted turn, as each provider's API sends it.

use std::time::UNIX_EPOCH;

use planward_core::shell_quote;
use serde_json::{Value, json};

use crate::model::{CACHED_TOKENS, INPUT_TOKENS, OUTPUT_TOKENS, Turn};

#[derive(Clone, Copy, PartialEq)]
pub enum Api {
    /// For Claude Code and opencode.
    Anthropic,
    OpenAi,
    Google,
}

enum Output {
    Text(String),
    Call(&'static str, Value),
    /// A call of planward's MCP server.
    Tool(&'static str, Value),
}

impl Api {
    pub fn of(path: &str) -> Option<Self> {
        match path.split('?').next()? {
            "/v1/messages" => Some(Self::Anthropic),
            "/v1/responses" => Some(Self::OpenAi),
            path => path.ends_with(":streamGenerateContent").then_some(Self::Google),
        }
    }

    /// How many turns the model has had.
    pub fn turn(self, request: &Value) -> usize {
        let (list, key, value) = match self {
            Self::Anthropic => ("messages", "role", "assistant"),
            Self::OpenAi => ("input", "type", "function_call_output"),
            Self::Google => ("contents", "role", "model"),
        };
        request[list].as_array().into_iter().flatten().filter(|item| item[key] == value).count()
    }

    /// The whole HTTP response, if there is to be one.
    pub fn response(self, request: &Value, number: usize, turn: &Turn) -> Option<String> {
        let has_tool =
            |name| request["tools"].as_array().into_iter().flatten().any(|tool| tool["name"] == name);
        let output = match (turn, self) {
            (Turn::Hang, _) => return None,
            (Turn::BadKey, _) => return Some(bad_key()),
            (Turn::Limited(seconds), _) => return Some(self.limited(*seconds)),
            (Turn::Say(text), _) => Output::Text(text.clone()),
            (Turn::Tool(name, arguments), _) => Output::Tool(name, arguments.clone()),
            (Turn::Shell(command), Self::Anthropic) => {
                let name = if has_tool("Bash") { "Bash" } else { "bash" };
                Output::Call(name, json!({"command": command, "description": "Run it"}))
            }
            (Turn::Shell(command), Self::OpenAi) => Output::Call("exec_command", json!({"cmd": command})),
            (Turn::Shell(command), Self::Google) => {
                Output::Call("run_shell_command", json!({"command": command}))
            }
            (Turn::Write(path, text), Self::Anthropic) if has_tool("Write") => {
                Output::Call("Write", json!({"file_path": path, "content": text}))
            }
            (Turn::Write(path, text), Self::Anthropic) => {
                Output::Call("write", json!({"filePath": path, "content": text}))
            }
            (Turn::Write(path, text), Self::OpenAi) => {
                let command = format!("printf %s {} > {}", shell_quote(text), shell_quote(path));
                Output::Call("exec_command", json!({"cmd": command}))
            }
            (Turn::Write(path, text), Self::Google) => {
                Output::Call("write_file", json!({"file_path": path, "content": text}))
            }
        };
        let events = match self {
            Self::Anthropic => anthropic(&request["model"], number, output),
            Self::OpenAi => open_ai(number, output),
            Self::Google => google(output),
        };
        let named =
            |event: &Value| event["type"].as_str().map(|name| format!("event: {name}\n")).unwrap_or_default();
        let body: String = events.iter().map(|event| format!("{}data: {event}\n\n", named(event))).collect();
        Some(http("200 OK", "Content-Type: text/event-stream", &body))
    }

    /// A subscription's limit.
    fn limited(self, seconds: u64) -> String {
        let reset = UNIX_EPOCH.elapsed().unwrap().as_secs() + seconds;
        let kind = if self == Self::OpenAi { "usage_limit_reached" } else { "rate_limit_error" };
        let error =
            json!({"type": "error", "error": {"type": kind, "message": "Limit reached", "resets_at": reset}});
        let limit = "anthropic-ratelimit-unified";
        let headers = format!(
            "Content-Type: application/json\r\n{limit}-status: rejected\r\n{limit}-reset: {reset}\r\n\
             {limit}-representative-claim: five_hour"
        );
        http("429 Too Many Requests", &headers, &error.to_string())
    }
}

fn bad_key() -> String {
    let error =
        json!({"type": "error", "error": {"type": "authentication_error", "message": "Invalid API key"}});
    http("401 Unauthorized", "Content-Type: application/json", &error.to_string())
}

fn http(status: &str, headers: &str, body: &str) -> String {
    format!(
        "HTTP/1.1 {status}\r\n{headers}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
        body.len()
    )
}

fn anthropic(model: &Value, number: usize, output: Output) -> Vec<Value> {
    let call = |name: &str, input: Value| {
        (
            json!({"type": "tool_use", "id": format!("toolu_{number}"), "name": name, "input": {}}),
            json!({"type": "input_json_delta", "partial_json": input.to_string()}),
            "tool_use",
        )
    };
    let (block, delta, stop_reason) = match output {
        Output::Text(text) => {
            (json!({"type": "text", "text": ""}), json!({"type": "text_delta", "text": text}), "end_turn")
        }
        Output::Call(name, input) => call(name, input),
        Output::Tool(name, input) => call(&format!("mcp__planward__{name}"), input),
    };
    let usage = json!({
        "input_tokens": INPUT_TOKENS - CACHED_TOKENS, "cache_read_input_tokens": CACHED_TOKENS, "output_tokens": 1,
    });
    let message = json!({
        "id": format!("msg_{number}"), "type": "message", "role": "assistant", "model": model,
        "content": [], "usage": usage,
    });
    vec![
        json!({"type": "message_start", "message": message}),
        json!({"type": "content_block_start", "index": 0, "content_block": block}),
        json!({"type": "content_block_delta", "index": 0, "delta": delta}),
        json!({"type": "content_block_stop", "index": 0}),
        json!({"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": {"output_tokens": OUTPUT_TOKENS}}),
        json!({"type": "message_stop"}),
    ]
}

fn open_ai(number: usize, output: Output) -> Vec<Value> {
    let item = match output {
        Output::Text(text) => {
            json!({"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]})
        }
        Output::Call(name, input) => json!({
            "type": "function_call", "call_id": format!("call_{number}"), "name": name, "arguments": input.to_string(),
        }),
        Output::Tool(name, input) => json!({
            "type": "function_call", "call_id": format!("call_{number}"), "namespace": "mcp__planward", "name": name,
            "arguments": input.to_string(),
        }),
    };
    let usage = json!({
        "input_tokens": INPUT_TOKENS, "input_tokens_details": {"cached_tokens": CACHED_TOKENS},
        "output_tokens": OUTPUT_TOKENS, "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS,
    });
    vec![
        json!({"type": "response.created", "response": {"id": "response"}}),
        json!({"type": "response.output_item.done", "item": item}),
        json!({"type": "response.completed", "response": {"id": "response", "usage": usage}}),
    ]
}

fn google(output: Output) -> Vec<Value> {
    let part = match output {
        Output::Text(text) => json!({"text": text}),
        Output::Call(name, input) | Output::Tool(name, input) => {
            json!({"functionCall": {"name": name, "args": input}})
        }
    };
    let usage = json!({
        "promptTokenCount": INPUT_TOKENS, "cachedContentTokenCount": CACHED_TOKENS,
        "candidatesTokenCount": OUTPUT_TOKENS, "totalTokenCount": INPUT_TOKENS + OUTPUT_TOKENS,
    });
    let candidate = json!({"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"});
    vec![json!({"candidates": [candidate], "usageMetadata": usage})]
}
