//! GitHub's ways, against a local server that gives its documented replies.

use serde_json::{Value, json};

use crate::harness::{Received, Repo, Server, days_ago};

const PULL: &str = "/api/v3/repos/acme/shop/pulls/7";

/// A plan with pull request 7, whose forge is a server on this machine.
fn linked() -> (Repo, Server) {
    let (repo, server) = (Repo::with_plan(), Server::start());
    repo.script("../bin/gh", "exit 1");
    repo.ok(&["pr", "link", "7"]);
    let repo = repo.env("GITHUB_API_URL", format!("{}/api/v3", server.url));
    (repo.env("GITHUB_REPOSITORY", "acme/shop").env("GITHUB_TOKEN", "s3cret"), server)
}

fn pull(number: u32, branch: &str, repository: u32) -> Value {
    json!({
        "number": number, "state": "open", "merged": false, "closed_at": null,
        "html_url": format!("https://example.com/acme/shop/pull/{number}"),
        "head": { "ref": branch, "label": format!("acme:{branch}"), "repo": { "id": repository } },
        "base": { "ref": "main", "label": "acme:main", "repo": { "id": 1 } },
    })
}

fn ours() -> Value {
    pull(7, "plan/login", 1)
}

fn answer(server: &Server, replies: &[(&str, Value)]) {
    for (head, body) in replies {
        server.will_answer(&[&format!("{head}\r\n\r\n{body}")]);
    }
}

fn ok(body: Value) -> (&'static str, Value) {
    ("200 OK", body)
}

/// A page that is not the last. The link leads to another path, as GitHub's do.
fn page(body: Value) -> (&'static str, Value) {
    ("200 OK\r\nLink: </repositories/1/elsewhere?page=2>; rel=\"next\"", body)
}

fn methods(requests: &[Received]) -> Vec<&str> {
    requests.iter().map(|request| request.method.as_str()).collect()
}

fn is_waiting(repo: &Repo) -> bool {
    !repo.json(&["status", "login"])["outbox"].is_null()
}

