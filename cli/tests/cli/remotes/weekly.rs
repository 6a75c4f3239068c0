//! `cleanup --remote`, and the state that clones share.

use super::*;

#[test]
fn jobs_in_fresh_clones_warn_once_archive_expire_and_leave_a_backup() {
    let (team, tip) = Team::with_idle_login(300);
    let mut story = Vec::new();
    for days in [235, 228, 221, 214, 207, 200, 193, 109] {
        let report = team.job(days).json(WEEKLY);
        let (item, notices) = (&report["items"][0], report["deliver"].as_array().unwrap().len());
        story.push(format!("{} {notices}", item["action"].as_str().unwrap()));
    }
    let expected = ["warn 1", "none 0", "finalWarn 1", "none 0", "hold 0", "archive 1", "none 0", "expire 0"];
    assert_eq!(story, expected);
    assert_eq!(team.remote_refs(), ["refs/planward/backups/stale-login", STATE]);
    let log = team.shared("audit.jsonl");
    let events: Vec<Value> =
        log.lines().map(|line| line.parse::<Value>().unwrap()["event"].clone()).collect();
    assert_eq!(events, ["check_idle", "check_idle", "archive", "expire"]);
    assert!(!team.shared("state.json").contains("plan/login"));

    team.origin.git(&["gc", "--quiet", "--prune=now"]);
    let clone = team.job(100);
    clone.ok(&["recover", "login"]);
    assert_eq!(clone.rev(BRANCH), Some(tip));
    expect(&team.job(79), WEEKLY, "login delete");
    assert_eq!(team.remote_refs(), [STATE]);
}

#[test]
fn a_push_after_the_final_warning_starts_the_idle_time_again() {
    let (team, _) = Team::with_idle_login(300);
    expect(&team.job(200), WEEKLY, "login finalWarn");
    let laptop = team.repo.at(&days_ago(195));
    laptop.git(&["switch", "--quiet", "plan/login"]);
    laptop.commit("more.txt", "more", "Go on");
    laptop.git(&["push", "--quiet"]);
    expect(&team.job(100), WEEKLY, "login finalWarn");
}

#[test]
fn a_warning_that_was_not_delivered_does_not_count() {
    let (team, _) = Team::with_idle_login(300);
    team.job(200).env("PLANWARD_NOTICES_COMMAND", "false").run(WEEKLY);
    assert!(team.shared("audit.jsonl").contains("check_idle"));
    expect(&team.job(100), WEEKLY, "login finalWarn");
}

#[test]
fn a_remote_that_refuses_the_state_gets_warnings_and_no_archive() {
    let (team, _) = Team::with_idle_login(300);
    team.origin.script("hooks/update", &format!("[ $1 != {STATE} ]"));
    assert!(team.job(200).run(WEEKLY).ok().stderr.contains("Other clones were not told"));
    expect(&team.job(100), WEEKLY, "login finalWarn");
    assert!(stopped(&team.repo, &["pin", "login"]).contains("refused refs/planward/state"));
}

#[test]
fn a_pin_made_on_a_laptop_holds_until_anyone_ends_it() {
    let (team, _) = Team::with_idle_login(300);
    team.repo.at(&days_ago(290)).ok(&["pin", "login"]);
    let server = team.job(150);
    expect(&server, WITH_REMOTE, "login hold: Pinned");
    team.job(140).ok(&["unpin", "login"]);
    expect(&team.repo.at(&days_ago(40)), &["cleanup", "--remote"], "login archive");
    expect(&server.at(&days_ago(40)), WITH_REMOTE, "login archive");
}

#[test]
fn a_pin_needs_the_remote_or_local_and_is_shared_later() {
    let (team, _) = Team::with_idle_login(300);
    let (laptop, url) = (team.repo.at(&days_ago(290)), team.repo.git(&["remote", "get-url", "origin"]));
    team.go_offline();
    stopped(&laptop, &["pin", "login"]);
    laptop.ok(&["pin", "login", "--local"]);
    laptop.git(&["remote", "set-url", "origin", &url]);
    laptop.ok(WITH_REMOTE);
    expect(&team.job(0), WITH_REMOTE, "login hold: Pinned");
}

#[test]
fn resuming_a_stale_plan_keeps_it_from_the_job() {
    let (team, _) = Team::with_idle_login(100);
    expect(&team.job(20), WEEKLY, "login finalWarn");
    team.repo.at(&days_ago(3)).ok(&["resume", "login"]);
    expect(&team.job(0), WEEKLY, "login none: Unmerged, idle for 3 days");
}

#[test]
fn a_warnings_advice_works_where_the_branch_was_never_checked_out() {
    let (team, _) = Team::with_idle_login(100);
    expect(&team.job(20), WEEKLY, "login finalWarn");
    team.job(3).ok(&["resume", "login"]);
    expect(&team.job(2), WEEKLY, "login none: Unmerged, idle for 1 day");
    team.job(1).ok(&["archive", "login"]);
    assert!(!team.remote_refs().iter().any(|name| name == BRANCH));
    assert_eq!(team.job(0).json(&["recover", "login"])["gitBranch"], "plan/login");
}

#[test]
fn a_cleanup_without_remote_holds_what_changed_there() {
    let (team, _) = Team::with_idle_login(300);
    team.job(290).ok(&["pin", "login"]);
    expect(&team.repo, CLEANUP, "login hold: plan/login is pinned on origin");
    team.teammate_pushes();
    expect(&team.repo, CLEANUP, "login hold: plan/login has new commits on origin");
    assert_eq!(team.remote_refs(), [BRANCH, STATE]);
}

