//! What the store writes, it reads back, whatever the names in it and wherever a write was cut short.

use std::collections::{BTreeMap, BTreeSet};
use std::pin::pin;
use std::task::{self, Poll, Waker};

use proptest::prelude::*;
use proptest::sample::Index;

use super::lock::Owner;
use super::*;
use crate::formats::tests::{audit_entries, awkward_text, config, cut_short, data, plan, time};
use crate::formats::{json, record};
use crate::host::{Call, Failure, FileKind, Outcome, Reply, Request};
use crate::model::{AgentStep, Context, ErrorCode, Group, Step, Timestamp, WatchPolicy};
use crate::rules::thrashing::Detector;

/// Files by their paths, on a machine where no other process is alive.
#[derive(Default)]
struct Disk(BTreeMap<String, Vec<u8>>);

impl Disk {
    fn run<T>(&mut self, work: impl AsyncFnOnce(&Store) -> T) -> T {
        let store = store();
        let mut work = pin!(work(&store));
        loop {
            if let Poll::Ready(done) = work.as_mut().poll(&mut task::Context::from_waker(Waker::noop())) {
                return done;
            }
            let Some(Request::Read { calls } | Request::Write { calls }) = store.host.take_request() else {
                panic!("the store makes only calls")
            };
            let outcomes = calls.into_iter().map(|call| self.perform(call)).collect();
            store.host.deliver(Reply::Outcomes { outcomes });
        }
    }

    fn perform(&mut self, call: Call) -> Outcome {
        match call {
            Call::ReadFile { path, .. } => {
                let missing = Outcome::Failed { failure: Failure::NotFound, message: String::new() };
                let file = self.0.get(&path.to_string());
                return file.map_or(missing, |file| Outcome::Contents { contents: file.clone().into() });
            }
            Call::List { path } => {
                let below = self.0.keys().filter_map(|file| file.strip_prefix(&format!("{path}/")));
                let names: BTreeSet<_> = below.filter_map(|rest| rest.split('/').next()).collect();
                return Outcome::Names { names: names.into_iter().map(Path::from).collect() };
            }
            Call::Stat { .. } => {
                return Outcome::Info { kind: FileKind::File, modified_at: Timestamp::default() };
            }
            Call::IsAlive { .. } => return Outcome::Alive { alive: false },
            Call::WriteFile { path, contents, .. } => drop(self.0.insert(path.to_string(), contents.0)),
            Call::Append { path, contents } => self.0.entry(path.to_string()).or_default().extend(contents.0),
            Call::Remove { path, .. } => drop(self.0.remove(&path.to_string())),
            Call::Move { from, to } => {
                let moved =
                    |(path, file): (String, _)| (path.replacen(&from.to_string(), &to.to_string(), 1), file);
                self.0 = std::mem::take(&mut self.0).into_iter().map(moved).collect();
            }
            _ => panic!("the disk has no {call:?}"),
        }
        Outcome::Done
    }

    fn cut_its_file_short(&mut self, at: Index) {
        for file in self.0.values_mut() {
            file.truncate(at.index(file.trim_ascii_end().len()));
        }
    }
}

fn store() -> Store {
    Store::new(Host::default(), "/repo/.git")
}

