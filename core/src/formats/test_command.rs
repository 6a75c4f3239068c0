//! The command that runs a project's tests, by the files at its root. It is suggested, and never run.

/// The files that [`suggest`] asks for.
pub(crate) const FILES: [&str; 19] = [
    "package.json",
    "pnpm-lock.yaml",
    "yarn.lock",
    "bun.lock",
    "Makefile",
    "justfile",
    "Cargo.toml",
    "go.mod",
    "pyproject.toml",
    "pytest.ini",
    "setup.cfg",
    "tox.ini",
    "uv.lock",
    "pom.xml",
    "gradlew",
    ".rspec",
    "mix.exs",
    "Package.swift",
    "deno.json",
];

/// `text_of` gives a file's text, if it exists. What a project declares comes before its language's habit.
pub(crate) fn suggest<'a>(text_of: impl Fn(&str) -> Option<&'a str>) -> Option<&'static str> {
    let exists = |file| text_of(file).is_some();
    let has_target =
        |file| text_of(file).is_some_and(|text| text.lines().any(|line| line.starts_with("test:")));
    let has_script = text_of("package.json").is_some_and(has_test_script);
    let is_python = ["pyproject.toml", "pytest.ini", "setup.cfg", "tox.ini"].into_iter().any(exists);
    let commands = [
        (has_script && exists("pnpm-lock.yaml"), "pnpm test"),
        (has_script && exists("yarn.lock"), "yarn test"),
        (has_script && exists("bun.lock"), "bun run test"),
        (has_script, "npm test"),
        (has_target("Makefile"), "make test"),
        (has_target("justfile"), "just test"),
        (exists("Cargo.toml"), "cargo test"),
        (exists("go.mod"), "go test ./..."),
        (is_python && exists("uv.lock"), "uv run pytest"),
        (is_python, "pytest"),
        (exists("pom.xml"), "mvn test"),
        (exists("gradlew"), "./gradlew test"),
        (exists(".rspec"), "bundle exec rspec"),
        (exists("mix.exs"), "mix test"),
        (exists("Package.swift"), "swift test"),
        (exists("deno.json"), "deno test"),
    ];
    commands.into_iter().find_map(|(applies, command)| applies.then_some(command))
}

/// `npm init` writes one that only fails.
fn has_test_script(package: &str) -> bool {
    let package: serde_json::Value =
        serde_json::from_str(package.trim_start_matches('\u{feff}')).unwrap_or_default();
    let script = package.pointer("/scripts/test").and_then(|script| script.as_str());
    script.is_some_and(|script| !script.contains("no test specified"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(files: &[(&str, &'static str)]) -> Option<&'static str> {
        suggest(|wanted| {
            assert!(FILES.contains(&wanted), "{wanted} is never read");
            files.iter().find(|(name, _)| *name == wanted).map(|(_, text)| *text)
        })
    }

    #[test]
    fn what_a_project_declares_comes_first() {
        let package = ("package.json", "\u{feff}{\"scripts\": {\"test\": \"vitest\"}}");
        assert_eq!(of(&[package, ("Cargo.toml", "")]), Some("npm test"));
        assert_eq!(of(&[package, ("pnpm-lock.yaml", "")]), Some("pnpm test"));
        assert_eq!(of(&[("Makefile", "all:\r\ntest: all\r\n"), ("go.mod", "")]), Some("make test"));
        assert_eq!(of(&[("Makefile", "all:\n"), ("go.mod", "")]), Some("go test ./..."));
    }

    #[test]
    fn a_placeholder_is_no_test_command() {
        assert_eq!(of(&[("package.json", r#"{"scripts": {"test": "echo no test specified"}}"#)]), None);
        assert_eq!(of(&[("package.json", "{")]), None);
    }
}
