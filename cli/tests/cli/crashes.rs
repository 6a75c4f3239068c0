//! A command is killed at each of its git calls that write, in turn. The next one finishes it or rolls it back.

use crate::harness::Repo;

/// Has git kill the command that starts it, just after the `call`th call that follows the journal.
/// Only calls that change a ref, the index or a file count: after any other, all is as it was before.
fn kill_after(repo: &Repo, call: usize) {
    // Calls can run side by side, so each takes its number by making a folder.
    let (git, calls) = (Repo::real_git(), repo.sandbox.join(format!("call-of-{call}-")));
    let body = format!(
        "[ -e {journal:?} ] || exec {git:?} \"$@\"
        case \"$GIT_INDEX_FILE $* \" in
            \" update-\"*|\" symbolic-ref -m\"*|*\" switch \"*|*\" checkout-index \"*|*\" planward-chmod \"*) ;;
            *) exec {git:?} \"$@\";;
        esac
        {git:?} \"$@\"; status=$?
        n=1; while [ -d {calls:?}$n ] || ! mkdir {calls:?}$n 2>&-; do n=$((n + 1)); done
        [ $n -eq {call} ] && kill -KILL $PPID
        exit $status",
        journal = repo.dir.join(".git/planward/journal.json"),
    );
    repo.script("../bin/git", &body);
}

/// A plan with a commit, a completed task and uncommitted work. Returns its tip too.
fn plan_at_work() -> (Repo, String) {
    let repo = Repo::with_plan();
    let tip = repo.commit("form.js", "form\n", "task 1.1: add the form");
    repo.git(&["branch", "plan/other", "main"]);
    repo.ok(&["task", "done", "1.1"]);
    repo.write("form.js", "form, edited\n");
    repo.write("draft.txt", "draft\n");
    (repo, tip)
}

/// Kills `command` at every call, and returns the states in which the plan was found afterwards.
fn kill_everywhere(before: &[&[&str]], command: &[&str]) -> Vec<String> {
    let mut states = Vec::new();
    for call in 1.. {
        let (repo, tip) = plan_at_work();
        for args in before {
            repo.ok(args);
        }
        kill_after(&repo, call);
        let ran = repo.run(command);
        if ran.code.is_some() {
            ran.ok();
            break;
        }
        kill_after(&repo, 0);
        assert!(repo.ok(&["status"]).contains("A command is pending"), "call {call}");
        assert!(repo.run(&["pin", "other"]).ok().stderr.contains("interrupted"), "call {call}");
        assert!(repo.json(&["status"])["pending"].is_null());

        let state = repo.json(&["status", "login"])["planState"].as_str().unwrap().to_owned();
        if state == "archived" {
            assert_eq!(repo.git(&["status", "--porcelain", "--branch"]), "## main", "call {call}");
            repo.ok(&["recover", "login"]);
        }
        assert_eq!(repo.git(&["symbolic-ref", "HEAD"]), "refs/heads/plan/login", "call {call}");
        assert_eq!(repo.rev("HEAD").unwrap(), tip, "call {call}");
        assert_eq!(
            [repo.read("form.js"), repo.read("draft.txt")],
            ["form, edited\n", "draft\n"],
            "call {call}"
        );
        assert_eq!(repo.git(&["diff", "--cached"]), "", "call {call}");
        assert_eq!(repo.json(&["status", "login"])["tasks"][0]["status"], "completed", "call {call}");
        states.push(state);
    }
    states.dedup();
    states
}

#[test]
fn a_killed_archiving_loses_nothing() {
    assert_eq!(kill_everywhere(&[], &["abandon", "--archive"]), ["active", "archived"]);
}

#[test]
fn a_killed_recovery_loses_nothing() {
    assert_eq!(kill_everywhere(&[&["archive"]], &["recover", "login"]), ["archived", "active"]);
}

#[test]
fn git_killed_inside_a_transaction_leaves_locks_that_are_cleared_but_no_others() {
    let repo = Repo::new();
    let tip = repo.branch("plan/x");
    repo.branch("plan/other");
    let foreign = ".git/refs/heads/someone-elses.lock";
    repo.write(foreign, "");
    repo.before_git("export OWNER=$PPID");
    let hook = "[ $1 = prepared ] && grep -q refs/heads/plan/x && kill -KILL $OWNER $PPID; exit 0";
    let hook = repo.script(".git/hooks/reference-transaction", hook);
    assert_eq!(repo.run(&["archive", "x"]).code, None);
    assert!(repo.exists(".git/refs/heads/plan/x.lock"));
    std::fs::remove_file(hook).unwrap();

    repo.ok(&["pin", "other"]);
    let locks: Vec<_> =
        repo.files().into_keys().filter(|path| path.extension().is_some_and(|end| end == "lock")).collect();
    assert_eq!(locks, [repo.dir.join(foreign)]);
    assert_eq!(repo.rev("refs/heads/plan/x"), None);
    repo.ok(&["recover", "x"]);
    assert_eq!(repo.rev("plan/x").unwrap(), tip);
}
