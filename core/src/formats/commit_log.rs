//! Commits as `git rev-list` lists them, and the message of a revert.

/// Each field ends with a NUL, which no message holds.
pub(crate) const FORMAT: &str = "--format=%H%x00%P%x00%T%x00%an%x00%ae%x00%ad%x00%B%x00";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Commit {
    pub id: String,
    pub parents: Vec<String>,
    pub tree: String,
    pub author: Author,
    pub message: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Author {
    pub name: String,
    pub email: String,
    /// Seconds and a zone, as git stores them.
    pub date: String,
}

impl Commit {
    pub(crate) fn subject(&self) -> &str {
        self.message.trim_start().lines().next().unwrap_or_default().trim_end()
    }

    pub(crate) fn is_merge(&self) -> bool {
        self.parents.len() > 1
    }

    /// Whether one is the other, cherry-picked or rebased.
    pub(crate) fn is_copy_of(&self, other: &Self) -> bool {
        self.author == other.author && self.subject() == other.subject()
    }

    /// In git's own words, so that other tools read it too.
    pub(crate) fn revert_message(&self) -> String {
        format!("Revert \"{}\"\n\nThis reverts commit {}.\n", self.subject(), self.id)
    }

    /// Whether this commit's subject says that it reverts `other`.
    pub(crate) fn quotes(&self, other: &Self) -> bool {
        let quoted = self.subject().strip_prefix("Revert \"").and_then(|rest| rest.strip_suffix('"'));
        quoted == Some(other.subject())
    }
}

impl std::fmt::Display for Commit {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{:.8} \"{:.100}\"", self.id, self.subject())
    }
}

/// Reads the output of [`FORMAT`].
pub(crate) fn parse(output: &str) -> Option<Vec<Commit>> {
    let mut fields = output.split('\0');
    let mut commits = Vec::new();
    while let Some(id) = fields.next().map(str::trim).filter(|id| !id.is_empty()) {
        let mut next = || fields.next().map(String::from);
        let parents = next()?.split_whitespace().map(String::from).collect();
        let tree = next()?;
        let author = Author { name: next()?, email: next()?, date: next()? };
        commits.push(Commit { id: id.into(), parents, tree, author, message: next()? });
    }
    Some(commits)
}
