//! What a person does between an agent's end and its commit.

use super::*;

/// Git's hook for an index that was written: first the one for the attempt's diff, later the worktree's own.
const MOMENTS: [&str; 2] = [r#"[ -n "$GIT_INDEX_FILE" ]"#, r#"[ -z "$GIT_INDEX_FILE" ]"#];

/// A plan of one task. `action` comes once, after the agent has done it.
fn with_action(moment: &str, action: &str) -> Repo {
    let repo = with_plan("- [ ] 1 Add the form\n", WORK);
    let hook =
        format!("{moment} && [ -e done-1.txt ] && mkdir ../acted && unset GIT_INDEX_FILE && {action}; :");
    repo.script(".git/hooks/post-index-change", &hook);
    repo
}

#[test]
fn a_task_is_committed_to_no_other_branch() {
    for moment in MOMENTS {
        for switch in ["git symbolic-ref HEAD refs/heads/main", "git update-ref --no-deref HEAD HEAD"] {
            let repo = with_action(moment, switch);
            let said = run(&repo, &[], 130).to_string();
            assert_has(&said, &["plan/login is no longer checked out"]);
            assert_eq!(
                repo.git(&["log", "--oneline", "--all", "--", "done-1.txt"]),
                "",
                "{moment}, {switch}"
            );
            assert_eq!(repo.read("done-1.txt"), "work\n");
        }
    }
}

#[test]
fn a_secret_that_appears_is_not_committed() {
    for moment in MOMENTS {
        let repo = with_action(moment, "echo KEY=1 > .env");
        run(&repo, &[], 0);
        assert_eq!(repo.git(&["status", "--porcelain"]), "?? .env", "{moment}");
    }
}

#[test]
fn a_folder_with_the_plans_id_does_not_take_over_its_run() {
    let other = r#"{"tasks": [{"id": "9", "status": "pending"}]}"#;
    let folder = "docs/plan-outputs/$(ls .git/planward/plans)";
    for pointer in [":", "mkdir -p .claude; echo login > .claude/current-plan.txt"] {
        let make = format!("mkdir -p {folder}; echo '{other}' > {folder}/status.json");
        let repo = with_agent(&format!("{WORK}; {pointer}; {make}"));
        run(&repo, &[], 0);
        assert_eq!(repo.json(&["status", "login"])["planState"], "completed", "{pointer}");
    }
}
