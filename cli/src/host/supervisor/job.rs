//! One agent or check: its process, and the threads that read its output.

use std::io::{self, PipeReader, Read, Write};
use std::process::{ChildStdin, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use planward_core::{
    AgentProgress, JobEnd, ProviderWait, RunEvent, RunStep, RunUpdate, StreamFormat, Usage, WatchReport,
    Watcher,
};

use super::recording::{Calls, Recorded};
use super::{News, guard};
use crate::host::excerpt::both_ends;
use crate::os;

/// Where a process has escaped its guard, it may hold a pipe open for ever.
const DRAIN: Duration = Duration::from_secs(5);
/// Each event is stored, so an agent's progress is told no more often than this.
const PROGRESS_PAUSE: Duration = Duration::from_secs(1);

pub struct Job {
    pub number: u32,
    /// Closing it stops the job.
    lifeline: Option<ChildStdin>,
    /// Only an agent has one.
    watch: Option<Arc<Mutex<Watch>>>,
    /// The exit status, with the standard error of an agent or all the output of a check.
    end: Receiver<(io::Result<ExitStatus>, String)>,
    told_wait: Option<ProviderWait>,
    told_progress: (AgentProgress, Instant),
    /// For a log: each call that the agent makes.
    pub calls: Receiver<String>,
}

struct Watch {
    output: Watcher,
    last_output: Instant,
}

impl Job {
    /// None for a step that is no process.
    pub fn start(update: &RunUpdate, news: &Sender<News>, tells_calls: bool) -> io::Result<Option<Self>> {
        let (command, input, role, task, phase) = match &update.run.step {
            RunStep::Agent { command, prompt, role, task, .. } => {
                (command.as_deref().unwrap_or("false"), prompt.as_str(), Some(role.to_string()), task, &None)
            }
            RunStep::Check { command, task, phase, .. } => (command.as_str(), "", None, task, phase),
            _ => return Ok(None),
        };
        let mut process = os::guard_command()?;
        process.current_dir(&update.worktree).stdin(Stdio::piped());
        process
            .env("PLANWARD_PLAN", &update.plan.name)
            .env("PLANWARD_ATTEMPT", update.plan.attempt.to_string());
        for (name, value) in [("PLANWARD_ROLE", &role), ("PLANWARD_TASK", task), ("PLANWARD_PHASE", phase)] {
            process.env(name, value.as_deref().unwrap_or_default());
        }
        let watch = role.map(|_| {
            let output = Watcher::new(&update.policy, StreamFormat::Auto);
            Arc::new(Mutex::new(Watch { output, last_output: Instant::now() }))
        });
        let ((output, to_output), (errors, to_errors)) = (io::pipe()?, io::pipe()?);
        process.stdout(if watch.is_some() { to_output } else { to_errors.try_clone()? }).stderr(to_errors);
        let mut child = process.spawn()?;
        drop(process);
        let mut lifeline = child.stdin.take();
        // A guard that is gone already says so by its exit status.
        let _ = lifeline.as_mut().map(|lifeline| lifeline.write_all(guard::order(command, input).as_bytes()));

        let (files, (sender, calls)) = (update.job_files.as_ref(), mpsc::channel());
        let log =
            tells_calls.then(|| Calls { watcher: Watcher::new(&update.policy, StreamFormat::Auto), sender });
        let output = Recorded::new(output, files.and_then(|files| files.output.as_deref()), log);
        let errors = Recorded::new(errors, files.map(|files| &*files.errors), None);
        let drained = [
            read(Tap { pipe: output, watch: watch.clone(), feed: Watcher::feed }),
            read(Tap { pipe: errors, watch: watch.clone(), feed: Watcher::feed_errors }),
        ];
        let ((ended, end), news) = (mpsc::channel(), news.clone());
        thread::spawn(move || {
            let status = child.wait();
            let [_, text] = drained.map(|text| text.recv_timeout(DRAIN).unwrap_or_default());
            ended.send((status, text)).ok().and_then(|()| news.send(News::Job).ok())
        });
        let told_progress = (AgentProgress::default(), Instant::now());
        Ok(Some(Self { number: update.run.job, lifeline, watch, end, told_wait: None, told_progress, calls }))
    }

    pub fn stop(&mut self) {
        self.lifeline = None;
    }

    /// Its end, or the alarm or the progress of an agent that has not been stopped yet.
    pub fn event(&mut self) -> Option<RunEvent> {
        let Ok((status, text)) = self.end.try_recv() else {
            let watch = self.watch().filter(|_| self.lifeline.is_some())?;
            let (alarm, progress) = (watch.output.alarm().cloned(), watch.output.provider().into());
            drop(watch);
            return alarm.map(|signal| RunEvent::Alarm { signal }).or_else(|| self.tell(progress));
        };
        let mut end = JobEnd::default();
        end.job = Some(self.number);
        end.watch = self.watch().map(|mut watch| watch.finish());
        end.error = match status {
            _ if self.lifeline.is_none() => Some(text),
            Ok(status) if status.success() => None,
            Ok(status) => Some(format!("{}\n({})", text.trim_end(), in_words(status))),
            Err(cause) => Some(format!("{text}\n({cause})")),
        };
        Some(RunEvent::JobEnded(Box::new(end)))
    }

    fn tell(&mut self, progress: AgentProgress) -> Option<RunEvent> {
        let (told, at) = self.told_progress;
        (progress != told && at.elapsed() >= PROGRESS_PAUSE).then(|| {
            self.told_progress = (progress, Instant::now());
            RunEvent::Progress(progress)
        })
    }

    /// The agent's current call, and what it has used so far.
    pub fn progress(&self) -> (Option<String>, Option<Usage>) {
        self.watch()
            .map_or((None, None), |watch| (watch.output.current_call(), watch.output.provider().usage))
    }

    pub fn has_wait_changed(&self) -> bool {
        self.watch().is_some_and(|watch| watch.output.provider().wait != self.told_wait)
    }

    /// When the job last printed, and what its agent is waiting for.
    pub fn pulse(&mut self) -> (Instant, Option<ProviderWait>) {
        let pulse = self.watch().map(|watch| (watch.last_output, watch.output.provider().wait.clone()));
        let (last_output, wait) = pulse.unwrap_or((Instant::now(), None));
        self.told_wait.clone_from(&wait);
        (last_output, wait)
    }

    fn watch(&self) -> Option<MutexGuard<'_, Watch>> {
        self.watch.as_deref().map(lock)
    }
}

