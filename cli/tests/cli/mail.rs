//! E-mail, read back from a real mail server. `cargo xtask e2e mail` installs it and runs these.

use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::time::Duration;
use std::{env, thread};

use serde_json::Value;

use crate::harness::{Repo, days_ago, run};

const CLEANUP: &[&str] = &["cleanup", "--auto", "--confirm", "--require-warning"];

struct Mailpit {
    process: Child,
    smtp_port: u16,
    api: String,
}

fn tool(name: &str) -> PathBuf {
    PathBuf::from(env::var_os("PLANWARD_MAIL_TOOLS").expect("`cargo xtask e2e mail` sets this")).join(name)
}

fn free_ports() -> [u16; 2] {
    [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap()).map(|held| held.local_addr().unwrap().port())
}

impl Mailpit {
    fn start(repo: &Repo, options: &[&str]) -> Self {
        let [smtp_port, api_port] = free_ports();
        let [smtp, api] = [smtp_port, api_port].map(|port| format!("127.0.0.1:{port}"));
        let mut command = repo.cd("../home").program(tool("mailpit"));
        command.args(["--smtp", &smtp, "--listen", &api, "--disable-version-check", "--smtp-disable-rdns"]);
        let process =
            command.args(options).env("TMPDIR", &repo.sandbox).stdout(Stdio::null()).spawn().unwrap();
        let mut server = Self { process, smtp_port, api };
        while TcpStream::connect(&smtp).and(TcpStream::connect(&server.api)).is_err() {
            assert!(server.process.try_wait().unwrap().is_none(), "mailpit has ended");
            thread::sleep(Duration::from_millis(50));
        }
        server
    }

    /// The repository, with its notices going to this server.
    fn serve(&self, repo: &Repo) -> Repo {
        (repo.env("PLANWARD_EMAIL_HOST", "127.0.0.1").env("PLANWARD_EMAIL_PORT", self.smtp_port.to_string()))
            .env("PLANWARD_EMAIL_FROM", "Planward <planward@example.com>")
            .env("PLANWARD_EMAIL_TO", "team@example.com")
    }

    fn get(&self, path: &str) -> Value {
        let text = ureq::get(format!("http://{}/api/v1/{path}", self.api))
            .call()
            .unwrap()
            .body_mut()
            .read_to_string();
        serde_json::from_str(&text.unwrap()).unwrap()
    }

    /// The mail since the last call, by recipient, each with its `Headers`.
    fn take(&self) -> Vec<Value> {
        let listing = self.get("messages");
        let ids =
            listing["messages"].as_array().unwrap().iter().map(|message| message["ID"].as_str().unwrap());
        let mut messages: Vec<Value> = ids
            .map(|id| {
                let mut message = self.get(&format!("message/{id}"));
                message["Headers"] = self.get(&format!("message/{id}/headers"));
                message
            })
            .collect();
        messages.sort_by_key(|message| recipient(message).to_owned());
        ureq::delete(format!("http://{}/api/v1/messages", self.api)).call().unwrap();
        messages
    }

    fn subjects(&self) -> Vec<String> {
        self.take().iter().map(|message| message["Subject"].as_str().unwrap().to_owned()).collect()
    }
}

