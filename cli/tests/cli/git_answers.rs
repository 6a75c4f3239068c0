//! A git that fails, or speaks another language, is never taken to have said "nothing".

use crate::harness::Repo;

/// Has git fail without a word, as `git log @{push}..` does for a branch with no upstream.
fn fail_silently(repo: &Repo, subcommand: &str) {
    repo.before_git(&format!("case \" $* \" in *' {subcommand} '*) exit 128;; esac"));
}

#[test]
fn a_question_that_fails_stops_an_archiving() {
    let repo = Repo::with_plan();
    repo.write("draft.txt", "draft\n");
    repo.git(&["worktree", "add", "--quiet", "--detach", "../other"]);
    for subcommand in ["for-each-ref", "worktree", "status"] {
        fail_silently(&repo, subcommand);
        repo.refused(&["archive"], "git");
    }
}

#[test]
fn a_branch_whose_history_cannot_be_read_is_neither_merged_nor_empty() {
    let repo = Repo::new();
    let tip = repo.branch("plan/x");
    repo.commit("later.txt", "later\n", "Move on");
    for subcommand in ["rev-list", "diff-tree"] {
        fail_silently(&repo, subcommand);
        let item = &repo.json(&["cleanup", "--merged", "--confirm"])["items"][0];
        assert_eq!(item["mergeState"], "unmerged", "{subcommand}");
        assert_eq!(repo.rev("plan/x").as_ref(), Some(&tip));
    }
}

#[test]
fn git_is_never_asked_in_the_users_language() {
    let repo = Repo::with_plan();
    // The machine may have no translations, so this git has nothing to say in any language but C.
    repo.before_git(r#"[ "$LC_ALL" = C ] || { touch "$HOME/translated"; exit; }"#);
    let korean = repo.env("LC_ALL", "ko_KR.UTF-8").env("LANGUAGE", "ko");
    for args in [&["status"][..], &["cleanup"], &["archive"], &["recover", "login"]] {
        assert!(korean.ok(args).contains("login"), "{args:?}");
    }
    assert!(!repo.exists("../home/translated"));
}
