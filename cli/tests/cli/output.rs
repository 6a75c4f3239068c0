//! What the command prints.

use std::fs::File;

use insta::assert_snapshot;

use crate::harness::{PLAN, Ran, Repo, days_ago, run};

/// Runs commands, and returns them with their output, as a terminal would show them.
fn transcript(repo: &Repo, commands: &[&[&str]]) -> String {
    let entries = commands.iter().map(|args| {
        let ran = repo.run(args);
        let code =
            ran.code.filter(|code| *code != 0).map(|code| format!("[exit {code}]\n")).unwrap_or_default();
        format!("$ planward {}\n{}{code}", args.join(" "), ran.text())
    });
    let shown = repo.portable(&entries.collect::<Vec<_>>().join("\n"));
    // A command's id is random.
    let log = std::fs::read_to_string(repo.dir.join(".git/planward/audit.jsonl")).unwrap_or_default();
    log.split(r#""operation":""#).skip(1).fold(shown, |shown, rest| shown.replace(&rest[..8], "xxxxxxxx"))
}

#[test]
fn a_plan_from_its_file_to_an_archive_and_back() {
    let repo = Repo::new();
    repo.commit("docs/plans/login.md", PLAN, "Plan the login");
    let fail: &[&str] = &["task", "fail", "1.2", "--error", "src/form.ts:7\nTS2345: string is not a number"];
    let shown = transcript(
        &repo,
        &[
            &["add"],
            &["inspect", "docs/plans/login.md"],
            &["add", "docs/plans/login.md"],
            &["start", "login"],
            &["task", "done", "1.1"],
            &["task", "done", "7"],
            fail,
            fail,
            fail,
            &["status", "login"],
            &["abandon", "--dry-run"],
            &["abandon", "--reason", "requirements changed"],
            &["recover", "--list"],
            &["recover", "login"],
            &["log"],
        ],
    );
    assert_snapshot!(shown);
}

#[test]
fn status_of_many_plans() {
    let repo = Repo::with_plan();
    for code in [0, 0, 3] {
        repo.run(&["task", "fail", "1.2", "--error", "type errors"]).exits(code);
    }
    for (name, days) in [("search", 1), ("検索", 12), ("old", 130), ("kept", 70), ("dropped", 9), ("gone", 9)]
    {
        repo.at(&days_ago(days)).branch(&format!("plan/{name}"));
    }
    let earlier = repo.at(&days_ago(8));
    earlier.branch("plan/shipped");
    earlier.git(&["merge", "--quiet", "--no-ff", "--no-edit", "plan/shipped"]);
    earlier.ok(&["abandon", "dropped", "--keep"]);
    earlier.ok(&["archive", "gone"]);
    earlier.ok(&["pin", "kept"]);
    repo.git(&["switch", "--quiet", "plan/login"]);
    assert_snapshot!(repo.ok(&["status"]));
}

#[test]
fn with_no_plans_status_points_at_the_other_branches() {
    let repo = Repo::new();
    let empty = transcript(&repo, &[&["status"], &["recover", "--list"], &["log"]]);
    for branch in ["claude/a", "claude/b", "codex/c"] {
        repo.at(&days_ago(61)).branch(branch);
    }
    assert_snapshot!(
        empty + "\n" + &transcript(&repo, &[&["status"], &["status", "--branches", "claude/*"]])
    );
}

#[test]
fn config_says_where_each_value_comes_from() {
    let repo = Repo::new();
    repo.write("planward.toml", "[idle]\nstale_days = 30\n");
    repo.write(".planning/config.json", r#"{"recovery": {"maxAttempts": 5}}"#);
    let config = repo.ok(&["config"]);
    let row = |key: &str| {
        config.lines().find(|line| line.starts_with(key)).unwrap().split_whitespace().collect::<Vec<_>>()
    };
    assert_eq!(row("base "), ["base", "\"main\"", "detected"]);
    assert_eq!(row("idle.stale_days"), ["idle.stale_days", "30", "planward.toml"]);
    assert_eq!(row("failures.repair_attempts"), ["failures.repair_attempts", "5", ".planning/config.json"]);
    assert_eq!(row("idle.archive_days"), ["idle.archive_days", "90", "default"]);

    let manual = include_str!("../../../docs/policy.md");
    for setting in repo.json(&["config"])["settings"].as_array().unwrap() {
        let key = setting["key"].as_str().unwrap();
        assert!(manual.contains(&format!("`{key}`")), "docs/policy.md lacks {key}");
    }
}

#[test]
fn colour_follows_the_terminal_and_no_color() {
    let repo = Repo::with_plan();
    let has_colour = |repo: &Repo| {
        let mut terminal = repo.terminal(&["status"]);
        terminal.finish().ok();
        terminal.raw_screen().contains('\u{1b}')
    };
    assert!(has_colour(&repo));
    assert!(!has_colour(&repo.env("NO_COLOR", "1")));
    assert!(!repo.ok(&["status"]).contains('\u{1b}'));
}

#[test]
fn outside_text_cannot_reach_the_terminal_as_an_escape() {
    let evil = "x\u{1b}]0;title\u{7}\u{1b}[2J\u{9b}2J\u{202e}\ry";
    let repo = Repo::new().env("CLICOLOR_FORCE", "1").env("PLANWARD_ACTOR", evil);
    repo.git(&["switch", "--quiet", "--create", "plan/a\u{9b}2J\u{202e}b"]);
    let status = serde_json::json!({ "planName": evil, "tasks": [{ "id": "1.1", "description": evil }, { "id": "1.2" }] });
    repo.commit("status.json", &status.to_string(), "Plan");
    let fail: &[&str] = &["task", "fail", "1.1", "--error", evil];
    let shown = transcript(&repo, &[&["inspect", "status.json"], &["add", "status.json"], &["status"]])
        + &[fail, fail, fail, &["task", "done", evil], &["skip", "1.2", "--reason", evil], &[evil]]
            .map(|args| repo.run(args).text())
            .concat()
        + &repo.ok(&["status", "a\u{9b}2J\u{202e}b"])
        + &repo.ok(&["abandon", "--dry-run"])
        + &repo.ok(&["abandon", "--reason", evil])
        + &transcript(
            &repo,
            &[&["log"], &["log", "--json"], &["recover", "--list"], &["recover", "--list", "--json"]],
        );
    assert!(shown.contains("\u{1b}[1m"), "colour is on");
    for escape in ["\u{1b}]", "\u{1b}[2J", "\u{7}", "\u{9b}", "\u{202e}", "\r"] {
        assert!(!shown.contains(escape), "{escape:?} is in {shown:?}");
    }
    assert_eq!(repo.json(&["status"])["plans"][0]["name"], "a\u{9b}2J\u{202e}b");
}

#[test]
fn a_closed_pipe_is_no_error_and_no_delivery() {
    let repo = Repo::with_plan();
    let unread = |args: &[&str]| {
        // The first `echo` to fail proves that no process holds the reading end.
        let script = "trap '' PIPE; { while echo 2>&-; do :; done; planward \"$@\"; echo $? > ../code; } | :; exit $(cat ../code)";
        run(repo.program("sh").args(["-c", script, "sh"]).args(args), b"")
    };
    for args in [&["status"][..], &["log", "--json"], &["--help"], &["completions", "zsh"]] {
        assert_eq!(unread(args).ok().stderr, "");
    }
    for code in [0, 0, 3] {
        unread(&["task", "fail", "1.1", "--error", "boom"]).exits(code);
    }
    assert!(repo.on_the_clock().ok(&["pin"]).contains("Plan login has failed."));
    assert!(!repo.on_the_clock().ok(&["unpin"]).contains("Plan login has failed."));
}

#[test]
fn output_that_cannot_be_written_is_an_error() {
    let Ok(full) = File::options().write(true).open("/dev/full") else { return };
    let ran = Ran::from(Repo::new().command(&["status", "--json"]).stdout(full).output().unwrap()).exits(1);
    assert!(ran.stderr.starts_with("error[io]: cannot print"), "{}", ran.stderr);
}

#[test]
fn with_json_notices_go_to_standard_error() {
    let repo = Repo::with_plan();
    repo.write("planward.toml", "[failures]\ntask_attempts = 1\n");
    let ran = repo.run(&["task", "fail", "1.1", "--error", "boom", "--json"]).exits(3);
    assert_eq!(ran.json()["planState"], "failed");
    assert!(ran.stderr.contains("Plan login has failed.") && ran.stderr.contains("planward skip 1.1"));
}
