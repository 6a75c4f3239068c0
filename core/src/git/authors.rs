//! Who last worked on a branch, apart from bots and agents.

use super::{Repository, fields};
use crate::model::Result;
use crate::order::Gather;
use crate::table::Table;

/// Parts of the names and addresses that bots and coding agents commit under.
const MACHINES: [&str; 9] = [
    "[bot]",
    "<noreply@",
    "<no-reply@",
    "<bot@",
    "-bot@",
    "+copilot@",
    "<cursoragent@",
    "<openhands@",
    "<planward@",
];
/// How far back from a tip a person is looked for.
const MAX_COMMITS: usize = 1_000;

/// For each tip, the address of the last person among the commits that `bases` lack.
pub(crate) async fn last_humans(
    repository: &Repository,
    bases: &[&str],
    tips: &[&str],
) -> Result<Vec<Option<String>>> {
    if tips.is_empty() || bases.is_empty() {
        return Ok(vec![None; tips.len()]);
    }
    let excluded = bases.iter().flat_map(|base| ["^", base, "\n"]);
    let wanted: String = tips.iter().flat_map(|tip| [tip, "\n"]).chain(excluded).collect();
    let list =
        repository.git(["rev-list", "--no-commit-header", "--format=%H%x09%P%x09%aN <%aE>", "--stdin"]);
    let output = repository.ask(list.input(wanted)).await?;
    let commits = fields(&output, b'\n').filter_map(|line| {
        let (id, rest) = std::str::from_utf8(line).ok()?.split_once('\t')?;
        let (parents, author) = rest.split_once('\t')?;
        Some((id, (parents.split(' ').next()?, author)))
    });
    let commits: Table<&str, (&str, &str)> = commits.gather();
    let of_tip = |tip: &&str| {
        let line = std::iter::successors(commits.get(tip), |(parent, _)| commits.get(parent));
        line.take(MAX_COMMITS).find_map(|(_, author)| address_of_person(author))
    };
    Ok(tips.iter().map(of_tip).collect())
}

fn address_of_person(author: &str) -> Option<String> {
    let lower_case = author.to_lowercase();
    let address = author.rsplit_once('<')?.1.strip_suffix('>')?;
    (address.contains('@') && !MACHINES.iter().any(|part| lower_case.contains(part))).then(|| address.into())
}
