//! Opening a repository, building calls of git in it, and reading their outcomes.

use crate::formats::redact;
use crate::host::{Bytes, Call, Failure, GitCall, Host, Outcome, Path};
use crate::model::{Context, Error, ErrorCode, Result, Timestamp};
use crate::notices::text::last_lines;

/// A git hook or an alias sets these, and they would point git away from the folder that it is run in.
const UNSET: [&str; 10] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_NAMESPACE",
    "GIT_PREFIX",
    "GIT_LITERAL_PATHSPECS",
    "GIT_GLOB_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
];

/// Where a repository is, and the way to ask git about it.
#[derive(Clone)]
pub(crate) struct Repository {
    pub host: Host,
    /// The top of the current worktree; where there is none, the folder that the command was given.
    pub root: String,
    /// Whether the command runs beside the worktrees of a bare repository, and in none of them.
    pub is_bare: bool,
    /// The current worktree's own git folder.
    pub git_dir: String,
    pub common_dir: String,
    /// From `root` to the folder that the command was given, with a closing `/` unless empty.
    pub prefix: String,
    /// The date of all that git writes.
    pub now: Timestamp,
}

impl Repository {
    pub(crate) async fn open(host: Host, context: &Context) -> Result<Self> {
        let (root, none) = (context.dir.clone(), String::new);
        let unopened = Self {
            host,
            root,
            is_bare: false,
            git_dir: none(),
            common_dir: none(),
            prefix: none(),
            now: context.now(),
        };
        let places = ["--show-toplevel", "--git-dir", "--git-common-dir", "--show-prefix"];
        let question = unopened.git(["rev-parse", "--path-format=absolute"]).args(places);
        let answer = match unopened.ask(question).await {
            Ok(answer) => answer,
            Err(error) => {
                return unopened
                    .open_bare()
                    .await
                    .ok_or_else(|| not_a_repository(&context.dir, &error.message));
            }
        };
        let answer = String::from_utf8(answer).unwrap_or_default();
        let [root, git_dir, common_dir, prefix] = answer.lines().collect::<Vec<_>>()[..] else {
            return Err(not_a_repository(&context.dir, "its path is not one line of UTF-8"));
        };
        let [root, git_dir, common_dir, prefix] = [root, git_dir, common_dir, prefix].map(String::from);
        Ok(Self { root, git_dir, common_dir, prefix, ..unopened })
    }

    /// A bare repository without worktrees is a server's, and no place for plans.
    async fn open_bare(self) -> Option<Self> {
        let question = self.git(["rev-parse", "--path-format=absolute", "--is-bare-repository", "--git-dir"]);
        let answer = String::from_utf8(self.ask(question).await.ok()?).ok()?;
        let ["true", git_dir] = answer.lines().collect::<Vec<_>>()[..] else { return None };
        let bare = Self { is_bare: true, git_dir: git_dir.into(), common_dir: git_dir.into(), ..self };
        let worktrees = bare.host.list(bare.common("worktrees")).await.ok()?;
        (!worktrees.is_empty()).then_some(bare)
    }

    /// For a command that makes sense only among a worktree's files.
    pub(crate) fn require_worktree(&self) -> Result<()> {
        if !self.is_bare {
            return Ok(());
        }
        Err(Error::new(
            ErrorCode::NotARepository,
            format!("{} is the top of a bare repository, and this command needs a worktree", self.root),
            "Run it in one of those that `git worktree list` shows, or name one with -C.",
        ))
    }

    pub(crate) fn git<const N: usize>(&self, args: [&str; N]) -> GitCall {
        let date = format!("@{} +0000", self.now.unix_seconds());
        let env = UNSET.iter().map(|name| ((*name).into(), None)).collect();
        // Git lists files only if it is told of a worktree.
        let worktree = (self.is_bare && args.first() == Some(&"ls-files")).then_some("--work-tree=.");
        GitCall { dir: self.root.clone(), env, ..GitCall::default() }
            .args(worktree)
            .args(args)
            .env("LC_ALL", "C")
            .env("GIT_OPTIONAL_LOCKS", "0")
            // Output is read whole, and a flush for each line would be much of git's time.
            .env("GIT_FLUSH", "0")
            .env("GIT_AUTHOR_DATE", &date)
            .env("GIT_COMMITTER_DATE", &date)
    }

