//! Which plans there are: first the records, then the branches and the status.json files that no record has.

use std::collections::BTreeSet;

use super::{LoadedPlan, Survey};
use crate::formats::{paths, text};
use crate::git::fields;
use crate::git::refs::{HEADS, tracking};
use crate::host::{Call, Path};
use crate::model::{Plan, PlanFile, PlanFormat, PlanState, Result, Timestamp, Whereabouts};
use crate::ops::Session;
use crate::order::{Gather, Order};
use crate::rules::{branches, creation, idle};
use crate::store::StoredRecord;
use crate::table::Table;

const POINTER: &str = ".claude/current-plan.txt";

/// The plans that have a record or a branch.
pub(super) async fn discover(session: &Session<'_>, records: Vec<StoredRecord>) -> Result<Survey> {
    let path = Path::from(&*session.repository.root).join(POINTER);
    let [pointer] = session.host().read_each([Call::ReadFile { path, limit: 8192 }]).await?;
    let pointer = pointer
        .contents()?
        .and_then(|bytes| Some(text::decode(POINTER, &bytes).ok()?.trim().replace('\\', "/")));
    let pointer = pointer.filter(|pointer| !pointer.is_empty());

    let mut survey = Survey { plans: Vec::new(), damaged: Vec::new(), pointer, ids: BTreeSet::new() };
    add_records(session, &mut survey, records);
    add_branches(session, &mut survey);
    Ok(survey)
}

/// Adds the plans that are only a status.json, and puts all in order.
pub(super) async fn complete(session: &Session<'_>, mut survey: Survey) -> Result<Survey> {
    let (repository, pattern) = (session.repository, format!(":(glob){}/**/status.json", paths::OUTPUTS));
    let list = repository.git(["ls-files", "-z", "--cached", "--others", "--deduplicate", "--", &pattern]);
    add_status_files(&mut survey, &repository.ask(list).await?);
    for (id, error) in &survey.damaged {
        let unrecorded = survey.plans.iter_mut().filter(|loaded| loaded.recorded_state.is_none());
        for loaded in unrecorded.filter(|loaded| creation::id_belongs_to(id, &loaded.plan.name)) {
            loaded.problem = Some(error.clone());
        }
    }
    survey.plans.order_by(|one, other| one.plan.name.cmp(&other.plan.name));
    Ok(survey)
}

fn add_records(session: &Session<'_>, survey: &mut Survey, records: Vec<StoredRecord>) {
    let mut of_others = Vec::new();
    for StoredRecord { id, plan } in records {
        survey.ids.insert(id.clone());
        let mut loaded = match plan {
            Ok(plan) => LoadedPlan { recorded_state: Some(plan.state), ..LoadedPlan::new(plan, None) },
            Err(error) => {
                survey.damaged.push((id, error));
                continue;
            }
        };
        if !loaded.is_archived() {
            let branch = loaded.plan.git_branch.as_deref().and_then(|branch| session.tip(branch));
            loaded.tip = branch.map(|branch| branch.object.clone());
            if loaded.plan.whereabouts == Some(Whereabouts::RemoteOnly) {
                of_others.extend(loaded.tip.is_some().then_some(loaded));
                continue;
            }
            if loaded.tip.is_none() {
                idle::lose_branch(&mut loaded.plan);
            }
        }
        survey.plans.push(loaded);
    }
    // The record of a remote's branch counts only while that branch is in view and no other record has it.
    let claimed: BTreeSet<_> = survey.live().filter_map(|loaded| loaded.plan.git_branch.clone()).gather();
    for mut loaded in of_others {
        let Some(branch) = loaded.plan.git_branch.as_ref().filter(|branch| !claimed.contains(*branch)) else {
            continue;
        };
        if session.refs.branch(branch).is_some() {
            loaded.plan.whereabouts = Some(Whereabouts::HereAndRemote);
        }
        survey.plans.push(loaded);
    }
}

/// A branch is its record's, else that of a plan of its name that has none, else a new plan.
fn add_branches(session: &Session<'_>, survey: &mut Survey) {
    let live = || survey.plans.iter().enumerate().filter(|(_, loaded)| !loaded.is_archived());
    let claimed: BTreeSet<String> = live().filter_map(|(_, loaded)| loaded.plan.git_branch.clone()).gather();
    let branchless = live().filter(|(_, loaded)| loaded.tip.is_none());
    let mut branchless: Table<String, usize> =
        branchless.map(|(at, loaded)| (loaded.plan.name.clone(), at)).gather();

    let on_remote = tracking(&session.policy.remote, "");
    let remote_only = (session.refs.under(&on_remote).take_while(|_| session.sees_remote))
        .filter(|(branch, _)| session.refs.branch(branch).is_none());
    for (branch, tip) in session.refs.under(HEADS).chain(remote_only) {
        if !branches::is_plan(&session.policy, branch) || claimed.contains(branch) {
            continue;
        }
        let name = branches::plan_name(&session.policy, branch);
        if let Some(loaded) = branchless.swap_remove(name).and_then(|at| survey.plans.get_mut(at)) {
            loaded.plan.git_branch = Some(branch.into());
            loaded.tip = Some(tip.object.clone());
        } else {
            let mut plan = unrecorded(survey, name, Some(branch), &tip.object);
            plan.whereabouts = session.refs.branch(branch).is_none().then_some(Whereabouts::RemoteOnly);
            survey.plans.push(LoadedPlan::new(plan, Some(tip.object.clone())));
        }
    }
}

/// A status.json that belongs to no plan yet is a plan without a branch.
fn add_status_files(survey: &mut Survey, listing: &[u8]) {
    if listing.is_empty() {
        return;
    }
    let claimed: BTreeSet<String> =
        survey.plans.iter().map(|loaded| super::plan_files::path_of(&loaded.plan)).gather();
    let names: BTreeSet<String> = survey.plans.iter().map(|loaded| loaded.plan.name.clone()).gather();
    let listed: BTreeSet<&str> =
        fields(listing, 0).filter_map(|path| std::str::from_utf8(path).ok()).gather();
    let files = survey.plans.iter().filter_map(|loaded| loaded.plan.plan_file.as_ref());
    let missing: BTreeSet<String> =
        files.filter(|file| !listed.contains(&*file.path)).map(|file| file.path.clone()).gather();
    for &path in &listed {
        let folder = paths::folder_of_status_file(path).filter(|folder| !names.contains(*folder));
        let Some(folder) = folder.filter(|_| !claimed.contains(path)) else { continue };
        let filed_away = paths::inside("archive", folder);
        // A recorded plan whose folder was moved into `archive/` is still that plan.
        if filed_away.is_some_and(|name| missing.contains(&paths::status_file(name))) {
            continue;
        }
        let mut plan = unrecorded(survey, filed_away.unwrap_or(folder), None, path);
        plan.plan_file = Some(PlanFile::new(path, PlanFormat::StatusJson));
        if filed_away.is_some() {
            plan.state = PlanState::Archived;
        }
        survey.plans.push(LoadedPlan::new(plan, None));
    }
}

/// A plan that has no record yet. Its times are set when its activity is read.
fn unrecorded(survey: &mut Survey, name: &str, branch: Option<&str>, salt: &str) -> Plan {
    creation::blank(survey.new_id(name, salt), name.into(), branch.map(String::from), Timestamp::default())
}
