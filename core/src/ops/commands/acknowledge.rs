//! Taking delivered items out of their outboxes.

use std::collections::BTreeSet;

use crate::formats::record;
use crate::model::{Group, ReportBody, Result, Step};
use crate::ops::remote::shared;
use crate::ops::{Prepared, Session};
use crate::order::Gather;
use crate::rules::{outbox, sharing};

pub(super) async fn prepare(session: &Session<'_>, delivered: &[String]) -> Result<Prepared> {
    let delivered: BTreeSet<String> = delivered.iter().cloned().gather();
    let (mut ids, mut program) = (Vec::new(), Vec::new());
    let plan_ids: Option<BTreeSet<String>> =
        delivered.iter().map(|receipt| outbox::plan_of(receipt)).collect();
    let records = match plan_ids {
        Some(ids) => session.store.records_of(ids.into_iter().collect()).await?,
        None => session.store.records().await?,
    };
    for mut plan in records.into_iter().filter_map(|stored| stored.plan.ok()) {
        let (revision, shared) = (plan.revision, sharing::facts(&plan));
        let taken = outbox::acknowledge(&mut plan, &delivered, session.now);
        if plan.revision != revision {
            let mut steps = vec![Step::SaveRecord { id: plan.id.clone(), record: record::write(&plan) }];
            if plan.whereabouts.is_some() && !session.context.local && sharing::facts(&plan) != shared {
                steps.extend(shared::step(session, &plan));
            }
            program.push(Group { plan: plan.name, steps, audit: Vec::new() });
            ids.extend(taken);
        }
    }
    Ok(Prepared { report: ReportBody::Acknowledged { ids }.into(), program })
}
