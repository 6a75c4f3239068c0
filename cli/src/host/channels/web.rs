//! The channels that post over HTTP: webhooks, Slack and Twilio.

use std::thread;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use planward_core::Result;
use ureq::http::{Response, StatusCode, Uri};
use ureq::typestate::WithBody;
use ureq::{Body, RequestBuilder};

use super::Fault;
use crate::host::http;
use crate::host::settings::Settings;

const TWILIO: &str = "https://api.twilio.com";
/// A server that asks for a longer wait is left to a later command.
const MAX_WAIT: Duration = Duration::from_secs(5);
/// Twilio's code for a number whose owner has opted out.
const OPTED_OUT: u64 = 21610;
const MAX_ANSWER_BYTES: u64 = 4096;

pub(super) struct Endpoint {
    url: Uri,
    authorization: Option<String>,
}

impl Endpoint {
    pub fn webhook(settings: &Settings) -> Result<Option<Self>> {
        let authorization = settings.text("webhook.token").map(|token| format!("Bearer {token}"));
        if authorization.is_some() {
            settings.required("webhook.url")?;
            require_privacy(settings, "webhook.url")?;
        }
        Ok(http::url(settings, "webhook.url")?.map(|url| Self { url, authorization }))
    }

    pub fn slack(settings: &Settings) -> Result<Option<Self>> {
        Ok(http::url(settings, "slack.url")?.map(|url| Self { url, authorization: None }))
    }

    pub fn post_json(&self, body: &str, timeout: Duration) -> Result<(), Fault> {
        self.post(timeout, |request| request.content_type("application/json").send(body))
    }

    fn post(
        &self,
        timeout: Duration,
        send: impl Fn(RequestBuilder<WithBody>) -> Result<Response<Body>, ureq::Error>,
    ) -> Result<(), Fault> {
        let attempt = || {
            let mut request = http::agent(&self.url, timeout).map_err(Fault::Down)?.post(&self.url);
            if let Some(authorization) = &self.authorization {
                request = request.header("Authorization", authorization);
            }
            send(request).map_err(|error| match error {
                ureq::Error::Timeout(_) => Fault::Down(format!("there was no answer within {timeout:?}")),
                error => Fault::Down(error.to_string()),
            })
        };
        let mut response = attempt()?;
        if let Some(wait) = asked_wait(&response).filter(|wait| *wait <= MAX_WAIT) {
            thread::sleep(wait);
            response = attempt()?;
        }
        let status = response.status();
        if status.is_success() {
            return Ok(());
        }
        let (code, explanation) = explanation(response);
        let cause = format!("the server answered {status}{explanation}");
        Err(match (code, status) {
            (Some(OPTED_OUT), _) => Fault::Bounced(cause),
            (_, StatusCode::BAD_REQUEST) => Fault::Refused(cause),
            _ => Fault::Down(cause),
        })
    }
}

fn asked_wait(response: &Response<Body>) -> Option<Duration> {
    let seconds = response.headers().get("Retry-After")?.to_str().ok()?.parse().ok()?;
    (response.status() == StatusCode::TOO_MANY_REQUESTS).then(|| Duration::from_secs(seconds))
}

/// Twilio's `message` with its number, or Slack's one word. Any other page might echo the secret URL.
fn explanation(mut response: Response<Body>) -> (Option<u64>, String) {
    let text = response.body_mut().with_config().limit(MAX_ANSWER_BYTES).read_to_string().unwrap_or_default();
    let json: serde_json::Value = serde_json::from_str(&text).unwrap_or_default();
    let code = json["code"].as_u64();
    let words = match (code, json["message"].as_str()) {
        (Some(code), Some(message)) => format!(" ({code}: {message})"),
        _ if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_') => {
            format!(" ({text})")
        }
        _ => String::new(),
    };
    (code, words)
}

fn require_privacy(settings: &Settings, key: &str) -> Result<()> {
    match http::url(settings, key)? {
        Some(url) if !http::is_private(&url) => {
            Err(settings.wrong(key, "an https:// URL, because a token is sent to it"))
        }
        _ => Ok(()),
    }
}

pub(super) struct Twilio {
    messages: Endpoint,
    from: String,
}

impl Twilio {
    pub fn new(settings: &Settings) -> Result<Self> {
        let account = settings.required("sms.account_sid")?;
        let login = BASE64_STANDARD.encode(format!("{account}:{}", settings.required("sms.auth_token")?));
        let from = settings.required("sms.from")?.into();
        settings.required("sms.to")?;
        require_privacy(settings, "sms.api_url")?;
        let api = settings.text("sms.api_url").unwrap_or(TWILIO).trim_end_matches('/');
        let url = format!("{api}/2010-04-01/Accounts/{account}/Messages.json").parse().ok();
        let url = url
            .filter(|_| account.bytes().all(|byte| byte.is_ascii_alphanumeric()))
            .ok_or_else(|| settings.wrong("sms.account_sid", "letters and digits"))?;
        Ok(Self { messages: Endpoint { url, authorization: Some(format!("Basic {login}")) }, from })
    }

    pub fn send(&self, to: &str, text: &str, timeout: Duration) -> Result<(), Fault> {
        self.messages
            .post(timeout, |request| request.send_form([("To", to), ("From", &self.from), ("Body", text)]))
    }
}
