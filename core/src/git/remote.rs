//! Talking to the remote. Reading it moves no ref here, and no call waits for ever.

use std::collections::{BTreeMap, BTreeSet};

use super::refs::{ARCHIVE_TAGS, HEADS, decode_name, head};
use super::{Repository, fields, unexpected};
use crate::host::{GitCall, Outcome};
use crate::model::{Context, Error, ErrorCode, Policy, Result};

#[derive(Clone)]
pub(crate) struct Remote {
    pub name: String,
    /// False in a single-branch clone, where a published branch need not have a tracking ref.
    pub tracks_all_branches: bool,
    pub(super) repository: Repository,
    timeout_millis: u32,
    may_prompt: bool,
}

/// The remote's branches, archives and refs of planward's, each by full name with its object.
#[derive(Default)]
pub(crate) struct Listing {
    direct: BTreeMap<String, String>,
    /// The target of its HEAD.
    default_branch: Option<String>,
}

impl Remote {
    /// `None` unless git's own settings have it: a name from a cloned file must never be taken for a path.
    pub(crate) async fn find(
        repository: &Repository,
        name: &str,
        policy: &Policy,
        context: &Context,
    ) -> Result<Option<Self>> {
        let question = repository.git(["config", "-z", "--get-regexp", r"^remote\..+\.(url|fetch)$"]);
        let [outcome] = repository.host.read_each([question.into()]).await?;
        let settings = outcome.stdout_if_any()?.unwrap_or_default();
        let has = |start: String| fields(&settings, 0).any(|entry| entry.starts_with(start.as_bytes()));
        Ok(has(format!("remote.{name}.url\n")).then(|| Self {
            name: name.into(),
            tracks_all_branches: has(format!("remote.{name}.fetch\n+{HEADS}*:refs/remotes/{name}/*")),
            repository: repository.clone(),
            timeout_millis: policy.publish.timeout_seconds.saturating_mul(1000),
            may_prompt: context.interactive,
        }))
    }

    pub(super) fn git<const N: usize>(&self, args: [&str; N]) -> GitCall {
        let call = GitCall { timeout_millis: Some(self.timeout_millis), ..self.repository.git(args) };
        if self.may_prompt {
            return call;
        }
        // ssh asks on /dev/tty unless it is made to ask a program. This leaves the user's ssh command alone.
        call.env("GIT_TERMINAL_PROMPT", "0")
            .env("GCM_INTERACTIVE", "never")
            .env("SSH_ASKPASS", "false")
            .env("SSH_ASKPASS_REQUIRE", "force")
    }

    pub(crate) async fn list(&self) -> Result<Listing> {
        let patterns = [HEADS, ARCHIVE_TAGS, "refs/planward/"].map(|prefix| format!("{prefix}*"));
        let question = self.git(["ls-remote", "--symref", "--", &self.name, "HEAD"]).args(patterns);
        Listing::parse(&self.repository.ask(question).await.map_err(|error| self.unreachable(&error))?)
    }

    /// Brings in these objects with all that they need.
    pub(crate) async fn fetch(&self, objects: BTreeSet<&str>) -> Result<()> {
        if objects.is_empty() {
            return Ok(());
        }
        let only_objects = [
            "--refmap=",
            "--no-write-fetch-head",
            "--no-tags",
            "--no-prune",
            "--no-recurse-submodules",
            "--no-auto-maintenance",
            "--no-write-commit-graph",
        ];
        let input: String = objects.into_iter().flat_map(|object| [object, "\n"]).collect();
        let fetch = self.git(["fetch", "--quiet", "--stdin"]).args(only_objects).args(["--", &self.name]);
        self.repository.ask(fetch.input(input)).await.map(drop).map_err(|error| self.unreachable(&error))
    }

    /// Publishes a branch, never by force.
    pub(crate) async fn push_branch(&self, branch: &str) -> Result<()> {
        let refspec = format!("{0}:{0}", head(branch));
        let push =
            self.git(["push", "--quiet", "--set-upstream", "--no-follow-tags", "--", &self.name, &refspec]);
        with_hooks_words(self.repository.host.try_write(vec![push.into()]).await?).stdout().map(drop)
    }

    pub(super) fn unreachable(&self, cause: &Error) -> Error {
        let cause = cause.message.trim_start_matches("git failed: ").trim_end_matches('.');
        self.error(format!("the remote {} cannot be reached: {cause}", self.name), "Try again when it can")
    }

    /// `way_on` begins the hint, which always ends with `--local`.
    pub(crate) fn error(&self, message: String, way_on: &str) -> Error {
        Error::new(
            ErrorCode::Remote,
            message,
            format!("{way_on}, or add --local to leave {} alone.", self.name),
        )
    }
}

/// A pre-push hook explains itself on standard output, and git does not say that it was the hook that refused.
pub(super) fn with_hooks_words(outcome: Outcome) -> Outcome {
    let Outcome::Exited { status: Some(1), stdout, stderr } = &outcome else { return outcome };
    let (printed, said) = (stdout.text(), stderr.text());
    let has_verdicts =
        printed.lines().chain(said.lines()).any(|line| line.starts_with("!\t") || line.starts_with(" ! ["));
    let Some((before, _)) = said.split_once("error: failed to push some refs").filter(|_| !has_verdicts)
    else {
        return outcome;
    };
    let words = format!("{printed}\n{before}\n(Nothing was sent, as when a pre-push hook refuses.)");
    Outcome::Exited { status: Some(1), stdout: stdout.clone(), stderr: words.into() }
}

impl Listing {
    fn parse(output: &[u8]) -> Result<Self> {
        let (mut listing, mut symbolic) = (Self::default(), BTreeSet::new());
        for line in fields(output, b'\n').map(decode_name) {
            let (value, name) = line.split_once('\t').ok_or_else(|| unexpected("ls-remote", &line))?;
            match value.strip_prefix("ref: ") {
                Some(target) if name == "HEAD" => listing.default_branch = Some(target.into()),
                Some(_) => drop(symbolic.insert(name.to_owned())),
                None if name.ends_with("^{}") => {}
                None => drop(listing.direct.insert(name.into(), value.into())),
            }
        }
        // Deleting a symbolic ref there would delete its target.
        listing.direct.retain(|name, _| !symbolic.contains(name));
        Ok(listing)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.direct.get(name).map(String::as_str)
    }

    pub(crate) fn branch(&self, branch: &str) -> Option<&str> {
        self.get(&head(branch))
    }

    pub(crate) fn default_branch(&self) -> Option<&str> {
        self.default_branch.as_deref()?.strip_prefix(HEADS)
    }

    /// The refs whose names start with `prefix`, each with the rest of its name.
    pub(crate) fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let from_prefix = self.direct.range(prefix.to_owned()..);
        from_prefix.map_while(move |(name, object)| Some((name.strip_prefix(prefix)?, object.as_str())))
    }
}
