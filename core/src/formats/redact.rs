//! Takes secrets out of error text before it is stored or sent.

use std::ops::Range;

use super::clip::tail;

const REDACTED: &str = "[redacted]";
/// How much of an error is kept. The cause is usually at the end.
const KEPT_BYTES: usize = 4000;
/// How much is searched, so that a secret cut by `KEPT_BYTES` is still seen whole.
const SEARCHED_BYTES: usize = 64 * 1024;

/// How well-known tokens begin.
const TOKEN_PREFIXES: &[&str] = &[
    "ghp_",
    "gho_",
    "ghu_",
    "ghs_",
    "ghr_",
    "github_pat_",
    "glpat-",
    "sk-",
    "sk_live_",
    "sk_test_",
    "rk_live_",
    "xoxa-",
    "xoxb-",
    "xoxp-",
    "xoxs-",
    "xapp-",
    "AKIA",
    "ASIA",
    "AIza",
    "npm_",
    "pypi-",
    "hf_",
    "SG.",
    "eyJ",
];
const SHORTEST_TOKEN: usize = 20;

/// How the names of secret settings end, without `_` and `-`.
const SECRET_NAMES: &[&str] = &[
    "token",
    "secret",
    "password",
    "passwd",
    "passphrase",
    "apikey",
    "accesskey",
    "secretkey",
    "privatekey",
    "credential",
    "credentials",
    "authorization",
    "cookie",
];

/// The end of an error's text, without secrets.
pub(crate) fn error_text(text: &str) -> String {
    let redacted = redact(tail(text.trim(), SEARCHED_BYTES));
    let kept = tail(&redacted, KEPT_BYTES);
    if kept.len() < redacted.len() { format!("…{kept}") } else { redacted }
}

pub(crate) fn redact(text: &str) -> String {
    let is_word = |character: char| character.is_ascii_alphanumeric() || "_-.".contains(character);
    let mut output = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((gap, from_word)) = rest.find(is_word).and_then(|start| rest.split_at_checked(start)) {
        output.push_str(gap);
        // A colour code ends in a letter, which is no part of the word that follows.
        let word_length = match from_word.find('m').filter(|_| gap.ends_with("\u{1b}[") || gap == ";") {
            Some(end) if from_word.bytes().take(end).all(|byte| byte.is_ascii_digit()) => end + 1,
            _ => length_while(from_word, is_word),
        };
        let secret = secret_at(from_word, word_length);
        let (kept, end) =
            secret.as_ref().map_or((word_length, word_length), |found| (found.start, found.end));
        output.push_str(from_word.get(..kept).unwrap_or_default());
        output.push_str(if secret.is_some() { REDACTED } else { "" });
        rest = from_word.get(end..).unwrap_or_default();
    }
    output + rest
}

/// Where the secret is that the word at the start of `text` is, or announces.
fn secret_at(text: &str, word_length: usize) -> Option<Range<usize>> {
    let (word, after) = text.split_at_checked(word_length)?;
    if word == "-----BEGIN" && after.lines().next()?.contains("PRIVATE KEY") {
        let footer = "KEY-----";
        let end =
            text.find("-----END").and_then(|at| Some(at + text.get(at..)?.find(footer)? + footer.len()));
        return Some(0..end.unwrap_or(text.len()));
    }
    if is_token(word) {
        return Some(0..word.trim_end_matches('.').len());
    }
    let found = in_url(after).or_else(|| after_bearer(word, after)).or_else(|| after_name(word, after))?;
    Some(word_length + found.start..word_length + found.end)
}

fn is_token(word: &str) -> bool {
    // Variables such as `npm_package_version` share a prefix with tokens, but have no digit or capital.
    word.len() >= SHORTEST_TOKEN
        && TOKEN_PREFIXES.iter().any(|prefix| word.starts_with(prefix))
        && (word.contains(|character: char| character.is_ascii_digit() || character.is_ascii_uppercase())
            || word.split(['_', '-', '.']).any(|part| part.len() >= SHORTEST_TOKEN))
}

