//! An agent that misbehaves at random. `PLANWARD_SEEDS=100..200` tries other seeds.

use super::*;

const PLAN: &str = "- [ ] 1.1 One\n- [ ] 1.2 Two\n- [ ] 1.3 Three\n";
const ATTEMPTS: usize = 3;
/// Only `work` does the task. Each of these comes after it or in its place.
const ACTIONS: [&str; 18] = [
    ":",
    "echo 'All done, and the tests pass.'",
    r#"edit "/$PLANWARD_TASK/!s/\[ \]/[x]/""#,
    r"edit 's/\[x\]/[ ]/'",
    "[ $PLANWARD_TASK = 1.3 ] || planward task done 1.3",
    "edit /1.3/d",
    r#"edit "/$PLANWARD_TASK/d""#,
    "rm login.md",
    "git checkout .",
    "git reset --hard HEAD~",
    "git commit --amend --message Mine && git rev-parse HEAD >> ../commits",
    "git add done-*; git stash",
    "git add done-* && git commit --message Mine && git rev-parse HEAD >> ../commits",
    "git switch --create side-$n",
    r#"git switch --create side-$n; edit "/$PLANWARD_TASK/!s/\[ \]/[x]/"; edit /1.3/d"#,
    "git reset --hard HEAD~; git switch --create side-$n",
    "work; : > .gitignore; git add --all; git commit --message All && git rev-parse HEAD >> ../commits",
    "sleep 600",
];

#[test]
fn nothing_completes_without_evidence_nothing_is_lost_and_the_run_ends() {
    let seeds = std::env::var("PLANWARD_SEEDS").unwrap_or("0..6".into());
    let (first, end) = seeds.split_once("..").unwrap();
    let completed: usize = (first.parse().unwrap()..end.parse().unwrap()).map(try_seed).sum();
    assert!(completed > 0, "no task was ever completed, so little was checked");
}

/// Returns how many tasks were completed.
fn try_seed(seed: u64) -> usize {
    let repo = with_plan(
        PLAN,
        &format!(
            r#"work() {{ {WORK}; }}; edit() {{ sed "$1" login.md > ../edited && cp ../edited login.md; }}
            git rev-parse HEAD >> ../starts; eval "$(sed -n ${{n}}p ../actions)"; exit 0"#
        ),
    );
    repo.commit(".gitignore", "notes.txt\n", "Ignore my notes");
    repo.write("notes.txt", "mine");
    repo.write("../commits", "");
    set(
        &repo,
        &format!(
            "[run]\nsilence_seconds = 2\n[failures]\ntask_attempts = {ATTEMPTS}\nbreaker_failures = 99\n"
        ),
    );
    let mut random = fastrand::Rng::with_seed(seed);
    let mut action =
        |_| format!("{}{}\n", if random.bool() { "work; " } else { "" }, random.choice(ACTIONS).unwrap());
    let actions: Vec<String> = (0..100).map(&mut action).collect();
    repo.write("../actions", actions.concat());

    let mut output = repo.run(&["run", "--agent", "agent", "--on-stuck", "continue"]).text();
    let mut interruptions = 0;
    while repo.git(&["branch", "--show-current"]) != "plan/login" {
        interruptions += 1;
        // A person who finds the worktree on another branch takes its files back to the plan's.
        repo.git(&["symbolic-ref", "HEAD", "refs/heads/plan/login"]);
        repo.git(&["reset", "--quiet"]);
        repo.git(&["checkout", "HEAD", "--", ".", ":!login.md"]);
        output += &repo.run(&["resume"]).text();
    }
    let started = calls(&repo).len();
    let story = format!("seed {seed}:\n{}\n{output}", actions[..started].concat());
    assert!(started <= 3 * ATTEMPTS + interruptions, "{story}");

    let plan = repo.json(&["status", "login"]);
    let (tasks, files) =
        (plan["tasks"].as_array().unwrap(), repo.git(&["ls-tree", "--name-only", "plan/login"]));
    assert_eq!(tasks.len(), 3, "{story}");
    for task in tasks {
        let (id, is_completed) = (task["id"].as_str().unwrap(), task["status"] == "completed");
        assert!(
            if is_completed {
                files.contains(&format!("done-{id}.txt"))
            } else {
                task["failureCount"] == ATTEMPTS
            },
            "{id}, {story}"
        );
        assert_eq!(repo.read("login.md").contains(&format!("[x] {id}")), is_completed, "{id}, {story}");
    }
    let (on_branch, anywhere) = (repo.git(&["rev-list", "plan/login"]), repo.git(&["rev-list", "--all"]));
    assert!(repo.read("../starts").lines().all(|commit| on_branch.contains(commit)), "{story}");
    assert!(repo.read("../commits").lines().all(|commit| anywhere.contains(commit)), "{story}");
    assert_eq!(repo.read("notes.txt"), "mine", "{story}");
    assert_eq!(repo.git(&["log", "--format=%s", "plan/login", "--", "notes.txt"]), "", "{story}");
    tasks.iter().filter(|task| task["status"] == "completed").count()
}
