//! A first `planward.toml`, from the branches that the repository has.

use crate::formats::pattern;
use crate::formats::policy_files::OWN_FILE;
use crate::git::objects;
use crate::git::refs::tracking;
use crate::host::{Call, Path, Prompt, PromptOption};
use crate::model::{Error, ErrorCode, InitReport, Policy, Report, ReportBody, Result};
use crate::ops::Session;
use crate::ops::survey::candidates;
use crate::rules::conventions;

const WILDCARDS: &str = "# It acts on a pattern with [...] only if it is given --wildcards.\n";

struct Proposal<'a> {
    /// The base to write down. Absent where one is detected.
    base: Option<&'a str>,
    /// Patterns of agents' branches.
    agents: Vec<&'a str>,
    long_lived: Vec<&'a str>,
}

/// One new file is written in one step, so this needs neither the lock nor the journal.
pub(super) async fn run(session: &Session<'_>) -> Result<Report> {
    session.repository.require_worktree()?;
    let path = Path::from(&*session.repository.root).join(OWN_FILE);
    check_absent(session, &path).await?;
    let (patterns, on_remote) = (candidates::patterns(session).await?, tracking(&session.policy.remote, ""));
    let branches: Vec<&str> = candidates::all_branches(session, &on_remote).into_keys().collect();
    let is_asked_for = !session.context.branches.is_empty();
    let is_used =
        |pattern: &&str| is_asked_for || branches.iter().any(|branch| pattern::matches(pattern, branch));
    let mut proposal = Proposal {
        base: conventions::likely_base(&branches, session.current_branch())
            .filter(|_| session.base.is_none()),
        agents: patterns.iter().map(String::as_str).filter(is_used).collect(),
        long_lived: conventions::to_protect(&session.policy, &branches),
    };

    let is_written = !session.context.dry_run && (!session.may_ask || agrees(session, &mut proposal).await?);
    let contents = proposal.text(&session.policy);
    if is_written {
        // Time has passed, if a person was asked.
        check_absent(session, &path).await?;
        session.host().write(vec![Call::write(path.clone(), contents.clone())]).await?;
    }
    Ok(ReportBody::Init(InitReport { path: path.to_string(), contents, is_written }).into())
}

/// A new file here would also hide the base's.
async fn check_absent(session: &Session<'_>, path: &Path) -> Result<()> {
    let tips = session.base.iter().flat_map(|base| base.tips());
    let on_base: Vec<String> = tips.map(|tip| format!("{tip}:{OWN_FILE}")).collect();
    let message = if session.host().stat_one(path.clone()).await?.is_some() {
        format!("{path} exists")
    } else if objects::read(session.repository, &on_base).await?.iter().any(Option::is_some) {
        format!("the base branch has a {OWN_FILE}")
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorCode::NameTaken, message, "Edit that one. `planward config` shows what is in force."))
}

async fn agrees(session: &Session<'_>, proposal: &mut Proposal<'_>) -> Result<bool> {
    let option = |key: &str, label: String| PromptOption { key: key.into(), label };
    let protected = proposal.protected(&session.policy).join(", ");
    let mut options = vec![option("y", format!("Yes, and protect {protected}")), option("n", "No".into())];
    if !proposal.agents.is_empty() {
        let label = format!(
            "Yes: take {} for plans, which a cleanup may archive, and protect {protected}",
            proposal.agents.join(", ")
        );
        options.splice(..1, [option("y", label), option("p", "Protect those, and no more".into())]);
    }
    let answer =
        session.host().ask(Prompt::Choose { question: format!("Write {OWN_FILE}?"), options }).await?;
    if answer.as_deref() == Some("p") {
        proposal.agents.clear();
    }
    Ok(matches!(answer.as_deref(), Some("y" | "p")))
}

impl Proposal<'_> {
    fn protected<'a>(&'a self, policy: &'a Policy) -> Vec<&'a str> {
        policy.protected.iter().map(String::as_str).chain(self.long_lived.iter().copied()).collect()
    }

    fn text(&self, policy: &Policy) -> String {
        // A JSON string is a TOML string too.
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        let list = |items: &[&str]| items.iter().map(|item| quoted(item)).collect::<Vec<_>>().join(", ");
        let own = format!("{}*", policy.branch_prefix);
        let plans: Vec<&str> =
            [&*own].into_iter().chain(self.agents.iter().copied().filter(|agent| *agent != own)).collect();
        let base = self.base.map(|base| {
            format!("# Plans start from this branch, and merge into it.\nbase = {}\n\n", quoted(base))
        });
        format!(
            "# `planward config` shows every setting.\n\n{}\
             # These branches are plans: a cleanup archives the merged and the long idle.\n{}branches = [{}]\n\n\
             # No command moves or deletes these.\nprotected = [{}]\n",
            base.unwrap_or_default(),
            if plans.iter().all(|plan| pattern::is_plain(plan)) { "" } else { WILDCARDS },
            list(&plans),
            list(&self.protected(policy)),
        )
    }
}
