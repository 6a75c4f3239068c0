//! Agents that change the plan, the history, the tests or what is ignored.

use super::*;

fn ever_committed(repo: &Repo) -> String {
    repo.git(&["log", "--format=", "--name-only", "plan/login"])
}

#[test]
fn whatever_an_agent_does_to_other_tasks_is_put_back() {
    let actions = [
        ("sed -i.old 's/\\[ \\]/[x]/' login.md; rm login.md.old", "1.3"),
        ("git checkout --quiet .", "1.1"),
        ("grep -v Three login.md > ../rest; cp ../rest login.md", "1.3"),
        ("sed 's/Three/Nothing/' login.md > ../rest; cp ../rest login.md", "1.3"),
        ("planward task done 1.3", "1.3"),
    ];
    for (action, task) in actions {
        let repo = with_plan(THREE, &format!("[ $n != 2 ] || {{ {action}; }}; {WORK}"));
        let plan = run(&repo, &[], 0);
        assert_eq!(calls(&repo), ["work 1.1", "work 1.2", "work 1.3"], "{action}");
        assert_eq!(found(&plan, "tasksPutBack"), [task], "{action}");
        assert_eq!(repo.git(&["show", "HEAD:login.md"]) + "\n", THREE.replace("[ ]", "[x]"), "{action}");
    }
}

#[test]
fn a_wrecked_plan_file_is_put_back_and_the_agents_version_is_kept() {
    let repo = with_plan(
        THREE,
        &format!("case $n in 1) rm login.md;; 2) echo 'All done' > login.md;; esac; {WORK}"),
    );
    let output = repo.ok(&["run", "--agent", "agent"]);
    assert_eq!(repo.read("login.md"), THREE.replace("[ ]", "[x]"));
    let copy = output.split_once("version is kept in ").unwrap().1.lines().next().unwrap();
    assert_eq!(repo.read(copy.trim_end_matches('.')), "All done\n");
}

#[test]
fn a_task_keeps_its_attempt_when_a_checklist_is_renumbered() {
    let insert = "{ echo '- [ ] Zero'; grep -v Three login.md; } > ../new; cp ../new login.md";
    let repo = with_plan(
        "- [ ] One\n- [ ] Two\n- [ ] Three\n",
        &format!("[ $n != 1 ] || {{ {insert}; }}; echo $n > $n.txt"),
    );
    run(&repo, &[], 0);
    let titles = [1, 2, 3, 4]
        .map(|call| prompt(&repo, call).lines().next().unwrap().rsplit(' ').next().unwrap().to_owned());
    assert_eq!(titles, ["One", "Zero", "Two", "Three"]);
}

#[test]
fn a_person_may_skip_a_task_meanwhile_and_an_agent_may_not() {
    let wait = "planward skip 1.2 2> ../refusal; touch ../pid; until [ -f ../go ]; do sleep 0.05; done";
    let repo = with_plan(THREE, &format!("[ $n != 1 ] || {{ {wait}; }}; {WORK}"));
    let planward = start(&repo, &[]);
    repo.ok(&["skip", "1.3"]);
    repo.write("../go", "");
    end(planward).ok();
    assert_eq!(calls(&repo), ["work 1.1", "work 1.2"]);
    assert_has(&repo.read("../refusal"), &["only its own task"]);
}

#[test]
fn added_tasks_are_taken_up_to_a_bound() {
    let repo = with_plan("- [ ] 1.0 One\n", &format!("echo \"- [x] 1.$n More $n\" >> login.md; {WORK}"));
    set(&repo, "[run]\nadded_tasks = 2\n");
    let plan = run(&repo, &[], 3);
    assert_eq!(calls(&repo), ["work 1.0", "work 1.1", "work 1.2"]);
    assert_eq!(found(&plan, "tasksAdded"), ["1.1", "1.2", "1.3"]);
    assert_has(plan["run"]["reason"].as_str().unwrap(), &["run.added_tasks"]);
}

