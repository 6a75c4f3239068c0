//! What `run`, `send` and `resume` share.

use planward_core::{Result, RunEvent, RunOutcome};

use crate::exit::Exit;
use crate::host::supervisor::{Ending, Supervisor, pull_request};
use crate::screen::Screen;
use crate::session::Session;
use crate::{render, terminal};

/// Sends an event to a plan's run, and shows the run for as long as this process drives it.
pub fn supervise(session: &Session, plan: Option<String>, event: RunEvent) -> Result<Exit> {
    let mut screen = Screen::new(session);
    let Ending { update, report, finish, was_signalled } =
        Supervisor::new(&session.host, plan, &mut screen)?.send(event)?;
    screen.clear();
    let Some(finish) = finish else {
        let text = if report.dry_run { render::run::dry_run(&update) } else { String::new() };
        return session.print_either(&text, &report).map(|()| Exit::Done);
    };
    let mut plan = update.plan;
    let pull_request = finish.open_pr.then(|| pull_request::open(&session.host, &update.policy, &mut plan));
    let document = render::run::Document { plan: &plan, run: &finish };
    session.print_either(&render::run::report(&plan, &finish), &document)?;
    match pull_request {
        Some(Ok(opened)) => screen.say(&[opened], &[]),
        Some(Err(error)) => {
            terminal::eprint(&render::error(&error));
            return Ok(Exit::Failed);
        }
        None => {}
    }
    Ok(match finish.outcome {
        RunOutcome::Completed => Exit::Done,
        _ if was_signalled => Exit::Interrupted,
        RunOutcome::Stuck => Exit::Stuck,
        RunOutcome::Aborted => Exit::Aborted,
        RunOutcome::Interrupted => Exit::Interrupted,
        _ => Exit::Failed,
    })
}