    /// The output of a call that changes nothing but for new objects.
    pub(crate) async fn ask(&self, call: GitCall) -> Result<Vec<u8>> {
        let [outcome] = self.host.read_each([call.into()]).await?;
        outcome.stdout()
    }

    /// The output of a call that changes something.
    pub(crate) async fn run(&self, call: GitCall) -> Result<Vec<u8>> {
        self.host.forget_answers();
        self.host.try_write(vec![call.into()]).await?.stdout()
    }

    /// A file in git's common folder.
    pub(crate) fn common(&self, name: impl AsRef<[u8]>) -> Path {
        Path::from(&*self.common_dir).join(name)
    }
}

fn not_a_repository(dir: &str, cause: &str) -> Error {
    Error::new(
        ErrorCode::NotARepository,
        format!("{dir} cannot be opened as a git worktree: {cause}"),
        "Run planward inside a repository that has a worktree, or name one with -C. It needs git 2.39 or newer.",
    )
}

impl GitCall {
    pub(crate) fn args(mut self, args: impl IntoIterator<Item: Into<String>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    pub(crate) fn input(self, input: impl Into<Bytes>) -> Self {
        Self { input: input.into(), ..self }
    }

    pub(crate) fn env(mut self, name: &str, value: &str) -> Self {
        self.env.retain(|(known, _)| known != name);
        self.env.push((name.into(), Some(value.into())));
        self
    }

    pub(crate) fn in_worktree(self, path: &str) -> Self {
        Self { dir: path.into(), ..self }
    }
}

impl From<GitCall> for Call {
    fn from(call: GitCall) -> Self {
        Self::Git(call)
    }
}

/// Ends the error of a git process that has no exit status.
pub(crate) const SIGNALLED: &str = "it was ended by a signal";

impl Outcome {
    /// Git's output. Any status but 0 is an error: a failure is never read as an empty answer.
    pub(crate) fn stdout(self) -> Result<Vec<u8>> {
        let hint = "Deal with what git says, then run the command again.";
        let cause = match self {
            Self::Exited { status: Some(0), stdout, .. } => return Ok(stdout.0),
            Self::Exited { status: None, .. } => SIGNALLED.into(),
            Self::Exited { status: Some(status), stderr, .. } if stderr.0.is_empty() => {
                format!("status {status}")
            }
            Self::Exited { stderr, .. } => {
                let lines = last_lines(&redact::error_text(&stderr.text()), 12);
                lines.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" ")
            }
            Self::Failed { failure: Failure::TimedOut, .. } => "it did not finish in time".into(),
            Self::Failed { message, .. } => message,
            other => return Err(other.into_error()),
        };
        Err(Error::new(ErrorCode::Git, format!("git failed: {cause}"), hint))
    }

    /// For the commands that say "no" or "none" with status 1.
    pub(crate) fn stdout_if_any(self) -> Result<Option<Vec<u8>>> {
        match self {
            Self::Exited { status: Some(1), .. } => Ok(None),
            other => other.stdout().map(Some),
        }
    }
}

/// An answer of one line, such as an object id.
pub(crate) fn line(output: Vec<u8>) -> String {
    String::from_utf8_lossy(&output).trim_end().into()
}

/// The parts of an answer in which each ends with `terminator`.
pub(crate) fn fields(output: &[u8], terminator: u8) -> impl Iterator<Item = &[u8]> {
    output.split(move |byte| *byte == terminator).filter(|field| !field.is_empty())
}

/// The error for an answer of git that cannot be parsed.
pub(crate) fn unexpected(command: &str, output: &str) -> Error {
    let message = format!("git {command} gave an answer that planward cannot read: {output:.200}");
    Error::new(ErrorCode::Git, message, "planward needs git 2.39 or newer.")
}