impl Drop for Mailpit {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn recipient(message: &Value) -> &str {
    message["To"][0]["Address"].as_str().unwrap()
}

/// The repository when `plan/old` has been idle for so many days.
fn on_day(repo: &Repo, day: i64) -> Repo {
    repo.at(&days_ago(200 - day))
}

fn with_idle_plan() -> Repo {
    let repo = Repo::new();
    on_day(&repo, 0).branch("plan/old");
    repo
}

#[test]
#[ignore = "needs a mail server"]
fn the_warnings_of_day_60_and_day_75_arrive_once_each() {
    let repo = with_idle_plan();
    let server = Mailpit::start(&repo, &[]);
    let clean_up = |day| {
        on_day(&server.serve(&repo), day).ok(CLEANUP);
        server.subjects()
    };
    assert_eq!(clean_up(60), ["[planward: repo] Plan old is stale after 60 days. Archive or resume it?"]);
    assert!(clean_up(60).is_empty() && clean_up(74).is_empty());
    assert_eq!(
        clean_up(75),
        ["[planward: repo] Plan old will be archived on 2025-02-11. It has been idle for 75 days."]
    );
    assert!(clean_up(75).is_empty() && clean_up(89).is_empty());
    assert_eq!(clean_up(90), ["[planward: repo] Plan old was archived after 90 idle days."]);
}

#[test]
#[ignore = "needs a mail server"]
fn a_warning_that_was_not_delivered_does_not_count() {
    let repo = with_idle_plan();
    let refusing = Mailpit::start(&repo, &["--smtp-allowed-recipients", "^nobody@"]);
    for day in [75, 100] {
        assert!(on_day(&refusing.serve(&repo), day).run(CLEANUP).ok().stderr.contains("not delivered"));
    }
    let server = Mailpit::start(&repo, &[]);
    for (day, is_kept) in [(110, true), (124, true), (125, false)] {
        on_day(&server.serve(&repo), day).ok(CLEANUP);
        assert_eq!(repo.rev("refs/heads/plan/old").is_some(), is_kept, "day {day}");
    }
    assert_eq!(server.subjects().iter().filter(|subject| subject.contains("will be archived")).count(), 1);
}

#[test]
#[ignore = "needs a mail server"]
fn each_person_gets_one_digest_and_an_author_who_has_left_blocks_nothing() {
    let repo = Repo::new();
    let authors = ["bo@example.com", "bo@example.com", "left@example.com", "eve@example.net"];
    for (number, author) in authors.into_iter().enumerate() {
        on_day(&repo.env("GIT_AUTHOR_EMAIL", author), 0).branch(&format!("plan/p{number}"));
    }
    let server = Mailpit::start(&repo, &["--smtp-allowed-recipients", "^(team|bo|eve)@"]);
    let repo = server.serve(&repo).env("PLANWARD_EMAIL_AUTHOR_DOMAINS", "example.com");
    assert!(on_day(&repo, 75).run(CLEANUP).ok().stderr.contains("left@example.com"));
    let mail = server.take();
    let warnings = |message: &Value| message["Text"].as_str().unwrap().matches("will be archived").count();
    let digests: Vec<_> = mail.iter().map(|message| (recipient(message), warnings(message))).collect();
    assert_eq!(digests, [("bo@example.com", 2), ("team@example.com", 4)]);
    on_day(&repo, 90).ok(CLEANUP);
    assert_eq!(repo.git(&["branch", "--list", "plan/*"]), "");
}

fn make_certificate(home: &Repo) {
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out cert.pem \
                   -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
    run(home.program(tool("openssl")).args(request.split_whitespace()), b"").ok();
}

#[test]
#[ignore = "needs a mail server"]
fn mail_trusts_the_systems_certificates_and_greets_with_the_hosts_name() {
    let repo = with_idle_plan();
    make_certificate(&repo.cd("../home"));
    let server = Mailpit::start(&repo, &["--smtp-tls-cert=cert.pem", "--smtp-tls-key=key.pem"]);
    let repo = server.serve(&repo).env("PLANWARD_EMAIL_TLS", "starttls");
    on_day(&repo.env("SSL_CERT_FILE", repo.sandbox.join("home/cert.pem")), 60).ok(CLEANUP);
    let [message] = server.take().try_into().unwrap();
    let greeting = format!("from {} ", nix::unistd::gethostname().unwrap().display());
    assert!(message["Headers"]["Received"][0].as_str().unwrap().starts_with(&greeting), "{message}");
}

#[test]
#[ignore = "needs a mail server"]
fn https_trusts_the_systems_certificates_and_no_others() {
    let repo = with_idle_plan();
    make_certificate(&repo.cd("../home"));
    let server = Mailpit::start(&repo, &["--ui-tls-cert=cert.pem", "--ui-tls-key=key.pem"]);
    let repo = on_day(&repo, 60).env("PLANWARD_WEBHOOK_URL", format!("https://{}/no-such-hook", server.api));
    assert!(repo.run(CLEANUP).ok().stderr.contains("certificate"));
    let warning = repo.env("SSL_CERT_FILE", repo.sandbox.join("home/cert.pem")).run(CLEANUP).ok().stderr;
    assert!(warning.contains("the server answered 4"), "{warning}");
}

#[test]
#[ignore = "needs a mail server"]
fn tls_and_a_login_are_used_and_an_unknown_certificate_is_refused() {
    for (tls, requirement) in [("starttls", "--smtp-require-starttls"), ("implicit", "--smtp-require-tls")] {
        let repo = Repo::with_plan();
        let home = repo.cd("../home");
        make_certificate(&home);
        home.write("logins", "ada:right\n");
        let options =
            ["--smtp-tls-cert=cert.pem", "--smtp-tls-key=key.pem", "--smtp-auth-file=logins", requirement];
        let server = Mailpit::start(&repo, &options);
        let untrusting = server.serve(&repo).env("PLANWARD_EMAIL_TLS", tls).env("PLANWARD_EMAIL_USER", "ada");
        let trusting = untrusting.env("PLANWARD_EMAIL_CA_FILE", home.dir.join("cert.pem"));

        repo.write("planward.toml", "[failures]\ntask_attempts = 1\n");
        let failed = untrusting
            .env("PLANWARD_EMAIL_PASSWORD", "right")
            .run(&["task", "fail", "1.1", "--error", "boom"]);
        assert!(failed.exits(3).stderr.contains("certificate"));
        assert!(trusting.env("PLANWARD_EMAIL_PASSWORD", "wrong").run(&["pin"]).ok().stderr.contains("535"));
        assert!(server.take().is_empty());
        assert_eq!(trusting.env("PLANWARD_EMAIL_PASSWORD", "right").run(&["pin"]).ok().stderr, "");
        assert_eq!(server.subjects(), ["[planward: repo] Plan login has failed. Task 1.1 failed 1 time."]);
    }
}

#[test]
#[ignore = "needs a mail server"]
fn a_name_or_an_error_adds_no_header_and_no_markup() {
    let repo = Repo::new();
    let server = Mailpit::start(&repo, &[]);
    repo.git(&["switch", "--quiet", "--create", "work"]);
    repo.commit("plan.md", crate::harness::PLAN, "Plan");
    repo.write("planward.toml", "[failures]\ntask_attempts = 1\n");
    repo.ok(&["add", "plan.md", "--name", "é\u{2028}Bcc: eve@example.net =?utf-8?q?=0D=0AX-Evil:_1?="]);
    let error = "<b>bold</b>\r\n.\r\nRCPT TO:<eve@example.net>\r\n\r\nX-Evil: 1\u{1b}[2J";
    server.serve(&repo).run(&["task", "fail", "1.1", "--error", error]).exits(3);
    let [message] = server.take().try_into().unwrap();
    assert_eq!(recipient(&message), "team@example.com");
    assert!(message["Headers"]["X-Evil"].is_null() && message["Bcc"].as_array().is_none_or(Vec::is_empty));
    assert!(!message["Subject"].as_str().unwrap().contains(['\r', '\n']));
    assert_eq!(message["HTML"], "");
    let text = message["Text"].as_str().unwrap();
    assert!(text.contains("<b>bold</b>") && text.contains("X-Evil: 1") && !text.contains('\u{1b}'), "{text}");
}
