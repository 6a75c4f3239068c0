//! What a tool's answer says about the call.

use super::command::is_among;
use crate::formats::clip;
use crate::formats::stream::wording::{names_error, reports_error, words};

/// A tool's own remark, as opposed to content that it shows, is no longer than this.
pub(super) const REMARK_BYTES: usize = 600;
/// How much of a failure's end is searched for its number of errors.
const COUNTED_BYTES: usize = 2048;

/// Without the wrapping that Claude Code gives an error, which says nothing of its cause.
pub(super) fn unwrapped(output: &str) -> &str {
    let output = output.trim();
    let output = output.strip_prefix("<tool_use_error>").unwrap_or(output);
    let after_status = output.strip_prefix("Exit code ");
    after_status.map_or(output, |rest| rest.trim_start_matches(|digit: char| digit.is_ascii_digit())).trim()
}

/// Whether the output starts with a sentence that holds one of the phrases, which are in lower case.
fn opens_with_any(output: &str, phrases: &[&str]) -> bool {
    let opening = clip::head(output.lines().next().unwrap_or_default(), 200).to_ascii_lowercase();
    phrases.iter().any(|phrase| opening.contains(phrase))
}

/// The call never ran, because one beside it failed or because a person stepped in.
pub(super) fn was_cancelled(output: &str) -> bool {
    const PHRASES: &[&str] = &[
        "sibling tool call",
        "parallel tool call",
        "tool call was cancel",
        "tool call cancel",
        "the user doesn't want to",
        "interrupted by user",
        "aborted by user",
        "rejected by user",
    ];
    opens_with_any(output, PHRASES)
}

/// The agent's own program would not make the call. A file's "Permission denied" is another matter.
pub(super) fn was_denied(output: &str) -> bool {
    const PHRASES: &[&str] = &[
        "requested permissions to",
        "permission to use",
        "permission was denied",
        "requires approval",
        "require approval",
        "denied by policy",
        "rejected permission",
    ];
    opens_with_any(output, PHRASES)
}

/// An edit was refused until the agent reads the file.
pub(super) fn demands_a_read(output: &str) -> bool {
    const PHRASES: &[&str] =
        &["not been read", "modified since", "read it first", "read it again", "must read", "read the file"];
    opens_with_any(output, PHRASES)
}

/// A search that found nothing, or a command that printed nothing, in the tool's own words.
pub(super) fn is_empty(output: &str) -> bool {
    const NOTHING: &str = "match matches matching result results files hits output entries items documents";
    let mut words = words(output).take(6).skip_while(|word| !is_among(word, "no 0 zero nothing"));
    let says_so = words.next().is_some_and(|word| {
        word.eq_ignore_ascii_case("nothing") || words.any(|word| is_among(word, NOTHING))
    });
    matches!(output, "" | "[]" | "{}") || (output.len() <= REMARK_BYTES && says_so)
}

/// A short answer that refuses or reports an error, from a tool that may not flag it as one.
/// A word that it only quotes, as in "Wrote error.py", is neither.
pub(super) fn refuses(output: &str, input: &str) -> bool {
    const WORDS: &str =
        "forbidden unauthorized unauthorised denied refused rejected blocked invalid exceeded";
    const PHRASES: &[&str] = &["not allowed", "not permitted", "not authorized", "too many requests"];
    let refuses = |line: &str| {
        let is_refusing = |word: &&str| (names_error(word) && reports_error(line)) || is_among(word, WORDS);
        words(line).filter(is_refusing).any(|word| words(input).all(|quoted| quoted != word))
    };
    output.len() <= REMARK_BYTES && (output.lines().any(refuses) || opens_with_any(output, PHRASES))
}

/// It says that something has not ended yet. "Running 3 tests" and "is not running" do not.
pub(super) fn says_under_way(output: &str) -> bool {
    const STATES: &str = "running pending queued in_progress inprogress waiting building starting processing \
        provisioning deploying creating containercreating initializing executing";
    let says_so = |line: &str| {
        let words: Vec<&str> = [""].into_iter().chain(words(line)).chain([""]).collect();
        words.array_windows().any(|[before, word, after]| {
            let is_counted = *before == "0" || (word.starts_with(['r', 'R']) && after.parse::<u32>().is_ok());
            (is_among(word, STATES) && !is_among(before, "not already while") && !is_counted)
                || (is_among(before, "in") && is_among(word, "progress"))
                || (is_among(before, "not") && is_among(word, "ready yet finished done complete completed"))
        })
    };
    [clip::head(output, REMARK_BYTES), clip::tail(output, REMARK_BYTES)]
        .into_iter()
        .flat_map(str::lines)
        .any(says_so)
}

/// How much is wrong: the errors that the output counts, its lines that report one, and all its lines.
/// They compare in that order, so the best evidence decides.
pub(super) fn error_count(output: &str) -> [u32; 3] {
    let end = clip::tail(output, COUNTED_BYTES);
    let [mut stated, mut reports] = [0_u32; 2];
    for line in end.lines().filter(|line| reports_error(line) || line.contains("problem")) {
        stated = stated.saturating_add(stated_count(line).unwrap_or(0));
        // Lines are counted only if all of the output is read: those of its end say nothing about the rest.
        reports += u32::from(end.len() == output.len());
    }
    let lines = memchr::memchr_iter(b'\n', output.as_bytes()).count();
    [stated, reports, u32::try_from(lines).unwrap_or(u32::MAX)]
}

/// The number in "9 type errors", "3 failed" or "Failures: 2".
fn stated_count(line: &str) -> Option<u32> {
    let counts =
        |word: &str| (names_error(word) && word.ends_with(['s', 'd', 'g'])) || word.starts_with("problem");
    line.split([',', ';', '(', '|']).find_map(|clause| {
        let words: Vec<&str> = clause.split([' ', '=']).filter(|word| !word.is_empty()).collect();
        words.iter().enumerate().find_map(|(at, word)| {
            let name = word.trim_end_matches([':', '.']);
            let number = |at: Option<usize>| words.get(at?)?.parse::<u32>().ok();
            let before = || number(at.checked_sub(1)).or_else(|| number(at.checked_sub(2)));
            match name {
                _ if counts(name) => before().or_else(|| number(Some(at + 1))),
                "error" | "failure" => before().filter(|count| *count == 1),
                _ => None,
            }
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fewer_errors_count_for_less_however_they_are_told() {
        for [more, fewer] in [
            ["error: 9 type errors", "error: 1 type error"],
            ["3 passed, 12 failed in 2s", "4 passed, 11 failed in 9s"],
            ["Tests run: 9, Failures: 2", "Tests run: 9, Failures: 1"],
            ["a.ts(1,2): error TS1\nb.ts(1,2): error TS1", "b.ts(1,2): error TS1\n\n\nnotes"],
            ["a.go:1: unused\nb.go:2: unused", "b.go:2: unused"],
        ] {
            assert!(error_count(fewer) < error_count(more), "{more}");
        }
        assert_eq!(error_count("failed with exit code 2"), error_count("failed with exit code 1"));
    }

    #[test]
    fn only_a_state_says_that_a_job_is_under_way() {
        for output in ["status: running", r#"{"state":"IN_PROGRESS"}"#, "build\tpending\t0", "Not ready"] {
            assert!(says_under_way(output), "{output}");
        }
        for output in ["running 3 tests", "the daemon is not running", "4 done, 0 pending"] {
            assert!(!says_under_way(output), "{output}");
        }
    }
}
