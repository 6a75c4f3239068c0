//! Driving a run: making processes, timers and prompts match the step that the core gives.

mod clock;
mod disk;
pub mod guard;
mod health;
mod job;
mod observer;
pub mod pull_request;
mod recording;

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{fs, io};

use planward_core::{
    Command, Error, ErrorCode, Report, ReportBody, Result, RunEvent, RunReport, RunStep, RunUpdate,
};

use self::clock::Clock;
use self::disk::Reserve;
use self::job::Job;
pub use self::observer::{Keyboard, Observer};
use super::{Host, Signals};

/// How often signals and messages are looked for.
const POLL: Duration = Duration::from_millis(100);

/// What the threads of a run tell its loop.
enum News {
    Event(RunEvent),
    /// A job has ended, or its watcher has something to say.
    Job,
    /// A line was typed, or the input has ended.
    Typed(Option<String>),
}

/// The last answer of the core's.
pub struct Ending {
    pub update: RunUpdate,
    pub report: Report,
    /// Present if this process drove the run to its end.
    pub finish: Option<RunReport>,
    pub was_signalled: bool,
}

pub struct Supervisor<'a> {
    host: &'a Host,
    observer: &'a mut dyn Observer,
    plan: Option<String>,
    clock: Clock,
    signals: Signals,
    news: (Sender<News>, Receiver<News>),
    job: Option<Job>,
    /// What the wake file said before the last event.
    wake: Vec<u8>,
    reserve: Option<Reserve>,
}

impl<'a> Supervisor<'a> {
    pub fn new(host: &'a Host, plan: Option<String>, observer: &'a mut dyn Observer) -> Result<Self> {
        let signals = Signals::take_over().map_err(|cause| cannot("handle signals", &cause))?;
        let (clock, news) = (Clock::new(host.options.now), mpsc::channel());
        Ok(Self { host, observer, plan, clock, signals, news, job: None, wake: Vec::new(), reserve: None })
    }

    /// Sends an event. If that leaves this process as the run's driver, it drives the run to its end.
    pub fn send(mut self, mut event: RunEvent) -> Result<Ending> {
        let mut is_driving = matches!(event, RunEvent::Start(_));
        loop {
            let (update, report) = match self.exchange(event) {
                Ok(answer) => answer,
                // Ctrl-C reaches git too.
                Err(_) if is_driving && self.signals.have_come() => self.exchange(interruption())?,
                Err(error) => return Err(error),
            };
            if report.dry_run {
                return Ok(Ending { update, report, finish: None, was_signalled: false });
            }
            // A run that is resumed may be over at once.
            is_driving |=
                update.is_driver || update.run.audit.iter().any(|entry| entry.event == "run_started");
            let finish = match &update.run.step {
                RunStep::Finished { report } if is_driving => Some(RunReport::clone(report)),
                _ => None,
            };
            self.observer.answered(&update, &report, finish.as_ref());
            if finish.is_some() || !update.is_driver {
                return Ok(Ending { update, report, finish, was_signalled: self.signals.have_come() });
            }
            self.act(&update)?;
            event = self.next_event(&update);
        }
    }

    fn exchange(&mut self, event: RunEvent) -> Result<(RunUpdate, Report)> {
        if self.reserve.as_mut().is_some_and(Reserve::release_if_needed) {
            self.observer.warn("The disk is nearly full, so transcripts may be cut short.");
        }
        let mut context = self.host.context()?;
        context.now = context.now.map(|start| self.clock.now().min(context.clock).max(start));
        let report = self.host.run_in(context, Command::Run { plan: self.plan.clone(), event })?;
        let ReportBody::Run(update) = &report.body else { unreachable!("a run's event has a run's report") };
        self.plan = Some(update.plan.id.clone());
        Ok((RunUpdate::clone(update), report))
    }

    fn act(&mut self, update: &RunUpdate) -> Result<()> {
        let (run, sender) = (&update.run, &self.news.0);
        if let Some(url) = &run.ping {
            health::ping(url.clone(), update.policy.run.ping_seconds, sender.clone());
        }
        self.reserve.get_or_insert_with(|| Reserve::beside(update.wake_file.as_ref()));
        self.observer.follow(update, &Keyboard(sender.clone()));
        match (&run.step, &mut self.job) {
            (RunStep::Stop, Some(job)) if job.number == run.job => job.stop(),
            (RunStep::Agent { .. } | RunStep::Check { .. }, Some(job)) if job.number == run.job => {}
            _ => {
                let job = Job::start(update, sender, self.observer.wants_calls());
                self.job = job.map_err(|cause| cannot("start a process", &cause))?;
            }
        }
        Ok(())
    }

    fn next_event(&mut self, update: &RunUpdate) -> RunEvent {
        let run = &update.run;
        loop {
            if self.signals.have_come() && run.step != RunStep::Stop {
                return interruption();
            }
            let event = self.job.as_mut().map(Job::event);
            let (call, usage) = self.job.as_ref().map(Job::progress).unwrap_or_default();
            self.job.iter().flat_map(|job| job.calls.try_iter()).for_each(|call| self.observer.called(&call));
            match event {
                Some(Some(event)) => {
                    if matches!(event, RunEvent::JobEnded(_)) {
                        self.observer.agent_ended(usage);
                    }
                    return event;
                }
                // The job was stopped before this process had started it.
                None if run.step == RunStep::Stop => return RunEvent::JobEnded(Box::default()),
                _ => {}
            }
            let wake = fs::read(&update.wake_file).unwrap_or_default();
            let is_due = run.deadline.is_some_and(|deadline| deadline <= self.clock.now());
            if is_due || wake != self.wake || self.job.as_ref().is_some_and(Job::has_wait_changed) {
                self.wake = wake;
                let (last_output, wait) = self.job.as_mut().map(Job::pulse).unzip();
                return RunEvent::Tick {
                    last_output_at: last_output.map(|at| self.clock.time_at(at)),
                    wait: wait.flatten(),
                };
            }
            self.observer.tick(call, usage);
            match self.news.1.recv_timeout(POLL) {
                Ok(News::Event(event)) => return event,
                Ok(News::Typed(None)) if matches!(run.step, RunStep::Ask { .. }) => return interruption(),
                Ok(News::Typed(Some(line))) => match self.observer.answer(&run.step, &line) {
                    Some(text) => return RunEvent::Message { text },
                    None => continue,
                },
                Ok(News::Job | News::Typed(None)) | Err(_) => {}
            }
        }
    }
}

fn interruption() -> RunEvent {
    RunEvent::Interrupt { reason: None }
}

fn cannot(what: &str, cause: &io::Error) -> Error {
    let hint = "Check the machine's limits on processes and files, then run `planward resume`.";
    Error::new(ErrorCode::Io, format!("cannot {what}: {cause}"), hint)
}
