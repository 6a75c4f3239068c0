//! One Claude Code hook event. The agent waits for this after every call, so it starts no process.

use crate::formats::stream::hook::{self, HookKind};
use crate::git::head::Head;
use crate::host::Host;
use crate::model::{Context, Halt, Policy, Report, ReportBody, Result};
use crate::ops::settings::read_policy;
use crate::rules::branches;
use crate::rules::thrashing::{Detector, stop_reason};
use crate::store::Store;

pub(crate) async fn run(host: &Host, context: &Context, event: &str) -> Result<Report> {
    let halt = decide(host, context, event).await?;
    Ok(Report { dry_run: context.dry_run, ..ReportBody::Hook { halt }.into() })
}

async fn decide(host: &Host, context: &Context, event: &str) -> Result<Option<Halt>> {
    let event = hook::read(event)?;
    let Some(head) = Head::find(host, event.cwd.as_deref().unwrap_or(&context.dir)).await? else {
        return Ok(None);
    };
    let store = Store::new(host.clone(), &head.common_dir);
    match (event.kind, &head.branch) {
        // On any branch: the agent may have left the plan's, and may come back to it.
        (HookKind::Reset, _) if !context.dry_run => {
            store.forget_session(&event.session, context.clock).await.map(|()| None)
        }
        (calls @ (HookKind::Step(_) | HookKind::BatchEnd(_)), Some(branch)) => {
            let (policy, _) = read_policy(host, &head.root, context).await?;
            if !is_plan_branch(&store, &policy, branch).await? {
                return Ok(None);
            }
            watch(&store, context, &policy, &event.session, calls).await
        }
        _ => Ok(None),
    }
}

/// Whether the branch is a plan's, by its name or because a plan has adopted it.
async fn is_plan_branch(store: &Store, policy: &Policy, branch: &str) -> Result<bool> {
    // The base is not detected here, as that takes git. It is protected, and no plan's.
    if branches::is_protected(policy, branch) && !branch.starts_with(&policy.branch_prefix) {
        return Ok(false);
    }
    if branches::is_plan(policy, branch) {
        return Ok(true);
    }
    let mut plans = store.live_records().await?.into_iter().filter_map(|record| record.plan.ok());
    Ok(plans.any(|plan| plan.git_branch.as_deref() == Some(branch)))
}

async fn watch(
    store: &Store,
    context: &Context,
    policy: &Policy,
    session: &str,
    calls: HookKind,
) -> Result<Option<Halt>> {
    let advance = |saved: Option<Detector>| {
        let mut detector = saved.unwrap_or_else(|| Detector::new(policy.watch));
        detector.hook_steps(calls).iter().for_each(|step| detector.observe(step));
        detector
    };
    let detector = match context.dry_run {
        true => advance(store.session(session).await?),
        false => store.update_session(session, context, advance).await?,
    };
    Ok(detector.alarm().map(|alarm| Halt { proceed: false, stop_reason: stop_reason(&alarm.detail) }))
}