#[test]
fn a_replan_comments_and_closes() {
    let (repo, server) = linked();
    repo.ok(&["replan", "--dry-run"]);
    answer(&server, &[ok(ours()), ok(json!([])), ("201 Created", json!({})), ok(json!({}))]);
    assert!(repo.ok(&["replan"]).contains("Pull request #7 is closed as superseded."));
    let requests = server.take();
    assert_eq!(methods(&requests), ["GET", "GET", "POST", "PATCH"]);
    assert_eq!(requests[2].path, "/api/v3/repos/acme/shop/issues/7/comments");
    assert!(requests[2].body.contains("superseded"));
    assert_eq!((&*requests[3].path, &*requests[3].body), (PULL, r#"{"state":"closed"}"#));
    assert!(requests.iter().all(|request| request.headers["authorization"] == "Bearer s3cret"));
    assert!(!is_waiting(&repo));
}

#[test]
fn a_comment_whose_answer_was_lost_is_found_on_a_later_page_and_not_made_again() {
    let (repo, server) = linked();
    answer(&server, &[ok(ours()), ok(json!([])), ("502 Bad Gateway", json!({}))]);
    assert_eq!(repo.json(&["restart"])["attempt"], 2);
    let comment: Value = serde_json::from_str(&server.take()[2].body).unwrap();
    assert!(is_waiting(&repo));

    answer(&server, &[ok(ours()), page(json!([{ "body": "Nice" }])), ok(json!([comment])), ok(json!({}))]);
    repo.ok(&["task", "start", "1.1"]);
    let requests = server.take();
    assert_eq!(methods(&requests), ["GET", "GET", "GET", "PATCH"]);
    assert!(requests[2].path.contains("/issues/7/comments?") && requests[2].path.ends_with("&page=2"));
    assert!(!is_waiting(&repo));
}

#[test]
fn a_refusal_keeps_the_close_waiting_and_says_why() {
    let (repo, server) = linked();
    let limit = "403 Forbidden\r\nx-ratelimit-remaining: 0\r\nx-ratelimit-reset: 1748782800";
    let elsewhere = Server::start();
    let moved = format!("301 Moved Permanently\r\nLocation: {}/repositories/1/pulls/7", elsewhere.url);
    let mut command = "replan";
    for (head, message, advice) in [
        (limit, "API rate limit exceeded for user ID 1.", "after 2025-06-01T13:00:00"),
        (
            "429 Too Many Requests\r\nretry-after: 90",
            "You have exceeded a secondary rate limit.",
            "in 90 seconds",
        ),
        ("404 Not Found", "Not Found", "no access"),
        ("401 Unauthorized", "Bad credentials s3cret", "token is valid"),
        (moved.as_str(), "Moved Permanently", "may have moved"),
    ] {
        answer(&server, &[(head, json!({ "message": message }))]);
        let warning = repo.run(&[command]).ok().stderr;
        assert!(warning.contains(advice) && !warning.contains("s3cret"), "{warning}");
        assert_eq!(server.take().len(), 1);
        command = "resume";
    }
    assert!(elsewhere.take().is_empty(), "the token stays on its server");
    server.will_answer(&[Server::SILENCE]);
    assert!(
        repo.run(&["resume", "--set", "forge.timeout_seconds=1"]).ok().stderr.contains("cannot be reached")
    );
    assert!(is_waiting(&repo));
}

#[test]
fn a_merged_a_long_closed_or_another_branchs_pull_request_is_left_alone() {
    let closed = |merged| {
        let mut pull = ours();
        (pull["state"], pull["merged"]) = ("closed".into(), Value::Bool(merged));
        pull["closed_at"] = "2025-05-01T00:00:00Z".into();
        pull
    };
    for (pull, outcome) in
        [(closed(true), "was merged"), (closed(false), "already"), (pull(7, "fix", 1), "is for fix")]
    {
        let (repo, server) = linked();
        answer(&server, &[ok(pull)]);
        assert!(repo.ok(&["replan"]).contains(outcome));
        assert_eq!((server.take().len(), is_waiting(&repo)), (1, false));
    }
}

#[test]
fn the_token_may_come_from_gh() {
    let (repo, server) = linked();
    repo.script("../bin/gh", "[ \"$*\" = 'auth token --hostname 127.0.0.1' ] && echo from-gh");
    repo.env("GITHUB_TOKEN", "").ok(&["replan"]);
    assert_eq!(server.take()[0].headers["authorization"], "Bearer from-gh");
}

#[test]
fn a_repository_cannot_name_the_forge() {
    let (repo, server) = linked();
    let repo = repo.env("GITHUB_API_URL", "");
    repo.git(&["remote", "add", "origin", &format!("{}/acme/shop.git", server.url)]);
    assert!(repo.run(&["replan", "--local"]).ok().stderr.contains("no forge is configured"));
    repo.write("planward.toml", format!("[forge]\nurl = \"{}\"\n", server.url));
    repo.refused(&["resume"], "invalid_policy");
    assert!(server.take().is_empty());
}

#[test]
fn a_renamed_repository_is_followed_and_a_short_limit_is_waited_out() {
    let (repo, server) = linked();
    let moved = format!("307 Temporary Redirect\r\nLocation: {}/repositories/1/pulls/7", server.url);
    let limited = ("429 Too Many Requests\r\nretry-after: 1", json!({}));
    answer(&server, &[limited, ok(ours()), ok(json!([])), ok(json!({})), (&moved, json!({})), ok(json!({}))]);
    assert_eq!(repo.run(&["replan"]).ok().stderr, "");
    let last = server.take().pop().unwrap();
    assert_eq!(
        [last.method, last.path, last.body],
        ["PATCH", "/repositories/1/pulls/7", r#"{"state":"closed"}"#]
    );
}

/// What a cleanup would do with idle branches of these names.
fn actions<const N: usize>(repo: &Repo, plans: [&str; N]) -> [Value; N] {
    repo.git(&["switch", "--quiet", "main"]);
    for plan in plans {
        repo.at(&days_ago(100)).branch(&format!("plan/{plan}"));
    }
    let items = repo.json(&["cleanup"])["items"].as_array().unwrap().clone();
    plans.map(|plan| items.iter().find(|item| item["plan"] == plan).unwrap()["action"].clone())
}

#[test]
fn cleanup_holds_the_branches_and_bases_of_every_page_but_not_a_strangers() {
    let (repo, server) = linked();
    let mut theirs = pull(1, "plan/theirs", 2);
    theirs["base"]["ref"] = "plan/stack".into();
    answer(&server, &[page(json!([theirs])), ok(json!([pull(2, "plan/ours", 1)]))]);
    assert_eq!(actions(&repo, ["ours", "theirs", "stack"]), ["hold", "archive", "hold"]);
}

#[test]
fn a_forks_cleanup_holds_what_it_sent_upstream() {
    let (repo, server) = linked();
    let mut theirs = pull(1, "plan/theirs", 3);
    theirs["base"]["ref"] = "plan/theirs".into();
    let fork = json!({ "id": 2, "parent": { "full_name": "origin/shop" } });
    answer(&server, &[ok(json!([])), ok(fork), ok(json!([theirs, pull(2, "plan/sent", 2)]))]);
    assert_eq!(actions(&repo, ["sent", "theirs"]), ["hold", "archive"]);
    assert!(server.take()[2].path.starts_with("/api/v3/repos/origin/shop/pulls?"));
}

#[test]
fn a_linked_pull_request_holds_its_plan_until_a_forge_says_that_it_is_closed() {
    let (repo, server) = linked();
    repo.commit("form.txt", "form\n", "Add the form");
    repo.git(&["switch", "--quiet", "main"]);
    let action = |repo: &Repo| repo.at(&days_ago(-100)).json(&["cleanup"])["items"][0]["action"].clone();
    assert_eq!(action(&repo.env("GITHUB_API_URL", "")), "hold");
    answer(&server, &[ok(json!([])), ok(json!({ "id": 1 }))]);
    assert_eq!(action(&repo), "archive");
}

#[test]
fn a_proxy_is_not_used_for_this_machine() {
    let ((repo, server), proxy) = (linked(), Server::start());
    answer(&server, &[ok(json!([ours()]))]);
    repo.env("ALL_PROXY", &proxy.url).ok(&["cleanup"]);
    assert_eq!((server.take().len(), proxy.take().len()), (1, 0));
}
