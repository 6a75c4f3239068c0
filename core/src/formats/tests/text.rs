//! Encodings, edits, cuts and redaction.

use super::*;
use crate::formats::text::{self, Edit};
use crate::formats::{clip, redact, state_file};

const ENCODINGS: [fn(&str) -> Vec<u8>; 3] = [
    |text| format!("\u{feff}{text}").into(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
];

proptest! {
    #![proptest_config(config())]

    #[test]
    fn an_edit_is_the_same_in_every_encoding([before, old, new, after] in [awkward_text(), awkward_text(), awkward_text(), awkward_text()], encode in select(&ENCODINGS)) {
        let whole = format!("{before}{old}{after}");
        let bytes = encode(&whole);
        prop_assert_eq!(text::decode("f", &bytes).unwrap(), &*whole);
        let expected = encode(&format!("{before}{new}{after}"));
        let edit = Edit { span: before.len()..before.len() + old.len(), text: new };
        prop_assert_eq!(text::splice(&bytes, vec![edit]), expected);
    }

    #[test]
    fn an_edit_keeps_the_stray_bytes_around_it(before in vec(b'A'.., 0..12), after in vec(b'A'.., 0..12)) {
        let with_mark = |mark: &[u8]| [b"-", &*before, b" ", mark, &after, b" "].concat();
        let bytes = with_mark(b"?");
        let decoded = text::decode("f", &bytes).unwrap();
        let at = decoded.find('?').unwrap();
        let edit = Edit { span: at..at + 1, text: "done".into() };
        prop_assert_eq!(text::splice(&bytes, vec![edit]), with_mark(b"done"));
    }

    #[test]
    fn a_clip_is_as_much_of_its_end_as_fits(text in awkward_text(), bytes in 0..20_usize) {
        let (head, tail) = (clip::head(&text, bytes), clip::tail(&text, bytes));
        prop_assert!(text.starts_with(head) && text.ends_with(tail));
        for clip in [head, tail] {
            prop_assert!(clip.len() <= bytes && clip.len() + 3 >= bytes.min(text.len()));
        }
    }

    #[test]
    fn a_secret_goes_whatever_is_around_it(before in awkward_text(), after in awkward_text(), secret in "[a-z]{10}[0-9]{10}") {
        for form in ["ghp_#", "API_KEY=#", "\"password\": \"#\"", "Bearer #", "https://ada:#@example.com"] {
            let redacted = redact::error_text(&format!("{before} {} {after}", form.replace('#', &secret)));
            prop_assert!(!redacted.contains(&secret), "{}", redacted);
        }
    }

    #[test]
    fn an_analysis_replaces_only_the_one_before(file in awkward_text(), first in awkward_text(), second in awkward_text()) {
        let with = |file: &[u8], line: &str| state_file::with_analysis(file, "p", &[line.into()], Timestamp::default());
        // A line break after it would turn the file into one with CRLF.
        let file = file.trim_end_matches('\r');
        let once = with(file.as_bytes(), &second);
        prop_assert!(once.starts_with(file.as_bytes()));
        prop_assert_eq!(with(&with(file.as_bytes(), &first), &second), once);
    }
}
