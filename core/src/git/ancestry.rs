//! Which of some commits contain which, from two processes however many there are.

use std::collections::BTreeSet;

use super::{Repository, line};
use crate::model::Result;
use crate::order::Gather;
use crate::table::Table;

/// The history between some commits and their common ancestor.
#[derive(Default)]
pub(crate) struct Ancestry {
    /// Each commit's place, in an order that has children before parents, and its parents.
    commits: Table<String, (usize, Vec<String>)>,
}

impl Ancestry {
    pub(crate) async fn read(repository: &Repository, tips: BTreeSet<&str>) -> Result<Self> {
        if tips.len() < 2 {
            return Ok(Self::default());
        }
        let common = repository.git(["merge-base", "--octopus"]).args(tips.iter().copied());
        let [common] = repository.host.read_each([common.into()]).await?;
        let floor = common.stdout_if_any()?.map(|ancestor| format!("^{}\n", line(ancestor)));
        let input: String = tips.into_iter().map(|tip| format!("{tip}\n")).chain(floor).collect();
        let list = repository.git(["rev-list", "--parents", "--date-order", "--stdin"]).input(input);
        let listing = line(repository.ask(list).await?);
        let commits = listing.lines().enumerate().filter_map(|(place, line)| {
            let mut ids = line.split(' ').map(String::from);
            Some((ids.next()?, (place, ids.collect())))
        });
        Ok(Self { commits: commits.gather() })
    }

    /// Where a shallow clone cannot tell, the answer is no.
    pub(crate) fn contains(&self, tip: &str, commit: &str) -> bool {
        let last_place = self.commits.get(commit).map_or(usize::MAX, |(place, _)| *place);
        let (mut seen, mut next) = (BTreeSet::new(), vec![tip]);
        while let Some(id) = next.pop() {
            if id == commit {
                return true;
            }
            if let Some((_, parents)) = self.commits.get(id).filter(|(place, _)| *place < last_place) {
                next.extend(parents.iter().map(String::as_str).filter(|parent| seen.insert(*parent)));
            }
        }
        false
    }
}
