//! What the libraries' first version saved must go on where it left off. Never regenerate `stored/v1`.

use planward_core::{Plan, Policy, Run, RunStep, Timestamp, Watcher};
use serde_json::{Value, json};

/// The line that each stored watcher was cut off in ends with this.
const REST: &str = "tent\": \"Exit code 2\\nerror: no rule\"}]}}\n";

fn stored(name: &str) -> String {
    let path = planward_conformance::root().join(format!("conformance/stored/v1/{name}.json"));
    std::fs::read_to_string(path).unwrap()
}

/// Later versions may add keys.
#[track_caller]
fn assert_holds(saved: &Value, stored: &Value) {
    match (saved, stored) {
        (_, Value::Object(keys)) => keys.iter().for_each(|(key, value)| assert_holds(&saved[key], value)),
        (Value::Array(saved), Value::Array(stored)) if saved.len() == stored.len() => {
            saved.iter().zip(stored).for_each(|(saved, stored)| assert_holds(saved, stored))
        }
        _ => assert_eq!(saved, stored),
    }
}

#[test]
fn a_policy_a_plan_and_a_run_lose_nothing() {
    for (name, saved) in [
        ("policy", Policy::from_json(&stored("policy")).unwrap().to_json()),
        ("plan", Plan::from_json(&stored("plan")).unwrap().to_json()),
        ("run", Run::from_json(&stored("run")).unwrap().to_json()),
    ] {
        assert_holds(&saved.parse().unwrap(), &stored(name).parse().unwrap());
    }
}

#[test]
fn a_run_finishes_its_task_and_takes_up_its_message() {
    let (mut plan, mut run) =
        (Plan::from_json(&stored("plan")).unwrap(), Run::from_json(&stored("run")).unwrap());
    let now: Timestamp = "2026-01-01T00:01:00Z".parse().unwrap();
    run.handle(&mut plan, &serde_json::from_value(json!({"type": "jobEnded"})).unwrap(), now).unwrap();
    assert_eq!(plan.to_json().parse::<Value>().unwrap()["tasks"][1]["status"], "completed");
    assert!(matches!(run.step(), RunStep::Agent { prompt, .. } if prompt.contains("Also add a logout")));
}

#[test]
fn a_watcher_keeps_its_count_and_its_half_line() {
    let utf16: Vec<u8> = REST.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, rest) in [("watcher", REST.as_bytes()), ("watcher-utf16", &utf16[REST.len()..])] {
        let mut watcher = Watcher::from_json(&stored(name)).unwrap();
        let alarm = watcher.feed(rest).unwrap_or_else(|| panic!("{name} raised no alarm"));
        assert_eq!(alarm.step, 3);
    }
}
