//! Taking many sections out of git's configuration file at once, where git needs a process for each.

use super::Repository;
use super::refs::encode_name;
use crate::host::{Call, FileKind};
use crate::model::Result;
use crate::order::Gather;
use crate::table::Keys;

/// Removes the branches' sections, and returns the branches that it found none for in git's own spelling.
///
/// Git stays out while `config.lock` exists. Here it is a folder, so a leftover one is provably planward's,
/// and the caller holds planward's own lock.
pub(super) async fn remove_branches<'a>(
    repository: &Repository,
    branches: &[&'a str],
) -> Result<Vec<&'a str>> {
    let (host, file, lock) =
        (&repository.host, repository.common("config"), repository.common("config.lock"));
    let found = host.stat(vec![file.clone(), lock.clone()]).await?;
    match found.iter().map(|info| info.map(|info| info.kind)).collect::<Vec<_>>()[..] {
        [Some(FileKind::File), Some(FileKind::Folder)] => {}
        [Some(FileKind::File), None] if branches.len() > 1 => {
            host.write(vec![Call::MakeDir { path: lock.clone() }]).await?;
        }
        _ => return Ok(branches.into()),
    }
    let rewritten = async {
        let Some(contents) = host.read_file(file.clone()).await? else { return Ok(branches.into()) };
        let (contents, left) = without(&contents, branches);
        host.write(vec![Call::write(file, contents)]).await.map(|()| left)
    }
    .await;
    host.write(vec![Call::remove(lock)]).await.and(rewritten)
}

fn without<'a>(contents: &[u8], branches: &[&'a str]) -> (Vec<u8>, Vec<&'a str>) {
    let header = |branch: &str| encode_name(&format!("[branch \"{}\"]", branch.replace('"', "\\\"")));
    let headers: Keys<Vec<u8>> = branches.iter().map(|branch| header(branch)).gather();
    let (mut kept, mut removed) = (Vec::new(), Keys::default());
    let (mut is_removing, mut is_continued) = (false, false);
    for line in contents.split_inclusive(|byte| *byte == b'\n') {
        let text = line.trim_ascii();
        // A value that goes on in the next line may have a bracket there, and only git can tell.
        if text.starts_with(b"[") {
            if is_continued {
                return (contents.into(), branches.into());
            }
            is_removing = headers.contains(text);
            removed.extend(is_removing.then_some(text));
        }
        is_continued = text.ends_with(b"\\");
        if !is_removing {
            kept.extend(line);
        }
    }
    (kept, branches.iter().copied().filter(|branch| !removed.contains(header(branch).as_slice())).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_sections_go() {
        let text = b"[core]\n\tbare = false\n[branch \"a\"]\r\n\tremote = origin\r\n[branch \"ab\"]\n\tx = 1\n[Branch \"c\"] x = 1\n";
        let kept = b"[core]\n\tbare = false\n[branch \"ab\"]\n\tx = 1\n[Branch \"c\"] x = 1\n";
        assert_eq!(without(text, &["a", "c"]), (kept.into(), vec!["c"]));
    }

    #[test]
    fn a_bracket_that_may_be_part_of_a_value_leaves_it_all_to_git() {
        let text = b"[branch \"a\"]\n\tdescription = one \\\n[two]\n";
        assert_eq!(without(text, &["a"]), (text.into(), vec!["a"]));
    }
}
