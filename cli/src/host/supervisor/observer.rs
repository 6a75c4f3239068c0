//! What a front end hears of a run, and how a person's answers come back.

use std::sync::mpsc::Sender;

use planward_core::{Report, RunReport, RunStep, RunUpdate, Usage};

use super::News;

pub trait Observer {
    /// The core has answered an event. The report has its warnings, and the notices to deliver.
    fn answered(&mut self, update: &RunUpdate, report: &Report, finish: Option<&RunReport>);

    fn warn(&mut self, warning: &str);

    /// This step is about to be acted on. It may be the same as before.
    fn follow(&mut self, update: &RunUpdate, keyboard: &Keyboard);

    /// Time has passed. These are the agent's current call, and what it has used.
    fn tick(&mut self, call: Option<String>, usage: Option<Usage>);

    /// Whether to hear of every call that an agent makes.
    fn wants_calls(&self) -> bool;

    fn called(&mut self, call: &str);

    fn agent_ended(&mut self, usage: Option<Usage>);

    /// The message that a typed line stands for, if any.
    fn answer(&self, step: &RunStep, typed: &str) -> Option<String>;
}

/// Takes what a person types to the run, from any thread.
#[derive(Clone)]
pub struct Keyboard(pub(super) Sender<News>);

impl Keyboard {
    /// None is the end of the input. Returns whether the run still listens.
    pub fn send(&self, line: Option<String>) -> bool {
        self.0.send(News::Typed(line)).is_ok()
    }
}
