//! What must hold after every step. It is judged from the model alone, not from the core's reports.

use std::collections::{BTreeMap, BTreeSet};

use planward_core::{ArchiveRequest, AuditEntry, EventKind, Plan, PlanState, Policy, Timestamp};

use crate::objects::{Id, Object, Tree};
use crate::world::{DAY, Refs, STORE, World};

const BACKUP_SECONDS: i64 = 30 * DAY;

/// Until when each piece of work must stay reachable in one place.
#[derive(Default)]
pub struct Ledger {
    until: BTreeMap<Id, i64>,
    /// All that was ever on a branch or in the worktree there.
    was_live: BTreeSet<Id>,
}

impl Ledger {
    /// An undo takes a command's promises back with it: what an archive holds again has that archive's time,
    /// and what only the command had brought to this place may leave it. All else must still be there.
    pub fn take_promises_back(&mut self, world: &World, places: &[&Refs]) {
        let reachable = world.objects.reach(places.iter().flat_map(|refs| refs.values()).map(String::as_str));
        self.until.retain(|item, _| !reachable.contains(&**item) && self.was_live.contains(item));
    }

    /// `live` is the work on branches and in the worktree. Returns whether any work went, its time being up.
    pub fn check(&mut self, world: &World, places: &[&Refs], live: &BTreeSet<&str>) -> bool {
        let refs = || places.iter().flat_map(|refs| refs.iter());
        let mut promised: BTreeMap<&str, i64> = BTreeMap::new();
        for (name, id) in refs() {
            let Some(until) = promise_of(world, name, id) else { continue };
            let saved_work =
                world.refs.get(&format!("refs/planward/work/{}", name.rsplit('/').next().unwrap()));
            let tips =
                [Some(id), saved_work.filter(|_| places.len() > 1)].into_iter().flatten().map(String::as_str);
            for item in world.objects.reach(tips) {
                promised.entry(item).and_modify(|known| *known = until.max(*known)).or_insert(until);
            }
        }
        let reachable = world.objects.reach(refs().map(|(_, id)| id.as_str()));
        let mut any_went = false;
        for item in world.work.iter().filter(|item| !item.is_empty()) {
            if live.contains(&**item) {
                self.was_live.insert(item.clone());
                self.until.insert(item.clone(), world.seconds + BACKUP_SECONDS);
            } else if reachable.contains(&**item) {
                let until = self.until.entry(item.clone()).or_default();
                *until = promised.get(&**item).copied().unwrap_or(0).max(*until);
            } else if let Some(until) = self.until.remove(item) {
                assert!(
                    world.seconds >= until,
                    "the {} {item} was lost {} days early{}",
                    world.objects.show(item).0,
                    (until - world.seconds) / DAY,
                    if places.len() > 1 { "" } else { " on the remote" }
                );
                any_went = true;
            }
        }
        any_went
    }
}

/// What a tag's readable lines promise: an archive lasts until it expires, and then as a backup.
fn promise_of(world: &World, name: &str, id: &str) -> Option<i64> {
    // What an unfinished command made may yet be rolled back.
    let Object::Tag(text) = world.objects.get(id).filter(|_| !is_pending(world))? else { return None };
    let expires: Timestamp = text.lines().find_map(|line| line.strip_prefix("Expires: "))?.parse().unwrap();
    Some(expires.unix_millis() / 1000 + if name.contains("/backups/") { 0 } else { BACKUP_SECONDS })
}

/// A branch that an unfinished command made, and nobody has worked on, may yet be rolled back.
pub fn on_branches<'a>(world: &'a World, refs: &'a Refs) -> BTreeSet<&'a str> {
    let journal = world.disk.read(&format!("{STORE}/journal.json")).unwrap_or_default();
    let branches = refs.iter().filter(|(name, id)| {
        name.starts_with("refs/heads/") && !journal.contains(&format!(r#""name":"{name}","object":"{id}""#))
    });
    world.objects.reach(branches.map(|(_, id)| id.as_str()))
}

/// HEAD, the index, the files and their permissions.
pub fn worktree(world: &World) -> (String, Tree, Tree, BTreeMap<String, u32>) {
    (world.head.clone(), world.index.clone(), world.files.clone(), world.permissions.clone())
}

pub fn is_undo_pending(world: &World) -> bool {
    world.disk.read(&format!("{STORE}/journal.json")).is_some_and(|text| text.contains(r#""command":"undo""#))
}

pub fn is_pending(world: &World) -> bool {
    world.disk.read(&format!("{STORE}/journal.json")).is_some()
}

/// Every record opens, has a way out of its state, and got there by a transition that is in the log.
pub fn check_records(world: &World) {
    let log = world.disk.read(&format!("{STORE}/audit.jsonl")).unwrap_or_default();
    for path in
        world.disk.below(&format!("{STORE}/plans")).iter().filter(|path| path.ends_with("status.json"))
    {
        let mut plan = Plan::from_json(world.disk.read(&format!("{STORE}/plans/{path}")).unwrap()).unwrap();
        if !is_pending(world) {
            let id = format!("\"planId\":\"{}\"", plan.id);
            let last = log.lines().rfind(|line| {
                // The undo of a plan's first command removes its record, and so leads to no state.
                let says_state = line.contains("\"to\":\"") || line.contains("\"from\":\"");
                line.contains(&id) && says_state && !line.contains("\"rolled_back\"")
            });
            let logged = last.and_then(|line| serde_json::from_str::<AuditEntry>(line).unwrap().to);
            assert!(
                logged.is_none_or(|state| state == plan.state),
                "{} is {}, but the log says {logged:?}",
                plan.id,
                plan.state
            );
            assert!(
                logged.is_some() || plan.state != PlanState::Archived,
                "{} was archived without a word",
                plan.id
            );
        }
        let way_out = match plan.state {
            PlanState::Archived => EventKind::Recover {},
            _ => EventKind::Archive(ArchiveRequest::default()),
        };
        let before = plan.state;
        assert_ne!(plan.apply(&Policy::default(), &way_out.into(), world.now()).unwrap().state, before);
    }
}
