//! The Claude Code plugin's files, against the command that they call.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::harness::{Repo, run};
use crate::hook::{event, failure, on_plan_branch};

const SKILLS: [&str; 10] =
    ["abandon", "archive", "cleanup", "recover", "replan", "restart", "retry", "rollback", "skip", "status"];

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../integrations/claude-code").join(name)
}

fn document(name: &str) -> Value {
    serde_json::from_str(&fs::read_to_string(path(name)).unwrap()).unwrap()
}

fn skill(name: &str) -> String {
    fs::read_to_string(path(&format!("skills/{name}/SKILL.md"))).unwrap()
}

#[test]
fn the_plugin_is_named_plan_and_has_this_version() {
    let manifest = document(".claude-plugin/plugin.json");
    assert_eq!([&manifest["name"], &manifest["version"]], ["plan", env!("CARGO_PKG_VERSION")]);
    assert_eq!(document(".claude-plugin/marketplace.json")["plugins"][0]["name"], "plan");
}

#[test]
fn only_a_person_can_start_a_skill_that_changes_something() {
    assert_eq!(fs::read_dir(path("skills")).unwrap().count(), SKILLS.len());
    for name in SKILLS {
        let text = skill(name);
        let (front_matter, body) = text.strip_prefix("---\n").unwrap().split_once("---\n").unwrap();
        assert_eq!(front_matter.contains("disable-model-invocation: true\n"), name != "status", "{name}");
        assert!(body.contains(&format!("`planward {name}`")) && body.contains("$ARGUMENTS"), "{name}");
    }
}

#[test]
fn every_command_and_option_that_a_skill_names_exists() {
    let folder = Repo::folder();
    for name in SKILLS {
        let (text, mut help) = (skill(name), folder.ok(&[name, "--help"]));
        if name == "retry" {
            help += &folder.ok(&["task", "fail", "--help"]);
        }
        let words = text.split(|letter: char| !letter.is_ascii_lowercase() && letter != '-');
        for option in words.filter(|word| word.starts_with("--") && *word != "---") {
            assert!(help.contains(option), "`planward {name}` has no {option}");
        }
    }
}

#[test]
fn the_hooks_as_configured_halt_a_stuck_agent() {
    let (repo, hooks) = (on_plan_branch(), document("hooks/hooks.json"));
    let fire = |event: Value| {
        let command = &hooks["hooks"][event["hook_event_name"].as_str().unwrap()][0]["hooks"][0]["command"];
        let ran =
            run(repo.program("sh").args(["-c", command.as_str().unwrap()]), event.to_string().as_bytes());
        ran.ok().stdout.contains("\"continue\":false")
    };
    let turn = || {
        fire(failure(&repo));
        fire(event(&repo, "PostToolBatch", json!({"tool_calls": []})))
    };
    for boundary in ["UserPromptSubmit", "SessionEnd", "PostToolUse"] {
        assert_eq!([turn(), turn()], [false, false]);
        assert!(!fire(event(&repo, boundary, json!({}))));
    }
    assert_eq!([turn(), turn(), turn()], [false, false, true]);
}
