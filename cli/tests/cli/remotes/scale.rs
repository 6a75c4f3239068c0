//! Cleanups of many branches on the remote, which are pushed in batches.

use super::*;
use crate::harness::run;

/// With so many branches, long idle, that only the remote has.
fn with_branches(count: usize) -> Team {
    let team = Team::new();
    let commits = (0..count).map(|n| {
        let head =
            format!("commit refs/heads/plan/p{n:03}\ncommitter Ada <ada@example.com> 1720000000 +0000");
        format!("{head}\ndata 4\nWork\nfrom refs/heads/main^0\nM 644 inline {n}.txt\ndata 1\nx\n")
    });
    run(team.origin.program("git").args(["fast-import", "--quiet"]), commits.collect::<String>().as_bytes())
        .ok();
    team
}

#[test]
fn only_the_pushes_grow_with_the_number_of_branches() {
    let [few, many] = [20, 220].map(|count| {
        let team = with_branches(count);
        let calls = log_git(&team.repo);
        team.repo.ok(WITH_REMOTE);
        assert_eq!(team.origin.git(&["tag"]).lines().count(), count);
        assert_eq!(team.origin.git(&["branch"]), "* main");
        // Up to four processes share each batch of differences.
        let (pushes, others): (Vec<_>, Vec<_>) =
            calls().into_iter().filter(|call| call != "diff-tree").partition(|call| call == "push");
        (pushes.len(), others.len())
    });
    assert_eq!((few.0, many.0), (2, 4));
    assert_eq!(few.1, many.1);
}

#[test]
fn a_branch_that_the_remote_guards_is_held_and_the_others_go_on() {
    let hooks =
        [("update", "[ $1 != refs/heads/plan/p003 ]"), ("pre-receive", "! grep -q refs/heads/plan/p003")];
    for ((hook, script), is_atomic) in hooks.into_iter().flat_map(|hook| [(hook, true), (hook, false)]) {
        let team = with_branches(6);
        if !is_atomic {
            team.without_atomic_pushes();
        }
        team.origin.script(&format!("hooks/{hook}"), script);
        let mut held = verdicts(&team.repo.json(WITH_REMOTE));
        held.retain(|item| !item.contains(" archive: "));
        assert!(held.len() == 1 && held[0].starts_with("p003 hold: origin refused"), "{hook}: {held:#?}");
        assert_eq!(team.origin.git(&["branch"]), "* main\n  plan/p003");
        assert_eq!(team.origin.git(&["tag"]).lines().count(), 5);
    }
}

#[test]
fn a_remote_that_refuses_everything_is_not_asked_for_each_branch() {
    let team = with_branches(60);
    team.origin.script("hooks/pre-receive", "exit 1");
    let calls = log_git(&team.repo);
    assert!(verdicts(&team.repo.json(WITH_REMOTE)).iter().all(|item| item.contains(" hold: origin refused")));
    assert_eq!(calls().iter().filter(|call| *call == "push").count(), 16);
}
