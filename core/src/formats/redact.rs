//! Takes secrets out of error text before it is stored or sent.

#![allow(clippy::disallowed_types, reason = "the patterns are constants, which are only built once")]

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use regex_lite::Regex;

use super::ansi;
use super::clip::{head, tail};
use crate::order::Order;

const REDACTED: &str = "[redacted]";
/// How much of an error is kept. The cause is usually at the end.
const KEPT_BYTES: usize = 4000;
/// How much of that goes to the start, where both ends are kept.
const START_BYTES: usize = 1500;
/// How much is searched, so that a secret cut by `KEPT_BYTES` is still seen whole.
const SEARCHED_BYTES: usize = 64 * 1024;

/// The size of the hash table of hints.
const SLOTS: usize = 4096;

/// One kind of secret. Patterns are written in free-spacing mode.
struct Kind {
    /// With spaces between, and of three bytes or more. Looking for these first keeps ordinary text fast.
    /// Lower case stands for either, and a final `$` for the end of a word.
    hints: &'static str,
    /// Tried at the start of each word that has a hint. The group that matches is the secret.
    pattern: &'static str,
    /// A match that this finds something in is no secret.
    unless: Option<&'static str>,
}

/// What stands for `VALUE` in a pattern: quoted, also within JSON, or up to the next space.
const VALUE: &str = r#"(?: \\"([^"\\\n]+) | "((?:[^"\\\n]|\\.)+) | '([^'\n]+) | ([^\s"'=:>\\][^\s"']*) )"#;

