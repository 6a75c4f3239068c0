//! Pull requests on GitHub, GitHub Enterprise and Gitea, through their REST APIs.

mod address;
mod api;
mod close;
mod remotes;

use planward_core::{Error, ErrorCode, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::host::Host;
use address::{Address, Kind};
use api::Api;
use remotes::Remotes;

pub use close::close_superseded;

/// One repository on a forge.
pub struct Forge {
    api: Api,
    kind: Kind,
    /// `owner/name`.
    repository: String,
    /// The repository that branches are pushed to, which may be a fork of that one.
    pushed_to: String,
    /// The clone's other remotes, among which a fork has its upstream.
    candidates: Vec<String>,
}

pub struct NewPullRequest {
    pub branch: String,
    pub base: String,
    pub title: String,
    pub body: String,
}

pub struct PullRequest {
    pub number: u32,
    pub url: String,
    pub branch: String,
    /// Whether `branch` is ours, and not someone else's of that name.
    pub is_ours: bool,
    /// The branch that it would change, unless that is the upstream's.
    pub base: Option<String>,
}

impl Forge {
    /// The forge that the user's settings or environment name. Connects to nothing.
    pub fn configured(host: &Host) -> Result<Option<Self>> {
        let Some(address) = Address::configured(host.settings()?)? else { return Ok(None) };
        Self::at(host, address, Remotes::read(host)?).map(Some)
    }

    /// The configured forge, else github.com if the remote is there.
    pub fn required(host: &Host) -> Result<Self> {
        Self::find(host)?.ok_or_else(|| {
            let hint = "Set forge.url in your own configuration file, or PLANWARD_FORGE_URL.";
            Error::new(ErrorCode::InvalidInput, "no forge is configured", hint)
        })
    }

    fn find(host: &Host) -> Result<Option<Self>> {
        let remotes = Remotes::read(host)?;
        let address =
            Address::configured(host.settings()?)?.or_else(|| Address::implied(remotes.own.as_ref()?));
        address.map(|address| Self::at(host, address, remotes)).transpose()
    }

    fn at(host: &Host, address: Address, remotes: Remotes) -> Result<Self> {
        let settings = host.settings()?;
        let repository = address::repository(settings, remotes.own.as_ref())?;
        let others = remotes.others.into_iter().filter(|_| settings.text("forge.repository").is_none());
        Ok(Self {
            api: Api::new(format!("{}/repos", address.api), address.token(settings)?, settings)?,
            kind: address.kind,
            pushed_to: remotes.own.map_or_else(|| repository.clone(), |remote| remote.repository),
            candidates: others.map(|remote| remote.repository).collect(),
            repository,
        })
    }

    /// All of the repository's, and those that go from it to its upstream.
    pub fn open_pull_requests(&self) -> Result<Vec<PullRequest>> {
        let pulls = self.open_in(&self.repository)?;
        let may_be_fork = pulls.iter().all(|pull| pull.base.repo.as_ref().is_none_or(|repo| repo.fork));
        let mut open: Vec<_> = pulls.into_iter().map(|pull| self.summary(pull)).collect();
        if may_be_fork && let Some(Fork { id, upstream }) = self.as_fork()? {
            let is_from_here = |pull: &Pull| pull.head.repo.as_ref().is_some_and(|repo| repo.id == id);
            let sent = self.open_in(&upstream)?.into_iter().filter(is_from_here);
            open.extend(sent.map(|pull| PullRequest { is_ours: true, base: None, ..self.summary(pull) }));
        }
        Ok(open)
    }

    /// Opens a pull request for a branch that was pushed, unless the branch has an open one.
    pub fn open_pull_request(&self, new: &NewPullRequest) -> Result<PullRequest> {
        let target = self.target()?;
        let (owner, _) = self.pushed_to.split_once('/').unwrap_or_default();
        let head = match target.to_lowercase().starts_with(&format!("{}/", owner.to_lowercase())) {
            true => new.branch.clone(),
            false => format!("{owner}:{}", new.branch),
        };
        let request = json!({ "head": head, "base": new.base, "title": new.title, "body": new.body });
        let opened = self.api.send("POST", &format!("{target}/pulls"), &request);
        opened.map(|pull| self.summary(pull)).or_else(|error| {
            // The forge refuses a second one, and the answer to the first may have been lost.
            let open = self.open_pull_requests().unwrap_or_default();
            open.into_iter().find(|pull| pull.is_ours && pull.branch == new.branch).ok_or(error)
        })
    }

    /// Where pull requests go. Many forks go their own way, so the upstream counts only if the clone has it as a remote.
    fn target(&self) -> Result<String> {
        let upstream =
            if self.candidates.is_empty() { None } else { self.as_fork()?.map(|fork| fork.upstream) };
        let is_remote =
            |upstream: &String| self.candidates.iter().any(|name| name.eq_ignore_ascii_case(upstream));
        Ok(upstream.filter(is_remote).unwrap_or_else(|| self.repository.clone()))
    }

    fn as_fork(&self) -> Result<Option<Fork>> {
        let about: Value = self.api.get(&self.repository)?;
        let upstream = about["parent"]["full_name"].as_str().filter(|name| address::is_repository(name));
        Ok(about["id"].as_u64().zip(upstream).map(|(id, upstream)| Fork { id, upstream: upstream.into() }))
    }

    fn open_in(&self, repository: &str) -> Result<Vec<Pull>> {
        // Oldest first, so that one opened meanwhile shifts no page.
        let order = match self.kind {
            Kind::GitHub => "sort=created&direction=asc",
            Kind::Gitea => "sort=oldest",
        };
        self.api.list(&format!("{repository}/pulls?state=open&{order}&"))
    }

    fn summary(&self, pull: Pull) -> PullRequest {
        let id = |side: &Side| side.repo.as_ref().map(|repo| repo.id);
        let is_pushed_to = |repo: &Repository| repo.full_name.eq_ignore_ascii_case(&self.pushed_to);
        PullRequest {
            branch: self.branch_of(&pull).into(),
            is_ours: id(&pull.head) == id(&pull.base) || pull.head.repo.as_ref().is_some_and(is_pushed_to),
            number: pull.number,
            url: pull.html_url,
            base: Some(pull.base.name),
        }
    }

    /// Once the branch is deleted, Gitea's `ref` no longer names it.
    fn branch_of<'a>(&self, pull: &'a Pull) -> &'a str {
        match self.kind {
            Kind::GitHub => &pull.head.name,
            Kind::Gitea => &pull.head.label,
        }
    }
}

/// What both APIs say of a pull request.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Pull {
    number: u32,
    html_url: String,
    state: String,
    merged: bool,
    closed_at: Option<planward_core::Timestamp>,
    head: Side,
    base: Side,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Side {
    #[serde(rename = "ref")]
    name: String,
    label: String,
    /// Absent for a fork that was deleted.
    repo: Option<Repository>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Repository {
    id: u64,
    full_name: String,
    fork: bool,
}

struct Fork {
    id: u64,
    /// `owner/name`.
    upstream: String,
}