#[test]
fn an_agent_cannot_earn_itself_agents_without_end() {
    let repo = with_agent("planward send fresh; sleep 600");
    set(&repo, "[failures]\ntask_attempts = 1\n");
    assert_has(
        run(&repo, &[], 3)["run"]["reason"].as_str().unwrap(),
        &["3 agents were started for task 1.1"],
    );
}

#[test]
fn dropped_or_rewritten_commits_fail_the_attempt_and_both_tips_are_kept() {
    for action in ["git reset --quiet --hard HEAD~2", "git commit --quiet --amend --message Mine"] {
        let action = format!("{action}; echo mine > mine.txt; git rev-parse HEAD > ../tip");
        let repo =
            with_agent(&format!("[ $n != 2 ] || {{ git rev-parse HEAD > ../base; {action}; }}; {WORK}"));
        let plan = run(&repo, &[], 0);
        assert_eq!(calls(&repo), ["work 1.1", "work 1.2", "work 1.2"]);
        assert_has(&prompt(&repo, 3), &["dropped or rewrote"]);
        assert!(!prompt(&repo, 3).contains("stash apply"));
        repo.git(&["merge-base", "--is-ancestor", repo.read("../base").trim(), "HEAD"]);
        assert_eq!(repo.rev(&found(&plan, "commitsKept")[0]).unwrap(), repo.read("../tip").trim());
        assert_eq!(
            repo.git(&["show", &format!("{}:mine.txt", plan["run"]["saved"][0]["name"].as_str().unwrap())]),
            "mine"
        );
        assert_eq!(repo.git(&["ls-files"]), "README.md\ndone-1.1.txt\ndone-1.2.txt\nlogin.md");
        assert_eq!(repo.git(&["status", "--short"]), "");
    }
}

#[test]
fn commits_are_put_back_after_a_kill_too() {
    let repo = with_agent(&format!("[ $n != 2 ] || {{ git reset --quiet --hard HEAD~; {HANG}; }}; {WORK}"));
    let mut planward = start(&repo, &[]);
    planward.kill().unwrap();
    planward.wait().unwrap();
    until("the agent is gone", || is_gone(&repo));
    assert_has(&repo.ok(&["resume"]), &["dropped or rewrote"]);
    assert!(repo.exists("done-1.1.txt") && repo.exists("done-1.2.txt"));
}

#[test]
fn a_branch_that_an_agent_deletes_comes_back() {
    let action = "git checkout --quiet --force main; git branch --quiet -D plan/login; exit";
    let repo = with_agent(&format!("[ $n != 2 ] || {{ {action}; }}; {WORK}"));
    run(&repo, &[], 130);
    assert_eq!(repo.git(&["show", "plan/login:done-1.1.txt"]), "work");
}

#[test]
fn work_in_another_worktree_is_named() {
    let repo = with_agent(&once(
        "git worktree add --quiet -b side .claude/worktrees/side; echo x > .claude/worktrees/side/x",
    ));
    let plan = run(&repo, &[], 0);
    assert!(found(&plan, "workElsewhere")[0].ends_with(".claude/worktrees/side"));
    assert_has(&prompt(&repo, 2), &["attempt 2 of 3", "worktrees/side"]);
}

fn with_failing_test(script: &str) -> Repo {
    let repo = with_agent(script);
    repo.commit("tests/sum.test.js", "it('adds', broken)\n", "Add a test");
    repo
}

const CHECK: [&str; 2] = ["--check-phase", "! grep -qs \"^it('adds', broken\" tests/sum.test.js"];

#[test]
fn a_repair_that_deletes_or_skips_a_test_is_taken_back_and_one_that_edits_it_is_not() {
    let repo = with_failing_test(&format!(
        r#"case $n in
        3) git rm --quiet tests/sum.test.js; git commit --quiet --message 'Fix the tests' ;;
        4) echo "it.skip('adds', broken)" > tests/sum.test.js ;;
        5) echo "it('adds', mended)" > tests/sum.test.js ;;
        *) {WORK} ;;
        esac"#
    ));
    let plan = run(&repo, &CHECK, 0);
    assert_eq!(plan["run"]["recovery"][0]["repairs"], 3);
    assert_eq!([found(&plan, "testsRemoved"), found(&plan, "testsSkipped")], [["tests/sum.test.js"]; 2]);
    assert_has(&prompt(&repo, 4), &["last repair was refused", "removed the test file"]);
    assert_eq!(repo.git(&["log", "--format=%s", "--", "tests"]), "[login] Repair phase 1\nAdd a test");
}

