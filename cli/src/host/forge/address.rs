//! Where the forge is, and which token it gets.
//!
//! The address comes from the user alone. The repository's remote supplies only `owner/name`, so
//! nothing in a clone can send a token elsewhere.

use std::process::{Command, Stdio};

use planward_core::{Error, ErrorCode, Result};
use ureq::http::Uri;

use crate::host::http;
use crate::host::settings::Settings;
use crate::host::variable;

const GITHUB: &str = "github.com";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    GitHub,
    Gitea,
}

#[derive(Debug, PartialEq)]
pub(super) struct Address {
    pub kind: Kind,
    /// The root of the REST API.
    pub api: String,
}

impl Address {
    pub fn configured(settings: &Settings) -> Result<Option<Self>> {
        let kind = match settings.text("forge.kind") {
            None => None,
            Some("github") => Some(Kind::GitHub),
            Some("gitea") => Some(Kind::Gitea),
            Some(_) => return Err(settings.wrong("forge.kind", "github or gitea")),
        };
        if let Some(url) = http::url(settings, "forge.url")? {
            let kind =
                kind.or_else(|| kind_of(&url)).or_else(|| variable("GITEA_TOKEN").map(|_| Kind::Gitea));
            let kind =
                kind.ok_or_else(|| settings.wrong("forge.kind", "github or gitea for this forge.url"))?;
            return Ok(Some(Self::of_server(&url, kind)));
        }
        // GitHub's and Gitea's own CI both set this one.
        if let Some(url) = url_in("GITHUB_API_URL", "")? {
            let kind = kind.or_else(|| kind_of(&url)).unwrap_or(Kind::GitHub);
            return Ok(Some(Self { kind, api: url.to_string().trim_end_matches('/').into() }));
        }
        Ok(url_in("GH_HOST", "https://")?.map(|url| Self::of_server(&url, Kind::GitHub)))
    }

    /// The one address that needs no setting, because it is fixed.
    pub fn implied(remote: &Remote) -> Option<Self> {
        let api = format!("https://api.{GITHUB}");
        remote.host.eq_ignore_ascii_case(GITHUB).then_some(Self { kind: Kind::GitHub, api })
    }

    /// `url` is the server's, or its API's.
    fn of_server(url: &Uri, kind: Kind) -> Self {
        let (host, text) = (url.host().unwrap_or_default(), url.to_string());
        let text = text.trim_end_matches('/');
        let api = match kind {
            _ if text.ends_with("/api/v1") || text.ends_with("/api/v3") => text.into(),
            Kind::GitHub if is_cloud(host) => format!("https://api.{}", host.trim_start_matches("api.")),
            Kind::GitHub => format!("{text}/api/v3"),
            Kind::Gitea => format!("{text}/api/v1"),
        };
        Self { kind, api }
    }

    /// Without one, a public repository can still be read.
    pub fn token(&self, settings: &Settings) -> Result<Option<String>> {
        let url: Uri = self.api.parse().map_err(|_| settings.wrong("forge.url", "a URL"))?;
        let host = url.host().unwrap_or_default();
        let variables: &[&str] = match self.kind {
            Kind::Gitea => &["GITEA_TOKEN"],
            Kind::GitHub if is_cloud(host) => &["GH_TOKEN", "GITHUB_TOKEN"],
            Kind::GitHub => &["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN", "GH_TOKEN", "GITHUB_TOKEN"],
        };
        let from_gh = || {
            let host = if is_cloud(host) { host.trim_start_matches("api.") } else { host };
            output_of(Command::new("gh").args(["auth", "token", "--hostname", host]))
        };
        let token = (settings.text("forge.token").map(String::from))
            .or_else(|| variables.iter().copied().find_map(variable))
            .or_else(|| (self.kind == Kind::GitHub).then(from_gh)?);
        if token.is_some()
            && !http::is_private(&url)
            && settings.parsed("forge.allow_http", "true or false")? != Some(true)
        {
            let message = format!("the token for {host} would be sent unencrypted");
            let hint =
                "Use an https:// address, or set forge.allow_http to true on a network that you trust.";
            return Err(Error::new(ErrorCode::InvalidInput, message, hint));
        }
        Ok(token.map(|token| token.trim().into()))
    }
}

fn is_cloud(host: &str) -> bool {
    host.trim_start_matches("api.") == GITHUB || host.ends_with(".ghe.com")
}

