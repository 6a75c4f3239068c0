//! Level 1: notices as messages for each channel.

use crate::model::{Audience, Digest, OutboxItem, Result};
use crate::rules::routing;

impl Audience {
    /// One digest for each destination that has yet to hear of these items. Send each, and
    /// acknowledge the receipts of those that went: what failed comes up again, and nothing else does.
    pub fn digests(&self, outbox: &[OutboxItem]) -> Result<Vec<Digest>> {
        routing::route(self, outbox)
    }

    /// Refuses an address, a domain or a phone number that is none.
    pub fn validate(&self) -> Result<()> {
        routing::validate(self)
    }
}
