//! Where each tool keeps its plans, and what a path says about one.

use crate::formats::{json, paths, text};
use crate::from_json::FromJson;
use crate::model::PlanFormat;

/// Git pathspecs that take in every usual place, and little else.
pub(crate) const USUAL_PATHSPECS: &[&str] = &[
    ":(top,glob)specs/*/tasks.md",
    ":(top,glob).specify/specs/*/tasks.md",
    ":(top,glob).kiro/specs/**/tasks.md",
    ":(top,glob)openspec/changes/*/tasks.md",
    ":(top,glob).taskmaster/tasks/tasks.json",
    ":(top,glob)tasks/*.json",
    ":(top,glob).planning/**/*PLAN*.md",
    ":(top,glob).planning/**/ROADMAP.md",
    ":(top,glob).claude/plans/*.md",
    ":(top,glob).cursor/plans/*.md",
    ":(top,glob).beads/*.jsonl",
    ":(top,glob)conductor/tracks/*/plan.md",
    ":(top,glob)sprint-status.yaml",
    ":(top,glob)docs/**/sprint-status.yaml",
    ":(top,glob)_bmad-output/**/sprint-status.yaml",
    ":(top,glob)plans/*",
    ":(top,glob)docs/plans/*.md",
    ":(top,glob)docs/superpowers/plans/*.md",
    ":(top,glob)docs/plan-outputs/**/status.json",
    ":(top,glob)scripts/ralph/*",
    ":(top,glob)ralph/*",
    ":(top,glob).ralph/*",
    ":(top,glob)*.md",
    ":(top,glob)prd.json",
];

/// Names that say what kind of file it is, or where a tool keeps it, but not which plan.
const GENERIC_NAMES: &[&str] = &[
    "fix_plan", "plan", "plans", "prd", "scripts", "specs", "status", "task", "tasks", "todo", "docs",
    "issues",
];

/// The folder or file that spells out the tasks of the plan file at `path`.
pub(crate) fn documents(path: &str, format: PlanFormat, bytes: &[u8]) -> Option<String> {
    #[derive(FromJson)]
    #[serde(rename_all = "camelCase")]
    struct Status {
        plan_path: String,
    }
    let found = match format {
        PlanFormat::SpecKit | PlanFormat::Kiro | PlanFormat::Openspec if is_usual_place(path) => {
            path.rsplit_once('/')?.0.into()
        }
        PlanFormat::StatusJson => json::parse::<Status>(&text::decode(path, bytes).ok()?).ok()?.plan_path,
        _ => return None,
    };
    Some(found.trim_start_matches("./").to_owned()).filter(|found| paths::stays_inside(found))
}

/// Whether a tool keeps a live plan at this path from the repository's root.
pub(crate) fn is_usual_place(path: &str) -> bool {
    let is_named = |name: &str, names: &[&str]| names.iter().any(|one| one.eq_ignore_ascii_case(name));
    match path.split('/').collect::<Vec<_>>().as_slice() {
        ["specs", _, "tasks.md"]
        | [".specify", "specs", _, "tasks.md"]
        | [".kiro", "specs", .., "tasks.md"]
        | ["openspec", "changes", _, "tasks.md"]
        | [".taskmaster", "tasks", "tasks.json"]
        | ["tasks", "tasks.json" | "prd.json"]
        | ["plans", "prd.json"]
        | [".beads", "issues.jsonl" | "beads.jsonl"]
        | ["conductor", "tracks", _, "plan.md"]
        | ["sprint-status.yaml"]
        | ["docs" | "_bmad-output", .., "sprint-status.yaml"]
        | [".planning", "ROADMAP.md"]
        | [".planning", "workstreams", _, "ROADMAP.md"]
        | ["docs", "plan-outputs", .., "status.json"] => true,
        [".planning", "phases" | "quick", ..] | [".planning", "workstreams", _, "phases" | "quick", ..] => {
            is_gsd_plan(path)
        }
        ["docs" | ".claude" | ".cursor", "plans", name]
        | ["plans", name]
        | ["docs", "superpowers", "plans", name] => name.ends_with(".md") && !is_named(name, &["README.md"]),
        ["scripts", "ralph", name] | ["ralph" | ".ralph", name] => {
            is_named(name, &["prd.json", "fix_plan.md", "@fix_plan.md"])
        }
        [name] => {
            *name == "prd.json"
                || is_named(
                    name,
                    &[
                        "fix_plan.md",
                        "@fix_plan.md",
                        "implementation_plan.md",
                        "plan.md",
                        "tasks.md",
                        "todo.md",
                    ],
                )
        }
        _ => false,
    }
}

