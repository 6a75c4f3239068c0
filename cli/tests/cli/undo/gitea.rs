//! Against a real Gitea, which `cargo xtask e2e gitea` starts.

use std::time::Duration;

use serde_json::{Value, json};

use super::finish;
use crate::harness::{PLAN, Repo};

/// A repository of the user `ada` on the server.
struct Hosted {
    repo: Repo,
    url: String,
    api: String,
    token: String,
}

impl Hosted {
    /// The plan `login` has one task done, and is pushed.
    fn new(name: &str) -> Self {
        let [url, token] =
            ["PLANWARD_TEST_GITEA", "PLANWARD_TEST_GITEA_TOKEN"].map(|name| std::env::var(name).unwrap());
        let repo = Repo::new().on_the_clock().env("PLANWARD_FORGE_URL", &url).env("GITEA_TOKEN", &token);
        let mut hosted =
            Self { repo: repo.clone(), url: url.clone(), api: format!("{url}/api/v1"), token: token.clone() };
        hosted.post("/user/repos", json!({ "name": name, "private": true }));
        hosted.api += &format!("/repos/ada/{name}");

        repo.commit(super::PLAN_FILE, PLAN, "Plan");
        repo.ok(&["add", super::PLAN_FILE]);
        repo.ok(&["start", "login"]);
        finish(&repo, "1.1", "form", "work\n");
        repo.git(&["config", "http.extraHeader", &format!("Authorization: Bearer {token}")]);
        repo.git(&["remote", "add", "origin", &format!("{url}/ada/{name}.git")]);
        repo.git(&["push", "--quiet", "origin", "main"]);
        repo.git(&["push", "--quiet", "--set-upstream", "origin", "plan/login"]);
        hosted.await_branches(2);
        hosted
    }

    /// Gitea takes in a push on a queue, after git has returned. Until then it answers 404.
    fn await_branches(&self, count: usize) {
        for _ in 0..600 {
            if self.get("")["empty"] == false && self.get("/branches").as_array().map(Vec::len) == Some(count)
            {
                return;
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        panic!("Gitea never listed {count} branches");
    }

    fn get(&self, path: &str) -> Value {
        let request = ureq::get(format!("{}{path}", self.api))
            .header("Authorization", format!("Bearer {}", self.token));
        serde_json::from_reader(request.call().unwrap().into_body().into_reader()).unwrap()
    }

    fn post(&self, path: &str, body: Value) {
        let request = ureq::post(format!("{}{path}", self.api)).content_type("application/json");
        request.header("Authorization", format!("Bearer {}", self.token)).send(body.to_string()).unwrap();
    }

    /// Forks it to a new organisation, and makes the fork `origin`, as `gh repo fork` does.
    fn fork(&self, name: &str) -> Self {
        let at = |api: String| Self {
            repo: self.repo.clone(),
            url: self.url.clone(),
            api,
            token: self.token.clone(),
        };
        at(format!("{}/api/v1", self.url)).post("/orgs", json!({ "username": name }));
        self.post("/forks", json!({ "organization": name, "name": name }));
        self.repo.git(&["remote", "rename", "origin", "upstream"]);
        self.repo.git(&["remote", "add", "origin", &format!("{}/{name}/{name}.git", self.url)]);
        at(format!("{}/api/v1/repos/{name}/{name}", self.url))
    }

    fn open_pull_request(&self) {
        self.post("/pulls", json!({ "head": "plan/login", "base": "main", "title": "Login" }));
        self.repo.ok(&["pr", "link", "1"]);
    }

    #[track_caller]
    fn assert_superseded_once(&self) {
        assert_eq!(self.get("/pulls/1")["state"], "closed");
        let comments = self.get("/issues/1/comments");
        let [comment] = &comments.as_array().unwrap()[..] else { panic!("{comments}") };
        assert!(comment["body"].as_str().unwrap().contains("superseded"));
        assert!(self.repo.json(&["status", "login"])["outbox"].is_null());
    }
}

#[test]
#[ignore = "needs a Gitea: run `cargo xtask e2e gitea`"]
fn a_replan_comments_on_and_closes_a_real_pull_request() {
    let hosted = Hosted::new("replanned");
    hosted.open_pull_request();
    assert_eq!(hosted.repo.run(&["replan"]).ok().stderr, "");
    hosted.assert_superseded_once();
    let refs = hosted.repo.git(&["ls-remote", "origin"]);
    assert!(refs.contains("refs/tags/archive/abandoned-login") && !refs.contains("refs/heads/plan/login"));
}

#[test]
#[ignore = "needs a Gitea: run `cargo xtask e2e gitea`"]
fn a_close_that_failed_is_made_by_the_next_command() {
    let hosted = Hosted::new("delayed");
    hosted.open_pull_request();
    let refused = hosted.repo.env("GITEA_TOKEN", "expired").run(&["restart", "--local"]).ok();
    assert!(refused.stderr.contains("#1 was not closed"), "{refused:?}");
    assert_eq!(hosted.get("/pulls/1")["state"], "open");
    hosted.repo.ok(&["task", "start", "1.1"]);
    hosted.assert_superseded_once();
}

#[test]
#[ignore = "needs a Gitea: run `cargo xtask e2e gitea`"]
fn cleanup_holds_a_branch_with_an_open_pull_request() {
    let hosted = Hosted::new("held");
    hosted.open_pull_request();
    hosted.repo.git(&["switch", "--quiet", "--force", "main"]);
    let report = hosted.repo.json(&["cleanup", "--now", "2100-01-01"]);
    assert!(report["items"][0]["reason"].as_str().unwrap().contains("request 1 is open"), "{report}");
}

#[test]
#[ignore = "needs a Gitea: run `cargo xtask e2e gitea`"]
fn a_run_in_a_fork_opens_its_pull_request_upstream_which_then_holds_its_branch() {
    let upstream = Hosted::new("forked");
    let fork = upstream.fork("guild");
    fork.await_branches(2);
    fork.repo.ok(&["run", "--open-pr", "--agent", "echo work > $PLANWARD_TASK.txt"]);
    assert_eq!(upstream.get("/pulls/1")["head"]["repo"]["full_name"], "guild/guild");

    fork.repo.git(&["switch", "--quiet", "--force", "main"]);
    let report = fork.repo.json(&["cleanup", "--now", "2100-01-01"]);
    assert!(report["items"][0]["reason"].as_str().unwrap().contains("request 1 is open"), "{report}");
}

#[test]
#[ignore = "needs a Gitea: run `cargo xtask e2e gitea`"]
fn a_renamed_repository_is_followed() {
    let hosted = Hosted::new("old-name");
    hosted.open_pull_request();
    let rename = ureq::patch(&hosted.api).header("Authorization", format!("Bearer {}", hosted.token));
    rename.content_type("application/json").send(r#"{"name": "new-name"}"#).unwrap();
    hosted.repo.ok(&["restart", "--local"]);
    Hosted { api: hosted.api.replace("old-name", "new-name"), ..hosted }.assert_superseded_once();
}
