//! One seed's sequence of steps.

use std::collections::BTreeMap;

use fastrand::Rng;
use planward_core::{Call, Command, Context, ErrorCode, Failure, Operation, Outcome};
use serde_json::{Value, from_value, json};

use crate::promises::{self, Ledger};
use crate::world::{DAY, MAIN, Refs, STORE, World};

const NAMES: [&str; 3] = ["a", "b", "c"];
const PLAN: &str = "## Phase 1: All\n\n- [ ] 1.1 One\n- [ ] 1.2 Two\n";

pub struct History {
    random: Rng,
    world: World,
    /// Work anywhere, and work on the remote, which must not come to depend on this clone.
    ledgers: [Ledger; 2],
    protected: Option<String>,
    /// What happened, line by line, to print when a promise is broken.
    pub trace: Vec<String>,
}

/// What goes wrong in one command.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Killed,
    CallFails,
    /// The call is made, but its answer is lost.
    AnswerLost,
    /// Git dies among the files of a checkout, or the command is killed there with it.
    CheckoutStops,
    KilledInCheckout,
    TeammatePushes,
    AgentCommits,
}

impl Fault {
    fn is_in_checkout(self) -> bool {
        matches!(self, Self::CheckoutStops | Self::KilledInCheckout)
    }
}

impl History {
    pub fn new(seed: u64) -> Self {
        let mut world = World::new();
        for name in NAMES {
            world.disk.write(&format!("/plans/{name}.md"), PLAN, world.now());
            world.work_on(&format!("refs/heads/plan/{name}"));
        }
        if seed.is_multiple_of(2) {
            world.switch("refs/heads/plan/a".into()).unwrap();
        }
        let mut history = Self {
            random: Rng::with_seed(seed),
            world,
            ledgers: Default::default(),
            protected: None,
            trace: Vec::new(),
        };
        // Without its file a plan has no tasks, and so nothing to revert or salvage.
        for name in NAMES.into_iter().filter(|_| !seed.is_multiple_of(3)) {
            history.run(name, &json!({"type": "add", "file": format!("/plans/{name}.md")}), &mut Vec::new());
        }
        history
    }

    /// `seen` counts what happened, by kind.
    pub fn step(&mut self, seen: &mut BTreeMap<String, u64>) {
        // What is done to the current plan moves the worktree.
        let current =
            NAMES.into_iter().find(|name| self.world.head.starts_with(&format!("refs/heads/plan/{name}")));
        let name = current.filter(|_| self.random.u8(..3) > 0).or(self.random.choice(NAMES)).unwrap();
        let half_done_before = self.world.half_done_checkouts;
        let mut happened = Vec::new();
        self.world.seconds += 1;
        let refs_before = self.world.all_refs();
        if self.random.bool() {
            self.act_without_planward(&format!("refs/heads/plan/{name}"));
        } else {
            let command = self.command(name);
            let may_undo = command["type"] == "undo" || promises::is_undo_pending(&self.world);
            self.run(name, &command, &mut happened);
            if may_undo && refs_before != self.world.all_refs() {
                let (world, [anywhere, on_remote]) = (&self.world, &mut self.ledgers);
                anywhere.take_promises_back(world, &[&world.refs, &world.remote]);
                on_remote.take_promises_back(world, &[&world.remote]);
            }
            promises::check_records(&self.world);
        }
        let refs = self.world.all_refs();
        self.trace.extend(refs_before.difference(&refs).map(|gone| format!("    - {gone}")));
        self.trace.extend(refs.difference(&refs_before).map(|new| format!("    + {new}")));
        if self.world.half_done_checkouts > half_done_before {
            happened.push("half-done checkout".into());
        }
        if self.check_work() {
            happened.push("work expired".into());
        }
        if self.world.remote.keys().any(|name| name.contains("/backups/")) {
            happened.push("remote backup".into());
        }
        happened.into_iter().for_each(|kind| *seen.entry(kind).or_default() += 1);
    }

    /// Panics if work was lost early. Returns whether any went when its time was up.
    fn check_work(&mut self) -> bool {
        let (world, [anywhere, on_remote]) = (&self.world, &mut self.ledgers);
        let published = promises::on_branches(world, &world.remote);
        let mut live = &promises::on_branches(world, &world.refs) | &published;
        let committed = world.head_tree();
        let uncommitted =
            world.files.iter().chain(&world.index).filter(|(path, id)| committed.get(*path) != Some(id));
        live.extend(uncommitted.map(|(_, id)| id.as_str()));
        // A detached HEAD holds work, but whoever leaves it knows what else does.
        let head = Refs::from([("HEAD".into(), world.resolve("HEAD").unwrap())]);
        on_remote.check(world, &[&world.remote], &published)
            | anywhere.check(world, &[&world.refs, &world.remote, &head], &live)
    }