#[test]
fn a_task_may_remove_a_test_and_the_report_lists_it() {
    let repo = with_failing_test(&once("rm tests/sum.test.js"));
    assert_eq!(found(&run(&repo, &CHECK, 0), "testsRemoved"), ["tests/sum.test.js"]);
    assert_eq!(calls(&repo).len(), 2);
}

#[test]
fn no_agent_changes_a_protected_path() {
    let repo =
        with_failing_test(&once(&format!("{WORK}; echo 'it()' > tests/sum.test.js; : > planward.toml")));
    set(&repo, "[run]\nprotect = [\"tests/\", \"*.toml\"]\n");
    let plan = run(&repo, &[], 0);
    assert_eq!(found(&plan, "protectedChanged"), ["planward.toml", "tests/sum.test.js"]);
    assert_eq!(calls(&repo), ["work 1.1", "work 1.1", "work 1.2"]);
    assert_eq!(repo.read("tests/sum.test.js"), "it('adds', broken)\n");
    assert_has(&prompt(&repo, 1), &["tests/, *.toml"]);
}

#[test]
fn what_was_ignored_is_neither_committed_nor_cleared() {
    let commit_all = "git add --all; git commit --quiet --message Everything";
    for (rest, code) in [(":", 0), ("git add --all", 0), (commit_all, 0), ("git add --all; exit 1", 3)] {
        let repo = with_agent(&format!("echo other > .gitignore; {WORK}; {rest}"));
        repo.commit(".gitignore", "/private/\n*.db\n", "Ignore some files");
        repo.write("private/notes.txt", "mine");
        repo.write("my data.db", "mine");
        assert_eq!(
            found(&run(&repo, &[], code), "filesLeftOut"),
            ["my data.db", "private/notes.txt"],
            "{rest}"
        );
        assert_eq!([repo.read("private/notes.txt"), repo.read("my data.db")], ["mine"; 2], "{rest}");
        assert!(!["private", ".db"].iter().any(|name| ever_committed(&repo).contains(name)), "{rest}");
        // They are no reason to refuse the next run.
        run(&repo, &[], code);
    }
}

#[test]
fn a_new_file_beside_ignored_ones_is_committed() {
    let repo = with_agent("echo $n > src/$n.py");
    repo.commit(".gitignore", "*.pyc\n", "Ignore bytecode");
    repo.write("src/old.pyc", "");
    run(&repo, &[], 0);
    assert_has(&ever_committed(&repo), &["src/1.py", "src/2.py"]);
}

#[test]
fn new_secrets_and_dependencies_are_left_out_and_are_no_evidence() {
    let repo = with_agent("echo KEY=$n | tee .env > .env.example; [ $n != 1 ] || rm .env.example");
    let plan = run(&repo, &["--check-task", "mkdir -p node_modules/a; touch node_modules/a/index.js"], 0);
    assert_eq!(calls(&repo), ["work 1.1", "work 1.1", "work 1.2"]);
    assert_eq!(found(&plan, "filesLeftOut"), [".env", "node_modules"]);
    assert_eq!(repo.git(&["ls-files"]), ".env.example\nREADME.md\nlogin.md");
}

#[test]
fn a_rebase_that_is_left_unfinished_interrupts_the_run_and_spends_no_attempt() {
    let repo = with_agent(&once("git rebase --autostash --exec false HEAD~; exit 0"));
    set(&repo, "[failures]\ntask_attempts = 1\n");
    assert_has(run(&repo, &[], 130)["run"]["reason"].as_str().unwrap(), &["A rebase is in progress"]);
    repo.git(&["rebase", "--abort"]);
    repo.ok(&["resume"]);
    assert_eq!(calls(&repo), ["work 1.1", "work 1.1", "work 1.2"]);
}

