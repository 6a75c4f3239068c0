//! Pull requests on GitHub, GitHub Enterprise and Gitea, through their REST APIs.

mod address;
mod api;
mod close;

use planward_core::{Command, Error, ErrorCode, ReportBody, Result};
use serde::Deserialize;
use serde_json::json;

use crate::session::Session;
use address::{Address, Kind, Remote};
use api::Api;

pub use close::close_superseded;

/// One repository on a forge.
pub struct Forge {
    api: Api,
    kind: Kind,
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
    /// Then `branch` is someone else's, whatever it is called.
    pub is_from_fork: bool,
}

impl Forge {
    /// The forge that the user's settings or environment name. Connects to nothing.
    pub fn configured(session: &Session) -> Result<Option<Self>> {
        let Some(address) = Address::configured(session.settings()?)? else { return Ok(None) };
        Self::at(session, address, remote(session)?).map(Some)
    }

    /// The configured forge, else github.com if the remote is there.
    pub fn required(session: &Session) -> Result<Self> {
        Self::find(session)?.ok_or_else(|| {
            let hint = "Set forge.url in your own configuration file, or PLANWARD_FORGE_URL.";
            Error::new(ErrorCode::InvalidInput, "no forge is configured", hint)
        })
    }

    fn find(session: &Session) -> Result<Option<Self>> {
        let remote = remote(session)?;
        let address =
            Address::configured(session.settings()?)?.or_else(|| Address::implied(remote.as_ref()?));
        address.map(|address| Self::at(session, address, remote)).transpose()
    }

    fn at(session: &Session, address: Address, remote: Option<Remote>) -> Result<Self> {
        let settings = session.settings()?;
        let repository = address::repository(settings, remote)?;
        let root = format!("{}/repos/{repository}", address.api);
        Ok(Self { api: Api::new(root, address.token(settings)?, settings)?, kind: address.kind })
    }

    /// All of them, from every page.
    pub fn open_pull_requests(&self) -> Result<Vec<PullRequest>> {
        // Oldest first, so that one opened meanwhile shifts no page.
        let order = match self.kind {
            Kind::GitHub => "sort=created&direction=asc",
            Kind::Gitea => "sort=oldest",
        };
        let pulls: Vec<Pull> = self.api.list(&format!("pulls?state=open&{order}&"))?;
        Ok(pulls.into_iter().map(|pull| self.summary(pull)).collect())
    }

    /// Opens a pull request for a branch that was pushed, unless the branch has an open one.
    pub fn open_pull_request(&self, new: &NewPullRequest) -> Result<PullRequest> {
        let request = json!({ "head": new.branch, "base": new.base, "title": new.title, "body": new.body });
        self.api.send("POST", "pulls", &request).map(|pull| self.summary(pull)).or_else(|error| {
            // The forge refuses a second one, and the answer to the first may have been lost.
            let open = self.open_pull_requests().unwrap_or_default();
            open.into_iter().find(|pull| !pull.is_from_fork && pull.branch == new.branch).ok_or(error)
        })
    }

    fn summary(&self, pull: Pull) -> PullRequest {
        let is_from_fork = pull.head.repo != pull.base.repo;
        PullRequest {
            branch: self.branch_of(&pull).into(),
            number: pull.number,
            url: pull.html_url,
            is_from_fork,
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

#[derive(PartialEq, Deserialize)]
struct Repository {
    id: u64,
}

fn remote(session: &Session) -> Result<Option<Remote>> {
    let ReportBody::Config { policy, .. } = session.run(Command::Config {})?.body else { return Ok(None) };
    let mut git = std::process::Command::new("git");
    git.args(["-C", &session.dir()?, "remote", "get-url", "--", &policy.remote]);
    Ok(address::output_of(git.env_remove("GIT_DIR")).and_then(|url| Remote::parse(&url)))
}
