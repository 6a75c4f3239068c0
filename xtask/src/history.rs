//! Repositories with any number of plan branches whose fates are known, for tests and benchmarks.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::Write as _;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;

use crate::shell::Run;

const DAY_SECONDS: u64 = 86_400;
/// The base's history ends now, and is this long.
const DAYS: u64 = 200;
const BASE: &str = "refs/heads/main";

pub struct Shape {
    pub branches: usize,
    /// Commits on the base besides those that merge branches.
    pub base_commits: usize,
    /// Whether the base's work is spread over thousands of files, and some of the branches' own.
    /// Otherwise it is all in one.
    pub is_tangled: bool,
    pub seed: u64,
    /// In seconds from 1970.
    pub now: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Open,
    /// It never got a commit.
    Empty,
    Merged,
    Squashed,
    Rebased,
    /// It was squashed, and then got another commit.
    Resumed,
}

#[derive(Debug)]
pub struct Truth {
    pub branch: String,
    pub fate: Fate,
    pub idle_days: u64,
}

impl Truth {
    pub fn is_merged(&self) -> bool {
        matches!(self.fate, Fate::Merged | Fate::Squashed | Fate::Rebased)
    }

    /// The first action of a cleanup with the default policy.
    pub fn action(&self) -> &'static str {
        match self.idle_days {
            0..7 => "none",
            _ if self.is_merged() => "archive",
            7..60 => "notice",
            60..75 => "warn",
            75..90 => "finalWarn",
            _ => "archive",
        }
    }
}

/// Git with none of the machine's settings.
pub fn git(folder: &Path, arguments: &[&str]) -> Command {
    let mut git = Command::new("git");
    git.args(arguments);
    isolate(&mut git, folder);
    git
}

/// Makes a command run in `folder`, where git has a user and no other settings.
pub fn isolate(command: &mut Command, folder: &Path) {
    command.current_dir(folder).env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
    command.env("GIT_COMMITTER_NAME", "Ada").env("GIT_COMMITTER_EMAIL", "ada@example.com");
}

/// Makes the repository in the empty `folder`. Branches fork all along the base, and land at any later time.
pub fn make(folder: &Path, shape: &Shape) -> Result<Vec<Truth>> {
    let mut script = Script {
        rng: Rng::with_seed(shape.seed),
        is_tangled: shape.is_tangled,
        text: String::new(),
        marks: 0,
        tip: 0,
        time: 0,
    };
    let mut forks: Vec<usize> = (0..shape.branches).map(|_| script.rng.usize(..shape.base_commits)).collect();
    forks.sort_unstable();
    let (mut truths, mut landings) = (Vec::new(), BTreeMap::<usize, Vec<Work>>::new());
    for step in 0..shape.base_commits {
        let steps_left = (shape.base_commits - step) as u64;
        script.time = shape.now - steps_left * DAYS * DAY_SECONDS / shape.base_commits as u64;
        script.other_work(step);
        while forks.get(truths.len()) == Some(&step) {
            let work = script.fork(truths.len());
            let idle_days = (shape.now - script.time) / DAY_SECONDS;
            truths.push(Truth { branch: work.branch(), fate: work.fate, idle_days });
            landings.entry(script.rng.usize(step..shape.base_commits)).or_default().push(work);
        }
        landings.remove(&step).into_iter().flatten().for_each(|work| script.land(&work));
    }

    git(folder, &["init", "--quiet", "--initial-branch=main"]).read()?;
    let import = ["-c", "core.logAllRefUpdates=false", "fast-import", "--quiet"];
    let mut import = git(folder, &import).stdin(Stdio::piped()).spawn()?;
    import.stdin.take().context("git has no input")?.write_all(script.text.as_bytes())?;
    ensure!(import.wait()?.success(), "git fast-import failed");
    git(folder, &["pack-refs", "--all"]).read()?;
    git(folder, &["-c", "core.logAllRefUpdates=false", "reset", "--quiet", "--hard"]).read()?;
    Ok(truths)
}

/// A branch's work: each of its commits adds a line to the end of one file.
struct Work {
    number: usize,
    fate: Fate,
    commits: usize,
    tip: usize,
    /// Whether the file was there before, so that the base can edit its start meanwhile.
    is_shared: bool,
}

