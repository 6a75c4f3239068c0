//! Remotes that refuse, race, hang or vanish, and commands that die.

use std::io::{Read, Write};
use std::net::TcpListener;

use super::{BRANCH, TAG, Team, commit_of, stopped};

/// Runs a test against a server with atomic pushes, and one without.
fn on_both_servers(test: impl Fn(&Team, &str)) {
    for is_atomic in [true, false] {
        let (team, tip) = Team::with_login();
        if !is_atomic {
            team.without_atomic_pushes();
        }
        test(&team, &tip);
    }
}

#[test]
fn a_server_without_atomic_pushes_gets_the_tag_before_the_deletion() {
    let (team, tip) = Team::with_login();
    team.without_atomic_pushes();
    team.origin.script("hooks/pre-receive", "cut -d' ' -f3 | xargs >>pushes");
    team.repo.ok(&["archive", "login"]);
    assert_eq!(team.origin.read("pushes"), format!("{TAG}\n{BRANCH}\n"));
    assert_eq!(commit_of(&team.origin, TAG), Some(tip));
}

#[test]
fn a_server_that_drops_the_tag_it_took_keeps_its_branch() {
    let (team, _) = Team::with_login();
    team.without_atomic_pushes();
    team.origin.script("hooks/post-receive", &format!("git update-ref -d {TAG}"));
    assert!(stopped(&team.repo, &["archive", "login"]).contains("does not show it"));
    assert_eq!(team.remote_refs(), [BRANCH]);
}

#[test]
fn a_push_a_moment_before_is_never_lost() {
    on_both_servers(|team, _| {
        let (_, theirs) = team.teammate();
        // The fetch is what defeats a lease that names no commit.
        team.at_first_push("$git -C ../teammate push --quiet && $git fetch --quiet && $git \"$@\"");
        assert!(stopped(&team.repo, &["archive", "login"]).contains("changed on origin meanwhile"));
        assert_eq!(team.remote_refs(), [BRANCH]);
        team.repo.ok(&["archive", "login"]);
        assert_eq!(commit_of(&team.origin, TAG), Some(theirs));
    });
}

#[test]
fn a_push_that_lands_during_ours_is_never_lost() {
    on_both_servers(|team, _| {
        let (teammate, theirs) = team.teammate();
        teammate.git(&["push", "--quiet", "origin", "HEAD:refs/heads/staging"]);
        team.origin
            .script("hooks/update", &format!("[ $1 != {BRANCH} ] || git update-ref {BRANCH} {theirs}"));
        stopped(&team.repo, &["archive", "login"]);
        assert_eq!((team.origin.rev(BRANCH), team.origin.rev(TAG)), (Some(theirs), None));
    });
}

#[test]
fn a_tag_made_a_moment_before_is_not_overwritten() {
    on_both_servers(|team, tip| {
        team.at_first_push(&format!("$git -C ../origin.git update-ref {TAG} main && $git \"$@\""));
        stopped(&team.repo, &["archive", "login"]);
        assert_eq!(team.origin.rev(TAG), team.origin.rev("main"));
        assert_eq!(team.origin.rev(BRANCH).as_deref(), Some(tip));
    });
}

#[test]
fn a_remote_that_refuses_tags_keeps_its_branch() {
    on_both_servers(|team, _| {
        team.origin.script("hooks/update", "case $1 in refs/tags/*) echo 'no tags here'; exit 1; esac");
        let error = stopped(&team.repo, &["archive", "login"]);
        assert!(
            error.contains(&format!("origin refused {TAG}")) && error.contains("no tags here"),
            "{error}"
        );
        assert_eq!(team.remote_refs(), [BRANCH]);
    });
}

#[test]
fn a_remote_that_refuses_deletions_is_left_with_no_tag() {
    on_both_servers(|team, _| {
        team.origin.git(&["config", "receive.denyDeletes", "true"]);
        assert!(stopped(&team.repo, &["archive", "login"]).contains("deletion prohibited"));
        assert_eq!(team.remote_refs(), [BRANCH]);
    });
}

#[test]
fn an_unreachable_remote_changes_nothing() {
    let (team, _) = Team::with_login();
    team.repo.git(&["switch", "--quiet", "plan/login"]);
    team.repo.write("notes.txt", "unsaved");
    team.go_offline();
    assert!(team.repo.refused(&["archive"], "remote").contains("--local"));
    team.repo.ok(&["archive", "--local"]);
}

#[test]
fn the_users_own_hook_can_stop_the_push() {
    let (team, _) = Team::with_login();
    team.repo.script(".git/hooks/pre-push", "echo 'tests failed' >&2; exit 1");
    assert!(stopped(&team.repo, &["archive", "login"]).contains("tests failed"));
    assert_eq!(team.remote_refs(), [BRANCH]);
}

#[test]
fn a_push_that_hangs_times_out() {
    let (team, _) = Team::with_login();
    team.repo.write("planward.toml", "[publish]\ntimeout_seconds = 3\n");
    team.origin.script("hooks/pre-receive", "sleep 60; exit 1");
    assert!(stopped(&team.repo, &["archive", "login"]).contains("did not finish in time"));
    assert_eq!(team.remote_refs(), [BRANCH]);
}

#[test]
fn a_push_whose_answer_is_lost_still_counts() {
    let (team, _) = Team::with_login();
    team.at_first_push("$git \"$@\" >/dev/null; echo 'fatal: the remote end hung up' >&2; exit 128");
    team.repo.ok(&["archive", "login"]);
    assert_eq!(team.remote_refs(), [TAG]);
    assert_eq!((team.repo.rev(TAG), team.repo.rev(BRANCH)), (team.origin.rev(TAG), None));
}