/// The user and password of a URL, or the path of a Slack webhook.
fn in_url(after_scheme: &str) -> Option<Range<usize>> {
    const SLACK: &str = "://hooks.slack.com/";
    if after_scheme.starts_with(SLACK) {
        return Some(SLACK.len()..length_while(after_scheme, |character| !character.is_whitespace()));
    }
    let address = after_scheme.strip_prefix("://")?;
    let login = address.split(|character: char| character == '/' || character.is_whitespace()).next()?;
    let (login, _) = login.rsplit_once('@')?;
    (login != "git").then_some(3..3 + login.len())
}

fn after_bearer(word: &str, after: &str) -> Option<Range<usize>> {
    let token = after.strip_prefix(' ').filter(|_| word.eq_ignore_ascii_case("bearer"))?;
    Some(1..1 + length_while(token, is_value)).filter(|token| token.len() >= 8)
}

/// The value in `API_KEY=x`, `"password": "x"`, `--token x` or `Authorization: Basic x`.
fn after_name(word: &str, after: &str) -> Option<Range<usize>> {
    let assigned = after.trim_start_matches(['"', '\'', '\\', ' ']).strip_prefix([':', '=']);
    let value = assigned.or_else(|| after.strip_prefix(' ').filter(|_| word.starts_with("--")))?;
    let name = word.to_ascii_lowercase().replace(['_', '-'], "");
    let kind = SECRET_NAMES.iter().find(|ending| name.ends_with(*ending))?;
    let value = value.trim_start_matches([' ', '\\']);
    // `Token::new` and `token == x` are code.
    if value.starts_with([':', '=']) {
        return None;
    }
    let quote = value.chars().next().filter(|first| matches!(first, '"' | '\''));
    let value = value.get(usize::from(quote.is_some())..)?;
    let length = match (quote, *kind) {
        (Some(quote), _) => length_while(value, |character| character != quote && character != '\n'),
        (None, "authorization" | "cookie") => length_while(value, |character| !"\"'\n".contains(character)),
        (None, _) => length_while(value, is_value),
    };
    let start = after.len() - value.len();
    (length > 0).then_some(start..start + length)
}

fn is_value(character: char) -> bool {
    !character.is_whitespace() && !"\"'".contains(character)
}

fn length_while(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|character| !belongs(character)).unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_go_and_their_surroundings_stay() {
        let token = format!("ghp_{}", "a1B2".repeat(9));
        for (text, expected) in [
            (format!("bad credentials {token}."), "bad credentials [redacted]."),
            (format!("\u{1b}[1;31m{token}\u{1b}[0m"), "\u{1b}[1;31m[redacted]\u{1b}[0m"),
            ("https://bob:p@ss@example.com/r.git".into(), "https://[redacted]@example.com/r.git"),
            ("AWS_SECRET_ACCESS_KEY=ab/c+d done".into(), "AWS_SECRET_ACCESS_KEY=[redacted] done"),
            (r#"{"password": "two words"}"#.into(), r#"{"password": "[redacted]"}"#),
            ("Authorization: Basic dXNlcg==\nnext".into(), "Authorization: [redacted]\nnext"),
            ("sent Bearer abcdef123456 twice".into(), "sent Bearer [redacted] twice"),
            ("login --password hunter2 -v".into(), "login --password [redacted] -v"),
            (
                "a -----BEGIN RSA PRIVATE KEY-----\nx\n-----END RSA PRIVATE KEY----- b".into(),
                "a [redacted] b",
            ),
        ] {
            assert_eq!(redact(&text), expected);
        }
    }

    #[test]
    fn ordinary_errors_stay_as_they_are() {
        for text in [
            "Unexpected token '}' in task-runner-configuration.json:12",
            "expected Token::Comma, as token == next",
            "npm_package_version_missing at ssh://git@example.com/r.git, für 你好",
        ] {
            assert_eq!(redact(text), text);
        }
    }

    #[test]
    fn a_long_error_keeps_its_end() {
        let kept = error_text(&format!("{}the cause", "é".repeat(100_000)));
        assert!(kept.starts_with('…') && kept.ends_with("the cause") && kept.len() < KEPT_BYTES + 4);
    }
}
