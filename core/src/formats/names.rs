//! Names: what git, a file system and a shell each accept.

/// Short enough that a prefix, a counter and `.lock` still fit in a 255-byte file name.
const MAX_SLUG_BYTES: usize = 120;

/// A form of `name` that is safe as one part of a ref and as a folder. Different names may share one.
pub(crate) fn slug(name: &str) -> String {
    let mut slug = String::new();
    for character in name.chars() {
        let is_safe = character.is_alphanumeric()
            || character == '_'
            || (character == '.' && !slug.is_empty() && !slug.ends_with('.'));
        if is_safe {
            slug.push(character);
        } else if !slug.is_empty() && !slug.ends_with('-') {
            slug.push('-');
        }
        if slug.len() >= MAX_SLUG_BYTES {
            break;
        }
    }
    match slug.trim_end_matches(['-', '.']) {
        "" => "plan".into(),
        slug => slug.strip_suffix(".lock").map_or_else(|| slug.into(), |stem| format!("{stem}-lock")),
    }
}

/// `name`, then `name-2`, `name-3` and so on: the first that is not taken.
pub(crate) fn first_free(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut candidate = name.to_owned();
    for number in 2_u64.. {
        if !is_taken(&candidate) {
            break;
        }
        candidate = format!("{name}-{number}");
    }
    candidate
}

/// The rules of `git check-ref-format --branch`.
pub(crate) fn is_valid_branch(branch: &str) -> bool {
    let is_valid_part = |part: &str| !part.is_empty() && !part.starts_with('.') && !part.ends_with(".lock");
    branch.split('/').all(is_valid_part)
        && !branch.contains(|character: char| character.is_ascii_control() || " ~^:?*[\\".contains(character))
        && !branch.contains("..")
        && !branch.contains("@{")
        && !branch.starts_with('-')
        && !branch.ends_with('.')
        && branch != "HEAD"
}

pub(crate) fn snake_case(camel_case: &str) -> String {
    let mut snake = Vec::with_capacity(camel_case.len() + 2);
    for &byte in camel_case.as_bytes() {
        if byte.is_ascii_uppercase() {
            snake.push(b'_');
        }
        snake.push(byte.to_ascii_lowercase());
    }
    String::from_utf8(snake).unwrap_or_default()
}

/// 64-bit FNV-1a in hex. Stored records hold these, so it must never change.
pub(crate) fn fingerprint(bytes: &[u8]) -> String {
    let mix = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3);
    format!("{:016x}", bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_slug_is_a_valid_ref_part() {
        let long = "é".repeat(245);
        for name in ["p/x", "-rf", "a..b", ".hidden", "x.lock", "end.", "###", "a b\n", "a@{b", &long] {
            let slug = slug(name);
            assert!(is_valid_branch(&slug) && !slug.contains('/') && slug.len() < 130, "{name:?}: {slug:?}");
        }
        assert_eq!(slug("claude/fix_v1.2"), "claude-fix_v1.2");
    }

    #[test]
    fn fingerprints_are_fnv_1a() {
        assert_eq!(fingerprint(b"a"), "af63dc4c8601ec8c");
    }
}