    fn act_without_planward(&mut self, branch: &str) {
        let (world, random) = (&mut self.world, &mut self.random);
        let what = random
            .choice([
                "work", "work", "edit", "edit", "stage", "switch", "switch", "switch", "publish", "publish",
                "teammate", "fetch", "merge", "protect", "wait", "wait", "wait",
            ])
            .unwrap();
        match what {
            "work" => world.work_on(branch),
            "edit" => world.edit(&format!("file-{}", random.u8(..7))),
            "stage" => world.stage(),
            // Git warns before it leaves a commit that nothing holds, and this user listens.
            "switch"
                if !world
                    .objects
                    .ancestry(world.refs.values().map(String::as_str))
                    .contains(&*world.resolve("HEAD").unwrap()) => {}
            "switch" => drop(world.switch(if random.u8(..3) == 0 { MAIN } else { branch }.into())),
            "publish" => world.publish(branch),
            "teammate" => world.teammate_pushes(branch),
            "fetch" => world.fetch(),
            "merge" => world.merge(branch, random.bool()),
            "protect" => {
                self.protected = random.bool().then(|| branch.into());
                let patterns =
                    Vec::from_iter(self.protected.iter().map(|name| name.replace("refs/heads/", "")));
                world.disk.write("/repo/planward.toml", format!("protected = {patterns:?}"), world.now());
            }
            _ => world.seconds += random.choice([1, 7, 15, 29, 30, 60, 90, 180]).unwrap() * DAY,
        }
        self.trace.push(format!("{} {what} {branch}", world.now()));
    }

    fn command(&mut self, name: &str) -> Value {
        let task = self.random.choice(["1.1", "1.2"]);
        let disposition = self.random.choice(["archive", "keep", "delete", "salvage"]);
        let event = match self.random.u8(..31) {
            0 | 19 => return json!({"type": "add", "file": format!("/plans/{name}.md")}),
            27..=30 => return json!({"type": "undo"}),
            1..=3 => return json!({"type": "recover", "plan": name}),
            4..=8 => {
                return json!({"type": "cleanup", "confirm": true, "options": {"merged": self.random.u8(..5) == 0}});
            }
            9 => json!({"type": "start"}),
            20..=22 => json!({"type": self.random.choice(["rollbackTask", "retryTask"]), "task": task}),
            23..=24 => json!({"type": self.random.choice(["replan", "restart"])}),
            10 | 25 | 26 => json!({"type": "taskCompleted", "task": task}),
            11..=12 => json!({"type": "taskFailed", "task": task, "error": "no"}),
            13 => json!({"type": self.random.choice(["resume", "pin", "unpin"])}),
            14..=16 => json!({"type": "abandon", "disposition": disposition, "confirmName": name}),
            _ => json!({"type": "archive"}),
        };
        json!({"type": "apply", "plan": name, "event": event})
    }

