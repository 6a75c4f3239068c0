//! Who gets which notices: one digest for each person or channel.

use super::outbox;
use crate::formats::names::fingerprint;
use crate::model::{Audience, Digest, Error, ErrorCode, Notice, OutboxItem, Payload, Result};
use crate::notices::{digest, sms};
use crate::order::{Gather, Order};
use crate::table::{Keys, Table};

const MAX_ADDRESS_BYTES: usize = 254;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Destination {
    Terminal,
    Email(String),
    Sms(String),
    Webhook,
    Slack,
    Command,
}

impl Destination {
    /// Records hold this and travel in tags, so it does not spell out an address.
    fn key(&self) -> String {
        match self {
            Self::Terminal => "terminal".into(),
            Self::Email(address) => format!("email-{}", fingerprint(address.as_bytes())),
            Self::Sms(number) => format!("sms-{}", fingerprint(number.as_bytes())),
            Self::Webhook => "webhook".into(),
            Self::Slack => "slack".into(),
            Self::Command => "command".into(),
        }
    }

    fn payload(self, project: Option<&str>, notices: Vec<Notice>) -> Payload {
        match self {
            Self::Terminal => Payload::Terminal { notices },
            Self::Email(to) => Payload::Email {
                to,
                subject: digest::subject(project, &notices),
                text: digest::email(&notices),
            },
            Self::Sms(to) => Payload::Sms { to, text: sms::text(project, &notices) },
            Self::Webhook => Payload::Webhook { body: digest::webhook(project, &notices) },
            Self::Slack => Payload::Slack { body: digest::slack(project, &notices) },
            Self::Command => Payload::Command { input: digest::webhook(project, &notices) },
        }
    }
}

pub(crate) fn route(audience: &Audience, items: &[OutboxItem]) -> Result<Vec<Digest>> {
    validate(audience)?;
    let everyone = configured(audience);
    let mut waiting: Table<Destination, (Vec<Notice>, Vec<String>)> = Table::default();
    for item in items {
        let Some(notice) = &item.notice else { continue };
        let mut destinations = everyone.clone();
        destinations.extend(author(audience, notice));
        destinations.retain(|destination| !item.sent_to.contains(&destination.key()));
        if destinations.is_empty() {
            destinations.insert(Destination::Terminal);
        }
        let left = destinations.len();
        for destination in destinations {
            let receipt = outbox::receipt(item, &destination.key(), left);
            let (notices, receipts) = waiting.entry(destination).or_default();
            notices.push(digest::plain(notice));
            receipts.push(receipt);
        }
    }
    let others_hear = everyone.iter().any(|destination| *destination != Destination::Terminal);
    let mut waiting = Vec::from_iter(waiting);
    waiting.order_by(|one, other| one.0.cmp(&other.0));
    let digests = waiting.into_iter().map(|(destination, (notices, receipts))| {
        let is_author = matches!(destination, Destination::Email(_)) && !everyone.contains(&destination);
        let may_bounce = (is_author && others_hear) || matches!(destination, Destination::Sms(_));
        let payload = destination.payload(audience.project.as_deref(), notices);
        Digest { payload, receipts, may_bounce }
    });
    Ok(digests.collect())
}

fn configured(audience: &Audience) -> Keys<Destination> {
    let channels = [
        (audience.terminal, Destination::Terminal),
        (audience.webhook, Destination::Webhook),
        (audience.slack, Destination::Slack),
        (audience.command, Destination::Command),
    ];
    let channels = channels.into_iter().filter_map(|(is_on, channel)| is_on.then_some(channel));
    let addresses = audience.email.iter().map(|address| Destination::Email(address.to_ascii_lowercase()));
    channels.chain(addresses).chain(audience.sms.iter().cloned().map(Destination::Sms)).gather()
}

/// Anyone can write any author into a commit, so only a plain address in a listed domain gets mail.
fn author(audience: &Audience, notice: &Notice) -> Option<Destination> {
    let address = notice.author.as_ref()?;
    let domain = domain_of(address)?;
    let is_listed = audience.author_domains.iter().any(|listed| listed.eq_ignore_ascii_case(domain));
    is_listed.then(|| Destination::Email(address.to_ascii_lowercase()))
}

pub(crate) fn validate(audience: &Audience) -> Result<()> {
    let check = |values: &[String], is_valid: fn(&str) -> bool, what: &str, example: &str| {
        values.iter().find(|value| !is_valid(value)).map_or(Ok(()), |value| {
            let hint = format!("Write it like {example}.");
            Err(Error::new(ErrorCode::InvalidInput, format!("{value:?} is not {what}"), hint))
        })
    };
    check(&audience.email, |address| domain_of(address).is_some(), "an e-mail address", "ada@example.com")?;
    check(&audience.author_domains, is_domain, "a domain", "example.com")?;
    check(&audience.sms, is_phone_number, "a phone number with its country code", "+15555550100")
}

/// The domain of a plain address: no name, no quotes, and no `%` or `!`, which some servers relay by.
fn domain_of(address: &str) -> Option<&str> {
    let (user, domain) = address.split_once('@')?;
    (address.len() <= MAX_ADDRESS_BYTES && is_dotted(user, "+-_'=") && is_domain(domain)).then_some(domain)
}

fn is_domain(domain: &str) -> bool {
    is_dotted(domain, "-")
}

fn is_dotted(text: &str, punctuation: &str) -> bool {
    let is_allowed = |character: char| character.is_ascii_alphanumeric() || punctuation.contains(character);
    text.split('.').all(|part| !part.is_empty() && part.chars().all(is_allowed))
}

/// The E.164 form: a plus, and then up to 15 digits.
fn is_phone_number(number: &str) -> bool {
    let digits = number.strip_prefix('+').unwrap_or_default();
    (4..=15).contains(&digits.len()) && digits.bytes().all(|digit| digit.is_ascii_digit())
}
