//! What a person sees of a run: a line for each thing that happens, the live line, and the prompt.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};
use planward_core::{Choice, RunStep, RunUpdate, plain_text};

use super::News;
use crate::render::{self, words};
use crate::terminal::style::{COMMAND, PLAIN, STRONG, WARNING, line, paint};
use crate::terminal::{self, prompt};

pub struct Screen {
    /// With `--json`, standard output is kept for the one document.
    json: bool,
    /// The job and the step that were last announced.
    shown: Option<(u32, RunStep)>,
    /// What the live line says, and since when.
    status: Option<(String, Instant)>,
    live: Option<ProgressBar>,
    warned: Vec<String>,
    is_reading: bool,
}

impl Screen {
    pub fn new(json: bool) -> Self {
        Self { json, shown: None, status: None, live: None, warned: Vec::new(), is_reading: false }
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

    /// Announces the step, if it is a new one.
    pub fn follow(&mut self, update: &RunUpdate, news: &Sender<News>) {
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
                self.ask(question, choices, news);
                None
            }
            _ => None,
        };
        self.status = status.map(|status| (plain_text(&format!("{progress} {status}")), Instant::now()));
        self.shown = Some(current);
    }

    /// Redraws the live line. It shows only at a terminal.
    pub fn tick(&mut self, steps: u32) {
        let Some((status, since)) = &self.status else { return };
        let live = self.live.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {elapsed_precise} {wide_msg}");
            ProgressBar::new_spinner()
                .with_style(style.expect("the template is valid"))
                .with_elapsed(since.elapsed())
        });
        let steps =
            if steps == 0 { String::new() } else { format!(", {}", words::count(steps as usize, "step")) };
        live.set_message(format!("{status}{steps}"));
        live.tick();
    }

    pub fn clear(&mut self) {
        if let Some(live) = self.live.take() {
            live.finish_and_clear();
        }
    }

    /// The key that a typed line picks. Any other line gets the question again.
    pub fn answer(&self, step: &RunStep, typed: &str) -> Option<String> {
        let RunStep::Ask { choices, .. } = step else { return None };
        let picked = choices.iter().filter(|choice| prompt::picks(&choice.key, &choice.label, typed.trim()));
        match picked.collect::<Vec<_>>()[..] {
            [choice] => return Some(choice.key.clone()),
            _ => terminal::eprint(&your_choice(choices)),
        }
        None
    }

    /// A thread reads the answer, so that one sent from elsewhere counts too.
    fn ask(&mut self, question: &str, choices: &[Choice], news: &Sender<News>) {
        let entry =
            |choice: &Choice| format!("  [{}] {}", paint(COMMAND, &choice.key), line(WARNING, &choice.label));
        let menu: String = choices.iter().map(entry).collect();
        terminal::eprint(&format!("\n{}{menu}{}", line(WARNING.bold(), question), your_choice(choices)));
        if !std::mem::replace(&mut self.is_reading, true) {
            let news = news.clone();
            let lines = || io::stdin().lines().map_while(Result::ok).map(Some).chain([None]);
            thread::spawn(move || lines().try_for_each(|line| news.send(News::Typed(line)).ok()));
        }
    }

    /// A run goes on when nobody reads its output any more.
    fn print(&mut self, text: &str) {
        self.clear();
        match self.json {
            true => terminal::eprint(text),
            false => drop(terminal::print(text)),
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.clear();
    }
}

fn your_choice(choices: &[Choice]) -> String {
    let keys: Vec<&str> = choices.iter().map(|choice| choice.key.as_str()).collect();
    paint(WARNING, format!("Your choice [{}]: ", keys.join("/")))
}
