//! The audit log, read line by line.

use crate::harness::Repo;

const LOG: &str = ".git/planward/audit.jsonl";

#[test]
fn a_log_of_many_pages_reads_whole_and_past_a_line_without_end() {
    let repo = Repo::new();
    repo.branch("plan/login");
    repo.ok(&["pin", "login"]);
    let line = repo.read(LOG);
    let other = line.replace("login", "other");
    repo.write(LOG, [other.repeat(15_000), "\0".repeat(9 << 20), "\n".into(), line.clone()].concat());

    let all = repo.run(&["log", "--json"]).ok();
    assert_eq!(all.stdout, other.repeat(15_000) + &line);
    assert_eq!(all.stderr.matches("is damaged").count(), 1);
    assert!(all.stderr.contains("Line 15001 "), "{}", all.stderr);
    assert_eq!(repo.ok(&["log"]).lines().count(), 15_002);
    assert_eq!(repo.ok(&["log", "login", "--json"]), line);
    repo.run(&["log", "nothing"]).exits(1);
}
