//! The agents that planward knows by name, and the command lines that they stand for.
//!
//! Each may edit the worktree and run the given checks. None has its permission checks turned off.

use super::shell_line::{self, Simple};
use crate::model::{Dollars, shell_quote};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Preset {
    Claude,
    Codex,
    Gemini,
    Opencode,
}

/// A flag to add, and the user's flags that take its place. It is not added twice either.
type Flag = (&'static str, &'static [&'static str]);

impl Preset {
    /// The agent that a command line starts, whether or not it has flags of its own.
    pub(crate) fn of(line: &str) -> Option<Self> {
        match Simple::first_of(line).program()?.rsplit('/').next()? {
            "claude" => Some(Self::Claude),
            "codex" => Some(Self::Codex),
            "gemini" => Some(Self::Gemini),
            "opencode" => Some(Self::Opencode),
            _ => None,
        }
    }

    pub(crate) fn reports_cost(self) -> bool {
        matches!(self, Self::Claude | Self::Opencode)
    }

    /// The words that choose the agent's non-interactive mode. A command that has one is run as it is written.
    fn own_modes(self) -> &'static [&'static str] {
        match self {
            Self::Claude => &["-p", "--print"],
            Self::Codex => &["exec", "e"],
            Self::Gemini => &["-p", "--prompt"],
            Self::Opencode => &["run"],
        }
    }

    fn flags(self) -> &'static [Flag] {
        match self {
            Self::Claude => &[
                ("-p", &[]),
                ("--output-format stream-json", &[]),
                ("--verbose", &[]),
                ("--permission-mode acceptEdits", &["--dangerously-skip-permissions"]),
            ],
            Self::Codex => &[
                ("exec", &[]),
                ("--json", &[]),
                (
                    "--sandbox workspace-write",
                    &["-s", "--full-auto", "--yolo", "--dangerously-bypass-approvals-and-sandbox"],
                ),
            ],
            Self::Gemini => &[
                ("--skip-trust", &[]),
                ("--output-format stream-json", &["-o"]),
                ("--approval-mode auto_edit", &["-y", "--yolo"]),
            ],
            Self::Opencode => &[("run", &[]), ("--format json", &[])],
        }
    }
}

/// The line to run for `agent`. An agent that can keep to a cost by itself is told `cost_left`.
pub(crate) fn command(agent: &str, checks: &[&str], cost_left: Option<Dollars>) -> String {
    let simple = Simple::first_of(agent);
    let (variables, [program, arguments @ ..]) = simple.split() else { return agent.into() };
    let has = |name: &str| simple.words.iter().any(|word| word.split('=').next() == Some(name));
    let Some(preset) = Preset::of(agent).filter(|preset| !preset.own_modes().iter().any(|mode| has(mode)))
    else {
        return agent.into();
    };
    let is_wanted = |(flag, others): &&Flag| !flag.split(' ').take(1).chain(others.iter().copied()).any(has);
    let flags = preset.flags().iter().filter(is_wanted).map(|(flag, _)| flag);
    let mut words: Vec<String> =
        variables.iter().chain([program]).chain(flags).chain(arguments).map(|word| (*word).into()).collect();
    let allowed = allowed_commands(checks);
    match preset {
        Preset::Claude => {
            let rules = allowed.iter().map(|command| format!("Bash({})", escaped(command)));
            words.extend(rules.map(|rule| format!("--allowedTools {}", shell_quote(&rule))));
            let cost_left = cost_left.filter(|_| !has("--max-budget-usd"));
            words.extend(cost_left.map(|left| format!("--max-budget-usd {}", left.to_f64())));
        }
        // Its sandbox runs any command, and keeps it to the worktree.
        Preset::Codex => words.push("-".into()),
        Preset::Gemini => {
            // It splits a rule at commas and parentheses, and has no escape for them.
            let plain = allowed.iter().filter(|command| !command.contains([',', '(', ')']));
            let rules = plain.map(|command| format!("run_shell_command({command})"));
            words.extend(rules.map(|rule| format!("--allowed-tools {}", shell_quote(&rule))));
        }
        Preset::Opencode if has("OPENCODE_PERMISSION") || has("--auto") => {}
        Preset::Opencode => {
            words.insert(0, format!("OPENCODE_PERMISSION={}", shell_quote(&permission(&allowed))))
        }
    }
    words.extend((!simple.rest.is_empty()).then(|| simple.rest.into()));
    words.join(" ")
}

/// The single commands of the checks. An agent asks permission for each part of `a && b` separately.
fn allowed_commands(checks: &[&str]) -> Vec<String> {
    let mut allowed = Vec::new();
    for command in checks.iter().flat_map(|check| shell_line::commands(check)) {
        if !allowed.contains(&command) {
            allowed.push(command);
        }
    }
    allowed
}

/// In a rule of Claude Code's, `*` would match any text.
fn escaped(command: &str) -> String {
    ['\\', '(', ')', '*'].iter().fold(command.into(), |text, mark| text.replace(*mark, &format!("\\{mark}")))
}

/// Unless told so, opencode allows everything. Its last matching rule wins, and its wildcards have no escape.
fn permission(allowed: &[String]) -> String {
    let literal = allowed.iter().filter(|command| !command.contains(['*', '?']));
    let rules: String =
        literal.map(|command| format!(r#",{}:"allow""#, super::json::compact(command))).collect();
    format!(r#"{{"webfetch":"deny","bash":{{"*":"deny"{rules}}}}}"#)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLAUDE: &str = "claude -p --output-format stream-json --verbose";

    #[test]
    fn a_preset_keeps_its_flags_beside_the_user_s() {
        for (agent, expected) in [
            (" claude --model sonnet", format!("{CLAUDE} --permission-mode acceptEdits --model sonnet")),
            (
                "A=1 bin/claude --permission-mode=plan 2>log",
                format!("A=1 bin/{CLAUDE} --permission-mode=plan 2>log"),
            ),
            ("codex -p fast | cat", "codex exec --json --sandbox workspace-write -p fast - | cat".into()),
            ("gemini --yolo", "gemini --skip-trust --output-format stream-json --yolo".into()),
            ("opencode --auto", "opencode run --format json --auto".into()),
        ] {
            assert_eq!(command(agent, &[], None), expected);
        }
    }

    #[test]
    fn a_whole_command_stays_as_written() {
        for agent in
            ["claude  -p", "codex -m x exec -", "opencode run", "./claude.sh", "echo claude", "", "'"]
        {
            assert_eq!(command(agent, &["make"], "1".parse().ok()), agent);
        }
    }

    #[test]
    fn a_preset_allows_the_checks_and_nothing_more() {
        let end = |agent| command(agent, &["make lint && pytest t/*", "make lint"], "1.5".parse().ok());
        let claude =
            r"--allowedTools 'Bash(make lint)' --allowedTools 'Bash(pytest t/\*)' --max-budget-usd 1.5";
        assert_eq!(end("claude"), format!("{CLAUDE} --permission-mode acceptEdits {claude}"));
        assert!(
            end("gemini")
                .contains("auto_edit --allowed-tools 'run_shell_command(make lint)' --allowed-tools")
        );
        assert!(end("opencode").contains(r#""bash":{"*":"deny","make lint":"allow"}}' opencode run"#));
    }
}
