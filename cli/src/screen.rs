//! What a person sees of a run: a line for each thing that happens, the live line, and the prompt.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use planward_core::{Choice, Report, RunProgress, RunReport, RunStep, RunUpdate, Usage, plain_text};

use crate::host::supervisor::{Keyboard, Observer};
use crate::render::{self, words};
use crate::session::Session;
use crate::terminal;
use crate::terminal::style::{COMMAND, FAINT, PLAIN, STRONG, WARNING, line, paint};

/// How often a log, which has no live line, gets its text.
const HEARTBEAT: Duration = Duration::from_secs(300);
const CALL_CHARS: usize = 200;

pub struct Screen<'a> {
    session: &'a Session,
    /// The job and the step that were last announced.
    shown: Option<(u32, RunStep)>,
    /// What the live line says, and since when.
    status: Option<(String, Instant)>,
    live: Option<ProgressBar>,
    /// What the plan's attempts had used before the current job.
    used_before: Option<Usage>,
    printed_at: Instant,
    warned: Vec<String>,
    is_reading: bool,
}

impl<'a> Screen<'a> {
    pub fn new(session: &'a Session) -> Self {
        Self {
            session,
            shown: None,
            status: None,
            live: None,
            used_before: None,
            printed_at: Instant::now(),
            warned: Vec::new(),
            is_reading: false,
        }
    }

    /// A warning that stands is given once.
    pub fn say(&mut self, sentences: &[String], warnings: &[String]) {
        let new: Vec<String> =
            warnings.iter().filter(|warning| !self.warned.contains(warning)).cloned().collect();
        self.warned = warnings.to_vec();
        if !sentences.is_empty() || !new.is_empty() {
            self.print(&sentences.iter().map(|sentence| line(PLAIN, sentence)).collect::<String>());
            terminal::eprint(&render::warnings(&new));
            // An answer that changed nothing is asked for again.
            self.shown.take_if(|(_, step)| matches!(step, RunStep::Ask { .. }));
        }
    }

    fn progress(&self, usage: Option<Usage>) -> Option<RunProgress> {
        let (status, since) = self.status.as_ref()?;
        let mut progress = RunProgress::default();
        progress.activity.clone_from(status);
        progress.seconds = since.elapsed().as_secs().try_into().ok();
        progress.usage = self.used_before.into_iter().chain(usage).reduce(Usage::plus);
        Some(progress)
    }

    pub fn clear(&mut self) {
        if let Some(live) = self.live.take() {
            live.finish_and_clear();
        }
    }

    /// A thread reads the answer, so that one sent from elsewhere counts too.
    fn ask(&mut self, question: &str, choices: &[Choice], keyboard: &Keyboard) {
        let entry =
            |choice: &Choice| format!("  [{}] {}", paint(COMMAND, &choice.key), line(WARNING, &choice.label));
        let menu: String = choices.iter().map(entry).collect();
        terminal::eprint(&format!("\n{}{menu}{}", line(WARNING.bold(), question), your_choice(choices)));
        if !std::mem::replace(&mut self.is_reading, true) {
            let keyboard = keyboard.clone();
            let lines = || io::stdin().lines().map_while(Result::ok).map(Some).chain([None]);
            thread::spawn(move || lines().all(|line| keyboard.send(line)));
        }
    }

    /// A run goes on when nobody reads its output any more.
    fn print(&mut self, text: &str) {
        self.clear();
        self.printed_at = Instant::now();
        // With `--json`, standard output is kept for the one document.
        match self.session.global.json {
            true => terminal::eprint(text),
            false => drop(terminal::print(text)),
        }
    }
}

impl Observer for Screen<'_> {
    fn answered(&mut self, update: &RunUpdate, report: &Report, finish: Option<&RunReport>) {
        self.say(&update.run.outcome, &report.warnings);
        if report.deliver.is_empty() {
            return;
        }
        self.clear();
        let shown_next = match (&update.run.step, finish) {
            (RunStep::Ask { choices, .. }, _) | (_, Some(RunReport { choices, .. })) => &choices[..],
            _ => &[],
        };
        // A notice that cannot go out stays in the outbox, and is no reason to stop the agent.
        if let Err(error) = self.session.deliver(report, shown_next) {
            self.warn(&format!("notices were not sent: {error}"));
        }
    }

    fn warn(&mut self, warning: &str) {
        self.say(&[], &[warning.into()]);
    }

    /// Announces the step, if it is a new one.
    fn follow(&mut self, update: &RunUpdate, keyboard: &Keyboard) {
        let current = (update.run.job, update.run.step.clone());
        if self.shown.as_ref() == Some(&current) {
            return;
        }
        self.clear();
        let progress = words::progress(update.plan.summary);
        let status = match &current.1 {
            RunStep::Agent { label, .. } | RunStep::Check { label, .. } => {
                self.print(&line(STRONG, label));
                Some(label.as_str())
            }
            RunStep::Stop => Some("Stopping"),
            RunStep::Wait { .. } => Some("Waiting for the provider"),
            RunStep::Ask { question, choices } => {
                self.ask(question, choices, keyboard);
                None
            }
            _ => None,
        };
        self.status = status.map(|status| (plain_text(&format!("{progress} {status}")), Instant::now()));
        self.used_before = update.job_files.as_ref().map_or(self.used_before, |files| files.used_before);
        self.shown = Some(current);
    }

    /// Redraws the live line, with the call of the current agent and what it has used.
    fn tick(&mut self, call: Option<String>, usage: Option<Usage>) {
        let Some(mut progress) = self.progress(usage) else { return };
        progress.call = call;
        if is_log() {
            if self.printed_at.elapsed() >= HEARTBEAT {
                self.print(&line(FAINT, format!("  {progress}")));
            }
            return;
        }
        let live = self.live.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {wide_msg}");
            ProgressBar::new_spinner().with_style(style.expect("the template is valid"))
        });
        live.set_message(plain_text(&progress.to_string()));
        live.tick();
    }

    /// In a log, each call has a line.
    fn wants_calls(&self) -> bool {
        is_log()
    }

    fn called(&mut self, call: &str) {
        self.print(&line(FAINT, format!("  {call:.CALL_CHARS$}")));
    }

    /// Says what has been used, if the agent reports that.
    fn agent_ended(&mut self, usage: Option<Usage>) {
        if let Some(mut progress) = self.progress(usage).filter(|_| usage.is_some()) {
            progress.activity = "The agent has ended".into();
            self.print(&line(FAINT, format!("  {progress}")));
            self.used_before = progress.usage;
        }
    }

    /// The key that a typed line picks. Any other line gets the question again.
    fn answer(&self, step: &RunStep, typed: &str) -> Option<String> {
        let RunStep::Ask { choices, .. } = step else { return None };
        let menu: Vec<_> = choices.iter().map(|choice| (&*choice.key, &*choice.label)).collect();
        match planward_core::pick_choice(&menu, typed.trim()) {
            Some(at) => return Some(choices[at].key.clone()),
            None => terminal::eprint(&your_choice(choices)),
        }
        None
    }
}

impl Drop for Screen<'_> {
    fn drop(&mut self) {
        self.clear();
    }
}

/// Whether there is no terminal for the live line.
fn is_log() -> bool {
    !io::stderr().is_terminal()
}

fn your_choice(choices: &[Choice]) -> String {
    let keys: Vec<&str> = choices.iter().map(|choice| choice.key.as_str()).collect();
    paint(WARNING, format!("Your choice [{}]: ", keys.join("/")))
}
