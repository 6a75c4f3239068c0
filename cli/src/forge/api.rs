//! Requests to one repository's part of a forge's API, and what their failures mean.

use planward_core::{Error, ErrorCode, Result, Timestamp};
use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::Agent;
use ureq::http::{HeaderMap, Request, StatusCode};

use crate::http;
use crate::settings::Settings;

const MAX_PAGES: u32 = 1000;
const MAX_ANSWER_BYTES: u64 = 64 << 20;

pub(super) struct Api {
    agent: Agent,
    root: String,
    token: Option<String>,
}

impl Api {
    pub fn new(root: String, token: Option<String>, settings: &Settings) -> Result<Self> {
        Ok(Self { agent: http::agent(settings.timeout("forge.timeout_seconds")?), root, token })
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        self.call("GET", path, None).map(|(answer, _)| answer)
    }

    pub fn send<T: DeserializeOwned>(&self, method: &str, path: &str, body: &Value) -> Result<T> {
        self.call(method, path, Some(body)).map(|(answer, _)| answer)
    }

    /// Every page of `query`, which ends with `?` or `&`. A `Link` header says only whether there is
    /// another page: the token follows no address that the server gives.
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
        let mut request = Request::builder().method(method).uri(format!("{}/{path}", self.root));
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
        let unreachable =
            |error| failure(format!("the forge cannot be reached: {error}"), "Try again later.");
        let (head, mut body) = response.map_err(unreachable)?.into_parts();
        let bytes = body.with_config().limit(MAX_ANSWER_BYTES).read_to_vec().map_err(unreachable)?;
        if !head.status.is_success() {
            return Err(self.refusal(head.status, &head.headers, &bytes));
        }
        let answer = serde_json::from_slice(&bytes).map_err(|_| {
            failure("the forge's answer is not that of its API".into(), "Check forge.url and forge.kind.")
        })?;
        Ok((answer, head.headers))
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

fn end_of_limit(headers: &HeaderMap) -> String {
    let number = |name| header(headers, name)?.parse::<i64>().ok();
    let reset = number("x-ratelimit-reset").filter(|_| number("x-ratelimit-remaining") == Some(0));
    match (
        number("retry-after"),
        reset.and_then(|at| Timestamp::from_unix_millis(at.checked_mul(1000)?).ok()),
    ) {
        (Some(seconds), _) => format!("in {seconds} seconds"),
        (None, Some(time)) => format!("after {time}"),
        (None, None) => "in a minute".into(),
    }
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

fn failure(message: String, hint: &str) -> Error {
    Error::new(ErrorCode::Io, message, hint)
}
