//! Checkouts that stop half-way.

use crate::harness::Repo;

#[test]
fn a_checkout_that_fails_half_way_loses_no_uncommitted_work() {
    for command in [&["archive"][..], &["abandon", "--delete"], &["restart"]] {
        let repo = Repo::with_plan();
        repo.commit("form.txt", "form\n", "task 1.1: Add the form");
        repo.git(&["switch", "--quiet", "main"]);
        repo.commit("z.bin", "asset\n", "Add an asset");
        repo.git(&["switch", "--quiet", "plan/login"]);
        for (key, value) in [("clean", "cat"), ("smudge", "false"), ("required", "true")] {
            repo.git(&["config", &format!("filter.offline.{key}"), value]);
        }
        repo.write(".git/info/attributes", "*.bin filter=offline\n");
        repo.write("notes.txt", "precious\n");

        assert!(repo.run(command).exits(1).stderr.contains("filter"), "{command:?}");
        let is_under_a_ref = !repo.git(&["log", "--all", "--format=%H", "--", "notes.txt"]).is_empty();
        assert!(repo.exists("notes.txt") || is_under_a_ref, "{command:?}");
    }
}
