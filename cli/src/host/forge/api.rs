//! Requests to a forge's API, and what their failures mean.

use std::thread;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use planward_core::{Error, ErrorCode, Result, Timestamp};
use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::http::{HeaderMap, Request, Response, StatusCode, Uri};
use ureq::{Agent, Body};

use crate::host::http;
use crate::host::settings::Settings;

const MAX_PAGES: u32 = 1000;
/// Of one request, counting redirects and waits.
const MAX_TRIES: usize = 4;
/// A rate limit that lasts longer is left to a later command.
const MAX_WAIT: Duration = Duration::from_secs(60);
const MAX_ANSWER_BYTES: u64 = 64 << 20;

pub(super) struct Api {
    agent: Agent,
    root: String,
    token: Option<String>,
}

impl Api {
    pub fn new(root: String, token: Option<String>, settings: &Settings) -> Result<Self> {
        let url = root.parse().map_err(|_| settings.wrong("forge.url", "a URL"))?;
        let agent = http::agent(&url, settings.timeout("forge.timeout_seconds")?);
        let agent = agent.map_err(|cause| failure(cause, "Correct it, or list the forge in NO_PROXY."))?;
        Ok(Self { agent, root, token })
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        self.call("GET", path, None).map(|(answer, _)| answer)
    }

    pub fn send<T: DeserializeOwned>(&self, method: &str, path: &str, body: &Value) -> Result<T> {
        self.call(method, path, Some(body)).map(|(answer, _)| answer)
    }

    /// Every page of `query`, which ends with `?` or `&`. A `Link` header says only whether there is
    /// another page: it is not followed.
    pub fn list<T: DeserializeOwned>(&self, query: &str) -> Result<Vec<T>> {
        let mut all = Vec::new();
        for page in 1..=MAX_PAGES {
            let path = format!("{query}per_page=100&limit=100&page={page}");
            let (items, headers): (Vec<T>, _) = self.call("GET", &path, None)?;
            all.extend(items);
            if !header(&headers, "link").is_some_and(|links| links.contains("rel=\"next\"")) {
                return Ok(all);
            }
        }
        Err(failure(format!("the forge has more than {MAX_PAGES} pages"), "Check forge.url."))
    }

    fn call<T: DeserializeOwned>(
        &self,
        method: &str,
        path: &str,
        body: Option<&Value>,
    ) -> Result<(T, HeaderMap)> {
        let mut url: Uri = format!("{}/{path}", self.root)
            .parse()
            .map_err(|_| failure(format!("{path} is no path of an API"), "Check forge.repository."))?;
        let mut response = self.request(method, &url, body)?;
        for _ in 1..MAX_TRIES {
            match (moved_to(&response, &url), short_wait(&response)) {
                (Some(moved), _) => url = moved,
                (None, Some(wait)) => thread::sleep(wait),
                (None, None) => break,
            }
            response = self.request(method, &url, body)?;
        }
        let (head, mut body) = response.into_parts();
        let bytes = body.with_config().limit(MAX_ANSWER_BYTES).read_to_vec().map_err(unreachable)?;
        if !head.status.is_success() {
            return Err(self.refusal(head.status, &head.headers, &bytes));
        }
        let answer = serde_json::from_slice(&bytes).map_err(|_| {
            failure("the forge's answer is not that of its API".into(), "Check forge.url and forge.kind.")
        })?;
        Ok((answer, head.headers))
    }

    fn request(&self, method: &str, url: &Uri, body: Option<&Value>) -> Result<Response<Body>> {
        let mut request = Request::builder().method(method).uri(url);
        request = request.header("Accept", "application/vnd.github+json, application/json");
        if let Some(token) = &self.token {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        let invalid = |_| failure("the forge's token is not one line of text".into(), "Set it again.");
        let response = match body {
            Some(body) => {
                let request = request.header("Content-Type", "application/json");
                self.agent.run(request.body(body.to_string()).map_err(invalid)?)
            }
            None => self.agent.run(request.body(()).map_err(invalid)?),
        };
        response.map_err(unreachable)
    }

    fn refusal(&self, status: StatusCode, headers: &HeaderMap, body: &[u8]) -> Error {
        let body: Value = serde_json::from_slice(body).unwrap_or_default();
        let said = [&body["message"], &body["errors"][0]["message"]].map(Value::as_str);
        let mut said = said.into_iter().flatten().collect::<Vec<_>>().join(": ");
        if let Some(token) = &self.token {
            said = said.replace(token, "…");
        }
        let is_limited = status == StatusCode::TOO_MANY_REQUESTS || said.contains("rate limit");
        let hint = match status.as_u16() {
            403 | 429 if is_limited => {
                format!("Its rate limit is used up. Try again {}.", end_of_limit(headers))
            }
            401 | 403 | 404 if self.token.is_none() => {
                "There is no token: set GH_TOKEN or GITEA_TOKEN, or run `gh auth login`.".into()
            }
            401 | 403 => "Check that the token is valid, and may write pull requests.".into(),
            404 => {
                "A forge also says so when the token has no access: check it, and forge.repository.".into()
            }
            300..=399 => "The repository may have moved: set forge.repository, or correct forge.url.".into(),
            _ => "Deal with what it says, or try again later.".into(),
        };
        let said = if said.is_empty() { said } else { format!(" ({said:.300})") };
        failure(format!("the forge answered {status}{said}"), &hint)
    }
}

/// Where a renamed repository is now. The token goes along, so that must be the very same server.
fn moved_to(response: &Response<Body>, from: &Uri) -> Option<Uri> {
    let location = header(response.headers(), "location").filter(|_| response.status().is_redirection())?;
    let server = format!("{}://{}", from.scheme_str()?, from.authority()?);
    let path = location.strip_prefix(&server).unwrap_or(location);
    (path.starts_with('/') && !path.starts_with("//")).then(|| format!("{server}{path}").parse().ok())?
}

fn short_wait(response: &Response<Body>) -> Option<Duration> {
    let headers = response.headers();
    let until_reset = || {
        let reset = UNIX_EPOCH + Duration::from_millis(reset(headers)?.unix_millis().try_into().ok()?);
        // The reset is in whole seconds.
        (reset + Duration::from_secs(1)).duration_since(SystemTime::now()).ok()
    };
    let wait = number(headers, "retry-after").map(Duration::from_secs).or_else(until_reset)?;
    (matches!(response.status().as_u16(), 403 | 429) && wait <= MAX_WAIT).then_some(wait)
}

fn end_of_limit(headers: &HeaderMap) -> String {
    match (number(headers, "retry-after"), reset(headers)) {
        (Some(seconds), _) => format!("in {seconds} seconds"),
        (None, Some(time)) => format!("after {time}"),
        (None, None) => "in a minute".into(),
    }
}

/// When a rate limit that is used up begins again.
fn reset(headers: &HeaderMap) -> Option<Timestamp> {
    let seconds = number(headers, "x-ratelimit-reset")
        .filter(|_| number(headers, "x-ratelimit-remaining") == Some(0))?;
    Timestamp::from_unix_millis(seconds.checked_mul(1000)?.try_into().ok()?).ok()
}

fn number(headers: &HeaderMap, name: &str) -> Option<u64> {
    header(headers, name)?.parse().ok()
}

fn unreachable(error: ureq::Error) -> Error {
    failure(format!("the forge cannot be reached: {error}"), "Try again later.")
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

fn failure(message: String, hint: &str) -> Error {
    Error::new(ErrorCode::Io, message, hint)
}
