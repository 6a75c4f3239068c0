//! Runs on a small disk of their own. Mounting one takes privileges, so `cargo xtask e2e` runs these.

use super::*;

/// What the run printed, and then its report.
fn on_a_small_disk(script: &str) -> (String, Value) {
    let repo = with_agent(script);
    let commands = "mkdir ../small && mount -t tmpfs -o size=5m small ../small && cp -a . ../small && cd ../small \
        && planward run --agent agent >&2 && planward report --json";
    let ran =
        Ran::from(repo.program("unshare").args(["--mount", "sh", "-c", commands]).output().unwrap()).ok();
    (ran.stderr.clone(), ran.json())
}

#[test]
#[ignore = "needs to mount a file system"]
fn transcripts_leave_room_for_the_records() {
    let (_, report) = on_a_small_disk(&format!("yes {} | head -n 9000; {WORK}", "x".repeat(1000)));
    assert_eq!(report["summary"]["completed"], 2);
    assert_eq!(report["attempts"][1]["outcome"], "completed");
}

#[test]
#[ignore = "needs to mount a file system"]
fn a_disk_that_an_agent_fills_still_takes_the_records() {
    let (printed, report) =
        on_a_small_disk(&format!("{WORK}; test $n = 2 || cat /dev/zero > .git/junk; echo done"));
    assert_has(&printed, &["The disk is nearly full"]);
    assert_eq!(report["summary"]["completed"], 2);
    assert_eq!(report["attempts"][1]["outcome"], "completed");
}
