//! Notices over HTTP and through a command. E-mail is in `mail.rs`.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::harness::{Ran, Received, Repo, Server, days_ago, run};

const HOSTILE: &str = "<!channel> <@U1> @everyone *bold* <https://example.net|click>\r\nX-Evil: 1\u{1b}[2J";

/// A plan that its next failure fails.
fn fragile_plan() -> Repo {
    let repo = Repo::with_plan();
    repo.write("planward.toml", "[failures]\ntask_attempts = 1\n");
    repo
}

fn fail(repo: &Repo, error: &str) -> Ran {
    repo.run(&["task", "fail", "1.1", "--error", error]).exits(3)
}

/// Any command that changes a plan tries its waiting notices again.
fn try_again(repo: &Repo) -> Ran {
    repo.run(&["pin"]).ok()
}

fn waiting(repo: &Repo) -> usize {
    repo.json(&["status", "login"])["outbox"].as_array().map_or(0, Vec::len)
}

fn with_twilio(repo: &Repo, server: &Server) -> Repo {
    let settings = format!(
        "[sms]\naccount_sid = 'AC123'\nauth_token = 'secret'\nfrom = '+15555550100'\nto = ['+15555550101']\napi_url = '{}'\n",
        server.url
    );
    repo.write("../home/.config/planward/config.toml", settings);
    repo.clone()
}

fn only(server: &Server) -> Received {
    let [request] = server.take().try_into().unwrap();
    request
}

fn form(request: &Received) -> BTreeMap<String, String> {
    form_urlencoded::parse(request.body.as_bytes()).into_owned().collect()
}

#[test]
fn a_webhook_gets_the_notice_as_json_once() {
    let server = Server::start();
    let repo = fragile_plan()
        .env("PLANWARD_WEBHOOK_URL", format!("{}/hook", server.url))
        .env("PLANWARD_WEBHOOK_TOKEN", "t0");
    repo.run(&["task", "fail", "1.1", "--error", "boom", "--dry-run"]).ok();
    assert!(fail(&repo, "boom").stdout.contains("Plan login has failed."));
    try_again(&repo);
    let request = only(&server);
    assert_eq!(
        [&request.path, &request.headers["content-type"], &request.headers["authorization"]],
        ["/hook", "application/json", "Bearer t0"]
    );
    let body: Value = serde_json::from_str(&request.body).unwrap();
    assert_eq!(
        [&body["project"], &body["notices"][0]["kind"], &body["notices"][0]["plan"]],
        ["repo", "taskLimit", "login"]
    );
    assert_eq!(waiting(&repo), 0);
}

#[test]
fn what_a_server_refuses_is_kept_and_sent_again_to_that_server_alone() {
    let [failing, working] = [Server::start(), Server::start()];
    let channels = [
        fragile_plan().env("PLANWARD_WEBHOOK_URL", format!("{}/secret-path", failing.url)),
        with_twilio(&fragile_plan(), &failing),
    ];
    for repo in channels {
        let repo = repo.env("PLANWARD_SLACK_URL", &working.url);
        let redirect = format!("302 Found\r\nLocation: {}", working.url);
        failing.will_answer(&["500 Oops", "429 Slow down\r\nRetry-After: 3600", &redirect, Server::SILENCE]);
        let impatient = repo.env("PLANWARD_NOTICES_TIMEOUT_SECONDS", "1");
        let attempts = [fail(&repo, "boom"), try_again(&repo), try_again(&repo), try_again(&impatient)];
        for (attempt, cause) in attempts.iter().zip(["500", "429", "302", "no answer within 1s"]) {
            assert!(
                attempt.stderr.contains(cause) && !attempt.stderr.contains("secret"),
                "{}",
                attempt.stderr
            );
        }
        assert_eq!(attempts.iter().filter(|attempt| attempt.stdout.contains("has failed")).count(), 1);
        assert_eq!(waiting(&repo), 1);

        assert_eq!(try_again(&repo).stderr, "");
        try_again(&repo);
        assert_eq!((failing.take().len(), working.take().len(), waiting(&repo)), (5, 1, 0));
    }
}

#[test]
fn a_progress_bar_shows_at_a_terminal_and_nowhere_else() {
    let server = Server::start();
    let with_slack = || fragile_plan().env("PLANWARD_SLACK_URL", &server.url);
    let repo = with_slack();
    repo.terminal(&["task", "fail", "1.1", "--error", "boom"]).expect("Sending notices [");
    assert!(!fail(&with_slack(), "boom").text().contains("Sending notices"));
}

#[test]
fn a_short_retry_after_is_waited_for() {
    let server = Server::start();
    server.will_answer(&["429 Slow down\r\nRetry-After: 0"]);
    let repo = fragile_plan().env("PLANWARD_SLACK_URL", &server.url);
    assert_eq!(fail(&repo, "boom").stderr, "");
    assert_eq!((server.take().len(), waiting(&repo)), (2, 0));
}

#[test]
fn error_text_adds_no_mention_markup_or_header_in_slack() {
    let server = Server::start();
    fail(&fragile_plan().env("PLANWARD_SLACK_URL", &server.url), HOSTILE);
    let request = only(&server);
    let body: Value = serde_json::from_str(&request.body).unwrap();
    let text = body["text"].as_str().unwrap();
    assert!(
        text.contains("&lt;!channel&gt;")
            && !text.contains(['<', '>', '\r', '\u{1b}'])
            && !text.contains("@everyone"),
        "{text}"
    );
    assert_eq!(body["mrkdwn"], false);
    assert!(!request.headers.contains_key("x-evil"));
}