    fn run(&mut self, name: &str, command: &Value, happened: &mut Vec<String>) {
        let number = self.trace.len();
        let context = json!({
            "dir": "/repo", "clock": self.world.now(), "actor": "ada", "pid": number + 1, "hostName": "here",
            "nonce": number.to_string(), "detach": self.random.u8(..4) == 0,
        });
        let kinds = [
            Fault::Killed,
            Fault::Killed,
            Fault::CallFails,
            Fault::AnswerLost,
            Fault::TeammatePushes,
            Fault::AgentCommits,
        ];
        let fault = self.random.bool().then(|| {
            let is_current = self.world.head.starts_with(&format!("refs/heads/plan/{name}"));
            let may_check_out = is_current
                || matches!(command["type"].as_str(), Some("recover" | "undo"))
                || command["event"]["type"] == "start";
            if may_check_out && self.random.u8(..3) > 0 {
                let kind = self.random.choice([Fault::CheckoutStops, Fault::KilledInCheckout]).unwrap();
                return (kind, self.random.choice([0, 0, 1]).unwrap());
            }
            let range = self.random.choice([16, 48]).unwrap();
            (self.random.choice(kinds).unwrap(), self.random.usize(..range))
        });
        self.trace.push(format!("{} {command} {fault:?}", self.world.now()));

        let protected = [Some(MAIN.to_owned()), self.protected.clone()];
        let tips = |world: &World| {
            protected.each_ref().map(|name| {
                name.as_ref().map(|name| [&world.refs, &world.remote].map(|refs| refs.get(name).cloned()))
            })
        };
        let (before, was_pending) = (tips(&self.world), promises::is_pending(&self.world));
        let (worktree, half_done) = (promises::worktree(&self.world), self.world.half_done_checkouts);
        let operation = Operation::new(
            from_value::<Command>(command.clone()).unwrap(),
            from_value::<Context>(context).unwrap(),
        );
        match self.drive(operation, &format!("refs/heads/plan/{name}"), fault) {
            None => happened.push("killed".into()),
            Some(Ok(())) => {
                let event = command.get("event").unwrap_or(command);
                happened.push(event["type"].as_str().unwrap().into());
                happened.extend((event["disposition"] == "salvage").then(|| "salvage".into()));
                let has_moved = worktree != promises::worktree(&self.world);
                happened.extend((event["type"] == "rollbackTask" && has_moved).then(|| "revert".into()));
            }
            Some(Err(error)) => {
                self.trace.push(format!("  {}: {error}", error.code));
                let is_internal = matches!(
                    error.code,
                    ErrorCode::Protocol | ErrorCode::Io | ErrorCode::Locked | ErrorCode::DamagedRecord
                );
                assert!(fault.is_some() || !is_internal, "{error}");
                // A commit on the branch meanwhile is the one thing that keeps a worktree from going back.
                let is_excused =
                    matches!(fault, Some((Fault::AgentCommits, _))) && error.hint.contains("git switch");
                if !was_pending
                    && !promises::is_pending(&self.world)
                    && !is_excused
                    && !self.has_finished(number)
                {
                    assert_eq!(
                        worktree,
                        promises::worktree(&self.world),
                        "a failed command changed the worktree"
                    );
                    happened.extend(
                        (self.world.half_done_checkouts > half_done).then(|| "worktree put back".into()),
                    );
                }
            }
        }
        assert!(fault.is_some() || !promises::is_pending(&self.world), "an unfinished command is stuck");
        if was_pending && !promises::is_pending(&self.world) {
            happened.push("replayed".into());
        }
        let places =
            before.into_iter().zip(tips(&self.world)).filter_map(|(before, after)| before.zip(after));
        for (before, after) in places.flat_map(|(before, after)| before.into_iter().zip(after)) {
            assert!(before.is_none() || before == after, "a protected branch was touched");
        }
    }

    /// Whether the log has the command as done, whatever failed afterwards.
    fn has_finished(&self, number: usize) -> bool {
        let log = self.world.disk.read(&format!("{STORE}/audit.jsonl")).unwrap_or_default();
        log.contains(&format!(r#""operation":"{number}""#))
    }

    /// The fault is injected after its number of calls that write, or of checkouts. `None` if the command was killed.
    fn drive(
        &mut self,
        operation: Operation,
        branch: &str,
        fault: Option<(Fault, usize)>,
    ) -> Option<planward_core::Result<()>> {
        let (mut writes, mut fault) = (0, fault);
        let ended = crate::driver::drive(operation, |call, is_write| {
            let is_checkout = |arg: &String| ["switch", "merge", "checkout-index"].contains(&arg.as_str());
            let (counts, may_inject) = match (fault, call) {
                (Some((kind, _)), Call::Git(git)) if kind.is_in_checkout() => {
                    let checks_out = git.args.iter().any(is_checkout);
                    (checks_out, checks_out)
                }
                (Some((kind, _)), _) if kind.is_in_checkout() => (false, false),
                _ => (is_write, is_write || self.random.u8(..8) == 0),
            };
            let injected = fault.take_if(|(_, after)| may_inject && writes >= *after).map(|(kind, _)| kind);
            if injected.is_some() {
                self.trace.push(format!("  at {:.300}", format!("{call:?}")));
            }
            writes += usize::from(counts);
            self.perform(call, injected, branch)
        });
        Some(ended?.map(drop))
    }

    fn perform(&mut self, call: &Call, fault: Option<Fault>, branch: &str) -> Option<Outcome> {
        let (world, failed) =
            (&mut self.world, || Outcome::Failed { failure: Failure::Other, message: "it failed".into() });
        match fault.filter(|fault| *fault == Fault::CallFails || self.protected.as_deref() != Some(branch)) {
            Some(Fault::CallFails) => return Some(failed()),
            Some(Fault::TeammatePushes) => world.teammate_pushes(branch),
            Some(Fault::AgentCommits) if world.refs.contains_key(branch) && world.head != branch => {
                world.work_on(branch)
            }
            _ => {}
        }
        let budget = match fault {
            Some(Fault::Killed | Fault::AnswerLost) => self.random.usize(..4),
            Some(Fault::CheckoutStops | Fault::KilledInCheckout) => self.random.choice([0, 0, 1, 2]).unwrap(),
            _ => usize::MAX,
        };
        let outcome = world.perform(call, budget);
        match fault {
            Some(Fault::Killed | Fault::KilledInCheckout) => None,
            Some(Fault::AnswerLost) => Some(failed()),
            _ => Some(outcome),
        }
    }
}
