//! A session that sees the remote's plan branches as they are now, and not as of the last fetch.

use std::collections::BTreeSet;

use crate::git::objects;
use crate::git::refs::{HEADS, Ref, tracking};
use crate::model::{Error, ErrorCode, Result};
use crate::ops::Session;
use crate::order::Gather;
use crate::rules::branches;

/// No ref moves: the tracking refs are replaced in this session alone.
pub(crate) async fn open<'a>(session: &Session<'a>) -> Result<Session<'a>> {
    let mut view = Session::open(session.repository, session.store, session.context, session.may_ask).await?;
    let remote = view.remote().await?.cloned().ok_or_else(|| no_remote(session))?;
    let listing = view.listing(&remote).await?;
    let default_branch = listing.default_branch().map(String::from);
    let is_wanted = |branch: &str| {
        branches::is_plan(&view.policy, branch)
            || [view.policy.base.as_deref(), default_branch.as_deref()].contains(&Some(branch))
    };

    let (mut tips, mut unseen) = (Vec::new(), Vec::new());
    for (branch, object) in listing.under(HEADS) {
        match view.refs.get(&tracking(&remote.name, branch)) {
            Some(known) if known.object == object || !is_wanted(branch) => {
                tips.push((branch.into(), known.clone()))
            }
            _ if is_wanted(branch) => unseen.push((branch, object)),
            _ => {}
        }
    }
    remote.fetch(unseen.iter().map(|(_, object)| *object).gather::<BTreeSet<_>>()).await?;
    let ids: Vec<String> = unseen.iter().map(|(_, object)| (*object).into()).collect();
    for ((branch, _), commit) in unseen.into_iter().zip(objects::read(view.repository, &ids).await?) {
        tips.extend(commit.map(|commit| (branch.into(), Ref { dated: commit.dated(), object: commit.id })));
    }
    view.refs.replace_tracking(&remote.name, tips, default_branch.as_deref());
    view.sees_remote = true;
    view.detect_base_again();
    Ok(view)
}

fn no_remote(session: &Session<'_>) -> Error {
    if session.context.local {
        return Error::new(ErrorCode::Usage, "--remote and --local rule each other out", "Give one of them.");
    }
    let message = format!("there is no remote {}", session.policy.remote);
    Error::new(
        ErrorCode::Remote,
        message,
        "Add it with `git remote add`, or name another as `remote` in planward.toml.",
    )
}
