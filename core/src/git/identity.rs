//! The name and the address on the tags and commits that planward makes.

use super::{Repository, line};
use crate::host::GitCall;

/// Who makes tags and commits: the user, or planward where git has no name for them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    pub name: String,
    pub email: String,
}

impl Identity {
    pub(crate) async fn read(repository: &Repository) -> Self {
        let known = repository.ask(repository.git(["var", "GIT_COMMITTER_IDENT"])).await;
        Self::parse(&known.map(line).unwrap_or_default())
    }

    /// Reads `Name <address>`.
    pub(crate) fn parse(text: &str) -> Self {
        let parts = text.split_once(" <").and_then(|(name, rest)| Some((name, rest.split_once('>')?.0)));
        let (name, email) = parts.unwrap_or(("planward", "planward@localhost"));
        Self { name: name.into(), email: email.into() }
    }

    /// Makes this identity the author and the committer of what the call writes.
    pub(crate) fn sign(&self, call: GitCall) -> GitCall {
        call.env("GIT_AUTHOR_NAME", &self.name)
            .env("GIT_AUTHOR_EMAIL", &self.email)
            .env("GIT_COMMITTER_NAME", &self.name)
            .env("GIT_COMMITTER_EMAIL", &self.email)
    }
}

impl std::fmt::Display for Identity {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} <{}>", self.name, self.email)
    }
}