impl Watch {
    fn finish(&mut self) -> WatchReport {
        self.output.finish();
        self.output.report()
    }
}

/// A pipe that shows a watcher all that is read from it.
struct Tap {
    pipe: Recorded<PipeReader>,
    watch: Option<Arc<Mutex<Watch>>>,
    feed: for<'a> fn(&'a mut Watcher, &[u8]) -> Option<&'a planward_core::Signal>,
}

impl Read for Tap {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.pipe.read(buffer)?;
        if let Some(mut watch) = self.watch.as_deref().map(lock) {
            watch.last_output = Instant::now();
            (self.feed)(&mut watch.output, &buffer[..length]);
        }
        Ok(length)
    }
}

fn read(tap: Tap) -> Receiver<String> {
    let (sender, text) = mpsc::channel();
    thread::spawn(move || sender.send(String::from_utf8_lossy(&both_ends(tap).ok()?).into_owned()).ok());
    text
}

fn lock(watch: &Mutex<Watch>) -> MutexGuard<'_, Watch> {
    watch.lock().unwrap_or_else(PoisonError::into_inner)
}

fn in_words(status: ExitStatus) -> String {
    match status.code().map(|code| (code, os::signal_name(code))) {
        Some((code, Some(signal))) => format!("exit status {code}: {signal}"),
        Some((code, None)) => format!("exit status {code}"),
        None => status.to_string(),
    }
}
