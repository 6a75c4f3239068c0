//! `run --worktree`.

use super::*;

const PLAN: &str = "- [ ] 1.1 Add the form\n- [ ] 1.2 Check the fields\n";

/// On `main`, with a plan file that was never committed. The agent runs `script`, and can use `$HOME`.
fn with_file(script: &str) -> Repo {
    let repo = Repo::new();
    repo.commit(".gitignore", "deps/\n", "Ignore the dependencies");
    repo.write("login.md", PLAN);
    repo.ok(&["add", "login.md"]);
    repo.script("../bin/agent", script);
    repo.on_the_clock()
}

fn in_worktree(repo: &Repo, options: &[&str], code: i32) -> Value {
    run(repo, &[&["login", "--worktree"], options].concat(), code)
}

fn worktree(repo: &Repo) -> Option<Repo> {
    repo.json(&["report", "login"])["worktree"].as_str().map(|path| repo.cd(path))
}

/// All that a person sees of their checkout.
fn checkout(repo: &Repo) -> [String; 3] {
    [
        repo.git(&["status", "--porcelain", "--branch", "--ignored"]),
        repo.git(&["rev-parse", "HEAD"]),
        repo.read("login.md"),
    ]
}

#[test]
fn the_checkout_is_left_alone_and_the_worktree_goes_when_the_plan_is_completed() {
    let repo = with_file(&format!("test -e deps/lib || exit 1; {WORK}"));
    repo.write("README.md", "An edit of a person's.\n");
    let before = checkout(&repo);
    let setup = "mkdir deps; echo only copy > deps/lib; echo ran >> $HOME/setups";
    repo.ok(&["run", "login", "--worktree", "--agent", "agent", "--dry-run"]);
    assert!(!repo.exists("../repo.planward"));
    in_worktree(&repo, &["--setup", setup], 0);

    assert_eq!(checkout(&repo), before);
    assert_eq!(repo.read("../home/setups"), "ran\n");
    assert_eq!(
        repo.git(&["diff", "--name-only", "main", "plan/login"]),
        "done-1.1.txt\ndone-1.2.txt\nlogin.md"
    );
    assert_eq!(repo.git(&["show", "plan/login:login.md"]), PLAN.replace("[ ]", "[x]").trim());
    assert!(!repo.exists("../repo.planward") && repo.git(&["worktree", "list"]).lines().count() == 1);
    let trashed = repo.program("sh").args(["-c", "cat .git/planward/trash/*/deps/lib"]).output().unwrap();
    assert_eq!(trashed.stdout, b"only copy\n");
    assert_eq!(repo.json(&["status", "login"])["planState"], "completed");

    repo.ok(&["retry", "1.2", "--plan", "login"]);
    repo.ok(&["resume", "login"]);
    assert_eq!(repo.read("../home/setups"), "ran\nran\n");
    assert_eq!(repo.git(&["show", "plan/login:done-1.2.txt"]), "work");
    assert_eq!(checkout(&repo), before);
}

#[test]
fn two_plans_run_side_by_side() {
    let meet =
        "touch $HOME/$PLANWARD_PLAN; until test -e $HOME/login -a -e $HOME/search; do sleep 0.05; done";
    let repo = with_file(&format!("{meet}; echo $PLANWARD_TASK >> $PLANWARD_PLAN.txt"));
    repo.write("search.md", "- [ ] 1 Index\n");
    let runs = ["login", "search.md"].map(|plan| {
        let mut command = repo.command(&["run", plan, "--worktree", "--agent", "agent"]);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    });
    runs.into_iter().for_each(|child| drop(end(child).ok()));
    assert_eq!(repo.git(&["diff", "--name-only", "main", "plan/login"]), "login.md\nlogin.txt");
    assert_eq!(repo.git(&["diff", "--name-only", "main", "plan/search"]), "search.md\nsearch.txt");
}

#[test]
fn commands_find_the_worktree_from_the_checkout() {
    let repo = with_file(&format!("test $PLANWARD_TASK = 1.1 -o -e $HOME/mended || exit 1; {WORK}"));
    let before = checkout(&repo);
    in_worktree(&repo, &[], 3);
    let own = worktree(&repo).unwrap();
    assert!(own.exists("done-1.1.txt"));

    assert_has(&repo.ok(&["report"]), &["Plan login has failed."]);
    assert_has(&repo.ok(&["attempt", "1.1"]), &["completed"]);
    repo.ok(&["retry", "1.1"]);
    assert!(!own.exists("done-1.1.txt"));
    repo.ok(&["retry", "1.2", "--plan", "login"]);
    repo.write("../home/mended", "");
    repo.ok(&["resume", "login"]);
    assert!(worktree(&repo).is_none());
    assert_eq!(repo.git(&["show", "plan/login:done-1.2.txt"]), "work");
    assert_eq!(checkout(&repo), before);
}

#[test]
fn a_message_reaches_a_run_in_its_worktree() {
    let repo = with_file("echo half > half.txt; touch $HOME/../pid; sleep 600");
    let child = start(&repo, &["login", "--worktree"]);
    repo.ok(&["send", "stop", "--plan", "login"]);
    end(child).exits(4);
    assert_eq!(saved(&repo, "half.txt"), "half");
    assert_eq!(repo.git(&["status", "--porcelain", "--branch"]), "## main\n?? login.md");
}

