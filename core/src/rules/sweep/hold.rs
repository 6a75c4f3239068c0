//! Why something that is due is not done.

use crate::model::{CleanupAction, CleanupItem, Error, ErrorCode};

/// A cause and the way on. It keeps the code of the error that it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hold(Error);

impl Hold {
    pub(crate) fn new(cause: impl Into<String>, way_on: &str) -> Self {
        Self(Error::new(ErrorCode::Held, cause, way_on))
    }

    /// Whether git, the disk or the remote has failed. Any other hold is a precaution, and ends when its
    /// cause does.
    pub(crate) fn is_fault(&self) -> bool {
        matches!(self.0.code, ErrorCode::Git | ErrorCode::Io | ErrorCode::Remote)
    }

    /// The cause and the way on in one text, as a cleanup item's `reason` has them.
    pub(crate) fn in_words(&self) -> String {
        match &self.0 {
            Error { message, hint, .. } if hint.is_empty() => message.clone(),
            Error { message, hint, .. } => format!("{}. {hint}", message.trim_end_matches('.')),
        }
    }

    /// The hold as an error, for a plan that a person named.
    pub(crate) fn refusal(&self, plan: &str) -> Error {
        let Error { code, message, hint } = &self.0;
        let hint = if hint.is_empty() { "See `planward archive --help`." } else { hint };
        Error::new(*code, format!("plan {plan} is held: {}", message.trim_end_matches('.')), hint)
    }

    pub(crate) fn put_on(&self, item: &mut CleanupItem) {
        (item.action, item.reason) = (CleanupAction::Hold, self.in_words());
        (item.cause, item.archive_at) = (None, None);
    }
}

impl From<Error> for Hold {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

/// What a host knows to stand in a plan's way.
#[derive(Default)]
pub(crate) struct Obstacles {
    /// Nothing at all can be done with the plan.
    pub problem: Option<Hold>,
    /// Its branch cannot be archived now. Notices still go out.
    pub in_use: Option<Hold>,
}
