//! The printed weekly jobs, run as their schedulers would run them.

use crate::harness::{Repo, days_ago, run};

#[test]
fn the_cron_line_runs_from_anywhere_whatever_the_folder_is_called() {
    let repo = Repo::new();
    repo.at(&days_ago(100)).branch("claude/old");
    let folder = "../it's 100% $(odd)";
    repo.git(&["worktree", "add", "--quiet", "--detach", folder]);
    let line = repo.cd(folder).ok(&["schedule", "--branches", "claude/*"]);
    let command = line.strip_prefix("0 3 * * 0 ").unwrap();
    assert_eq!(command.matches('%').count(), command.matches(r"\%").count());

    let job = run(repo.cd("../home").program("sh").args(["-c", &command.replace(r"\%", "%")]), b"").ok();
    assert!(job.stdout.contains("will be archived"), "{}", job.text());
    assert!(repo.rev("claude/old").is_some(), "the warning comes first");
}

#[test]
fn the_workflow_has_the_whole_history_and_may_write() {
    let repo = Repo::new();
    insta::assert_snapshot!(repo.ok(&["schedule", "github", "--branches", "claude/*"]));
    for pattern in ["a\n- run: evil", "${{ secrets.KEY }}"] {
        repo.refused(&["schedule", "github", "--branches", pattern], "invalid_input");
    }
}
