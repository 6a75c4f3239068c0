//! Sending the core's digests. Who gets what, and in which words, is decided there.

mod command;
mod email;
mod web;

use std::collections::HashMap;
use std::mem::discriminant;
use std::path::Path;
use std::time::Duration;

use planward_core::{Audience, Digest, Notice, OutboxItem, Payload, Report, Result};

use crate::host::settings::Settings;
use crate::host::{Console, Host};
use email::Mailer;
use web::{Endpoint, Twilio};

/// Why a digest did not go out.
#[derive(Clone)]
enum Fault {
    /// The address does not exist, or the number has opted out.
    Bounced(String),
    /// The server refused this one digest.
    Refused(String),
    /// The channel is down, so its other digests need not wait for it too.
    Down(String),
}

/// What came of a round of sending.
#[derive(Default)]
pub struct Sent {
    pub receipts: Vec<String>,
    pub warnings: Vec<String>,
}

/// Which of the channels on this machine a front end serves. The notices of the others stay in their outboxes.
#[derive(Clone, Copy)]
pub enum Local<'a> {
    /// The notice command, and the terminal: this shows notices, and says whether anyone could read them.
    Everything(&'a dyn Fn(&[Notice]) -> Result<bool>),
    Nothing,
}

impl Host {
    /// None if the report has nothing that is to be delivered now.
    pub fn send_notices(&self, report: &Report, local: Local) -> Result<Option<Sent>> {
        if report.deliver.is_empty() || report.dry_run || command::is_sending() {
            return Ok(None);
        }
        let sent = self.channels()?.send(&report.deliver, local, &*self.console);
        self.console.clear_progress();
        sent.map(Some)
    }
}

pub(super) struct Channels {
    audience: Audience,
    timeout: Duration,
    mailer: Option<Mailer>,
    twilio: Option<Twilio>,
    webhook: Option<Endpoint>,
    slack: Option<Endpoint>,
    command: Option<String>,
}

impl Channels {
    /// Checks every setting, and connects to nothing.
    pub fn new(settings: &Settings, dir: &Path) -> Result<Self> {
        let timeout = settings.timeout("notices.timeout_seconds")?;
        let mut channels = Self {
            audience: Audience::default(),
            timeout,
            mailer: settings.has("email").then(|| Mailer::new(settings, timeout)).transpose()?,
            twilio: settings.has("sms").then(|| Twilio::new(settings)).transpose()?,
            webhook: Endpoint::webhook(settings)?,
            slack: Endpoint::slack(settings)?,
            command: settings.text("notices.command").map(String::from),
        };
        let audience = &mut channels.audience;
        audience.project = settings.text("notices.project").map(String::from).or_else(|| project(dir));
        audience.terminal = settings.parsed("notices.terminal", "true or false")?.unwrap_or(true);
        audience.email = settings.list("email.to");
        audience.author_domains = settings.list("email.author_domains");
        audience.sms = settings.list("sms.to");
        audience.webhook = channels.webhook.is_some();
        audience.slack = channels.slack.is_some();
        audience.command = channels.command.is_some();
        audience.validate().map(|()| channels)
    }

    fn send(&self, outbox: &[OutboxItem], local: Local, console: &dyn Console) -> Result<Sent> {
        let digests = self.audience.digests(outbox)?;
        let total = u32::try_from(digests.len()).unwrap_or(u32::MAX);
        let mut sent = Sent::default();
        let mut outages: HashMap<_, Fault> = HashMap::new();
        for (done, Digest { payload, receipts, may_bounce, .. }) in (0..).zip(digests) {
            match (&payload, local) {
                (Payload::Terminal { notices }, Local::Everything(print)) => {
                    sent.receipts.extend(print(notices)?.then_some(receipts).into_iter().flatten());
                    continue;
                }
                (Payload::Terminal { .. } | Payload::Command { .. }, Local::Nothing) => continue,
                _ => console.show_progress("Sending notices", done, total),
            }
            let channel = discriminant(&payload);
            let fault = outages.get(&channel).cloned().or_else(|| self.send_one(&payload).err());
            let to = destination(&payload);
            match fault {
                None => sent.receipts.extend(receipts),
                Some(Fault::Bounced(cause)) if may_bounce => {
                    sent.warnings.push(format!(
                        "{to} is refused for good, and these notices will not be tried again: {cause}"
                    ));
                    sent.receipts.extend(receipts);
                }
                Some(
                    ref fault @ (Fault::Bounced(ref cause)
                    | Fault::Refused(ref cause)
                    | Fault::Down(ref cause)),
                ) => {
                    sent.warnings.push(format!(
                        "notices for {to} were not delivered, and are kept to try again: {cause}"
                    ));
                    if matches!(fault, Fault::Down(_)) {
                        outages.insert(channel, fault.clone());
                    }
                }
            }
        }
        Ok(sent)
    }

    fn send_one(&self, payload: &Payload) -> Result<(), Fault> {
        let sent = match payload {
            Payload::Email { to, subject, text } => {
                self.mailer.as_ref().map(|mailer| mailer.send(to, subject, text))
            }
            Payload::Sms { to, text } => {
                self.twilio.as_ref().map(|twilio| twilio.send(to, text, self.timeout))
            }
            Payload::Webhook { body } => self.webhook.as_ref().map(|hook| hook.post_json(body, self.timeout)),
            Payload::Slack { body } => self.slack.as_ref().map(|hook| hook.post_json(body, self.timeout)),
            Payload::Command { input } => {
                self.command.as_ref().map(|line| command::run(line, input, self.timeout))
            }
            Payload::Terminal { .. } => None,
        };
        sent.unwrap_or_else(|| Err(Fault::Down("its channel is not set up".into())))
    }
}

/// Never a URL: a webhook's is its secret.
fn destination(payload: &Payload) -> &str {
    match payload {
        Payload::Terminal { .. } => "the terminal",
        Payload::Email { to, .. } | Payload::Sms { to, .. } => to,
        Payload::Webhook { .. } => "the webhook",
        Payload::Slack { .. } => "Slack",
        Payload::Command { .. } => "the notice command",
    }
}

/// The name of the worktree's folder.
fn project(dir: &Path) -> Option<String> {
    let root = dir.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(dir);
    Some(root.file_name()?.to_string_lossy().into_owned())
}