impl Work {
    fn branch(&self) -> String {
        format!("plan/topic-{}", self.number)
    }

    /// The file after so many commits.
    fn file(&self, start: &str, commits: usize) -> [(String, String); 1] {
        let number = self.number;
        let lines: String = (0..commits).map(|line| format!("step {line} of topic {number}\n")).collect();
        [(format!("lib/{}/topic-{number}.txt", number / 64), format!("{start}\n1\n2\n3\n4\n{lines}"))]
    }
}

/// The input of `git fast-import`.
struct Script {
    rng: Rng,
    is_tangled: bool,
    text: String,
    marks: usize,
    /// The mark of the base's newest commit.
    tip: usize,
    time: u64,
}

impl Script {
    /// In a tangled history, it edits one or two of 4,096 files, three folders deep.
    fn other_work(&mut self, step: usize) {
        if !self.is_tangled {
            return self.on_base("Other work", &[("NEWS".into(), format!("{step}\n"))]);
        }
        let edit = |file: usize| {
            (format!("src/{}/{}/{}.txt", file / 256, file / 16 % 16, file % 16), format!("{step}\n"))
        };
        let files: Vec<_> = (0..self.rng.usize(1..=2)).map(|_| edit(self.rng.usize(..4096))).collect();
        self.on_base("Other work", &files);
    }

    fn fork(&mut self, number: usize) -> Work {
        let fate = match self.rng.u8(..100) {
            0..10 => Fate::Merged,
            10..20 => Fate::Squashed,
            20..30 => Fate::Rebased,
            30..32 => Fate::Resumed,
            32..34 => Fate::Empty,
            _ => Fate::Open,
        };
        let commits = if fate == Fate::Empty { 0 } else { self.rng.usize(2..=4) };
        let is_shared = self.is_tangled && self.rng.u8(..5) == 0;
        let mut work = Work { number, fate, commits, tip: 0, is_shared };
        if work.is_shared {
            self.on_base("Add a file", &work.file("start", 0));
        }
        let name = format!("refs/heads/{}", work.branch());
        work.tip = (1..=commits)
            .fold(self.tip, |tip, done| self.commit(&name, "Work", &[tip], &work.file("start", done)));
        let _ = writeln!(self.text, "reset {name}\nfrom :{}\n", work.tip);
        work
    }

    fn land(&mut self, work: &Work) {
        let start = if work.is_shared { "another start" } else { "start" };
        if work.is_shared {
            self.on_base("Edit the start", &work.file(start, 0));
        }
        match work.fate {
            Fate::Open | Fate::Empty => return,
            Fate::Merged => {
                self.tip = self.commit(BASE, "Merge", &[self.tip, work.tip], &work.file(start, work.commits))
            }
            Fate::Squashed => self.on_base("Squash", &work.file(start, work.commits)),
            Fate::Resumed => self.on_base("Squash", &work.file(start, work.commits - 1)),
            Fate::Rebased => {
                (1..=work.commits).for_each(|done| self.on_base("Pick", &work.file(start, done)))
            }
        }
        if self.rng.u8(..4) == 0 {
            self.on_base("Rewrite it all", &work.file("rewritten", 0));
        }
    }

    fn on_base(&mut self, message: &str, files: &[(String, String)]) {
        self.tip = self.commit(BASE, message, &[self.tip], files);
    }

    /// Returns the commit's mark.
    fn commit(&mut self, name: &str, message: &str, parents: &[usize], files: &[(String, String)]) -> usize {
        self.marks += 1;
        let Self { text, marks, time, .. } = self;
        let _ = writeln!(text, "commit {name}\nmark :{marks}\ncommitter Ada <ada@example.com> {time} +0000");
        let _ = writeln!(text, "data <<END\n{message}\nEND");
        // Naming the base's own tip would make git load its tree anew.
        for (verb, parent) in ["from", "merge"].iter().zip(parents).skip(usize::from(name == BASE)) {
            let _ = writeln!(text, "{verb} :{parent}");
        }
        for (path, contents) in files {
            let _ = writeln!(text, "M 100644 inline {path}\ndata <<END\n{contents}END");
        }
        self.marks
    }
}
