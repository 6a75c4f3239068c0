//! Saved work is the work: the same bytes and permissions, whatever git would make of them.

use serde_json::json;

use crate::harness::Repo;

const SAVED: &str = "refs/planward/work/abandoned-x";

/// On `plan/x`, after `settings` on the base.
fn on_branch(settings: &str) -> Repo {
    let repo = Repo::new();
    repo.sh(&format!("{settings}\ngit add -A; git commit -q --allow-empty -m Settings"));
    repo.branch("plan/x");
    repo.git(&["switch", "--quiet", "plan/x"]);
    repo
}

/// Each file's bytes, the permissions of files and folders, the targets of links, and the index.
fn state(repo: &Repo) -> String {
    repo.sh("find . -name .git -prune -o -type f -exec cksum {} + -o -type l -printf '%p %l\\n' | sort
        find . -name .git -prune -o -printf '%p %m\\n' | sort; git ls-files --stage; git status --porcelain")
}

#[track_caller]
fn comes_back(settings: &str, work: &str) {
    let repo = on_branch(settings);
    repo.sh(work);
    let before = state(&repo);
    repo.ok(&["abandon", "x"]);
    assert_eq!(repo.git(&["status", "--porcelain", "--branch"]), "## main");
    repo.sh("git reflog expire --expire=now --all; git gc -q --prune=now");
    assert!(repo.ok(&["recover", "x"]).contains("with its uncommitted work"));
    assert_eq!(state(&repo), before);
}

const LOSSY: &str = "git config filter.strip.clean 'sed /^OUTPUT/d'; git config filter.strip.smudge cat
    echo '*.nb filter=strip' > .gitattributes; echo code > old.nb";

#[test]
fn what_a_filter_strips_comes_back_whether_staged_edited_or_untracked() {
    let work = "for n in staged new; do printf 'code\\nOUTPUT\\n' > $n.nb; done; git add staged.nb";
    comes_back(LOSSY, &format!("{work}; printf 'more\\nOUTPUT\\n' >> old.nb"));
}

#[test]
fn line_ends_keywords_and_encodings_stay_as_they_were() {
    let work = r"printf 'a\nb\n' > lf; printf 'a\r\nb\r\n' > crlf; printf 'a\r\nb\n' > mixed
        echo '$Id: mine $' > id.c; printf '\377\376a\0' > wide.u16";
    let attributes = r"printf '*.c ident\n*.u16 working-tree-encoding=UTF-16\n' > .gitattributes";
    for autocrlf in ["true", "input"] {
        let settings = format!("{attributes}; git config core.autocrlf {autocrlf}");
        comes_back(
            &format!("{settings}; echo 'README.md -text\nplan_x.txt -text\n.git* -text' >> .gitattributes"),
            work,
        );
    }
}

#[test]
fn permissions_of_files_and_their_folders_come_back() {
    let work =
        "mkdir keys; echo k > keys/k; chmod 400 keys/k; chmod 700 keys; echo s > shared; chmod 664 shared
        echo x > tool; chmod 750 tool; echo more >> README.md; chmod 600 README.md";
    comes_back("", work);
}

#[test]
fn files_outside_a_sparse_checkout_come_back() {
    let work = "git sparse-checkout set a; mkdir b c; echo new > c/new; echo edited > b/f";
    comes_back("mkdir a b; echo a > a/f; echo b > b/f", work);
}

#[test]
fn a_file_that_was_only_announced_and_a_folder_that_became_a_link_come_back() {
    let work = "echo new > new; git add -N new; mkdir ../elsewhere; echo theirs > ../elsewhere/f
        rm -r folder; ln -s ../elsewhere folder; ln -s ../elsewhere/f link";
    let repo = on_branch("mkdir folder; echo ours > folder/f");
    repo.sh(work);
    let before = state(&repo);
    repo.ok(&["archive"]);
    assert_eq!(repo.sh("cat folder/f ../elsewhere/f"), "ours\ntheirs\n");
    repo.ok(&["recover", "x"]);
    assert_eq!((state(&repo), repo.read("../elsewhere/f")), (before, "theirs\n".into()));
}

#[test]
fn a_repository_with_longer_ids_works_too() {
    let repo = Repo::folder();
    repo.sh("git init -q --object-format=sha256 -b main; git commit -q --allow-empty -m Begin
        git switch -qc plan/x; git commit -q --allow-empty -m Work; echo draft > draft");
    repo.ok(&["archive"]);
    repo.ok(&["recover", "x"]);
    assert_eq!(repo.read("draft"), "draft\n");
}

#[test]
fn plain_git_restores_it_through_a_lossy_filter_and_through_a_reversible_one() {
    let cipher = "for way in clean smudge; do git config filter.rot.$way 'tr a-z n-za-m'; done
        echo '*.rot filter=rot' >> .gitattributes";
    let repo = on_branch(&format!("{LOSSY}\n{cipher}"));
    repo.sh("printf 'code\\nOUTPUT\\n' > new.nb; echo plain > new.rot");
    repo.ok(&["abandon", "x"]);
    repo.sh(&format!("git switch -qc back archive/abandoned-x; git stash apply {SAVED}"));
    assert_eq!(repo.sh("cat new.nb new.rot"), "code\nOUTPUT\nplain\n");
    assert_eq!(repo.git(&["cat-file", "blob", &format!("{SAVED}^2^2:new.rot")]), "plain");
}

#[test]
fn the_dry_run_and_the_result_count_files_and_bytes() {
    let repo = on_branch("");
    repo.sh("printf 12345 > five; mkdir d; printf 123 > d/three; rm README.md");
    let files = repo.files();
    assert!(repo.ok(&["archive", "--dry-run"]).contains("3 files, 8 bytes"));
    repo.assert_unchanged(&files);
    assert_eq!(repo.json(&["archive"])["savedWork"], json!({"files": 3, "bytes": 8}));
}

#[test]
fn a_file_that_changes_after_it_is_saved_is_not_taken_away() {
    let repo = on_branch("");
    repo.write("draft", "first\n");
    repo.script(".git/hooks/reference-transaction", "[ $1 != committed ] || echo second > draft");
    assert!(repo.run(&["archive"]).exits(1).stderr.contains("draft changed after the work was saved"));
    assert_eq!(
        (repo.read("draft"), repo.git(&["branch", "--show-current"])),
        ("second\n".into(), "plan/x".into())
    );
}

#[test]
fn a_file_that_is_newly_ignored_is_never_left_to_pass_for_the_bases() {
    let repo = on_branch("echo shared > settings");
    repo.sh("git rm -q --cached settings; echo settings > .gitignore; echo mine > settings");
    for command in ["archive", "replan"] {
        assert!(repo.refused(&[command, "x"], "uncommitted_changes").contains("file settings"));
    }
}
