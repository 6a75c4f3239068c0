//! A nudge, and then a stop.

use planward_core::GuardAction::{self, Continue, Nudge, Stop};
use planward_core::{AgentStep, Guard, GuardSettings};
use serde_json::json;

fn failure(command: &str) -> AgentStep {
    let mut step = AgentStep::new("shell", command, "no rule");
    step.failed = Some(true);
    step
}

/// The guard is saved and loaded at every step.
fn actions(guard: &mut Guard, steps: impl IntoIterator<Item = AgentStep>) -> Vec<GuardAction> {
    let observe = |step| {
        *guard = Guard::from_json(&guard.to_json()).unwrap();
        guard.observe(step).action
    };
    steps.into_iter().map(observe).collect()
}

#[test]
fn the_first_alarm_nudges_and_the_next_stops_until_a_reset() {
    let mut guard = Guard::new(GuardSettings::default());
    let expected = [Continue, Continue, Nudge, Continue, Continue, Stop];
    assert_eq!(actions(&mut guard, vec![failure("make"); 6]), expected);
    assert_eq!(actions(&mut guard, [AgentStep::new("read", "a", "new")]), [Stop]);
    guard.reset();
    assert_eq!(actions(&mut guard, vec![failure("make"); 6]), expected);
}

#[test]
fn an_agent_is_not_stopped_for_calls_that_it_made_before_the_nudge() {
    let batch = |number: usize| {
        (0..20).map(move |page| {
            let mut step = failure(&format!("fetch {page}"));
            step.batch = Some(number.to_string());
            step
        })
    };
    let mut guard = Guard::new(GuardSettings::default());
    let alarms = actions(&mut guard, (0..4).flat_map(batch)).into_iter().filter(|action| *action != Continue);
    assert_eq!(alarms.collect::<Vec<_>>(), [Nudge]);
}

#[test]
fn hook_events_show_batches_and_wake_ups() {
    let mut guard = Guard::new(GuardSettings::default());
    let mut send = |name: &str, mut event: serde_json::Value| {
        (event["hook_event_name"], event["session_id"]) = (json!(name), json!("s"));
        guard.check_hook(&event.to_string()).unwrap().action
    };
    let fetch = |page| json!({"tool_name": "WebFetch", "tool_input": {"url": page}, "error": "No network"});
    send("PostToolBatch", json!({}));
    assert!((0..12).all(|page| send("PostToolUseFailure", fetch(page)) == Continue));

    for (source, last) in [("user", Continue), ("loop_wakeup", Nudge)] {
        send("UserPromptSubmit", json!({}));
        let turns = [0; 3].map(|page| {
            send("UserPromptSubmit", json!({"source": source, "prompt": "Go on"}));
            send("PostToolUseFailure", fetch(page))
        });
        assert_eq!(turns, [Continue, Continue, last]);
    }
}