const KINDS: &[Kind] = &[
    Kind {
        hints: "-----begin",
        pattern: r"( -----BEGIN [^\n-]* PRIVATE\ KEY (?s:.*?) (?: -----END [^\n-]* ----- | $ ) )",
        unless: None,
    },
    // Well-known tokens. Names such as `npm_package_version` begin alike, but are short lower-case words.
    Kind {
        hints: "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- sk- k_live_ k_test_ whsec_ xox xapp- AKIA ASIA AIza \
                ya29. npm_ pypi- hf_ gsk_ xai- SG. eyJ",
        pattern: r"( (?: gh[pousr]_ | github_pat_ | glpat- | sk- | [sr]k_(?:live|test)_ | whsec_ | xox[abps]-
            | xapp- | AKIA | ASIA | AIza | ya29\. | npm_ | pypi- | hf_ | gsk_ | xai- | SG\. | eyJ )
            [\w.-]{15,} [\w-] )",
        unless: Some(r"^ [a-z]{1,19} (?: [_.-]+ [a-z]{1,19} )* $"),
    },
    Kind { hints: "://", pattern: r"[\w.-]* :// ([^\s/]+) @", unless: Some(r"://git@$") },
    Kind {
        hints: "hooks.slack.com/ discord.com/api/webhooks/",
        pattern: r#"(?: hooks\.slack\.com | discord\.com/api/webhooks ) / ([^\s"']+)"#,
        unless: None,
    },
    Kind {
        hints: "bearer",
        pattern: r#"(?i) bearer\ ([^\s"']{8,})"#,
        unless: Some(r"\ (?: authentication | authorization )"),
    },
    Kind {
        hints: "authorization cookie",
        pattern: r#"(?i) [\w.-]* (?: authorization | cookie ) [\\"'\ ]* [:=] \ * \\? ["']? ([^\s"':=][^"'\n]*)"#,
        unless: None,
    },
    // In an address, a connection string or an .npmrc, where a short name is enough.
    Kind {
        hints: "key= sig= signature= pwd= _auth=",
        pattern: r#"(?: key | sig | (?:X-Amz-)?[Ss]ignature ) = ([\w%-]{16,}) | (?: [Pp]wd | _auth ) = ([^\s"'/;][^\s"';]*)"#,
        unless: None,
    },
    Kind {
        hints: "curl",
        pattern: r#"curl (?:\.exe)? (?: [^\n] | \\\r?\n ){0,400}?
            \s (?: -[sSfLkviI]*[uU] \ * | --(?:proxy-)?user [\ =]+ )
            (?: \\?" ([^\s"':]*:[^"\\\n]+) | ' ([^\s"':]*:[^'\n]+) | ([^\s"':]+:[^\s"']+) )"#,
        unless: None,
    },
    Kind { hints: "password>", pattern: r"(?i) \w* password > ([^<\n]+) </", unless: None },
    // `--password x`
    Kind {
        hints: "-token$ -secret$ -passw -passphrase$ -key$ -apikey$",
        pattern: r"-- (?:[a-z]+-)* (?: token | secret | pass(?:word|wd|phrase) | (?:api|access|secret|private)-?key )
            \ VALUE",
        unless: None,
    },
    // A variable of the environment, which may go on after the word that marks it: `SECRET_KEY_BASE=x`.
    Kind {
        hints: "SECRET_ TOKEN_ PASSWORD_ PASS _PW _KEY _AUTH _SALT",
        pattern: r#"(?: [A-Z0-9_]* (?: SECRET | TOKEN | PASSWORD ) _ [A-Z0-9_]+
            | (?: [A-Z0-9_]* PASS | [A-Z0-9_]+ _ (?: PWD? | KEY | AUTH | SALT ) ) (?:_[0-9]+)? ) [\\"']* (?: \ *=\ * | :\ * ) VALUE"#,
        unless: Some(
            r#"^ \w* _ (?: FILE | PATH | DIR | UR[LI] | NAME | TYPE | LIMIT | LENGTH | COUNT | TTL ) \b
            | ^ \w* (?: BYPASS | (?: PUBLIC | PRIMARY | FOREIGN ) _KEY ) \b | ^ PASS (?: \ *: | =\d{1,3}\W*$ )"#,
        ),
    },
    // Any other setting. A parser's "unexpected token: '}'" and quoted source code are none.
    Kind {
        hints: "token$ secret$ pass$ password$ passwd$ passphrase$ key$ key_base$ credential$ credentials$ _pwd$",
        pattern: r#"(?i) [\w.-]* (?: token | secret | pass(?:word|wd|phrase) | credentials? | [_.]pass | _pwd
            | (?:api|access|account|secret|private|signing|encryption) [_-]? key (?:_base)? )
            [\\"'\ ]* [:=] \ * VALUE"#,
        unless: Some(
            r#"^ [\w.-]+ [\\"'\ ]* [:=] (?: \ * [[:punct:]]{1,4} $ | \ * ["']? \$\{ | \ await $
                | \ [A-Za-z_.:]+ (?: \( $ | \( [\w.]* [,\)] [[:punct:]]* $ | < \w+ > [[:punct:]]* $ )
                | \ * &? (?: [Ss]tr(?:ing)? | number | bool(?:ean)? | null | undefined | None | true | false
                    | ok | PASSED | FAILED )
                    [[:punct:]]* $ )
            | ^ \w+ [Tt]oken : \d{1,4} (?: :\d+ )? \W* $
            | ^ [Tt]oken: \ + ["'`]? (?: [A-Za-z_]{1,19} | \S{1,3} ) \W* $"#,
        ),
    },
];

