//! E-mail over SMTP.

use std::fs;
use std::time::Duration;

use lettre::message::Mailbox;
use lettre::message::header::{ContentType, HeaderName, HeaderValue};
use lettre::transport::smtp::authentication::Credentials;
use lettre::transport::smtp::client::{Certificate, Tls, TlsParameters, TlsParametersBuilder};
use lettre::transport::smtp::{self, SmtpTransportBuilder};
use lettre::{Message, SmtpTransport, Transport};
use planward_core::Result;

use super::Fault;
use crate::host::http::is_loopback;
use crate::host::nonce;
use crate::host::settings::Settings;

const IMPLICIT_TLS_PORT: u16 = 465;
const SUBMISSION_PORT: u16 = 587;

pub(super) struct Mailer {
    server: SmtpTransportBuilder,
    security: Security,
    from: Mailbox,
}

enum Security {
    None,
    StartTls(TlsParametersBuilder),
    Implicit(TlsParametersBuilder),
}

impl Mailer {
    pub fn new(settings: &Settings, timeout: Duration) -> Result<Self> {
        let host = settings.required("email.host")?;
        let from = settings.required("email.from")?.parse();
        let from = from.map_err(|_| settings.wrong("email.from", "an address, with or without a name"))?;
        if settings.text("email.author_domains").is_none() {
            settings.required("email.to")?;
        }
        let port = settings.parsed("email.port", "a port number")?;
        let security = match (settings.text("email.tls"), port) {
            (Some("implicit"), _) | (None, Some(IMPLICIT_TLS_PORT)) => {
                Security::Implicit(trust(settings, host)?)
            }
            (Some("none"), _) => Security::None,
            (None, _) if is_loopback(host) => Security::None,
            (Some("starttls") | None, _) => Security::StartTls(trust(settings, host)?),
            (Some(_), _) => return Err(settings.wrong("email.tls", "starttls, implicit or none")),
        };
        let is_private = !matches!(security, Security::None) || is_loopback(host);
        let usual_port =
            if matches!(security, Security::Implicit(_)) { IMPLICIT_TLS_PORT } else { SUBMISSION_PORT };
        // "Dangerous" only in that it leaves the choice of TLS to `security`.
        let mut builder =
            SmtpTransport::builder_dangerous(host).port(port.unwrap_or(usual_port)).timeout(Some(timeout));
        if settings.text("email.user").or(settings.text("email.password")).is_some() {
            if !is_private {
                return Err(settings.wrong("email.tls", "starttls or implicit, because a password is sent"));
            }
            let (user, password) = (settings.required("email.user")?, settings.required("email.password")?);
            builder = builder.credentials(Credentials::new(user.into(), password.into()));
        }
        Ok(Self { server: builder, security, from })
    }

    /// Reading the system's certificates takes time, so it waits until there is mail.
    fn transport(&self) -> Result<SmtpTransport, smtp::Error> {
        let tls = match &self.security {
            Security::None => Tls::None,
            Security::StartTls(trust) => Tls::Required(trust.clone().build()?),
            Security::Implicit(trust) => Tls::Wrapper(trust.clone().build()?),
        };
        Ok(self.server.clone().tls(tls).build())
    }

    pub fn send(&self, to: &str, subject: &str, text: &str) -> Result<(), Fault> {
        let refused = |cause: &dyn std::error::Error| Fault::Refused(cause.to_string());
        let message = Message::builder()
            .from(self.from.clone())
            .to(to.parse().map_err(|cause| refused(&cause))?)
            .subject(subject)
            .message_id(Some(format!("<{}@{}>", nonce(), self.from.email.domain())))
            .header(ContentType::TEXT_PLAIN)
            // So that no out-of-office reply comes back.
            .raw_header(HeaderValue::new(
                HeaderName::new_from_ascii_str("Auto-Submitted"),
                "auto-generated".into(),
            ))
            .body(text.to_owned())
            .map_err(|cause| refused(&cause))?;
        let sent = self.transport().and_then(|transport| transport.send(&message));
        sent.map(drop).map_err(|error| match error.status().map(u16::from) {
            Some(550 | 551 | 553) => Fault::Bounced(error.to_string()),
            Some(450..=452 | 552 | 554) => refused(&error),
            _ => Fault::Down(error.to_string()),
        })
    }
}

/// The system's authorities, and the user's own if they name one.
fn trust(settings: &Settings, host: &str) -> Result<TlsParametersBuilder> {
    let unusable = || settings.wrong("email.ca_file", "a readable file with a certificate in PEM form");
    let mut parameters = TlsParameters::builder(host.into());
    if let Some(path) = settings.text("email.ca_file") {
        let certificate = fs::read(path).ok().and_then(|pem| Certificate::from_pem(&pem).ok());
        parameters = parameters.add_root_certificate(certificate.ok_or_else(unusable)?);
    }
    Ok(parameters)
}