fn context() -> impl Strategy<Value = Context> {
    (any::<u32>(), awkward_text(), awkward_text(), time()).prop_map(|(pid, host_name, nonce, clock)| {
        Context { pid, host_name, nonce, clock, ..Context::default() }
    })
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_log_that_was_cut_anywhere_is_completed_with_each_entry_once(entries in audit_entries(), cut: Index) {
        let mut disk = Disk::default();
        disk.run(async |store| store.append_audit(&entries).await).unwrap();
        prop_assert_eq!(disk.run(async |store| store.audit(&store.log_file()).await).unwrap(), (entries.clone(), Vec::new()));

        disk.0.values_mut().for_each(|log| log.truncate(cut.index(log.len() + 1)));
        for _ in 0..2 {
            disk.run(async |store| store.complete_audit(&entries).await).unwrap();
            let (read, warnings) = disk.run(async |store| store.audit(&store.log_file()).await).unwrap();
            prop_assert!(read == entries && warnings.len() <= 1);
        }
    }

    #[test]
    fn a_journal_is_read_whole_or_refused(text in awkward_text(), audit in audit_entries(), now in time(), cut: Index) {
        let steps = vec![
            Step::DeleteRef { name: text.clone(), expected: "1".into() },
            Step::SaveRun { id: "p".into(), state: text.clone(), lease: None, wake: true },
        ];
        let journal = Journal::new("archive", "1", now, text.clone(), vec![Group { plan: text, steps, audit }]);
        let mut disk = Disk::default();
        disk.run(async |store| store.open_journal(&journal).await).unwrap();
        let read = disk.run(Store::journal).unwrap().unwrap();
        prop_assert_eq!((read.now, read.identity, read.groups), (now, journal.identity, journal.groups));

        disk.cut_its_file_short(cut);
        prop_assert_eq!(disk.run(Store::journal).unwrap_err().code, ErrorCode::DamagedRecord);
    }

    #[test]
    fn a_damaged_record_hides_no_other(plan in plan(), cut: Index) {
        let (mut disk, text) = (Disk::default(), record::write(&plan));
        disk.perform(store().save_record("a-copy", &text));
        disk.perform(store().save_record("b-cut", cut_short(&text, cut)));
        disk.perform(store().save_record(&plan.id, &text));
        let read = disk.run(Store::records).unwrap().into_iter();
        let read: Vec<_> = read.map(|stored| stored.plan.map(data).map_err(|error| error.code)).collect();
        prop_assert_eq!(read, [Err(ErrorCode::DamagedRecord), Err(ErrorCode::DamagedRecord), Ok(plan)]);
    }

    #[test]
    fn a_lease_is_read_whole_or_holds_nothing(me in context(), plan in awkward_text(), cut: Index) {
        let mut disk = Disk::default();
        let holder = disk.run(async |store| store.holder(&me).await).ok();
        let lease = Lease { plan_id: "p".into(), branch: Some(plan.clone()), plan, holder, is_alive: true };
        for call in store().save_run("p", "{}", Some(&json::compact(&lease)), None) {
            disk.perform(call);
        }
        prop_assert_eq!(disk.run(async |store| store.leases(&me).await).unwrap(), [lease]);
        disk.cut_its_file_short(cut);
        prop_assert_eq!(disk.run(async |store| store.leases(&me).await).unwrap(), []);
    }

    #[test]
    fn a_lock_is_known_to_be_dead_only_on_its_own_host(owner in context()) {
        let (mut disk, folder) = (Disk::default(), store().root.join("lock"));
        disk.run(async |store| store.lock(&owner).await).unwrap();
        let mut seen_from = |host: &str| disk.run(async |store| store.living_owner(&folder, host).await).unwrap();
        prop_assert_eq!(seen_from(&owner.host_name), None);
        prop_assert_eq!(seen_from("elsewhere"), Some(Owner::of(&owner)));
    }

    #[test]
    fn each_session_has_a_watcher_of_its_own(me in context(), session in awkward_text(), output in awkward_text()) {
        let mut detector = Detector::new(WatchPolicy::default());
        detector.observe(&AgentStep { failed: Some(true), ..AgentStep::new("shell", "make", output) });
        let mut disk = Disk::default();
        disk.run(async |store| store.update_session(&session, &me, |_| detector.clone()).await).unwrap();
        let mut read = |session: &str| disk.run(async |store| store.session(session).await).unwrap();
        prop_assert_eq!(read(&session), Some(detector));
        prop_assert_eq!(read(&format!("{session}/")), None);
    }

    #[test]
    fn an_entry_of_the_trash_knows_its_second(name in awkward_text(), now in time()) {
        let (mut disk, entry) = (Disk::default(), Store::trash_entry(&name, now));
        for name in [&*entry, "my-notes"] {
            disk.perform(Call::write(store().trash_path(name), ""));
        }
        let read = disk.run(Store::trash).unwrap();
        let read: Vec<_> = read.into_iter().map(|(name, time)| (name, time.unix_seconds())).collect();
        prop_assert_eq!(read, [(entry, now.unix_seconds())]);
    }
}
