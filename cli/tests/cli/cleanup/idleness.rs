//! Notices, warnings and archiving, by how long a plan has been idle.

use super::*;

fn notices(report: &Value) -> Vec<&str> {
    report["deliver"]
        .as_array()
        .unwrap()
        .iter()
        .map(|item| item["notice"]["kind"].as_str().unwrap())
        .collect()
}

#[test]
fn an_idle_plan_is_told_three_times_then_archived_and_can_come_back() {
    let repo = with_idle(&[("old", 90)]);
    let tip = repo.rev("plan/old");
    for (idle_days, kind) in [(7, "inactive"), (60, "stale"), (75, "finalWarning"), (90, "archived")] {
        assert_nothing_more_happens(&repo.at(&days_ago(91 - idle_days)), CONFIRM);
        let that_day = repo.at(&days_ago(90 - idle_days));
        assert_eq!(notices(&that_day.json(CONFIRM)), [kind]);
        assert_nothing_more_happens(&that_day, CONFIRM);
    }
    assert_eq!(repo.rev("plan/old"), None);
    collect_all_garbage(&repo);
    assert_eq!(repo.rev("archive/stale-old^{commit}"), tip);
    repo.ok(&["recover", "old"]);
    assert_eq!(repo.rev("plan/old"), tip);
    assert_starts(verdict(&repo, CONFIRM, "plan", "old"), "none: Unmerged, idle for 0 days");
}

#[test]
fn a_listing_and_a_dry_run_change_nothing() {
    let repo = with_idle(&[("old", 100), ("stale", 61)]);
    let before = repo.files();
    for args in [&["cleanup"][..], &["cleanup", "--list"], &["cleanup", "--auto", "--dry-run", "--gc"]] {
        assert!(repo.ok(args).contains("To archive (1)"));
    }
    let preview = repo.json(&["cleanup", "--auto", "--dry-run"]);
    assert_eq!(preview["program"][0]["steps"][0]["tag"], "archive/stale-old");
    repo.assert_unchanged(&before);
    assert!(repo.refused(&["cleanup", "--auto"], "confirmation_required").contains("--confirm"));
    repo.at("2999-01-01").refused(CONFIRM, "invalid_time");
}

#[test]
fn a_required_warning_must_be_delivered_and_fifteen_days_old() {
    let repo = with_idle(&[("old", 200)]);
    let args = &[CONFIRM, &["--require-warning"]].concat();
    let (reader, unread) = std::io::pipe().unwrap();
    drop(reader);
    repo.at(&days_ago(40)).command(args).stdout(unread).status().unwrap();
    assert!(verdict(&repo, &["cleanup", "--require-warning"], "plan", "old").contains("not been delivered"));

    let report = repo.at(&days_ago(15)).json(args);
    assert_eq!(notices(&report), ["finalWarning"]);
    assert_eq!(report["deliver"][0]["notice"]["author"], "ada@example.com");
    assert_starts(verdict(&repo.at(&days_ago(1)), args, "plan", "old"), "hold: ");
    assert_starts(verdict(&repo, args, "plan", "old"), "archive: ");
}

#[test]
fn a_notice_names_the_last_author_who_is_no_bot() {
    let repo = with_idle(&[("old", 70)]);
    let past = repo.at(&days_ago(65));
    past.git(&["switch", "-q", "plan/old"]);
    for author in
        ["Grace <grace@example.com>", "helper[bot] <1@example.com>", "Claude <noreply@anthropic.com>"]
    {
        past.git(&["commit", "-q", "--allow-empty", "-m", "More", "--author", author]);
    }
    assert_eq!(repo.json(CONFIRM)["deliver"][0]["notice"]["author"], "grace@example.com");
}

#[test]
fn merged_and_older_than_archive_what_they_name_and_no_more() {
    let repo = with_idle(&[("landed", 1), ("ancient", 200), ("recent", 20), ("fresh", 2)]);
    repo.git(&["merge", "-q", "--no-ff", "--no-edit", "plan/landed"]);
    repo.git(&["branch", "plan/empty"]);
    repo.ok(&["cleanup", "--merged", "--confirm"]);
    assert_eq!(repo.git(&["tag"]), "archive/abandoned-empty\narchive/plan-landed");
    repo.ok(&["cleanup", "--older-than", "14days", "--confirm"]);
    assert_eq!(repo.git(&["branch", "--list", "plan/*"]), "  plan/fresh");
}

#[test]
fn a_merged_branch_with_open_tasks_stays() {
    let repo = Repo::new().at(&days_ago(30));
    repo.git(&["switch", "-qc", "plan/login"]);
    repo.commit("docs/plans/login.md", crate::harness::PLAN, "Plan the login");
    repo.ok(&["add", "docs/plans/login.md"]);
    repo.git(&["switch", "-q", "main"]);
    repo.git(&["merge", "-q", "--no-ff", "--no-edit", "plan/login"]);
    let today = repo.at(&days_ago(0));
    assert_starts(verdict(&today, CONFIRM, "plan", "login"), "notice: Merged with 4 open tasks");
    assert_starts(verdict(&today, &["cleanup", "--merged", "--confirm"], "plan", "login"), "hold: ");
}

#[test]
fn branches_limits_the_cleanup_to_its_pattern() {
    let repo = with_idle(&[("old", 100)]);
    repo.at(&days_ago(100)).branch("claude/fix");
    repo.ok(&[CONFIRM, &["--branches", "claude/*"]].concat());
    assert_eq!(repo.git(&["branch", "--format=%(refname:short)"]), "main\nplan/old");
}

#[test]
fn a_fresh_fetch_is_no_activity_and_a_future_date_is_now() {
    let repo = with_idle(&[("old", 100), ("ahead", -30)]);
    repo.git(&["fetch", "-q", ".", "refs/heads/*:refs/remotes/origin/*"]);
    let report = repo.json(&["cleanup"]);
    assert_eq!(item(&report, "plan", "old")["idleDays"], 100);
    assert_eq!(item(&report, "plan", "ahead")["idleDays"], 0);
    assert!(report["warnings"][0].as_str().unwrap().contains("counts as now"));
}
