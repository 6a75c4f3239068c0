//! Branch patterns: `*` stands for anything, `/` included, `?` for one character and `[…]` for one of a set.

use glob::Pattern;

pub(crate) fn matches(pattern: &str, branch: &str) -> bool {
    compile(pattern).is_ok_and(|pattern| pattern.matches(branch))
}

/// Why the pattern cannot be used.
pub(crate) fn fault(pattern: &str) -> Option<String> {
    compile(pattern).err().map(|cause| format!("has the pattern {pattern:?}, {cause}"))
}

/// Whether `*` is its only wildcard.
pub(crate) fn is_plain(pattern: &str) -> bool {
    !pattern.contains(['?', '['])
}

fn compile(pattern: &str) -> Result<Pattern, &'static str> {
    if pattern.contains("[:") {
        return Err("but named sets are not known: write a range, such as [0-9]");
    }
    // To `glob`, two stars stand for folders, and only `!` negates a set.
    let mut characters: Vec<char> = pattern.replace("[^", "[!").chars().collect();
    characters.dedup_by(|one, other| (*one, *other) == ('*', '*'));
    Pattern::new(&String::from_iter(characters)).map_err(|_| "in which a [ is not closed")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stars_cross_slashes_however_many_there_are() {
        for (pattern, branch) in [("plan/*", "plan/a/b"), ("*/fix-*-v2", "claude/fix-x-v2"), ("v**x", "v1/x")]
        {
            assert!(matches(pattern, branch), "{pattern}");
        }
        for (pattern, branch) in
            [("plan/*", "planet"), ("ab*ba", "aba"), ("main", "main2"), ("a/**/b", "a/b")]
        {
            assert!(!matches(pattern, branch), "{pattern}");
        }
    }

    #[test]
    fn a_question_mark_and_a_set_stand_for_one_character() {
        for pattern in ["v?", "v[0-9]", "v[!a-z]", "v[^a-z]"] {
            assert!(matches(pattern, "v1") && !matches(pattern, "v12"), "{pattern}");
        }
        assert!(matches("odd]", "odd]"));
    }

    #[test]
    fn what_would_match_nothing_by_mistake_is_a_fault() {
        assert!(fault("v[0-9").is_some() && fault("v[[:digit:]]").is_some() && fault("v[0-9]*").is_none());
    }
}