#[test]
fn a_listing_sees_unfetched_work_and_writes_nothing() {
    let (team, _) = Team::with_idle_login(300);
    team.teammate_pushes();
    let before = team.repo.files();
    expect(&team.repo, &["cleanup", "--remote"], "login none: Unmerged, idle for 0 days");
    team.repo.assert_unchanged(&before);
    assert_eq!(team.remote_refs(), [BRANCH]);
}

#[test]
fn the_plans_of_others_stay_out_of_status_until_they_are_checked_out() {
    let (team, _) = Team::with_idle_login(65);
    let clone = team.clone("laptop", &[]);
    expect(&clone, WITH_REMOTE, "login warn");
    assert_eq!(clone.json(&["status"])["plans"], serde_json::json!([]));
    expect(&clone, WITH_REMOTE, "login none");
    clone.git(&["switch", "--quiet", "plan/login"]);
    assert_eq!(clone.json(&["status"])["plans"].as_array().unwrap().len(), 1);
}

#[test]
fn a_branch_that_was_squashed_on_the_remote_is_archived_as_completed() {
    let (team, _) = Team::with_idle_login(30);
    let job = team.job(0);
    team.repo.git(&["merge", "--quiet", "--squash", "plan/login"]);
    team.repo.git(&["commit", "--quiet", "--message", "Add the login"]);
    team.repo.git(&["push", "--quiet"]);
    expect(&job, WEEKLY, "login archive: Merged by squash");
    assert_eq!(team.remote_refs(), [STATE, "refs/tags/archive/plan-login"]);
}

#[test]
fn the_remotes_default_branch_is_no_plan_whatever_the_pattern() {
    let (team, _) = Team::with_idle_login(300);
    team.origin.git(&["branch", "trunk", "main"]);
    let job = team.job(0);
    team.origin.git(&["symbolic-ref", "HEAD", "refs/heads/trunk"]);
    job.ok(&[WITH_REMOTE, &["--branches", "*"]].concat());
    assert_eq!(team.remote_refs(), ["refs/heads/trunk", STATE, "refs/tags/archive/stale-login"]);
    assert!(team.origin.rev("main").is_some());
}

#[test]
fn a_replay_spares_a_remote_branch_that_is_protected_by_now() {
    let (team, _) = Team::with_idle_login(300);
    let job = team.job(0);
    team.at_first_push("kill -KILL $PPID");
    assert_eq!(job.run(WITH_REMOTE).code, None);
    job.write("planward.toml", "protected = [\"plan/*\"]\n");
    assert!(job.run(CLEANUP).ok().stderr.contains("is protected"));
    assert_eq!(team.remote_refs(), [BRANCH]);
}

#[test]
fn a_write_that_another_clone_beats_is_merged_into_theirs() {
    let (team, _) = Team::with_login();
    team.publish(&team.repo, "plan/search");
    let other = team.job(0);
    team.at_first_push(&format!("planward -C '{}' pin search >&2 && $git \"$@\"", other.dir.display()));
    team.repo.ok(&["pin", "login"]);
    assert_eq!(team.shared("state.json").matches("pinnedAt").count(), 2);
}

#[test]
fn two_jobs_at_once_lose_nothing() {
    for is_atomic in [true, false] {
        let team = Team::new();
        if !is_atomic {
            team.without_atomic_pushes();
        }
        let old = ["a", "b", "c"]
            .map(|name| (name, team.publish(&team.repo.at(&days_ago(100)), &format!("plan/{name}"))));
        team.publish(&team.repo.at(&days_ago(65)), "plan/waiting");
        let jobs = [team.job(0), team.job(0).env("GIT_COMMITTER_NAME", "Grace")];
        std::thread::scope(|scope| jobs.iter().for_each(|job| drop(scope.spawn(|| job.ok(WITH_REMOTE)))));

        // Each may have won a ref that the other needed, and then next week's job finishes the work.
        assert!(verdicts(&team.job(0).json(WITH_REMOTE)).iter().any(|item| item.starts_with("waiting none")));
        for (name, tip) in old {
            assert_eq!(commit_of(&team.origin, &format!("archive/stale-{name}")), Some(tip));
            assert!(team.shared("audit.jsonl").contains(&format!("origin:refs/heads/plan/{name}")));
        }
        assert_eq!(team.remote_refs().len(), 5, "{:?}", team.remote_refs());
    }
}

#[test]
fn a_state_that_cannot_be_read_is_refused_and_kept() {
    for (text, code) in [("{\"schemaVersion\": 2}", "newer_schema"), ("{\"schema", "damaged_record")] {
        let (team, _) = Team::with_idle_login(300);
        let state = team.repo.commit("state.json", text, "Write the state");
        team.repo.git(&["push", "--quiet", "origin", &format!("HEAD:{STATE}")]);
        team.job(0).refused(WITH_REMOTE, code);
        team.repo.run(&["pin", "login"]).exits(1);
        expect(&team.repo, CLEANUP, "login hold");
        assert_eq!(team.origin.rev(STATE), Some(state));
    }
}

#[test]
fn remote_needs_a_remote() {
    assert!(Repo::new().refused(WITH_REMOTE, "remote").contains("there is no remote origin"));
    Team::new().repo.run(&["cleanup", "--remote", "--local"]).exits(2);
}
