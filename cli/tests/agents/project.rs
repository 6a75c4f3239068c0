//! A scratch repository in which the installed agents, and no others, talk to the scripted model alone.

use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::{env, fs};

use serde_json::{Value, json};

use crate::harness::{Ran, Repo};
use crate::model::{Asked, Model, Turn};

pub const ONE_TASK: &str = "# Notes\n\n- [ ] 1 Write the first note\n";
pub const TWO_TASKS: &str = "# Notes\n\n- [ ] 1 Write the first note\n- [ ] 2 Write the second note\n";
const AGENTS: [&str; 4] = ["claude", "codex", "gemini", "opencode"];

pub struct Project {
    /// On `main`, with the plan committed as `notes.md`, and not yet added.
    pub repo: Repo,
    pub model: Model,
}

impl Project {
    /// Each agent that is started gets the next list of turns. The last list is repeated.
    pub fn new(plan: &str, starts: Vec<Vec<Turn>>) -> Self {
        Self::scripted(plan, move |asked| starts[asked.start.min(starts.len() - 1)].clone())
    }

    /// For agents that run side by side: choose their turns by what they ask.
    pub fn scripted(plan: &str, script: impl Fn(&Asked) -> Vec<Turn> + Send + Sync + 'static) -> Self {
        assert_only_loopback();
        let (model, repo) = (Model::start(script), Repo::new().on_the_clock());
        repo.commit("notes.md", plan, "Plan the notes");
        link_programs(&repo);
        write_settings(&repo, &model.url);
        let environment = environment(&repo, &model.url).into_iter();
        Self { repo: environment.fold(repo, |repo, (name, value)| repo.env(name, value)), model }
    }

    /// Only with a subscription does Claude Code tell a limit's reset.
    pub fn with_subscription(self) -> Self {
        Self { repo: self.repo.env("ANTHROPIC_API_KEY", "").env("CLAUDE_CODE_OAUTH_TOKEN", "dummy"), ..self }
    }

    /// Commits `planward.toml`.
    pub fn set(&self, policy: &str) {
        self.repo.commit("planward.toml", policy, "Set the policy");
    }

    /// `planward run notes.md --agent AGENT OPTIONS`
    pub fn run(&self, agent: &str, options: &[&str]) -> Ran {
        self.repo.run(&[&["run", "notes.md", "--agent", agent], options].concat())
    }

    /// Each task's status, and its failures.
    pub fn tasks(&self) -> Vec<(String, u64)> {
        let plan = self.repo.json(&["status", "notes"]);
        let task = |task: &Value| {
            (task["status"].as_str().unwrap().into(), task["failureCount"].as_u64().unwrap_or(0))
        };
        plan["tasks"].as_array().unwrap().iter().map(task).collect()
    }

    /// A file on the plan's branch.
    #[track_caller]
    pub fn committed(&self, path: &str) -> String {
        self.repo.git(&["show", &format!("plan/notes:{path}")])
    }
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// A module of tests, one for each agent, which call the function of the same name.
#[macro_export]
macro_rules! for_agents {
    ($case:ident: $($agent:ident),+) => {
        mod $case {
            $(#[test]
            fn $agent() {
                super::$case(stringify!($agent));
            })+
        }
    };
}

/// With no route, nothing can leave the machine.
fn assert_only_loopback() {
    let routes = fs::read_to_string("/proc/net/route").unwrap();
    assert!(routes.lines().count() <= 1, "there is a network here: run these with `cargo xtask e2e agents`");
}

fn link_programs(repo: &Repo) {
    let installed = PathBuf::from(env::var_os("PLANWARD_TEST_AGENTS").expect("run `cargo xtask e2e agents`"));
    let path = env::var_os("PATH").unwrap();
    let node = env::split_paths(&path).map(|folder| folder.join("node")).find(|node| node.is_file());
    for program in AGENTS.map(|agent| installed.join(agent)).into_iter().chain(node) {
        assert!(program.exists(), "{program:?} is not installed");
        symlink(&program, repo.sandbox.join("bin").join(program.file_name().unwrap())).unwrap();
    }
}

fn write_settings(repo: &Repo, url: &str) {
    let codex = format!(
        r#"model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false

[model_providers.scripted]
name = "Scripted"
base_url = "{url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
"#
    );
    repo.write("../home/.codex/config.toml", codex);
    let gemini = json!({
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "privacy": {"usageStatisticsEnabled": false},
        "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
        "model": {"name": "gemini-2.5-pro"},
    });
    repo.write("../home/.gemini/settings.json", gemini.to_string());
}

fn environment(repo: &Repo, url: &str) -> Vec<(&'static str, String)> {
    let provider = json!({"anthropic": {"options": {"baseURL": format!("{url}/v1")}}});
    let opencode = json!({"model": "anthropic/claude-sonnet-4-5", "provider": provider});
    let mut environment = vec![
        ("PATH", format!("{}/bin:/usr/bin:/bin", repo.sandbox.display())),
        ("ANTHROPIC_BASE_URL", url.into()),
        ("GOOGLE_GEMINI_BASE_URL", url.into()),
        ("OPENCODE_CONFIG_CONTENT", opencode.to_string()),
        ("CLAUDE_CODE_MAX_RETRIES", "0".into()),
    ];
    let keys = ["ANTHROPIC_API_KEY", "GEMINI_API_KEY", "SCRIPTED_KEY"];
    let switches = [
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
        "DISABLE_AUTOUPDATER",
        "DISABLE_TELEMETRY",
        "OPENCODE_DISABLE_AUTOUPDATE",
        "OPENCODE_DISABLE_DEFAULT_PLUGINS",
        "OPENCODE_DISABLE_LSP_DOWNLOAD",
        "OPENCODE_DISABLE_MODELS_FETCH",
    ];
    environment.extend(keys.map(|key| (key, "dummy".into())));
    environment.extend(switches.map(|switch| (switch, "1".into())));
    environment
}