/// A hint, and the number of its kind.
type Hint = (&'static [u8], usize);
type Patterns = (Regex, Option<Regex>);

/// By the [`slot`] of their first bytes.
static HINTS: LazyLock<Vec<Vec<Hint>>> = LazyLock::new(|| {
    let all = KINDS
        .iter()
        .zip(0..)
        .flat_map(|(kind, number)| kind.hints.split_whitespace().map(move |hint| (hint.as_bytes(), number)));
    let mut slots = vec![Vec::new(); SLOTS];
    for hint in all {
        if let Some(slot) = slots.get_mut(slot(hint.0)) {
            slot.push(hint);
        }
    }
    slots
});
/// Each kind's are built at its first hint, which most texts never have.
static PATTERNS: [OnceLock<Option<Patterns>>; KINDS.len()] = [const { OnceLock::new() }; KINDS.len()];

/// The end of an error's text, without secrets.
pub(crate) fn error_text(text: &str) -> String {
    let redacted = redact(tail(text.trim(), SEARCHED_BYTES));
    let kept = tail(&redacted, KEPT_BYTES);
    if kept.len() < redacted.len() { format!("…{kept}") } else { redacted }
}

/// Like [`error_text`], with the start too, where a compiler or a test runner names the first cause.
pub(crate) fn error_ends(text: &str) -> String {
    const GAP: &str = "\n…\n";
    let text = text.trim();
    let end = redact(tail(text, SEARCHED_BYTES));
    if end.len() <= KEPT_BYTES && text.len() <= SEARCHED_BYTES {
        return end;
    }
    let start = redact(head(text, SEARCHED_BYTES));
    [head(&start, START_BYTES), GAP, tail(&end, KEPT_BYTES - START_BYTES - GAP.len())].concat()
}

/// A text that has a secret loses its colours too, since they may stand between a name and its value.
pub(crate) fn redact(text: &str) -> String {
    // Colours may split a secret from its name, and a sequence such as a link may hold one.
    let in_sequence = || hide(text.contains('\u{1b}').then_some(text)?);
    let text = hide(&ansi::strip(text)).or_else(in_sequence).unwrap_or_else(|| text.into());
    // Neither a database's text nor a program's argument can hold a NUL.
    if text.contains('\0') { text.replace('\0', "\u{fffd}") } else { text }
}

/// The text with its secrets replaced. `None` if it has none.
fn hide(text: &str) -> Option<String> {
    let mut secrets = Some(secrets(text)).filter(|secrets| !secrets.is_empty())?;
    secrets.order_by_key(|secret| secret.start);
    let (mut output, mut done) = (String::with_capacity(text.len()), 0);
    for secret in secrets {
        if secret.start >= done {
            output.extend([text.get(done..secret.start).unwrap_or_default(), REDACTED]);
        }
        done = done.max(secret.end);
    }
    Some(output + text.get(done..).unwrap_or_default())
}

fn secrets(text: &str) -> Vec<Range<usize>> {
    let (bytes, hints, mut secrets) = (text.as_bytes(), &*HINTS, Vec::new());
    // Up to where each kind has been tried, so that no word is tried twice.
    let mut tried = [0; KINDS.len()];
    for (at, start) in bytes.windows(3).enumerate() {
        for &(hint, kind) in hints.get(slot(start)).into_iter().flatten() {
            if let Some(tried) =
                tried.get_mut(kind).filter(|tried| **tried <= at && has_hint(bytes, at, hint))
            {
                let word = word_around(text, at);
                let secret = secret_at(kind, text, word.start);
                *tried = secret.as_ref().map_or(word.end, |secret| secret.end);
                secrets.extend(secret);
            }
        }
    }
    secrets
}

/// A hash of the first three bytes, which ignores their letter case.
fn slot(text: &[u8]) -> usize {
    text.iter().take(3).fold(0, |slot, byte| slot * 37 + usize::from(byte & 31)) % SLOTS
}

fn has_hint(text: &[u8], at: usize, hint: &[u8]) -> bool {
    hint.iter().zip(at..).all(|(&wanted, at)| match text.get(at) {
        byte if wanted == b'$' => byte.is_none_or(|byte| !is_word(byte)),
        byte => byte.is_some_and(|byte| *byte == wanted || byte.to_ascii_lowercase() == wanted),
    })
}

fn secret_at(kind: usize, text: &str, start: usize) -> Option<Range<usize>> {
    let (pattern, unless) = PATTERNS.get(kind)?.get_or_init(|| KINDS.get(kind)?.compile()).as_ref()?;
    let groups = pattern.captures(text.get(start..)?)?;
    let (whole, secret) = (groups.get(0)?, groups.iter().skip(1).flatten().next()?);
    let is_harmless = unless.as_ref().is_some_and(|unless| unless.is_match(whole.as_str()));
    (!is_harmless).then(|| start + secret.start()..start + secret.end())
}

impl Kind {
    fn compile(&self) -> Option<Patterns> {
        let pattern = Regex::new(&format!("(?x)^(?:{})", self.pattern.replace("VALUE", VALUE))).ok()?;
        Some((pattern, self.unless.map(|unless| Regex::new(&format!("(?x){unless}"))).transpose().ok()?))
    }
}

fn is_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_-.".contains(byte)
}