#[test]
fn an_sms_goes_through_twilios_api_within_two_segments_with_its_reply_words() {
    let server = Server::start();
    for (error, limit) in
        [(format!("&To=+15555550199 {}", "long ".repeat(200)), 306), ("型エラー🙂".repeat(100), 134)]
    {
        fail(&with_twilio(&fragile_plan(), &server), &error);
        let request = only(&server);
        assert_eq!(request.path, "/2010-04-01/Accounts/AC123/Messages.json");
        assert_eq!(request.headers["authorization"], "Basic QUMxMjM6c2VjcmV0");
        let form = form(&request);
        assert_eq!([&form["To"], &form["From"]], ["+15555550101", "+15555550100"]);
        let text = &form["Body"];
        assert!(text.encode_utf16().count() <= if text.is_ascii() { 306 } else { limit }, "{text}");
        assert!(
            text.contains("Plan login has failed.") && text.contains(" Reply R") && text.contains(" or A"),
            "{text}"
        );
    }
}

#[test]
fn a_number_that_has_opted_out_is_reported_once_and_holds_no_archive() {
    let (repo, server) = (Repo::new(), Server::start());
    let repo = with_twilio(&repo, &server);
    repo.at(&days_ago(100)).branch("plan/old");
    let clean_up =
        |days| repo.at(&days_ago(days)).run(&["cleanup", "--confirm", "--require-warning"]).ok().stderr;
    server.will_answer(&["400 Bad Request\r\n\r\n{\"code\": 21610, \"message\": \"Unsubscribed\"}"]);
    assert!(clean_up(20).contains("21610"));
    assert_eq!((clean_up(13).as_str(), server.take().len()), ("", 1));
    clean_up(0);
    assert_eq!(repo.rev("plan/old"), None);
}

#[test]
fn a_command_gets_json_outside_the_repository_and_may_call_planward() {
    let repo = fragile_plan();
    let command = format!("cat >> notices.json; planward -C {:?} pin", repo.dir);
    let failed = fail(&repo.env("PLANWARD_NOTICES_COMMAND", "echo no route >&2; exit 7"), "$(touch pwned)");
    assert!(failed.stderr.contains("no route") && waiting(&repo) == 1, "{}", failed.stderr);
    repo.ok(&["unpin", "--set", &format!("notices.command={command}")]);
    let sent: Value = serde_json::from_str(&repo.read("../home/notices.json")).unwrap();
    assert_eq!(sent["notices"][0]["details"][1], "  $(touch pwned)");
    assert!(waiting(&repo) == 0 && !repo.exists("../home/pwned"));
}

#[test]
fn a_command_that_hangs_is_ended_with_its_children() {
    let repo = fragile_plan().env("PLANWARD_NOTICES_TIMEOUT_SECONDS", "1");
    let hanging = repo.env("PLANWARD_NOTICES_COMMAND", "trap '' TERM; sleep 600 & echo $! > child; wait");
    assert!(fail(&hanging, "boom").stderr.contains("did not end within 1s"));
    let child =
        run(repo.program("ps").args(["-o", "stat=", "-p", repo.read("../home/child").trim()]), b"").stdout;
    assert!(child.is_empty() || child.starts_with('Z'), "{child}");
    assert_eq!(waiting(&repo), 1);
}

#[test]
fn the_repository_cannot_set_a_channel() {
    let repo = fragile_plan();
    let channel = format!("[notices]\ncommand = 'touch {}'\n", repo.sandbox.join("pwned").display());
    for path in [".config/planward/config.toml", "planward/config.toml", "config.toml"] {
        repo.write(path, &channel);
    }
    fail(&repo.env("XDG_CONFIG_HOME", "."), "boom");
    repo.write("planward.toml", &channel);
    repo.refused(&["pin"], "invalid_policy");
    assert!(!repo.exists("../pwned"));
}

#[test]
fn a_wrong_setting_is_named_before_anything_changes_and_shows_no_secret() {
    let repo = fragile_plan();
    let mail = "[email]\nhost = 'mail.invalid'\nfrom = 'a@example.com'\n";
    for (settings, named) in [
        ("[slack]\nuri = 'hunter2'".into(), "slack.uri"),
        ("[slack]\nurl = 'ftp://hunter2'".into(), "slack.url"),
        ("[email]\npassword = 'hunter2".into(), "line 2"),
        ("[email]\nto = ['a@example.com']".into(), "email.host"),
        ("[notices]\ntimeout_seconds = 0".into(), "notices.timeout_seconds"),
        ("[webhook]\nurl = 'http://hooks.invalid'\ntoken = 'hunter2'".into(), "https://"),
        (format!("{mail}to = 'ada'"), "\"ada\""),
        (format!("{mail}to = 'a@example.com'\ntls = 'none'\nuser = 'a'\npassword = 'hunter2'"), "email.tls"),
    ] {
        repo.write("../home/.config/planward/config.toml", settings);
        let text = repo.refused(&["task", "done", "1.1"], "invalid_input");
        assert!(text.contains(named) && !text.contains("hunter2"), "{text}");
    }
}
