//! What every HTTP request shares.

mod proxy;

use std::net::IpAddr;
use std::time::Duration;

use planward_core::Result;
use ureq::Agent;
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};

use crate::host::settings::Settings;
use crate::host::variable;

/// An agent for `url` that returns every status as a response. It follows no redirect, which could carry a
/// token or a notice to another host.
pub fn agent(url: &Uri, timeout: Duration) -> Result<Agent, String> {
    let config = Agent::config_builder()
        .proxy(proxy::for_url(url, variable)?)
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .timeout_global(Some(timeout))
        .http_status_as_error(false)
        .max_redirects(0)
        .user_agent(concat!("planward/", env!("CARGO_PKG_VERSION")))
        .build();
    Ok(config.into())
}

/// A setting that holds a URL.
pub fn url(settings: &Settings, key: &str) -> Result<Option<Uri>> {
    let expected = "a URL that starts with https:// or http://";
    match settings.parsed::<Uri>(key, expected)? {
        Some(url) if !is_web(&url) => Err(settings.wrong(key, expected)),
        url => Ok(url),
    }
}

pub fn is_web(url: &Uri) -> bool {
    matches!(url.scheme_str(), Some("https" | "http"))
}

/// Whether a token may be sent there: over TLS, or to this machine.
pub fn is_private(url: &Uri) -> bool {
    url.scheme_str() == Some("https") || url.host().is_some_and(is_loopback)
}

/// Whether a host is this machine, where nothing needs encrypting.
pub fn is_loopback(host: &str) -> bool {
    host == "localhost"
        || host.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.is_loopback())
}
