//! Encodings, chunks, and output that is huge or no text at all.

use planward_core::{Policy, StreamFormat, Watcher};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::{claude_call, claude_failure, lines, shell, watch};

fn stuck_stream() -> String {
    lines((0..3).flat_map(|id| claude_failure(id, "Fehler: größer als 🦀")))
}

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        windows.clone().into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

fn watcher() -> Watcher {
    Watcher::new(&Policy::default(), StreamFormat::Auto)
}

#[test]
fn every_encoding_reads_alike_in_chunks_of_any_size() {
    for output in [stuck_stream(), "Error: größer als 🦀\nOnce more.\n".repeat(3)] {
        let expected = watch(&output);
        assert!(expected.stuck);
        for (bytes, size) in
            encodings(&output).iter().flat_map(|bytes| [1, 3, 4096].map(|size| (bytes, size)))
        {
            let mut watcher = watcher();
            for chunk in bytes.chunks(size) {
                watcher.feed(chunk);
                watcher = Watcher::from_json(&watcher.to_json()).unwrap();
            }
            watcher.finish();
            assert_eq!(watcher.report(), expected);
        }
    }
}

#[test]
fn an_event_with_megabytes_of_output_is_still_read() {
    // Each offset puts the cuts at another place in the escapes.
    for offset in 0..4 {
        let log = "x".repeat(offset) + &"\"é\\\u{1}\n".repeat(200_000) + "Error: at the very end";
        let output = lines(claude_failure(0, &log));
        let mut in_chunks = watcher();
        output.as_bytes().chunks(70_001).for_each(|chunk| _ = in_chunks.feed(chunk));

        let report = watch(&output);
        assert_eq!((report.steps, report.unread_lines), (1, 0));
        assert_eq!(in_chunks.report(), report);
        assert!(report.last_error.unwrap().ends_with("Error: at the very end"));
    }
}

#[test]
fn a_100_mb_line_is_not_kept_and_the_next_lines_are_read() {
    let mut watcher = watcher();
    watcher.feed(br#"{"tool": "read", "input": "dump.sql", "output": ""#);
    let megabyte = vec![b'x'; 1_000_000];
    (0..100).for_each(|_| _ = watcher.feed(&megabyte));
    assert!(watcher.to_json().len() < 5_000_000);

    watcher.feed(b"\"}\n");
    let failures = lines((0..3).map(|_| shell("make", "", true)));
    assert_eq!(watcher.feed(failures.as_bytes()).unwrap().step, 4);
}

#[test]
fn the_state_does_not_grow_with_the_run() {
    let mut watcher = watcher();
    let mut size_after = |steps: std::ops::Range<usize>| {
        for id in steps {
            let [mut call, result] = claude_call(id, "Bash", json!({"command": id}), &id.to_string(), true);
            call["parent_tool_use_id"] = json!(format!("agent {}", id / 40));
            let [unanswered, _] = claude_failure(id + 1_000_000, "");
            watcher.feed((lines([call, result, unanswered]) + &"noise ".repeat(2000) + "\n").as_bytes());
        }
        assert!(watcher.alarm().is_none());
        watcher.to_json().len()
    };
    let (early, late) = (size_after(0..800), size_after(800..2400));
    assert!(late < early + early / 4, "{early} bytes grew to {late}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 128, ..ProptestConfig::default() })]

    #[test]
    fn binary_output_between_events_changes_no_step(noise: Vec<u8>, at in 1..6_usize) {
        let stream = stuck_stream();
        let mut lines: Vec<&[u8]> = stream.lines().map(str::as_bytes).collect();
        lines.insert(at, &noise);
        prop_assert_eq!(watch(lines.join(&b'\n')).step, Some(3));
    }

    #[test]
    fn damaged_output_reads_alike_wherever_it_is_cut(damage: Vec<(prop::sample::Index, u8)>, cut: prop::sample::Index) {
        let mut bytes = stuck_stream().into_bytes();
        damage.iter().take(8).for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        let (first, second) = bytes.split_at(cut.index(bytes.len()));
        let mut watcher = watcher();
        watcher.feed(first);
        watcher.feed(second);
        watcher.finish();
        prop_assert_eq!(watcher.report(), watch(&bytes));
    }
}
