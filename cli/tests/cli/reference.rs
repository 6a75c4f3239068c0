//! The manual, against the command that it describes.

use std::fs;
use std::path::Path;

use crate::harness::{Repo, subcommands};

fn page(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs").join(name)).unwrap()
}

#[test]
fn every_command_and_option_is_in_the_manual() {
    let (folder, manual) = (Repo::folder(), ["commands.md", "cleanup.md", "running.md"].map(page).concat());
    let mut commands = vec![Vec::new()];
    while let Some(command) = commands.pop() {
        let help = folder.ok(&command.iter().map(String::as_str).chain(["-h"]).collect::<Vec<_>>());
        for name in subcommands(&help) {
            let name_or_parent = command.first().map_or(name, String::as_str);
            assert!(manual.contains(&format!("`{name_or_parent}")), "{command:?} {name}");
            commands.push([&command[..], &[name.into()]].concat());
        }
        let options = help.lines().filter_map(|line| line.split_whitespace().next());
        for option in options.filter(|word| word.starts_with("--")) {
            assert!(manual.contains(option), "{command:?} {option}");
        }
    }
}

#[test]
fn every_setting_is_in_the_manual_with_its_default() {
    let (manual, config) = (page("policy.md"), Repo::new().json(&["config"]));
    let settings = config["settings"].as_array().unwrap();
    assert!(!settings.is_empty());
    for setting in settings {
        let (row, value) = (format!("| `{}` | ", setting["key"].as_str().unwrap()), &setting["value"]);
        let default = manual.split(&row).nth(1).unwrap_or_else(|| panic!("no row for {setting}"));
        // The others are described in words.
        if !value.is_null() && !value.is_array() {
            assert_eq!(default.split(" |").next().unwrap().trim_matches('`'), value.to_string(), "{setting}");
        }
    }
}
