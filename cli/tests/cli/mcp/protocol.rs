use serde_json::{Value, json};

use super::Client;
use crate::harness::{Repo, Server, days_ago};

#[test]
fn a_malformed_or_huge_request_gets_an_error_and_the_server_goes_on() {
    let repo = Repo::with_plan();
    let mut client = Client::start(&repo);
    let padded = |bytes| {
        let params = json!({"name": "status", "arguments": {"plan": "x".repeat(bytes)}});
        format!(r#"{{"method": "tools/call", "params": {params}, "jsonrpc": "2.0", "id": 7}}"#).into_bytes()
    };
    for (line, code, id) in [
        (b"{\"jsonrpc\": ".to_vec(), -32700, Value::Null),
        (b"\xff\xfe".to_vec(), -32700, Value::Null),
        (b"[".repeat(100_000), -32700, Value::Null),
        (b"[]".to_vec(), -32600, Value::Null),
        (br#"{"id": "a", "method": 3}"#.to_vec(), -32600, json!("a")),
        (padded(2 << 20), -32600, json!(7)),
        (vec![b'x'; 65 << 20], -32600, Value::Null),
    ] {
        let answer = client.exchange(&line);
        assert_eq!((&answer["error"]["code"], &answer["id"]), (&json!(code), &id), "{answer}");
    }
    client.send(b"\r");
    client.send(br#"{"jsonrpc": "2.0", "id": 9, "result": {}}"#);
    assert_eq!(client.request("tools/call", json!({"name": "cleanup"}))["error"]["code"], -32602);
    assert!(
        client.refused("cleanup_preview", json!({"confirm": true}), "invalid_input").contains("`confirm`")
    );
    assert!(client.refused("status", json!({"plan": "nope"}), "plan_not_found").contains("planward status"));
    assert_eq!(client.call("status", json!({}))["plans"][0]["name"], "login");
    client.close();
}

#[test]
fn the_tools_that_say_that_they_only_read_change_nothing() {
    let repo = Repo::with_plan();
    repo.git(&["switch", "--quiet", "main"]);
    repo.at(&days_ago(200)).branch("plan/old");
    repo.git(&["switch", "--quiet", "plan/login"]);
    let mut client = Client::start(&repo);
    let tools = client.request("tools/list", json!({}))["result"]["tools"].take();
    let readers = tools.as_array().unwrap().iter().filter(|tool| tool["annotations"]["readOnlyHint"] == true);
    let readers: Vec<_> = readers.map(|tool| tool["name"].as_str().unwrap()).collect();
    assert_eq!(readers, ["status", "report", "cleanup_preview"]);

    let state = || [repo.git(&["for-each-ref"]), repo.ok(&["log"]), repo.git(&["status", "--short"])];
    let before = state();
    let results: Vec<_> = readers.iter().map(|tool| client.call(tool, json!({}))).collect();
    assert!(results[2]["items"].as_array().unwrap().iter().any(|item| item["action"] == "archive"));
    assert_eq!(state(), before);
}

#[test]
fn a_limit_is_sent_to_the_webhook_but_no_command_of_the_settings_is_run() {
    let (repo, webhook) = (Repo::with_plan(), Server::start());
    let marker = repo.sandbox.join("ran");
    let touch = format!("touch {}", marker.display());
    let commands = ["NOTICES_COMMAND", "RUN_AGENT", "RUN_CHECK_TASK", "RUN_CHECK_PHASE"];
    let repo = commands.iter().fold(repo, |repo, key| repo.env(&format!("PLANWARD_{key}"), &touch));
    let repo = repo.env("PLANWARD_WEBHOOK_URL", &webhook.url);
    let mut client = Client::start(&repo);
    client.call("next_task", json!({}));
    client.call("task_done", json!({"task": "1.1", "unchanged": "It is there"}));
    for _ in 0..3 {
        client.call("task_failed", json!({"task": "1.2", "error": "No database"}));
    }
    client.close();
    assert_eq!(webhook.take().len(), 1);
    assert!(!marker.exists());
}
