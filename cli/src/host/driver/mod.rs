//! The loop that every host runs: perform each of an operation's requests, and reply.

mod files;
pub mod folder_size;
pub mod interruption;
mod process;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use planward_core::{
    Bytes, Call, Command, Context, Operation, Outcome, Reply, Report, Request, Result, Timestamp, Turn,
};

use super::Console;
use crate::os;

pub use process::capture;

const MAX_THREADS: usize = 8;
/// These spend their time waiting for the disk.
const SYNC_THREADS: usize = 32;
/// File calls are so quick that fewer than these are not worth a thread.
const FILE_CALLS_PER_THREAD: usize = 256;

pub fn run(command: Command, context: Context, console: &dyn Console) -> Result<Report> {
    let result = drive(command, context, console);
    console.clear_progress();
    interruption::resume(|| console.interrupted(result.as_ref().map(drop)));
    result
}

fn drive(command: Command, context: Context, console: &dyn Console) -> Result<Report> {
    let mut operation = Operation::new(command, context);
    let mut turn = operation.start()?;
    loop {
        let reply = match turn {
            Turn::Done(report) => return Ok(*report),
            Turn::Need(Request::Read { calls }) => Reply::Outcomes { outcomes: side_by_side(calls) },
            Turn::Need(Request::Write { calls }) => {
                interruption::defer_for(&calls);
                Reply::Outcomes { outcomes: in_order(calls) }
            }
            Turn::Need(Request::Prompt { prompt }) => {
                console.clear_progress();
                interruption::resume(|| {});
                Reply::Answer { text: console.answer(&prompt) }
            }
            Turn::Need(Request::Progress { label, done, total }) => {
                console.show_progress(&label, done, total);
                Reply::Continue
            }
        };
        turn = operation.resume(reply)?;
    }
}

fn side_by_side(calls: Vec<Call>) -> Vec<Outcome> {
    let processes = calls.iter().filter(|call| matches!(call, Call::Git(_))).count();
    let wanted = processes + calls.len() / FILE_CALLS_PER_THREAD;
    // The slowest calls come first, and more threads than cores would only hold them up.
    let cores = || thread::available_parallelism().map_or(MAX_THREADS, usize::from).clamp(2, MAX_THREADS);
    let threads = if wanted > 2 { wanted.min(cores()) } else { wanted };
    in_threads(threads, &calls, perform)
}

/// `task` for each item, in the items' order.
fn in_threads<'a, T: Sync, R: Send>(
    threads: usize,
    items: &'a [T],
    task: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let work = || -> Vec<(usize, R)> {
        let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indexes.map_while(|index| Some((index, task(items.get(index)?)))).collect()
    };
    let mut results = thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
        let mut results = work();
        results.extend(helpers.into_iter().flat_map(|helper| helper.join().expect("a call does not panic")));
        results
    });
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// The files take their places in order, but wait for the disk together, which then flushes once for many.
fn write_durably(writes: &[(&Bytes, &Bytes)]) -> Vec<Outcome> {
    let replacements = in_threads(SYNC_THREADS, writes, |(path, contents)| {
        files::Replacement::write(&files::path(path), &contents.0, true)
    });
    let mut outcomes = Vec::with_capacity(writes.len());
    for ((path, _), replacement) in writes.iter().zip(replacements) {
        outcomes.push(files::at(path, "write", |_| replacement?.put_in_place()));
        if matches!(outcomes.last(), Some(Outcome::Failed { .. })) {
            break;
        }
    }
    in_threads(SYNC_THREADS, writes, |(path, _)| files::sync_folder_of(&files::path(path)));
    outcomes
}

fn in_order(calls: Vec<Call>) -> Vec<Outcome> {
    let writes = calls.iter().map(|call| match call {
        Call::WriteFile { path, contents, durable: true } => Some((path, contents)),
        _ => None,
    });
    if let Some(writes) = writes.collect::<Option<Vec<_>>>().filter(|writes| writes.len() >= SYNC_THREADS) {
        return write_durably(&writes);
    }
    let mut outcomes = Vec::with_capacity(calls.len());
    for call in calls {
        outcomes.push(perform(&call));
        if matches!(outcomes.last(), Some(Outcome::Failed { .. })) {
            break;
        }
    }
    outcomes
}

fn perform(call: &Call) -> Outcome {
    match call {
        Call::Git(git) => process::git(git),
        Call::ReadFile { path, limit } => files::at(path, "read", |path| files::read(path, *limit)),
        Call::List { path } => files::at(path, "list", files::list),
        Call::Stat { path } => files::at(path, "look at", files::stat),
        Call::WriteFile { path, contents, durable } => {
            files::at(path, "write", |path| files::replace(path, &contents.0, *durable))
        }
        Call::Append { path, contents } => files::at(path, "add to", |path| files::append(path, &contents.0)),
        Call::Move { from, to } => {
            files::at(from, &format!("make {to} from"), |from| files::rename(from, &files::path(to)))
        }
        Call::Remove { path, recursive } => files::at(path, "remove", |path| files::remove(path, *recursive)),
        Call::MakeDir { path } => files::at(path, "make", files::make_dir),
        Call::IsAlive { pid } => Outcome::Alive { alive: os::is_alive(*pid) },
        Call::Sleep { millis } => {
            thread::sleep(Duration::from_millis((*millis).into()));
            Outcome::Done
        }
    }
}

/// A time that the core cannot express counts as 1970.
pub fn timestamp(time: SystemTime) -> Timestamp {
    let millis = time.duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_millis());
    i64::try_from(millis).ok().and_then(|millis| Timestamp::from_unix_millis(millis).ok()).unwrap_or_default()
}
