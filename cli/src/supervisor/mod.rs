//! Driving a run: making processes, timers and prompts match the step that the core gives.

mod disk;
pub mod guard;
mod health;
mod job;
mod pull_request;
mod recording;
mod screen;
mod tree;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io};

use planward_core::{
    Command, Error, ErrorCode, Report, ReportBody, Result, RunEvent, RunOutcome, RunReport, RunStep,
    RunUpdate, Timestamp,
};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use self::disk::Reserve;
use self::job::Job;
use self::screen::Screen;
use crate::exit::Exit;
use crate::session::Session;
use crate::{driver, render, terminal};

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

pub struct Supervisor<'a> {
    session: &'a Session,
    plan: Option<String>,
    began: Instant,
    is_signalled: Arc<AtomicBool>,
    news: (Sender<News>, Receiver<News>),
    job: Option<Job>,
    /// What the wake file said before the last event.
    wake: Vec<u8>,
    screen: Screen,
    reserve: Option<Reserve>,
}

impl<'a> Supervisor<'a> {
    pub fn new(session: &'a Session, plan: Option<String>) -> Result<Self> {
        let is_signalled = Arc::new(AtomicBool::new(false));
        driver::interruption::hand_over();
        for signal in [SIGINT, SIGTERM] {
            // A second signal ends this process at once. The guard then ends the agent.
            flag::register_conditional_shutdown(signal, Exit::Interrupted as i32, is_signalled.clone())
                .and_then(|_| flag::register(signal, is_signalled.clone()))
                .map_err(|cause| cannot("handle signals", &cause))?;
        }
        let (began, news, screen) = (Instant::now(), mpsc::channel(), Screen::new(session.global.json));
        Ok(Self {
            session,
            plan,
            began,
            is_signalled,
            news,
            job: None,
            wake: Vec::new(),
            screen,
            reserve: None,
        })
    }

    /// Sends an event. If that leaves this process as the run's driver, it drives the run to its end.
    pub fn send(mut self, mut event: RunEvent) -> Result<Exit> {
        let mut is_driving = matches!(event, RunEvent::Start(_));
        loop {
            let (update, report) = match self.exchange(event) {
                Ok(answer) => answer,
                // Ctrl-C reaches git too.
                Err(_) if is_driving && self.is_signalled.load(Ordering::Relaxed) => {
                    self.exchange(interruption())?
                }
                Err(error) => return Err(error),
            };
            if report.dry_run {
                return self.reply(&report, &render::run::dry_run(&update));
            }
            // A run that is resumed may be over at once.
            is_driving |=
                update.is_driver || update.run.audit.iter().any(|entry| entry.event == "run_started");
            let finish = match &update.run.step {
                RunStep::Finished { report } if is_driving => Some(report),
                _ => None,
            };
            self.show(&update, &report, finish.map(Box::as_ref));
            match finish {
                Some(finish) => return self.conclude(&update, finish),
                None if !update.is_driver => return self.reply(&report, ""),
                None => self.act(&update)?,
            }
            event = self.next_event(&update);
        }
    }

    fn exchange(&mut self, event: RunEvent) -> Result<(RunUpdate, Report)> {
        if self.reserve.as_mut().is_some_and(Reserve::release_if_needed) {
            self.screen.say(&[], &["The disk is nearly full, so transcripts may be cut short.".into()]);
        }
        let mut context = self.session.context()?;
        context.now = context.now.map(|start| self.now().min(context.clock).max(start));
        let report = driver::run(Command::Run { plan: self.plan.clone(), event }, context)?;
        let ReportBody::Run(update) = &report.body else { unreachable!("a run's event has a run's report") };
        self.plan = Some(update.plan.id.clone());
        Ok((RunUpdate::clone(update), report))
    }

    /// `--now` sets when the run begins. Its timers still go.
    fn time_at(&self, instant: Instant) -> Timestamp {
        let Some(start) = self.session.global.now else {
            return driver::timestamp(SystemTime::now() - instant.elapsed());
        };
        let elapsed =
            i64::try_from(instant.saturating_duration_since(self.began).as_millis()).unwrap_or_default();
        Timestamp::from_unix_millis(start.unix_millis() + elapsed).unwrap_or(start)
    }

    fn now(&self) -> Timestamp {
        self.time_at(Instant::now())
    }