#[test]
fn archiving_saves_the_work_in_the_worktree_before_it_goes() {
    let repo = with_file("exit 1");
    in_worktree(&repo, &[], 3);
    worktree(&repo).unwrap().write("idea.txt", "Nowhere else.\n");
    let before = checkout(&repo);
    assert_has(&repo.ok(&["archive", "login"]), &["Removed the worktree"]);
    assert_eq!(checkout(&repo), before);
    assert!(!repo.exists("../repo.planward"));

    std::fs::remove_file(repo.dir.join("login.md")).unwrap();
    repo.ok(&["recover", "login"]);
    assert_eq!(repo.read("idea.txt"), "Nowhere else.\n");
}

#[test]
fn a_salvaged_plan_goes_on_in_the_same_worktree() {
    let repo = with_file(&format!("test $PLANWARD_TASK = 1.1 -o $PLANWARD_PLAN != login || exit 1; {WORK}"));
    in_worktree(&repo, &[], 3);
    let before = checkout(&repo);
    repo.ok(&["abandon", "login", "--salvage"]);
    run(&repo, &["login-v2"], 0);
    assert_eq!(repo.git(&["show", "plan/login-v2:done-1.2.txt"]), "work");
    assert_eq!(checkout(&repo), before);
}

#[test]
fn a_worktree_with_work_in_it_stays() {
    let repo = with_file(&format!("echo DB_PASS=hunter2 > .env; {WORK}"));
    assert_has(
        &repo.ok(&["run", "login", "--worktree", "--agent", "agent"]),
        &["stays, because it has uncommitted"],
    );
    assert!(worktree(&repo).unwrap().exists(".env"));
}

#[test]
fn a_plan_whose_file_git_ignores_stays_completed() {
    let repo = with_file(WORK);
    repo.commit(".gitignore", "login.md\n", "Ignore the plan");
    in_worktree(&repo, &[], 0);
    assert_eq!(repo.json(&["status", "login"])["planState"], "completed");
    assert_has(&repo.ok(&["archive", "login"]), &["Removed the worktree"]);
}

#[test]
fn a_setup_that_fails_starts_no_agent_and_is_run_again() {
    let repo = with_file(WORK);
    let report = in_worktree(&repo, &["--setup", "echo no network; test -e $HOME/online"], 1);
    assert_has(report["run"]["reason"].as_str().unwrap(), &["The setup", "no network"]);
    assert_eq!(repo.json(&["report", "login"])["attemptCount"], 0);
    repo.write("../home/online", "");
    assert_has(&repo.ok(&["resume", "login"]), &["Setting up the worktree", "Every task is done"]);
}

#[test]
fn a_worktree_that_was_deleted_is_made_again() {
    let repo = with_file(&format!("test -e $HOME/../pid || {{ touch $HOME/../pid; sleep 600; }}; {WORK}"));
    let mut child = start(&repo, &["login", "--worktree"]);
    child.kill().unwrap();
    end(child);
    std::fs::remove_dir_all(repo.sandbox.join("repo.planward")).unwrap();
    repo.ok(&["resume", "login"]);
    assert_eq!(repo.git(&["show", "plan/login:done-1.1.txt"]), "work");
    assert_eq!(repo.git(&["branch", "--show-current"]), "main");
}

#[test]
fn a_checkout_that_fails_or_is_killed_leaves_nothing_in_the_way() {
    for stop in ["exit 1", "kill -9 $(cat $HOME/pid); exit 1"] {
        let repo = with_file(WORK);
        repo.commit(".gitattributes", "README.md filter=fussy\n", "Filter");
        repo.script("../bin/fussy", &format!("test -e $HOME/mended || {{ {stop}; }}; cat"));
        for (key, value) in [("smudge", "fussy"), ("clean", "cat"), ("required", "true")] {
            repo.git(&["config", &format!("filter.fussy.{key}"), value]);
        }
        let first = "echo $$ > $HOME/pid; exec planward run login --worktree --agent agent";
        assert!(!repo.program("sh").args(["-c", first]).output().unwrap().status.success());
        repo.write("../home/mended", "");
        in_worktree(&repo, &[], 0);
        assert_eq!(
            repo.git(&["diff", "--name-only", "main", "plan/login"]),
            "done-1.1.txt\ndone-1.2.txt\nlogin.md"
        );
    }
}

#[test]
fn a_branch_that_is_checked_out_is_refused() {
    let repo = with_agent(WORK);
    assert_has(
        &repo.refused(&["run", "--worktree", "--agent", "agent"], "held"),
        &["plan/login is checked out in"],
    );
    repo.run(&["run", "--setup", "true", "--agent", "agent"]).exits(2);
}

#[test]
fn the_files_of_the_setup_are_no_evidence() {
    let repo = with_file("git add made.txt; git commit --quiet --message wip; echo 'I cannot do this'");
    assert_eq!(in_worktree(&repo, &["--setup", "echo x > made.txt"], 3)["tasks"][0]["status"], "failed");
}
