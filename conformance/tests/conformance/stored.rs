//! What the libraries' first version saved must go on where it left off. Never regenerate `stored/v1`.

use planward_core::{NewPlan, Plan, Policy, Run, RunStep, Task, Timestamp, Watcher};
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

/// As a newer release might add them: at the top, among the state, and among settings.
#[test]
fn unknown_keys_survive_a_change() {
    let with_keys = |name: &str, places: &[&str]| {
        let mut state: Value = stored(name).parse().unwrap();
        places.iter().for_each(|place| state.pointer_mut(place).unwrap()["newer"] = json!({"a": [1]}));
        state.to_string()
    };
    let assert_kept = |saved: String, places: &[&str]| {
        let saved: Value = saved.parse().unwrap();
        assert_eq!(saved["schemaVersion"], 1);
        places.iter().for_each(|place| assert_eq!(saved.pointer(place).unwrap()["newer"], json!({"a": [1]})));
        saved
    };

    let places = ["", "/shift", "/options", "/policy", "/policy/run"];
    let mut run = Run::from_json(&with_keys("run", &[&places[..], &["/step"]].concat())).unwrap();
    let mut plan = Plan::from_json(&stored("plan")).unwrap();
    let event = serde_json::from_value(json!({"type": "interrupt"})).unwrap();
    run.handle(&mut plan, &event, "2026-01-01T00:01:00Z".parse().unwrap()).unwrap();
    assert_eq!(assert_kept(run.to_json(), &places)["step"], json!({"type": "stop"}));

    let places = ["", "/reader/events", "/findings/detector/policy"];
    let mut watcher = Watcher::from_json(&with_keys("watcher", &places)).unwrap();
    watcher.feed(REST.as_bytes());
    assert_eq!(Watcher::from_json(&assert_kept(watcher.to_json(), &places).to_string()).unwrap(), watcher);
}

#[test]
fn a_long_check_leaves_a_run_small_and_its_repair_gets_both_ends() {
    let now: Timestamp = "2026-01-01".parse().unwrap();
    let mut plan = Plan::new(NewPlan::new("login", vec![Task::new("1.1", "Add the form")]), now).unwrap();
    let mut run = Run::new(&Policy::default());
    let error = format!("the cause\n{}the summary", "a \"quoted\" line\n".repeat(200_000));
    for event in [
        json!({"type": "start", "checkPhase": "make"}),
        json!({"type": "jobEnded"}),
        json!({"type": "jobEnded", "error": error}),
    ] {
        run.handle(&mut plan, &serde_json::from_value(event).unwrap(), now).unwrap();
    }
    let RunStep::Agent { prompt, .. } = run.step() else { panic!("{:?}", run.step()) };
    assert!(prompt.contains("the cause") && prompt.contains("the summary"));
    assert!(run.to_json().len() < 100_000, "{} bytes", run.to_json().len());
}