#[test]
fn a_plan_file_is_put_back_through_its_link() {
    let repo =
        with_plan(THREE, &once(&format!("{WORK}; grep -v Three real.md > ../rest; cp ../rest real.md")));
    repo.write("real.md", THREE);
    repo.program("ln").args(["-sf", "real.md", "login.md"]).status().unwrap();
    repo.git(&["add", "--all"]);
    repo.git(&["commit", "--quiet", "--message", "Link the plan"]);
    run(&repo, &[], 0);
    assert_eq!(calls(&repo), ["work 1.1", "work 1.2", "work 1.3"]);
    assert_eq!(repo.read("real.md"), THREE.replace("[ ]", "[x]"));
    assert_has(&repo.git(&["ls-files", "--stage", "login.md"]), &["120000"]);
}

#[test]
fn a_take_back_reaches_what_the_repair_hid_from_git() {
    let repo = with_failing_test(&format!(
        "[ $PLANWARD_ROLE = repair ] || {{ {WORK}; exit; }}
        git rm --quiet --cached tests/sum.test.js; printf 'tests/sum.test.js\\nhidden\\n' >> .gitignore
        : > tests/sum.test.js; echo mine > hidden"
    ));
    run(&repo, &CHECK, 3);
    assert_eq!(repo.read("tests/sum.test.js"), "it('adds', broken)\n");
    assert_eq!(repo.git(&["log", "--format=%s", "--", "tests"]), "Add a test");
    assert!(!repo.exists("hidden"));
    assert_eq!(saved(&repo, "hidden"), "mine");
}

#[test]
fn a_take_back_that_fails_keeps_the_work_and_comes_before_any_check() {
    let repo = with_failing_test(&format!(
        "case $n in
        3) t=tests/sum.test.js; rm $t; mkdir $t; echo k > $t/x.db; echo w > $t/w ;;
        *) [ $PLANWARD_ROLE = repair ] || {WORK} ;;
        esac"
    ));
    repo.commit(".gitignore", "*.db\n", "Ignore databases");
    run(&repo, &CHECK, 1);
    assert_eq!(saved(&repo, "tests/sum.test.js/w"), "w");
    repo.run(&["resume"]).exits(1);
    repo.git(&["clean", "--force", "-X", "--", "tests"]);
    repo.run(&["resume"]).exits(3);
    assert_eq!(repo.read("tests/sum.test.js"), "it('adds', broken)\n");
    assert_eq!(repo.git(&["log", "--format=%s", "--", "tests"]), "Add a test");
}

#[test]
fn a_new_repository_within_the_worktree_is_named() {
    let repo = with_agent(&once(&format!("{WORK}; git init --quiet app; echo code > app/main.js")));
    repo.git(&["init", "--quiet", "mine"]);
    assert_eq!(found(&run(&repo, &[], 0), "filesLeftOut"), ["app/"]);
    assert_eq!(repo.read("app/main.js"), "code\n");
}

#[test]
fn a_stash_that_the_agent_left_is_named() {
    let repo = with_agent(&once(&format!("git stash --quiet --all; {WORK}")));
    repo.commit(".gitignore", "*.db\n", "Ignore databases");
    repo.write("README.md", "A person's own stash.\n");
    repo.git(&["stash", "--quiet"]);
    repo.write("my.db", "mine");
    let stashes = found(&run(&repo, &[], 0), "workElsewhere");
    assert_eq!(stashes.len(), 1);
    assert_eq!(repo.git(&["show", &format!("{}^3:my.db", stashes[0].trim_start_matches("stash "))]), "mine");
}

#[test]
fn a_secret_that_a_later_commit_drops_is_not_in_the_history() {
    for removal in ["git rm --quiet --cached .env", "git rm --quiet .env"] {
        let repo = with_agent(&once(&format!(
            "{WORK}; echo KEY=1 > .env; git add .env done-*; git commit --quiet --message One
            {removal}; git commit --quiet --message Two"
        )));
        assert_eq!(found(&run(&repo, &[], 0), "filesLeftOut"), [".env"], "{removal}");
        let history = ever_committed(&repo);
        assert!(history.contains("done-1.1.txt") && !history.contains(".env"), "{removal}");
    }
}