/// The files in which a tool may keep this plan's progress: GSD's summary, or Superpowers' ledger.
pub(crate) fn companions(path: &str) -> Vec<String> {
    let name = file_name(path);
    let folder = path.strip_suffix(name).unwrap_or_default();
    let Some(stem) = name.strip_suffix(".md") else { return Vec::new() };
    let mut found = Vec::new();
    if stem.ends_with("PLAN") || is_gsd_plan(path) {
        found.push(format!("{folder}{}", name.replacen("PLAN", "SUMMARY", 1)));
        // `08-02-cache-PLAN.md` and `08-PLAN-02.md` may be summed up as `08-02-SUMMARY.md`.
        let number = stem.split('-').filter(|part| *part != "PLAN").take(2).collect::<Vec<_>>().join("-");
        found.extend(is_gsd_number(&number).then(|| format!("{folder}{number}-SUMMARY.md")));
        found.dedup();
    }
    let root = ["docs/superpowers/plans/", "docs/plans/"].iter().find_map(|usual| folder.strip_suffix(usual));
    found.extend(root.map(|root| format!("{root}.superpowers/sdd/{stem}/progress.md")));
    found
}

/// Whether it is named as GSD names a plan, in GSD's folder.
pub(super) fn is_gsd_plan(path: &str) -> bool {
    let name = file_name(path);
    let is_numbered = name
        .split_once("PLAN-")
        .is_some_and(|(_, rest)| rest.starts_with(|first: char| first.is_ascii_digit()));
    let is_derived = ["-SUMMARY.md", "-OUTLINE.md", ".pre-bounce.md"].iter().any(|end| name.ends_with(end));
    is_under(path, &[".planning"])
        && (name.ends_with("PLAN.md") || is_numbered && name.ends_with(".md") && !is_derived)
}

/// The file's stem or, where that is generic, the name of the nearest folder that is not.
pub(crate) fn suggested_name(path: &str) -> String {
    let name = file_name(path);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let stem = [".status", ".plan", "-PLAN"].iter().find_map(|end| stem.strip_suffix(end)).unwrap_or(stem);
    let folders = path.rsplit(['/', '\\']).skip(1);
    let mut names = [stem].into_iter().chain(folders).map(|name| name.trim_start_matches(['.', '@']));
    let is_telling = |name: &&str| {
        !name.is_empty() && !GENERIC_NAMES.iter().any(|generic| generic.eq_ignore_ascii_case(name))
    };
    names.clone().find(is_telling).or(names.find(|name| !name.is_empty())).unwrap_or("plan").to_owned()
}

/// The `08-02` of GSD's `08-02-PLAN.md`: its phase and its plan.
pub(crate) fn gsd_number(path: &str) -> Option<&str> {
    file_name(path).strip_suffix("-PLAN.md").filter(|number| is_gsd_number(number))
}

pub(crate) fn is_gsd_number(text: &str) -> bool {
    let is_number =
        |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    text.split_once('-').is_some_and(|(phase, plan)| is_number(phase) && is_number(plan))
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Whether the path goes through these folders, one inside the other.
pub(super) fn is_under(path: &str, folders: &[&str]) -> bool {
    path.split(['/', '\\']).collect::<Vec<_>>().windows(folders.len()).any(|window| window == folders)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_generic_file_is_named_for_its_folder() {
        for (path, name) in [
            ("specs/001-login/tasks.md", "001-login"),
            ("docs/plan-outputs/auth/status.json", "auth"),
            ("docs/plans/2026-01-02-cache.md", "2026-01-02-cache"),
            (".planning/phases/08-runtime/08-02-PLAN.md", "08-02"),
            (".taskmaster/tasks/tasks.json", "taskmaster"),
            ("scripts/ralph/prd.json", "ralph"),
            ("@fix_plan.md", "fix_plan"),
        ] {
            assert_eq!(suggested_name(path), name);
        }
    }

    #[test]
    fn archives_and_templates_are_not_usual_places() {
        assert!(is_usual_place("openspec/changes/add-login/tasks.md"));
        assert!(!is_usual_place("openspec/changes/archive/2026-01-02-add-login/tasks.md"));
        assert!(!is_usual_place(".specify/templates/tasks-template.md"));
        assert!(!is_usual_place("README.md"));
    }
}
