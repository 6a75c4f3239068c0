//! An agent's output, and a hook's input. The first byte picks the format and the size of the chunks.

use planward_core::{ErrorCode, Policy, StreamFormat, Watcher};
use serde_json::json;

use crate::world::World;
use crate::{Target, files_in, host};

const FORMATS: [StreamFormat; 5] =
    [StreamFormat::Auto, StreamFormat::Steps, StreamFormat::Claude, StreamFormat::Codex, StreamFormat::Text];

pub fn target() -> Target {
    let seeds = files_in("fuzz/seeds/agent").into_iter().flat_map(|output| {
        let marked = format!("\u{feff}{}", String::from_utf8_lossy(&output));
        let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        [[vec![0], output].concat(), [vec![10], utf16].concat()]
    });
    Target { seeds: seeds.collect(), check: Box::new(check) }
}

fn check(input: &[u8]) {
    let Some((&choice, output)) = input.split_first() else { return };
    check_stream(
        output,
        FORMATS[usize::from(choice) % FORMATS.len()],
        1 + usize::from(choice) / FORMATS.len(),
    );
    check_hook(&String::from_utf8_lossy(output));
}

/// Neither the cuts between chunks nor saving and loading change what is read.
fn check_stream(output: &[u8], format: StreamFormat, chunk_bytes: usize) {
    let mut whole = Watcher::new(&Policy::default(), format);
    let mut in_chunks = whole.clone();
    whole.feed(output);
    whole.finish();

    let (first, second) = output.split_at(output.len() / 2);
    first.chunks(chunk_bytes).for_each(|chunk| _ = in_chunks.feed(chunk));
    let mut loaded = Watcher::from_json(&in_chunks.to_json()).unwrap();
    assert_eq!(loaded, in_chunks);
    second.chunks(chunk_bytes).for_each(|chunk| _ = loaded.feed(chunk));
    loaded.finish();
    assert_eq!(loaded.report(), whole.report());
}

/// Each line is an event on a plan's branch. Only one that names no session is refused.
fn check_hook(events: &str) {
    let mut world = World::new();
    world.disk.write("/repo/.git/HEAD", "ref: refs/heads/plan/login\n", world.now());
    for event in events.lines().filter(|line| line.contains("session_id")) {
        if let Err(error) = host::run_on_model(&mut world, &json!({"type": "hook", "event": event})) {
            assert_eq!(error.code, ErrorCode::InvalidInput, "{error}");
        }
    }
}
