//! `planward mcp`, spoken to line by line.

mod limits;
mod protocol;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::harness::Repo;

struct Client {
    server: Child,
    output: BufReader<ChildStdout>,
}

impl Client {
    fn start(repo: &Repo) -> Self {
        let mut server = repo.command(&["mcp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut client = Self { output: BufReader::new(server.stdout.take().unwrap()), server };
        let about = json!({"name": "test", "version": "1"});
        client.request(
            "initialize",
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": about}),
        );
        client.send(br#"{"jsonrpc": "2.0", "method": "notifications/initialized"}"#);
        client
    }

    fn send(&mut self, line: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(&[line, b"\n"].concat()).unwrap();
    }

    fn exchange(&mut self, line: &[u8]) -> Value {
        self.send(line);
        let mut answer = String::new();
        self.output.read_line(&mut answer).unwrap();
        serde_json::from_str(&answer).unwrap()
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.exchange(
            json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string().as_bytes(),
        )
    }

    #[track_caller]
    fn call(&mut self, tool: &str, arguments: Value) -> Value {
        let result =
            self.request("tools/call", json!({"name": tool, "arguments": arguments}))["result"].take();
        assert_eq!(result["isError"], false, "{result}");
        result["structuredContent"].clone()
    }

    /// Returns the error's message and hint.
    #[track_caller]
    fn refused(&mut self, tool: &str, arguments: Value, code: &str) -> String {
        let result =
            self.request("tools/call", json!({"name": tool, "arguments": arguments}))["result"].take();
        assert_eq!(result["isError"], true, "{result}");
        let error =
            &serde_json::from_str::<Value>(result["content"][0]["text"].as_str().unwrap()).unwrap()["error"];
        assert_eq!(error["code"], code, "{error}");
        format!("{}\n{}", error["message"].as_str().unwrap(), error["hint"].as_str().unwrap())
    }

    fn close(mut self) {
        assert!(self.server.wait().unwrap().success());
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // That closes its input first.
        self.server.wait().unwrap();
    }
}

fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(120), "it never came about that {what}");
        thread::sleep(Duration::from_millis(50));
    }
}