fn kind_of(url: &Uri) -> Option<Kind> {
    match url.path().trim_end_matches('/') {
        path if path.ends_with("/api/v1") => Some(Kind::Gitea),
        path if path.ends_with("/api/v3") || url.host().is_some_and(is_cloud) => Some(Kind::GitHub),
        _ => None,
    }
}

fn url_in(name: &str, prefix: &str) -> Result<Option<Uri>> {
    let parse = |value| {
        let url = format!("{prefix}{value}").parse().ok().filter(|url: &Uri| url.scheme().is_some());
        url.ok_or_else(|| {
            Error::new(ErrorCode::InvalidInput, format!("{name} is no address"), "Correct or unset it.")
        })
    };
    variable(name).map(parse).transpose()
}

/// A git remote's URL, taken apart.
#[derive(Debug, PartialEq)]
pub(super) struct Remote {
    host: String,
    /// `owner/name`.
    pub repository: String,
}

impl Remote {
    /// Whether it is another repository on the same host.
    pub fn is_beside(&self, other: &Self) -> bool {
        self.host == other.host && !self.repository.eq_ignore_ascii_case(&other.repository)
    }

    /// Reads `scheme://[user@]host[:port]/…/owner/name[.git]` and `[user@]host:owner/name[.git]`.
    pub fn parse(url: &str) -> Option<Self> {
        let (server, path) = match url.split_once("://") {
            Some((_, rest)) => rest.split_once('/')?,
            None => url.split_once(':')?,
        };
        let host = server.rsplit('@').next()?.split(':').next().filter(|host| !host.is_empty())?;
        let mut parts = path.trim_end_matches('/').trim_end_matches(".git").rsplit('/');
        let (name, owner) = (parts.next()?, parts.next()?);
        Some(Self { host: host.into(), repository: format!("{owner}/{name}") })
    }
}

/// Whether it is an `owner/name` that is safe to put in a URL.
pub(super) fn is_repository(text: &str) -> bool {
    let is_name = |part: &str| {
        !part.trim_matches('.').is_empty()
            && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
    };
    text.split_once('/').is_some_and(|(owner, name)| is_name(owner) && is_name(name))
}

pub(super) fn repository(settings: &Settings, remote: Option<&Remote>) -> Result<String> {
    let named = (settings.text("forge.repository").map(String::from))
        .or_else(|| remote.map(|remote| remote.repository.clone()))
        .or_else(|| variable("GITHUB_REPOSITORY"));
    named.filter(|named| is_repository(named)).ok_or_else(|| {
        let message = "neither the remote's URL nor a setting gives the repository's name on the forge";
        Error::new(ErrorCode::InvalidInput, message, "Name it, as in --set forge.repository=owner/name.")
    })
}

/// What a program prints, if it is installed and has an answer.
pub(super) fn output_of(program: &mut Command) -> Option<String> {
    let output = program.stdin(Stdio::null()).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8(output.stdout).ok()?.trim().to_owned()).filter(|text| !text.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_servers_address_gives_its_api() {
        for (url, kind, api) in [
            ("https://github.com", Kind::GitHub, "https://api.github.com"),
            ("https://api.github.com/", Kind::GitHub, "https://api.github.com"),
            ("https://acme.ghe.com", Kind::GitHub, "https://api.acme.ghe.com"),
            ("https://git.example.com", Kind::GitHub, "https://git.example.com/api/v3"),
            ("https://example.com/gitea/", Kind::Gitea, "https://example.com/gitea/api/v1"),
            ("https://example.com/api/v1", Kind::Gitea, "https://example.com/api/v1"),
        ] {
            assert_eq!(Address::of_server(&url.parse().unwrap(), kind).api, api);
        }
    }

    #[test]
    fn only_github_com_itself_is_implied_by_a_remote() {
        for (url, is_github) in [
            ("git@github.com:acme/shop.git", true),
            ("https://ada:secret@github.com/acme/shop/", true),
            ("ssh://git@example.com:2222/gitea/acme/shop.git", false),
            ("https://github.com@example.com/acme/shop", false),
            ("https://github.com.example.com/acme/shop", false),
        ] {
            let remote = Remote::parse(url).unwrap();
            assert_eq!(
                (&*remote.repository, Address::implied(&remote).is_some()),
                ("acme/shop", is_github),
                "{url}"
            );
        }
        assert_eq!(["/srv/acme/shop.git", "file:///srv/acme/shop"].map(Remote::parse), [None, None]);
    }
}
