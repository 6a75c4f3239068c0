//! Git LFS, whose store is pruned without a look at planward's refs.

use std::env;
use std::os::unix::fs::symlink;

use crate::harness::{Repo, days_ago};

/// On `plan/x`, which has one unpushed file in LFS. All is old enough for `git lfs prune`.
fn with_lfs() -> Repo {
    let repo = Repo::new().at(&days_ago(20));
    if let Some(program) = env::var_os("PLANWARD_TEST_LFS") {
        symlink(program, repo.sandbox.join("bin/git-lfs")).unwrap();
    }
    repo.sh("git lfs install; git lfs track '*.bin'; git add .; git commit -qm 'Use LFS'
        git init -q --bare ../remote.git; git remote add origin ../remote.git; git push -q origin main
        git switch -qc plan/x");
    repo.commit("committed.bin", "committed\n", "Add an asset");
    repo
}

fn prune(repo: &Repo) {
    repo.sh("git lfs prune; git reflog expire --expire=now --all; git gc -q --prune=now");
    assert_eq!(repo.sh("find .git/lfs/objects -type f"), "", "nothing was pruned");
}

fn copies(repo: &Repo) -> usize {
    repo.git(&["for-each-ref", "refs/planward/lfs"]).lines().count()
}

#[test]
fn committed_staged_and_untracked_contents_outlive_a_prune() {
    let repo = with_lfs();
    repo.sh("echo staged > both.bin; git add both.bin; echo edited > both.bin; echo new > new.bin");
    repo.ok(&["abandon", "x", "--delete", "--confirm-name", "x"]);
    prune(&repo);
    repo.ok(&["recover", "x"]);
    assert_eq!(repo.sh("cat committed.bin both.bin new.bin"), "committed\nedited\nnew\n");
    assert_eq!(repo.git(&["cat-file", "--filters", ":both.bin"]), "staged");
    assert_eq!(repo.git(&["status", "--porcelain"]), "AM both.bin\n?? new.bin");
}

#[test]
fn plain_git_gets_them_back_too() {
    let repo = with_lfs();
    repo.write("new.bin", "new\n");
    repo.ok(&["abandon", "x", "--delete", "--confirm-name", "x"]);
    prune(&repo);
    repo.sh("git branch back refs/planward/backups/abandoned-x
        git archive refs/planward/lfs/$(git rev-parse back) | tar -x -C .git/lfs/objects
        git switch -q back; git stash apply refs/planward/work/abandoned-x");
    assert_eq!(repo.sh("cat committed.bin new.bin"), "committed\nnew\n");
}

#[test]
fn the_copies_go_with_the_backup() {
    let repo = with_lfs().at(&days_ago(40));
    repo.ok(&["abandon", "x", "--delete", "--confirm-name", "x"]);
    repo.at(&days_ago(20)).ok(&["cleanup", "--auto", "--confirm"]);
    assert_eq!(copies(&repo), 1);
    repo.at(&days_ago(0)).ok(&["cleanup", "--auto", "--confirm"]);
    assert_eq!(copies(&repo), 0);
}

#[test]
fn a_checkout_that_lacks_its_contents_leaves_all_as_it_was() {
    let repo = with_lfs();
    repo.git(&["switch", "--quiet", "main"]);
    repo.commit("base.bin", "only on a server\n", "Add to the base");
    repo.sh("git switch -q plan/x; rm -r .git/lfs/objects; echo new > new.bin");
    assert!(repo.run(&["archive"]).exits(1).stderr.contains("base.bin"));
    assert_eq!(repo.git(&["status", "--porcelain", "--branch"]), "## plan/x\n?? new.bin");
    assert_eq!(repo.sh("cat committed.bin new.bin"), "committed\nnew\n");
}