    fn show(&mut self, update: &RunUpdate, report: &Report, finish: Option<&RunReport>) {
        self.screen.say(&update.run.outcome, &report.warnings);
        if report.deliver.is_empty() {
            return;
        }
        self.screen.clear();
        let shown_next = match (&update.run.step, finish) {
            (RunStep::Ask { choices, .. }, _) | (_, Some(RunReport { choices, .. })) => &choices[..],
            _ => &[],
        };
        // A notice that cannot go out stays in the outbox, and is no reason to stop the agent.
        if let Err(error) = self.session.deliver(report, shown_next) {
            self.screen.say(&[], &[format!("notices were not sent: {error}")]);
        }
    }

    fn act(&mut self, update: &RunUpdate) -> Result<()> {
        let (run, sender) = (&update.run, &self.news.0);
        if let Some(url) = &run.ping {
            health::ping(url.clone(), update.policy.run.ping_seconds, sender.clone());
        }
        self.reserve.get_or_insert_with(|| Reserve::beside(update.wake_file.as_ref()));
        self.screen.follow(update, sender);
        match (&run.step, &mut self.job) {
            (RunStep::Stop, Some(job)) if job.number == run.job => job.stop(),
            (RunStep::Agent { .. } | RunStep::Check { .. }, Some(job)) if job.number == run.job => {}
            _ => self.job = Job::start(update, sender).map_err(|cause| cannot("start a process", &cause))?,
        }
        Ok(())
    }

    fn next_event(&mut self, update: &RunUpdate) -> RunEvent {
        let run = &update.run;
        loop {
            if self.is_signalled.load(Ordering::Relaxed) && run.step != RunStep::Stop {
                return interruption();
            }
            let event = self.job.as_mut().map(Job::event);
            let (call, usage) = self.job.as_ref().map(Job::progress).unwrap_or_default();
            self.screen.log_calls(self.job.iter().flat_map(|job| job.calls.try_iter()));
            match event {
                Some(Some(event)) => {
                    if matches!(event, RunEvent::JobEnded(_)) {
                        self.screen.agent_ended(usage);
                    }
                    return event;
                }
                // The job was stopped before this process had started it.
                None if run.step == RunStep::Stop => return RunEvent::JobEnded(Box::default()),
                _ => {}
            }
            let wake = fs::read(&update.wake_file).unwrap_or_default();
            let is_due = run.deadline.is_some_and(|deadline| deadline <= self.now());
            if is_due || wake != self.wake || self.job.as_ref().is_some_and(Job::has_wait_changed) {
                self.wake = wake;
                let (last_output, wait) = self.job.as_mut().map(Job::pulse).unzip();
                return RunEvent::Tick {
                    last_output_at: last_output.map(|at| self.time_at(at)),
                    wait: wait.flatten(),
                };
            }
            self.screen.tick(call, usage);
            match self.news.1.recv_timeout(POLL) {
                Ok(News::Event(event)) => return event,
                Ok(News::Typed(None)) if matches!(run.step, RunStep::Ask { .. }) => return interruption(),
                Ok(News::Typed(Some(line))) => match self.screen.answer(&run.step, &line) {
                    Some(text) => return RunEvent::Message { text },
                    None => continue,
                },
                Ok(News::Job | News::Typed(None)) | Err(_) => {}
            }
        }
    }

    /// The end of a command that drives no run.
    fn reply(&self, report: &Report, text: &str) -> Result<Exit> {
        self.session.print_either(text, report).map(|()| Exit::Done)
    }

    fn conclude(mut self, update: &RunUpdate, report: &RunReport) -> Result<Exit> {
        self.screen.clear();
        self.job = None;
        let mut plan = update.plan.clone();
        let pull_request =
            report.open_pr.then(|| pull_request::open(self.session, &update.policy, &mut plan));
        let document = render::run::Document { plan: &plan, run: report };
        self.session.print_either(&render::run::report(&plan, report), &document)?;
        match pull_request {
            Some(Ok(opened)) => self.screen.say(&[opened], &[]),
            Some(Err(error)) => {
                terminal::eprint(&render::error(&error));
                return Ok(Exit::Failed);
            }
            None => {}
        }
        Ok(match report.outcome {
            RunOutcome::Completed => Exit::Done,
            _ if self.is_signalled.load(Ordering::Relaxed) => Exit::Interrupted,
            RunOutcome::Stuck => Exit::Stuck,
            RunOutcome::Aborted => Exit::Aborted,
            RunOutcome::Interrupted => Exit::Interrupted,
            _ => Exit::Failed,
        })
    }
}

fn interruption() -> RunEvent {
    RunEvent::Interrupt { reason: None }
}

fn cannot(what: &str, cause: &io::Error) -> Error {
    let hint = "Check the machine's limits on processes and files, then run `planward resume`.";
    Error::new(ErrorCode::Io, format!("cannot {what}: {cause}"), hint)
}
