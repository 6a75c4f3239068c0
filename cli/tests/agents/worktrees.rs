//! The worktree that `claude -p -w` leaves behind.

use crate::harness::run;
use crate::model::{say, shell};
use crate::project::{ONE_TASK, Project, assert_has};

#[test]
fn claude_s_worktree_is_put_away_and_comes_back_whole() {
    let work = "echo draft >draft.txt; echo more >>notes.md; git add notes.md; echo secret >.env";
    let project = Project::new(ONE_TASK, vec![vec![shell(work), say("Done.")]]);
    let repo = &project.repo;
    repo.commit(".gitignore", ".env\n", "Ignore secrets");
    let mut claude = repo.program(repo.sandbox.join("bin/claude"));
    run(
        claude.args(["-p", "-w", "fix", "--permission-mode", "acceptEdits", "--allowedTools", "Bash"]),
        b"Work",
    )
    .ok();
    assert_has(&repo.git(&["worktree", "list", "--porcelain"]), &["worktree-fix", "locked claude"]);
    let worktree = repo.cd(".claude/worktrees/fix");
    let state = || (worktree.files(), worktree.git(&["status", "--short", "--branch", "--ignored"]));
    let before = state();
    assert_has(&before.1, &["## worktree-fix", "M  notes.md", "?? draft.txt", "!! .env"]);

    for way_back in [&["recover", "fix"][..], &["undo"]] {
        let put_away = repo.ok(&["cleanup", "--worktrees", "--older-than", "0days", "--confirm"]);
        assert!(!worktree.dir.exists(), "{put_away}");
        repo.git(&["gc", "--quiet", "--prune=now"]);
        repo.ok(way_back);
        assert_eq!(state(), before);
    }
}
