//! Verdicts by commit id, kept between listings. Nothing is deleted on their word.
//!
//! The file has a checksum line, a line of the base's tips, and a line for each verdict. One that is
//! damaged, or from other rules, counts as empty.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::{Doubt, Verdict, prove, refresh};
use crate::formats::names::fingerprint;
use crate::git::Repository;
use crate::host::Call;
use crate::model::{MergeState, Result};

const FILE: &str = "planward/cache/merged";
/// To be raised whenever a rule changes that could give another verdict.
const RULES: u32 = 1;
const STATES: [(MergeState, &str); 5] = [
    (MergeState::Unmerged, "u"),
    (MergeState::Empty, "e"),
    (MergeState::Merged, "m"),
    (MergeState::Squashed, "s"),
    (MergeState::Rebased, "r"),
];

#[derive(Default)]
pub(crate) struct Cache {
    /// What the verdicts rest on besides the commits: the rules, and where a shallow clone ends.
    key: String,
    bases: Vec<String>,
    verdicts: BTreeMap<String, Verdict>,
    is_changed: bool,
}

impl Cache {
    pub(crate) async fn read(repository: &Repository) -> Result<Self> {
        let calls = [FILE, "shallow"].map(|name| Call::read(repository.common(name)));
        let files = repository.host.read_each(calls).await?;
        let [file, shallow] = files.map(|file| file.contents().ok().flatten().unwrap_or_default());
        let key = format!("{RULES} {}", fingerprint(&shallow));
        Ok(Self { key: key.clone(), ..parse(&file, &key).unwrap_or_default() })
    }

    /// As [`prove`], which runs only for the tips that are new, or that the base's new commits may concern.
    pub(crate) async fn find(
        &mut self,
        repository: &Repository,
        bases: &[&str],
        tips: &[&str],
    ) -> Result<Vec<Verdict>> {
        let before = self.verdicts.len();
        refresh::drop_repaired(repository, &mut self.verdicts).await?;
        if self.bases != bases {
            let old: Vec<&str> = self.bases.iter().map(String::as_str).collect();
            refresh::drop_outdated(repository, &old, bases, &mut self.verdicts).await?;
            (self.bases, self.is_changed) = (bases.iter().map(|base| (*base).into()).collect(), true);
        }
        self.is_changed |= self.verdicts.len() != before;
        let unknown: Vec<&str> =
            tips.iter().copied().filter(|tip| !self.verdicts.contains_key(*tip)).collect();
        let proved = prove(repository, bases, &unknown).await?;
        self.is_changed |= proved.iter().any(is_lasting);
        self.verdicts.extend(unknown.into_iter().map(String::from).zip(proved));
        Ok(tips.iter().map(|tip| self.verdicts.get(*tip).cloned().unwrap_or_default()).collect())
    }

    pub(crate) fn is_changed(&self) -> bool {
        self.is_changed
    }

    /// Keeps the verdicts on the commits that `is_a_tip`. A cache that cannot be written is no error.
    pub(crate) async fn write(self, repository: &Repository, is_a_tip: impl Fn(&str) -> bool) {
        let mut body = self.bases.join(" ") + "\n";
        for (tip, verdict) in
            self.verdicts.iter().filter(|(tip, verdict)| is_lasting(verdict) && is_a_tip(tip))
        {
            add_line(&mut body, tip, verdict);
        }
        let text = format!("{} {}\n{body}", self.key, fingerprint(body.as_bytes()));
        let _ = repository.host.write(vec![Call::write_scratch(repository.common(FILE), text)]).await;
    }
}

/// Whether a verdict may be cached. One that is in doubt over an unknown object may not, since nothing would
/// show that the object can be read again.
fn is_lasting(verdict: &Verdict) -> bool {
    verdict.doubt != Some(Doubt::Unreadable)
}

fn add_line(body: &mut String, tip: &str, verdict: &Verdict) {
    let state = STATES.iter().find(|(state, _)| *state == verdict.state).map_or("u", |(_, letter)| letter);
    let [line, uncompared] = [verdict.is_on_the_line, verdict.is_uncompared].map(u8::from);
    let lacks = if let Some(Doubt::Lacks(blob)) = &verdict.doubt { blob.as_str() } else { "" };
    let _ = write!(body, "{tip} {state} {line} {uncompared} {} {lacks}", verdict.own_commits);
    let files = if verdict.state.is_merged() { &[][..] } else { &verdict.files };
    for hashes in [&verdict.depends_on, files] {
        body.push(' ');
        for hash in hashes {
            let _ = write!(body, "{hash:08x}");
        }
    }
    body.push('\n');
}

fn parse(file: &[u8], key: &str) -> Option<Cache> {
    let (header, body) = std::str::from_utf8(file).ok()?.split_once('\n')?;
    if header != format!("{key} {}", fingerprint(body.as_bytes())) {
        return None;
    }
    let mut lines = body.lines();
    let bases = lines.next()?.split_whitespace().map(String::from).collect();
    Some(Cache { bases, verdicts: lines.map(parse_line).collect::<Option<_>>()?, ..Cache::default() })
}

fn parse_line(line: &str) -> Option<(String, Verdict)> {
    let mut words = line.split(' ');
    let [tip, state, line, uncompared, own_commits, lacks, depends_on, files] =
        [(); 8].map(|()| words.next());
    let hashes = |digits: &str| -> Option<Vec<u32>> {
        (0..digits.len()).step_by(8).map(|at| u32::from_str_radix(digits.get(at..at + 8)?, 16).ok()).collect()
    };
    let verdict = Verdict {
        state: STATES.iter().find(|(_, letter)| Some(*letter) == state)?.0,
        is_on_the_line: line? == "1",
        own_commits: own_commits?.parse().ok()?,
        doubt: lacks.filter(|blob| !blob.is_empty()).map(|blob| Doubt::Lacks(blob.into())),
        depends_on: hashes(depends_on?)?,
        files: hashes(files?)?,
        is_uncompared: uncompared? == "1",
    };
    Some((tip?.into(), verdict))
}
