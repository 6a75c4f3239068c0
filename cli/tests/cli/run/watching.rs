//! What a run's watcher is shown.

use super::{WORK, assert_has, calls, once, run, with_plan};

const PLAN: &str = "- [ ] 1.1 One\n";

#[test]
fn codex_is_stopped_for_the_patches_that_it_logs_on_standard_error() {
    let script = r#"echo '{"type": "turn.started"}'
        while :; do
          echo '2026-03-01T09:30:00Z ERROR codex_core::tools::router: error=apply_patch verification failed: Failed to find expected lines in a.rs:' >&2
          sleep 0.3
        done"#;
    let repo = with_plan(PLAN, &once(script));
    run(&repo, &[], 0);
    assert_has(&repo.read("../prompt-2"), &["Failed to find expected lines in a.rs"]);
}

#[test]
fn denied_calls_are_never_taken_for_a_loop() {
    let denied =
        r#"{"tool": "Bash", "input": "make", "output": "This command requires approval", "failed": true}"#;
    let repo = with_plan(PLAN, &format!("yes '{denied}' | head -20; {WORK}"));
    run(&repo, &[], 0);
    assert_eq!(calls(&repo), ["work 1.1"]);
}
