//! A run's time. `--now` sets when its first event comes, and its timers go on from there.

use std::cell::OnceCell;
use std::time::{Instant, SystemTime};

use planward_core::Timestamp;

use crate::host::timestamp;

pub(super) struct Clock {
    start: Option<Timestamp>,
    first_read: OnceCell<Instant>,
}

impl Clock {
    pub(super) fn new(start: Option<Timestamp>) -> Self {
        Self { start, first_read: OnceCell::new() }
    }

    pub(super) fn time_at(&self, instant: Instant) -> Timestamp {
        let Some(start) = self.start else { return timestamp(SystemTime::now() - instant.elapsed()) };
        let elapsed = instant.saturating_duration_since(*self.first_read.get_or_init(|| instant));
        let millis = i64::try_from(elapsed.as_millis()).unwrap_or_default();
        Timestamp::from_unix_millis(start.unix_millis() + millis).unwrap_or(start)
    }

    pub(super) fn now(&self) -> Timestamp {
        self.time_at(Instant::now())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_set_clock_starts_when_it_is_first_read_however_slow_the_start_up() {
        let start: Timestamp = "2024-01-01T00:00:00Z".parse().unwrap();
        let clock = Clock::new(Some(start));
        let first = Instant::now() + Duration::from_secs(5);
        assert_eq!(clock.time_at(first), start);
        assert_eq!(clock.time_at(first + Duration::from_secs(2)), "2024-01-01T00:00:02Z".parse().unwrap());
    }
}
