//! Asking a health endpoint whether its machine is up, and which boot this is.

use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use planward_core::RunEvent;
use serde_json::Value;

use super::News;
use crate::host::http;

const PATIENCE_SECONDS: u32 = 10;
const MAX_BODY_BYTES: u64 = 64 * 1024;

/// The answer comes as news, before the next ping is due.
pub fn ping(url: String, interval_seconds: u32, news: Sender<News>) {
    thread::spawn(move || {
        let timeout = Duration::from_secs(interval_seconds.min(PATIENCE_SECONDS).into());
        let agent = url.parse().ok().and_then(|url| http::agent(&url, timeout).ok());
        let response = agent.and_then(|agent| agent.get(&url).call().ok());
        let response = response.filter(|response| response.status().is_success());
        let alive = response.is_some();
        news.send(News::Event(RunEvent::Health { alive, boot_id: response.and_then(boot_id) })).ok()
    });
}

fn boot_id(mut response: ureq::http::Response<ureq::Body>) -> Option<String> {
    if let Some(header) = response.headers().get("x-boot-id") {
        return header.to_str().ok().map(String::from);
    }
    let body = response.body_mut().with_config().limit(MAX_BODY_BYTES).read_to_vec().ok()?;
    let body: Value = serde_json::from_slice(&body).ok()?;
    ["bootId", "boot_id"]
        .iter()
        .find_map(|key| body.get(key))
        .filter(|id| !id.is_null())
        .map(Value::to_string)
}
