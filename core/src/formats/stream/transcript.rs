//! A kept stream as what the agent said and did.

use super::{Reader, Seen, TEXT_TOOL};
use crate::model::{AgentStep, EntryKind, StreamFormat, TranscriptEntry};

pub(crate) fn entries(stream: &[u8]) -> Vec<TranscriptEntry> {
    let (mut reader, mut entries) = (Reader::new(StreamFormat::Auto), Vec::<TranscriptEntry>::new());
    let mut take = |seen: Seen<'_>| match (seen, entries.last_mut()) {
        (Seen::Printed(line), Some(last)) if last.kind == EntryKind::Printed => {
            last.text.extend(["\n", line])
        }
        (Seen::Printed(line), _) => entries.push(TranscriptEntry::new(EntryKind::Printed, line)),
        (Seen::Speech(text) | Seen::Aside(text), _) => {
            entries.push(TranscriptEntry::new(EntryKind::Said, text))
        }
        (Seen::Step(step) | Seen::Denied(step), _) if step.tool != TEXT_TOOL => entries.push(call(step)),
        _ => {}
    };
    reader.feed(stream, &mut take);
    reader.finish(&mut take);

    // Most agents repeat their last message in their result. An error is often only there.
    let result =
        reader.provider().result.as_ref().map(|result| result.message.trim_start_matches('…').trim());
    let last_said = entries.iter().rfind(|entry| entry.kind == EntryKind::Said);
    if let Some(result) = result.filter(|result| last_said.is_none_or(|said| !said.text.contains(result))) {
        entries.push(TranscriptEntry::new(EntryKind::Said, result));
    }
    let open = reader.current_call().filter(|_| reader.format() != StreamFormat::Opencode);
    entries.extend(open.map(|call| TranscriptEntry::new(EntryKind::OpenCall, &call)));
    entries.retain(|entry| entry.kind == EntryKind::Call || !entry.text.trim().is_empty());
    entries
}

fn call(step: AgentStep) -> TranscriptEntry {
    let text = format!("{}: {}", step.tool, step.file.unwrap_or(step.input));
    let failed = step.failed == Some(true);
    TranscriptEntry { output: step.output, failed, ..TranscriptEntry::new(EntryKind::Call, &text) }
}
