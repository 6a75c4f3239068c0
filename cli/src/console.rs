//! The terminal, as a command that is under way meets it.

use std::cell::RefCell;

use planward_core::{Error, Prompt};

use crate::host::Console;
use crate::render;
use crate::terminal::progress::Progress;
use crate::terminal::{eprint, prompt};

#[derive(Default)]
pub struct Terminal(RefCell<Progress>);

impl Console for Terminal {
    fn answer(&self, prompt: &Prompt) -> Option<String> {
        prompt::answer(prompt)
    }

    fn show_progress(&self, label: &str, done: u32, total: u32) {
        self.0.borrow_mut().show(label, done, total);
    }

    fn clear_progress(&self) {
        self.0.borrow_mut().clear();
    }

    fn interrupted(&self, ended: Result<(), &Error>) {
        match ended {
            Ok(()) => eprint("Interrupted, but the command was finished: see `planward log`.\n"),
            Err(error) => eprint(&render::error(error)),
        }
    }
}