#[test]
fn a_failure_here_puts_the_remote_back() {
    on_both_servers(|team, tip| {
        team.repo.write(&format!(".git/{TAG}.lock"), "");
        team.repo.run(&["archive", "login"]).exits(1);
        assert_eq!(team.remote_refs(), [BRANCH]);
        assert_eq!([team.origin.rev(BRANCH), team.repo.rev(BRANCH)], [Some(tip.into()), Some(tip.into())]);
    });
}

/// Kills an `archive login` at its push, after `script`. Returns what the next command that writes warns of.
fn killed(team: &Team, script: &str, meanwhile: impl Fn()) -> String {
    team.repo.branch("plan/other");
    team.at_first_push(&format!("{script}\nkill -KILL $PPID"));
    assert_eq!(team.repo.run(&["archive", "login"]).code, None);
    meanwhile();
    team.repo.run(&["pin", "other"]).ok().stderr
}

#[test]
fn a_command_killed_before_or_after_its_push_is_finished() {
    for script in ["", "$git \"$@\""] {
        let (team, _) = Team::with_login();
        assert!(killed(&team, script, || ()).contains("was finished first"));
        assert_eq!(team.remote_refs(), [TAG]);
        assert_eq!((team.repo.rev(TAG), team.repo.rev(BRANCH)), (team.origin.rev(TAG), None));
    }
}

#[test]
fn a_replay_keeps_a_push_that_came_after_the_crash() {
    let (team, _) = Team::with_login();
    assert!(killed(&team, "", || drop(team.teammate_pushes())).contains("was rolled back"));
    assert_eq!(team.remote_refs(), [BRANCH]);
}

#[test]
fn a_replay_keeps_the_tag_of_a_branch_that_was_made_again() {
    let (team, _) = Team::with_login();
    let theirs = team.teammate_pushes();
    killed(&team, "$git \"$@\"", || drop(team.origin.git(&["update-ref", BRANCH, "main"])));
    assert_eq!(commit_of(&team.origin, TAG), Some(theirs));
    assert_eq!(team.origin.rev(BRANCH), team.origin.rev("main"));
}

#[test]
fn a_replay_spares_a_branch_that_is_protected_by_now() {
    let (team, _) = Team::with_login();
    let protect = || team.repo.write("planward.toml", "protected = [\"plan/login\"]\n");
    assert!(killed(&team, "", protect).contains("is protected"));
    assert_eq!(team.remote_refs(), [BRANCH]);
}

#[test]
fn a_replay_without_the_remote_blocks_nothing_and_says_where_the_work_may_be() {
    let (team, tip) = Team::with_login();
    let warnings = killed(&team, "$git \"$@\"", || team.go_offline());
    assert!(warnings.contains(&format!("the remote has the work of plan login in {TAG}")), "{warnings}");
    assert_eq!(team.repo.rev(BRANCH), Some(tip));
}

#[test]
fn without_a_terminal_git_asks_for_no_password() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/project.git", server.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut client in server.incoming().flatten() {
            let _ = client.read(&mut [0; 4096]);
            let head =
                "HTTP/1.1 401 Unauthorized\r\nWWW-Authenticate: Basic realm=\"git\"\r\nConnection: close";
            let _ = write!(client, "{head}\r\nContent-Length: 0\r\n\r\n");
        }
    });
    let (team, _) = Team::with_login();
    team.repo.git(&["remote", "set-url", "origin", &url]);
    assert!(stopped(&team.repo, &["archive", "login"]).contains("terminal prompts disabled"));
}

#[test]
fn without_a_terminal_the_users_own_ssh_is_told_to_ask_for_nothing() {
    let (team, _) = Team::with_login();
    let ssh = "echo \"$SSH_ASKPASS_REQUIRE $SSH_ASKPASS\" >>../asked\nfor last; do :; done\nexec sh -c \"git ${last#git-}\"";
    let ssh = team.repo.script("../bin/ssh", ssh);
    team.repo.git(&["config", "core.sshCommand", ssh.to_str().unwrap()]);
    team.repo.git(&["remote", "set-url", "origin", &format!("server.invalid:{}", team.origin.dir.display())]);
    team.repo.ok(&["archive", "login"]);
    assert_eq!(team.remote_refs(), [TAG]);
    assert!(team.repo.read("../asked").lines().all(|line| line == "force false"));
}

#[test]
fn a_pre_push_hook_that_refuses_is_quoted_and_named() {
    let (team, tip) = Team::with_login();
    team.repo.script(".git/hooks/pre-push", "echo 'the tests failed'; exit 1");
    let said = team.repo.run(&["archive", "login"]).exits(1).stderr;
    assert!(said.contains("the tests failed") && said.contains("pre-push hook"), "{said}");
    assert_eq!([team.repo.rev(BRANCH), team.origin.rev(BRANCH)], [Some(tip.clone()), Some(tip)]);
}

#[test]
fn a_dry_run_as_text_holds_what_its_json_holds() {
    let (team, _) = Team::with_idle_login(100);
    team.teammate_pushes();
    let dry_run = ["cleanup", "--auto", "--dry-run"];
    assert_eq!(team.repo.json(&dry_run)["items"][0]["action"], "hold");
    assert!(team.repo.ok(&dry_run).contains("plan/login has new commits on origin"));
}

#[test]
fn a_named_plan_is_refused_with_the_code_of_what_holds_it() {
    let (team, _) = Team::with_login();
    team.go_offline();
    team.repo.refused(&["cleanup", "login", "--archive"], "remote");
    team.repo.run(&["cleanup", "login", "--archive", "--dry-run"]).exits(1);
}
