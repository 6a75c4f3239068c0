//! A tour of the command, on a scratch repository that it leaves behind to play with.

mod agent_run;

use std::fs;
use std::io::{IsTerminal, stdout};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Result, ensure};

use crate::shell::{Profile, Run, planward, target};

const PLAN: &str = "\
# Implementation Plan: Login

## Phase 1: Form
- [ ] 1.1 Add the form
- [ ] 1.2 Check the fields

## Phase 2: Sessions
- [ ] 2.1 Store the session
- [ ] 2.2 Add logout
";

pub fn run(_: &[String]) -> Result<()> {
    let demo = Demo { program: planward(Profile::Debug)?, dir: target().join("demo") };
    demo.build()?;

    say("Agents have left branches behind. With no set-up, every plan/* branch is a plan.");
    demo.show(&["status"], 0)?;

    demo.run_a_plan()?;

    say("A plan file supplies the tasks. The third failure in a row fails the plan.");
    demo.show(&["add", "docs/plans/login.md"], 0)?;
    demo.show(&["start", "login"], 0)?;
    demo.commit(0, "form.js", "task 1.1: add the form")?;
    demo.show(&["task", "done", "1.1"], 0)?;
    for code in [0, 0, 3] {
        demo.show(&["task", "fail", "1.2", "--error", "TS2345: string is not a number"], code)?;
    }

    say("Give it up, with a file that was never committed. Then collect git's garbage.");
    fs::write(demo.dir.join("notes.txt"), "An idea that exists nowhere else.\n")?;
    let tip = demo.git(0, &["rev-parse", "HEAD"])?;
    demo.show(&["abandon", "--archive", "--reason", "requirements changed"], 0)?;
    demo.git(0, &["gc", "--quiet", "--prune=now"])?;

    say("Cleanup gives a reason for every branch, and archives what is due.");
    demo.show(&["cleanup"], 0)?;
    demo.show(&["cleanup", "--auto", "--confirm"], 0)?;

    say("Any of it comes back: the commits, the tasks and the uncommitted file.");
    demo.show(&["recover", "--list"], 0)?;
    demo.show(&["recover", "login"], 0)?;
    demo.show(&["status", "login"], 0)?;
    ensure!(demo.git(0, &["rev-parse", "HEAD"])? == tip, "the recovered branch is at another commit");
    println!("\n$ cat notes.txt\n{}", fs::read_to_string(demo.dir.join("notes.txt"))?.trim_end());

    say(&format!("Go on from here: {} -C {} log", demo.program.display(), demo.dir.display()));
    Ok(())
}

/// The demo's run alone. Returns its report's page.
pub fn report_page() -> Result<PathBuf> {
    let demo = Demo { program: planward(Profile::Debug)?, dir: target().join("demo") };
    demo.build()?;
    demo.run_a_plan()
}

struct Demo {
    program: PathBuf,
    dir: PathBuf,
}

impl Demo {
    fn build(&self) -> Result<()> {
        for folder in [&self.dir, &self.dir.with_extension("planward")] {
            if folder.exists() {
                fs::remove_dir_all(folder)?;
            }
        }
        fs::create_dir_all(self.dir.join("docs/plans"))?;
        fs::write(self.dir.join("docs/plans/login.md"), PLAN)?;
        self.git(200, &["init", "--quiet", "--initial-branch=main"])?;
        self.git(200, &["add", "docs"])?;
        self.commit(200, "README.md", "Begin")?;
        for (name, idle_days) in [("search", 2), ("dark-mode", 21), ("csv-export", 64), ("graphql", 130)] {
            self.git(idle_days, &["switch", "--quiet", "--create", &format!("plan/{name}"), "main"])?;
            self.commit(idle_days, &format!("{name}.js"), &format!("Work on {name}"))?;
        }
        self.git(20, &["switch", "--quiet", "main"])?;
        self.git(20, &["merge", "--quiet", "--squash", "plan/dark-mode"])?;
        self.git(20, &["commit", "--quiet", "--message", "Add dark mode"]).map(drop)
    }

    fn commit(&self, days_ago: u64, file: &str, message: &str) -> Result<()> {
        fs::write(self.dir.join(file), format!("// {message}\n"))?;
        self.git(days_ago, &["add", file])?;
        self.git(days_ago, &["commit", "--quiet", "--message", message]).map(drop)
    }

    fn git(&self, days_ago: u64, args: &[&str]) -> Result<String> {
        let seconds = SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs() - days_ago * 86_400;
        let date = format!("@{seconds} +0000");
        let mut git = self.command("git");
        git.args(["-c", "user.name=Demo", "-c", "user.email=demo@example.com"]).args(args);
        git.env("GIT_AUTHOR_DATE", &date).env("GIT_COMMITTER_DATE", &date).read()
    }

    /// Shows a command as a person would type it, and runs it.
    fn show(&self, args: &[&str], expected_code: i32) -> Result<()> {
        let quoted =
            args.iter().map(|arg| if arg.contains(' ') { format!("'{arg}'") } else { (*arg).into() });
        let line = format!("planward {}", quoted.collect::<Vec<_>>().join(" "));
        println!("\n$ {}", styled("1", &line));
        let status = self.command(&self.program).args(args).stdin(Stdio::null()).status()?;
        ensure!(status.code() == Some(expected_code), "`{line}` ended with {status}");
        Ok(())
    }

    /// Without the user's own settings: their hooks must not run, nor their team get the demo's notices.
    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let kept = std::env::vars_os()
            .filter(|(name, _)| ["PATH", "TERM", "NO_COLOR"].iter().any(|kept| name == kept));
        let mut command = Command::new(program);
        command.current_dir(&self.dir).env_clear().envs(kept).env("GIT_CONFIG_NOSYSTEM", "1");
        command
    }
}

fn say(text: &str) {
    println!("\n{}", styled("34", &format!("# {text}")));
}

fn styled(code: &str, text: &str) -> String {
    let has_colour =
        stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    if has_colour { format!("\x1b[{code}m{text}\x1b[0m") } else { text.into() }
}
