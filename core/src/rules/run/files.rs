//! Whose a changed file is: the plan's own, an agent's work, or nothing that belongs in a commit.

use crate::formats::policy_files::OWN_FILE;
use crate::formats::state_file::PLANNING_STATE;
use crate::formats::{paths, pattern, plan_file};
use crate::model::{ChangeKind, ChangedFile, Plan, PlanFormat, ProtectedPaths};

/// Package managers and interpreters fill these.
const INSTALLED_FOLDERS: &[&str] = &[
    ".mypy_cache",
    ".pnpm-store",
    ".pytest_cache",
    ".ruff_cache",
    ".terraform",
    ".tox",
    ".venv",
    "__pycache__",
    "bower_components",
    "node_modules",
    "site-packages",
    "target/debug",
    "target/release",
    "vendor/bundle",
    "venv",
];
const SECRET_FILES: &[&str] = &[
    "*.env",
    "*.jks",
    "*.key",
    "*.keystore",
    "*.p12",
    "*.pem",
    "*.pfx",
    "*.tfstate",
    ".env.*",
    ".git-credentials",
    ".netrc",
    ".pgpass",
    ".pypirc",
    "client_secret*.json",
    "credentials",
    "credentials.json",
    "id_dsa",
    "id_ecdsa",
    "id_ed25519",
    "id_rsa",
    "secrets.json",
    "secrets.toml",
    "secrets.yaml",
    "secrets.yml",
    "service-account*.json",
];
/// A file with such a part in its name shows the shape of a secret, and is meant to be committed.
const SAMPLE_WORDS: &[&str] = &["defaults", "dist", "example", "pub", "public", "sample", "template"];

/// The files that planward writes in. They are no part of any task's work.
pub(crate) fn bookkeeping(plan: &Plan) -> Vec<String> {
    plan.plan_file.iter().map(|file| file.path.clone()).chain([PLANNING_STATE.into()]).collect()
}

/// The [`bookkeeping`] files, with the plan's output folder and the specification beside its file.
pub(crate) fn own(plan: &Plan) -> Vec<String> {
    let mut own = bookkeeping(plan);
    own.push(paths::output_folder(&plan.name));
    if let Some(file) = &plan.plan_file {
        let has_folder = matches!(file.format, PlanFormat::SpecKit | PlanFormat::Kiro | PlanFormat::Openspec)
            || paths::folder_of_status_file(&file.path).is_some();
        own.extend(file.path.rsplit_once('/').filter(|_| has_folder).map(|(folder, _)| folder.into()));
        own.extend(plan_file::companions(&file.path));
    }
    own
}

/// The changes that show that something was done.
pub(crate) fn work<'a>(plan: &Plan, files: &'a [ChangedFile]) -> impl Iterator<Item = &'a ChangedFile> {
    let own = own(plan);
    let is_own = move |path: &str| with_folders(path).any(|part| own.iter().any(|own| own == part));
    files.iter().filter(move |file| !is_own(&file.path) && left_out(file).is_none())
}

/// If the file is to stay out of commits: its path, or that of the folder which stays out whole.
pub(crate) fn left_out(file: &ChangedFile) -> Option<&str> {
    let path =
        Some(file.path.as_str()).filter(|path| file.kind == ChangeKind::Added || is_repository(path))?;
    let is_installed = |folder: &&str| {
        let ends_with = |name: &&str| {
            folder.strip_suffix(*name).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
        };
        *folder != path && INSTALLED_FOLDERS.iter().any(ends_with)
    };
    let stays_out = file.was_ignored || is_secret(path) || is_repository(path);
    with_folders(path).find(is_installed).or(stays_out.then_some(path))
}

/// A repository within the worktree is given as a folder, and git never commits its files. A new one is
/// added, and a submodule with uncommitted changes is edited.
pub(super) fn is_repository(path: &str) -> bool {
    path.ends_with('/')
}

fn is_secret(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    // This runs for every new file, so no pattern is compiled.
    let fits = |shape: &&str| match shape.split_once('*') {
        Some((start, end)) => name.starts_with(start) && name.ends_with(end),
        None => name == *shape,
    };
    SECRET_FILES.iter().any(fits) && !name.split(['.', '-', '_']).any(|word| SAMPLE_WORDS.contains(&word))
}

/// A pattern stands for a file, or for a folder with all that is in it. The file that lists them is
/// protected with them.
pub(super) fn is_protected(protected: &ProtectedPaths, path: &str) -> bool {
    protected.patterns().any(|pattern| {
        let pattern = pattern.trim_start_matches("./").trim_matches('/');
        // `**/` may stand for no folder at all.
        let forms = [pattern.to_owned(), pattern.replace("**/", "")];
        path == OWN_FILE
            || with_folders(path)
                .any(|part| forms.iter().any(|form| form == part || pattern::matches(form, part)))
    })
}

/// The folders that hold `path`, outermost first, and then the path itself.
pub(crate) fn with_folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').filter_map(|(at, _)| path.get(..at)).chain([path])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn added(path: &str) -> ChangedFile {
        ChangedFile { path: path.into(), kind: ChangeKind::Added, ..ChangedFile::default() }
    }

    #[test]
    fn new_secrets_and_installed_folders_stay_out() {
        for path in [".env", "api/.env.local", "prod.env", "deploy/id_rsa", "tls/Server.KEY"] {
            assert_eq!(left_out(&added(path)), Some(path));
        }
        assert_eq!(left_out(&added("web/node_modules/a/node_modules/b/x.js")), Some("web/node_modules"));
        assert_eq!(left_out(&added("target/debug/app")), Some("target/debug"));
        assert_eq!(left_out(&ChangedFile { was_ignored: true, ..added("notes.txt") }), Some("notes.txt"));
    }

    #[test]
    fn samples_sources_and_tracked_files_do_not() {
        for path in [".env.example", "id_rsa.pub", "src/secrets.py", "src/env.ts", "bin/venv", "myvenv/a.py"]
        {
            assert_eq!(left_out(&added(path)), None, "{path}");
        }
        assert_eq!(left_out(&ChangedFile { kind: ChangeKind::Edited, ..added(".env") }), None);
    }

    #[test]
    fn a_pattern_protects_files_and_folders() {
        let protected =
            ProtectedPaths::new(&["./ci/", "**/*.lock", "tests/**", "Makefile"]).unwrap_or_default();
        for path in ["ci/a/b.yml", "Cargo.lock", "web/yarn.lock", "tests/a.py", "Makefile", "planward.toml"] {
            assert!(is_protected(&protected, path), "{path}");
        }
        for path in ["circle.py", "src/tests/a.py", "Makefile.am"] {
            assert!(!is_protected(&protected, path), "{path}");
        }
    }
}
