//! Git's output and planward's own files: tags, commits, records, the journal, the log and shared state.
//!
//! Commands are recorded on real git, and replayed in memory with one answer replaced. The input's first
//! two bytes pick the answer, and the rest stands in for it.

mod recording;
mod sandbox;

use std::collections::BTreeSet;

use planward_core::{Bytes, Call, Failure, Outcome, Plan};

use crate::{Target, host};
use recording::Recording;

/// Stands for the folder of a recording, which is another one each time.
const HOME: &[u8] = b"$HOME";

pub fn target(wanted: impl Fn(&str) -> bool) -> Target {
    let recordings = recording::of_scenarios(wanted);
    let (mut answers, mut seeds) = (Vec::new(), Vec::new());
    for (number, Recording { exchanges, home, .. }) in recordings.iter().enumerate() {
        let mut asked = BTreeSet::new();
        for (index, (call, outcome)) in exchanges.iter().enumerate() {
            let Some(text) = text_of(&mut outcome.clone()).map(|text| text.0.clone()) else { continue };
            if text.len() < 20_000 && asked.insert((format!("{call:?}"), text.clone())) {
                let choice = u16::try_from(answers.len()).unwrap().to_be_bytes();
                seeds.push([&choice, &*replace(&text, home.as_bytes(), HOME)].concat());
                answers.push((number, index));
            }
        }
    }
    let check = move |input: &[u8]| {
        let Some((choice, text)) = input.split_first_chunk() else { return };
        let (number, index) = answers[usize::from(u16::from_be_bytes(*choice)) % answers.len()];
        replay(&recordings[number], index, &replace(text, HOME, recordings[number].home.as_bytes()));
    };
    Target { seeds, check: Box::new(check) }
}

fn replay(Recording { command, context, exchanges, .. }: &Recording, damaged: usize, text: &[u8]) {
    // A journal holds its records as text, which is saved unread.
    let is_journal =
        matches!(&exchanges[damaged].0, Call::ReadFile { path, .. } if ends(path, "/journal.json"));
    // The ids that git prints are passed on unread too, so the input could spell out a deletion.
    let spells_deletion = String::from_utf8_lossy(text).contains("delete ");
    let mut unused: Vec<_> = exchanges.iter().collect();
    host::drive(command, context, |call| {
        assert!(spells_deletion || !deletes_the_base(call), "{call:?}");
        if !is_journal {
            check_saved_record(call);
        }
        let same = unused.iter().position(|(recorded, _)| recorded == call);
        let Some(found) = same.or_else(|| unused.iter().position(|(recorded, _)| is_alike(recorded, call)))
        else {
            return Some(unrecorded(call));
        };
        let exchange = unused.remove(found);
        let mut outcome = exchange.1.clone();
        // A command that writes asks twice, and must get the same answer.
        if *exchange == exchanges[damaged] {
            *text_of(&mut outcome).unwrap() = text.into();
        }
        Some(outcome)
    });
}

fn deletes_the_base(call: &Call) -> bool {
    let Call::Git(git) = call else { return false };
    let has = |word: &str| git.args.iter().any(|argument| argument == word);
    (has("update-ref") && git.input.to_string().contains("delete refs/heads/main\0"))
        || (has("push") && has(":refs/heads/main"))
}

fn check_saved_record(call: &Call) {
    if let Call::WriteFile { path, contents, .. } = call
        && is_record(path)
    {
        Plan::from_json(&contents.to_string()).unwrap_or_else(|error| panic!("{error}: {contents}"));
    }
}

fn is_record(path: &Bytes) -> bool {
    path.to_string().contains("/planward/plans/") && ends(path, "/status.json")
}

fn ends(path: &Bytes, ending: &str) -> bool {
    path.0.ends_with(ending.as_bytes())
}

/// The part of an outcome that the core parses.
fn text_of(outcome: &mut Outcome) -> Option<&mut Bytes> {
    match outcome {
        Outcome::Exited { status: Some(1..), stdout, stderr } if stdout.0.is_empty() => Some(stderr),
        Outcome::Exited { stdout, .. } => Some(stdout),
        Outcome::Contents { contents } => Some(contents),
        Outcome::Names { names } => names.first_mut(),
        _ => None,
    }
}

/// The damage changes later calls. Answering them as their like were answered keeps the command going.
fn is_alike(recorded: &Call, call: &Call) -> bool {
    let (Call::Git(recorded), Call::Git(git)) = (recorded, call) else { return false };
    recorded.args.iter().take(2).eq(git.args.iter().take(2))
}

fn unrecorded(call: &Call) -> Outcome {
    match call {
        Call::Git(_) => Outcome::Exited { status: Some(128), stdout: "".into(), stderr: "fatal: no".into() },
        Call::ReadFile { .. } | Call::List { .. } | Call::Stat { .. } => {
            Outcome::Failed { failure: Failure::NotFound, message: "it is not there".into() }
        }
        Call::IsAlive { .. } => Outcome::Alive { alive: false },
        _ => Outcome::Done,
    }
}

fn replace(mut bytes: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut replaced = Vec::new();
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
        replaced.extend([&bytes[..at], new].concat());
        bytes = &bytes[at + old.len()..];
    }
    [&replaced, bytes].concat()
}
