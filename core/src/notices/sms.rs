//! Notices as a text message of at most two segments, which always ends with the words to reply.

use super::digest::most_urgent_first;
use super::text::plain_text;
use crate::model::{Choice, Notice};

/// Two segments, less the headers that join them.
const GSM_SEPTETS: usize = 2 * 153;
const UCS2_UNITS: usize = 2 * 67;
/// A character of two septets or units is never split between segments, which can waste one.
const WASTED_AT_SPLIT: usize = 1;
const MAX_NAME_CHARS: usize = 40;
const MAX_REPLY_CHARS: usize = 60;

/// GSM 03.38 beyond ASCII. A single character outside that alphabet makes the whole message UCS-2.
const GSM_LETTERS: &str = "£¥èéùìòÇØøÅåΔΦΓΛΩΠΨΣΘΞÆæßÉ¤¡ÄÖÑÜ§¿äöñüà";
const GSM_TWO_SEPTETS: &str = "^{}\\[~]|€";

/// The most urgent notice, with the names of the other plans or its details, as far as they fit.
pub(crate) fn text(project: Option<&str>, notices: &[Notice]) -> String {
    let notices = most_urgent_first(notices);
    let Some((first, others)) = notices.split_first() else { return String::new() };
    let sender = cut(&plain_text(project.unwrap_or("planward")), MAX_NAME_CHARS / 2);
    let count = if others.is_empty() { String::new() } else { format!(", {} notices", notices.len()) };
    // A long name must not push out what happened to the plan.
    let headline = first.headline.replacen(&first.plan, &cut(&first.plan, MAX_NAME_CHARS), 1);
    let head = simplify(&format!("{sender}{count}: {headline}"));
    let more = match others {
        [] => first.details.join(" "),
        _ => format!(
            "Also: {}.",
            others.iter().map(|notice| notice.plan.as_str()).collect::<Vec<_>>().join(", ")
        ),
    };

    let explained = replies(&first.choices, |choice| format!("{} ({})", word(choice), choice.label));
    let tail = match fits(&format!("{head}{explained}")) {
        true => explained,
        false => cut(&replies(&first.choices, |choice| word(choice).into()), MAX_REPLY_CHARS),
    };
    let body = simplify(&format!("{head} {more}"));
    let with_body = |chars: usize| format!("{}{tail}", cut(&body, chars));
    (0..=GSM_SEPTETS).rev().map(with_body).find(|text| fits(text)).unwrap_or(tail)
}

/// Carriers take a reply of `stop` or `cancel` as an opt-out from all messages. `abort` means the same to a run.
fn word(choice: &Choice) -> &str {
    let opts_out = ["stop", "cancel"].iter().any(|word| choice.key.eq_ignore_ascii_case(word));
    if opts_out { "abort" } else { &choice.key }
}

fn replies(choices: &[Choice], word: impl Fn(&Choice) -> String) -> String {
    let words: Vec<String> = choices.iter().map(word).collect();
    match words.split_last() {
        None => String::new(),
        Some((only, [])) => format!(" Reply {}.", simplify(only)),
        Some((last, others)) => format!(" Reply {} or {}.", simplify(&others.join(", ")), simplify(last)),
    }
}

/// With single spaces and ASCII punctuation. One curly quote would make the message UCS-2, which holds half as much.
fn simplify(text: &str) -> String {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    words.replace(['‘', '’', '`'], "'").replace(['“', '”'], "\"").replace(['–', '—'], "-").replace('…', "...")
}

fn cut(text: &str, max_chars: usize) -> String {
    match text.chars().nth(max_chars) {
        None => text.into(),
        Some(_) => text.chars().take(max_chars.saturating_sub(3)).chain("...".chars()).collect(),
    }
}

fn fits(text: &str) -> bool {
    let septets = |character: char| match character {
        _ if GSM_TWO_SEPTETS.contains(character) => Some(2),
        ' '..='_' | 'a'..='z' => Some(1),
        _ => GSM_LETTERS.contains(character).then_some(1),
    };
    match text.chars().map(septets).sum::<Option<usize>>() {
        Some(septets) => septets + WASTED_AT_SPLIT <= GSM_SEPTETS,
        None => text.encode_utf16().count() + WASTED_AT_SPLIT <= UCS2_UNITS,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::model::{Plan, Timestamp};

    /// Packs characters into segments as a carrier does, for the alphabet of the test below.
    fn segments(text: &str) -> usize {
        let is_gsm = text.chars().all(|character| character.is_ascii() || "é€".contains(character));
        let (mut segments, mut used) = (1, 0);
        for character in text.chars() {
            let (size, capacity) = match is_gsm {
                true => (1 + usize::from("[]{}€".contains(character)), 153),
                false => (character.len_utf16(), 67),
            };
            (segments, used) =
                if used + size > capacity { (segments + 1, size) } else { (segments, used + size) };
        }
        segments
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_message_has_two_segments_at_most_and_its_reply_words(
            name in "[a-z€{}é]{1,150}|[a型🙂]{1,50}",
            detail in "[a-z \\[\\]€’`]{0,400}|[a 型🙂]{0,200}",
            count in 1..30_usize,
        ) {
            let mut notice = crate::notices::completed(&Plan { name, ..Plan::default() }, Timestamp::default());
            notice.details = vec![detail];
            let choice = |key: &str| Choice { key: key.into(), label: "Do it".into(), command: None, event: None };
            notice.choices = vec![choice("fresh"), choice("stop")];
            let text = text(Some("shop"), &vec![notice; count]);
            prop_assert!(segments(&text) <= 2, "{text}");
            prop_assert!(text.ends_with(" Reply fresh or abort.") || text.ends_with(" or abort (Do it)."), "{text}");
        }
    }
}
