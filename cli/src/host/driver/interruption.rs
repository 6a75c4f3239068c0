//! Ctrl-C while git changes a worktree.
//!
//! The signal ends git, but this process lives until the core has put the files back, and then ends by
//! that signal. A second one ends it at once, and leaves the rest to the next command.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Once};

use planward_core::Call;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// The git commands with which a change of a worktree's files begins.
const CHANGING_FILES: [&str; 4] = ["switch", "merge", "checkout-index", "update-index"];

static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// The signal that came, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static IS_HANDED_OVER: AtomicBool = AtomicBool::new(false);

/// What a shell reports for a process that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// For a process that drives a run, and so answers signals itself from now on.
pub struct Signals(Arc<AtomicBool>);

impl Signals {
    pub fn take_over() -> io::Result<Self> {
        IS_HANDED_OVER.store(true, Ordering::SeqCst);
        ENDS_AT_ONCE.store(false, Ordering::SeqCst);
        let has_come = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            // A second signal ends this process at once. The guard then ends the agent.
            flag::register_conditional_shutdown(signal, INTERRUPTED, has_come.clone())?;
            flag::register(signal, has_come.clone())?;
        }
        Ok(Self(has_come))
    }

    pub fn have_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Holds signals back if these calls may change a worktree.
pub(super) fn defer_for(calls: &[Call]) {
    static HANDLERS: Once = Once::new();
    let changes_files = |call: &Call| matches!(call, Call::Git(git) if git.args.iter().any(|arg| CHANGING_FILES.contains(&arg.as_str())));
    if IS_HANDED_OVER.load(Ordering::SeqCst) || !calls.iter().any(changes_files) {
        return;
    }
    HANDLERS.call_once(|| {
        for signal in [SIGINT, SIGTERM] {
            // Without a handler the signal ends the process, and the journal covers that.
            let _ = flag::register_conditional_default(signal, ENDS_AT_ONCE.clone())
                .and_then(|_| flag::register_usize(signal, SIGNAL.clone(), signal.unsigned_abs() as usize))
                .and_then(|_| flag::register(signal, ENDS_AT_ONCE.clone()));
        }
    });
    ENDS_AT_ONCE.store(SIGNAL.load(Ordering::SeqCst) != 0, Ordering::SeqCst);
}

/// Lets signals through again. If one came, this calls `before_end`, and does not return.
pub(super) fn resume(before_end: impl FnOnce()) {
    if IS_HANDED_OVER.load(Ordering::SeqCst) {
        return;
    }
    ENDS_AT_ONCE.store(true, Ordering::SeqCst);
    let Ok(signal @ 1..) = i32::try_from(SIGNAL.load(Ordering::SeqCst)) else { return };
    before_end();
    let _ = low_level::emulate_default_handler(signal);
}
