//! What a run commits, and the pull request at its end.

use super::*;
use crate::harness::Server;

#[test]
fn each_task_is_committed_and_the_worktree_ends_clean() {
    let repo = with_agent(WORK);
    assert_eq!(run(&repo, &["--check-task", "test -f done-$PLANWARD_TASK.txt"], 0)["planState"], "completed");
    let log = repo.git(&["log", "--reverse", "--format=%s", "--name-only", "main.."]).replace("\n\n", ": ");
    let expected = "[login] Record the plan's progress: login.md\n[login] task 1.1: Add the form: done-1.1.txt\n\
        [login] task 1.2: Check the fields: done-1.2.txt\n[login] Record the plan's progress: login.md";
    assert_eq!(log, expected);
    assert_eq!(repo.git(&["status", "--short"]), "");
    assert_eq!(repo.read("login.md").matches("[x]").count(), 2);
}

#[test]
fn a_persons_uncommitted_changes_are_refused_and_a_dry_run_changes_nothing() {
    let repo = with_agent(WORK);
    let before = repo.files();
    assert_has(&repo.ok(&["run", "--agent", "codex", "--dry-run"]), &["Task 1.1", "codex exec --json"]);
    repo.assert_unchanged(&before);
    repo.write("mine.txt", "mine");
    assert_has(&repo.refused(&["run", "--agent", "agent"], "uncommitted_changes"), &["mine.txt"]);
}

#[test]
fn an_agent_may_say_task_done_itself() {
    let repo = with_agent(&format!("{WORK}; planward task done $PLANWARD_TASK"));
    run(&repo, &[], 0);
    assert_eq!(calls(&repo), ["work 1.1", "work 1.2"]);
    assert_has(&repo.git(&["log", "--format=%s", "--", "done-1.2.txt"]), &["task 1.2"]);
}

#[test]
fn a_failed_check_outranks_the_agents_own_tick() {
    let repo = with_agent(&format!("{WORK}; planward task done $PLANWARD_TASK"));
    let plan = run(&repo, &["--check-task", "test $PLANWARD_TASK = 1.1"], 3);
    assert_eq!(calls(&repo), ["work 1.1", "work 1.2", "work 1.2", "work 1.2"]);
    assert_eq!(plan["tasks"][1]["status"], "failed");
    assert_has(&repo.read("login.md"), &["[x] 1.1", "[ ] 1.2"]);
    assert_eq!(repo.json(&["status", "login"])["summary"]["completed"], 1);
}

#[test]
fn what_a_commit_hook_refuses_goes_to_the_next_attempt() {
    let repo = with_agent(&format!("{WORK}; rm -f bad; [ $n != 1 ] || touch bad"));
    repo.script(".git/hooks/pre-commit", "[ ! -f bad ] || { echo 'lint: bad file'; exit 1; }");
    run(&repo, &[], 0);
    assert_has(&prompt(&repo, 2), &["lint: bad file"]);
}

#[test]
fn an_agent_cannot_change_the_policy_of_its_run() {
    let repo = with_agent("echo 'not toml' > planward.toml; exit 1");
    run(&repo, &[], 3);
    assert_eq!(calls(&repo).len(), 3);
}

#[test]
fn nothing_is_committed_after_an_agent_has_left_the_branch() {
    let repo = with_agent(&format!("git switch --quiet main; {WORK}"));
    let main = repo.rev("main");
    run(&repo, &[], 130);
    assert_eq!((repo.rev("main"), calls(&repo).len()), (main, 1));
    assert!(repo.exists("done-1.1.txt"));
}

fn with_forge() -> (Repo, Server) {
    let (repo, server) = (with_agent(WORK), Server::start());
    repo.git(&["init", "--quiet", "--bare", "../origin"]);
    repo.git(&["remote", "add", "origin", "../origin"]);
    let repo = repo.env("GITHUB_API_URL", format!("{}/api/v3", server.url));
    (repo.env("GITHUB_REPOSITORY", "acme/shop").env("GITHUB_TOKEN", "token"), server)
}

#[test]
fn with_local_a_run_pushes_nothing() {
    let (repo, server) = with_forge();
    assert_has(run(&repo, &["--open-pr", "--local"], 1)["run"]["reason"].as_str().unwrap(), &["--local"]);
    assert!(repo.cd("../origin").rev("plan/login").is_none() && server.take().is_empty());
}

#[test]
fn a_completed_plan_is_pushed_and_gets_its_pull_request() {
    let (repo, server) = with_forge();
    let pull = r#"{"number":7,"state":"open","html_url":"https://example.com/7",
        "head":{"ref":"plan/login","repo":{"id":1}},"base":{"ref":"main","repo":{"id":1}}}"#;
    server.will_answer(&[&format!("201 Created\r\n\r\n{pull}")]);
    run(&repo, &["--open-pr"], 0);
    assert_eq!(repo.json(&["status", "login"])["prNumber"], 7);
    assert_eq!(repo.cd("../origin").rev("plan/login"), repo.rev("HEAD"));
    assert_has(
        &server.take()[0].body,
        &[r#""head":"plan/login""#, r#""base":"main""#, "| `1.1` | `Add the form` | completed | 1 |"],
    );
}