fn word_around(text: &str, position: usize) -> Range<usize> {
    let (before, after) = text.as_bytes().split_at(position);
    let start = position - before.iter().rev().take_while(|byte| is_word(byte)).count();
    // In JSON, the letter of a `\n` is no part of the word that follows.
    let escape = matches!(before.get(start.saturating_sub(1)..), Some([b'\\', b'n' | b'r' | b't', ..]));
    start + usize::from(escape)..position + after.iter().take_while(|byte| is_word(byte)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_go_and_their_surroundings_stay() {
        let token = format!("ghp_{}", "a1B2".repeat(9));
        for (text, expected) in [
            (format!("bad credentials {token}."), "bad credentials [redacted]."),
            (format!("\u{1b}[1;31m{token}\u{1b}[0m"), "[redacted]"),
            (format!(r#""line\n{token}""#), r#""line\n[redacted]""#),
            ("DB_PASS=hunter2 SECRET_KEY_BASE=abc".into(), "DB_PASS=[redacted] SECRET_KEY_BASE=[redacted]"),
            ("export STRIPE_KEY='two words' x".into(), "export STRIPE_KEY='[redacted]' x"),
            ("MYSQL_PWD: root\ndb_pass = a(1\n".into(), "MYSQL_PWD: [redacted]\ndb_pass = [redacted]\n"),
            (r#"{\"apiKey\":\"abc\"}"#.into(), r#"{\"apiKey\":\"[redacted]\"}"#),
            ("password=пароль secret=f(x)".into(), "password=[redacted] secret=[redacted]"),
            (
                "PASS=hunter2 DBPASS=x Uid=sa;Pwd=y;".into(),
                "PASS=[redacted] DBPASS=[redacted] Uid=sa;Pwd=[redacted];",
            ),
            ("curl -s -u ada:x1 /a?key=0123456789abcdef".into(), "curl -s -u [redacted] /a?key=[redacted]"),
            ("<password>x</password>".into(), "<password>[redacted]</password>"),
            ("invalid token: 9f8e7d6c".into(), "invalid token: [redacted]"),
            ("password:\u{1b}[32m x1".into(), "password: [redacted]"),
            ("to https://hooks.slack.com/services/T/B/x".into(), "to https://hooks.slack.com/[redacted]"),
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
            assert_eq!(redact(expected), expected);
        }
    }

    #[test]
    fn ordinary_errors_stay_as_they_are() {
        for text in [
            "Unexpected token '}' in task-runner-configuration.json:12",
            "Unexpected token: '}' or unexpected token: `else`, then token: '=>'",
            "--- PASS: TestLogin, bypass=1, MAX_TOKENS=4000, PASSWORD_FILE=/run/db, key: 'name'",
            "function login(password: string, secret: Option<u8>) { const token = getToken(); }",
            "PASS=12 PRIMARY_KEY=id PWD=/src, test_secret: FAILED at validateToken:14",
            "expected Token::Comma, as token == next",
            "npm_package_version_missing at ssh://git@example.com/r.git, für 你好",
        ] {
            assert_eq!(redact(text), text);
        }
    }

    #[test]
    fn every_pattern_compiles() {
        assert!(KINDS.iter().all(|kind| kind.compile().is_some()));
    }

    #[test]
    fn a_long_error_keeps_its_end() {
        let kept = error_text(&format!("{}the cause", "é".repeat(100_000)));
        assert!(kept.starts_with('…') && kept.ends_with("the cause") && kept.len() < KEPT_BYTES + 4);
    }

    #[test]
    fn both_ends_of_an_error_are_redacted_and_are_not_cut_again() {
        let secret = "ghp_0123456789abcdefghijklmnopqrstuvwxyz";
        let before_the_cut = "x".repeat(START_BYTES - "the cause  ".len() - secret.len() / 2);
        for length in [3_000, 100_000] {
            let error =
                format!("the cause {before_the_cut} {secret} {} {secret} the end", "é".repeat(length));
            let kept = error_ends(&error);
            assert!(kept.starts_with("the cause") && kept.ends_with("the end") && !kept.contains("ghp_"));
            assert_eq!(error_text(&kept), kept);
        }
    }
}
