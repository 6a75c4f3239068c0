//! What a command line does, as far as its words show.

use crate::formats::clip;
use crate::formats::stream::wording::{is_any, leading_seconds, words};

/// How much of a command is read. What follows is mostly a file that it writes.
const COMMAND_BYTES: usize = 1024;

/// Programs that only show something.
const LOOKS: &str =
    "cat head tail less sed nl awk grep egrep rg ag find fd ls tree wc stat file diff jq which pwd";
const GIT_LOOKS: &str = "status diff log show grep blame ls-files rev-parse";
/// Programs that show what is running.
const PROCESS_LOOKS: &str = "ps pgrep pidof jobs top lsof wait";
/// Words of commands that build, test, lint or commit.
pub(super) const CHECKS: &str = "build cargo check clippy commit compile eslint fmt format gradle gradlew jest \
    lint make mocha mvn mypy pytest rspec ruff test tests tsc typecheck unittest vet vitest";

#[derive(Clone, Copy)]
pub(super) struct Command<'a>(&'a str);

impl<'a> Command<'a> {
    /// Without the `bash -lc` that some agents put before every command.
    pub(super) fn new(line: &'a str) -> Self {
        let line = clip::head(line.trim(), COMMAND_BYTES);
        let inner = line
            .split_once(' ')
            .filter(|(program, _)| program.ends_with("sh"))
            .and_then(|(_, rest)| rest.strip_prefix("-lc ").or_else(|| rest.strip_prefix("-c ")));
        Self(inner.map_or(line, |inner| inner.trim_matches(['\'', '"'])))
    }

    /// The first program, past any `cd` or `sleep`, and its arguments.
    fn program(self) -> (&'a str, &'a str) {
        let mut parts = self.0.split(['&', ';', '\n']).map(str::trim);
        let first = parts
            .find(|part| !part.is_empty() && !part.starts_with("cd ") && !part.starts_with("sleep "))
            .unwrap_or_default();
        first.split_once(' ').unwrap_or((first, ""))
    }

    /// It shows files or history, so what it prints is no verdict, and it changes nothing.
    pub(super) fn only_looks(self) -> bool {
        let (program, rest) = self.program();
        let edits = rest.starts_with('>') || rest.contains(" > ") || rest.contains("<<");
        let looks = match program {
            "git" => is_among(rest.split(' ').next().unwrap_or_default(), GIT_LOOKS),
            "sed" => !rest.split(' ').any(|option| option.starts_with("-i")),
            _ => is_among(program, LOOKS),
        };
        looks && !edits
    }

    /// It shows processes, or a log that one is writing.
    pub(super) fn looks_at_a_job(self) -> bool {
        let (program, rest) = self.program();
        is_among(program, PROCESS_LOOKS)
            || (program == "kill" && rest.starts_with("-0"))
            || (is_any(program, &["tail", "cat", "wc"]) && rest.split([' ', '"', '\'']).any(is_log))
    }

    pub(super) fn is_check(self) -> bool {
        !self.only_looks() && self.has_word(CHECKS)
    }

    /// Its exit status may be that of a `tail`, a `true` or an `echo`.
    pub(super) fn hides_its_status(self) -> bool {
        self.0.contains(['|', ';']) && !self.only_looks()
    }

    pub(super) fn has_word(self, names: &str) -> bool {
        words(self.0).any(|word| is_among(word, names))
    }

    /// Present if it sleeps, with the seconds if it states them.
    pub(super) fn sleep(self) -> Option<Option<u32>> {
        let mut commands = self.0.split(['\n', ';', '&', '|', '(', '\'', '"']);
        let is_sleep = |name| is_any(name, &["sleep", "start-sleep"]);
        let (_, duration) = commands.find_map(|command| {
            command.trim_start().trim_start_matches("do ").split_once(' ').filter(|(name, _)| is_sleep(name))
        })?;
        Some(leading_seconds(duration))
    }
}

pub(super) fn is_log(file: &str) -> bool {
    [".log", ".out", ".output"].iter().any(|ending| file.ends_with(ending))
}

/// Whether `word` is one of `names`, which spaces separate, in any letter case.
pub(super) fn is_among(word: &str, names: &str) -> bool {
    names.as_bytes().split(|byte| *byte == b' ').any(|name| name.eq_ignore_ascii_case(word.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_that_writes_does_not_only_look() {
        for line in ["/bin/bash -lc 'rg -n test src | head'", "cd app && git diff", "sed -n 1,9p a"] {
            assert!(Command::new(line).only_looks(), "{line}");
        }
        for line in ["sed -i s/a/b/ a", "cat > a <<EOF", "git commit", "bash -c \"npm test | tail\""] {
            assert!(!Command::new(line).only_looks(), "{line}");
        }
    }
}
