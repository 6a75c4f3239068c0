use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use chrono::{DateTime, Datelike, Utc};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Error, ErrorCode, Result};
use crate::from_json::{FromJson, Reader};

const DAY_SECONDS: i64 = 86_400;
/// The last millisecond of the year 9999, where RFC 3339 ends.
const LAST_MILLIS: i64 = 253_402_300_799_999;

/// An instant from 1970 to 9999, to the millisecond. Its text form is RFC 3339 in UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp(i64);

impl Timestamp {
    /// Refuses a time before 1970 or after 9999.
    pub fn from_unix_millis(millis: i64) -> Result<Self> {
        if (0..=LAST_MILLIS).contains(&millis) {
            return Ok(Self(millis));
        }
        let message = format!("{millis} ms from 1970 is not in the years 1970 to 9999");
        Err(Error::new(ErrorCode::InvalidTime, message, "Check the time and its unit."))
    }

    /// Git accepts any number as a date, so this clamps instead of failing.
    pub(crate) fn from_unix_seconds(seconds: i64) -> Self {
        Self::default().plus_seconds(seconds)
    }

    /// Milliseconds since the start of 1970 in UTC, as JavaScript's `Date` counts them.
    pub fn unix_millis(self) -> i64 {
        self.0
    }

    pub(crate) fn unix_seconds(self) -> i64 {
        self.0 / 1000
    }

    pub(crate) fn plus_seconds(self, seconds: i64) -> Self {
        Self(self.0.saturating_add(seconds.saturating_mul(1000)).clamp(0, LAST_MILLIS))
    }

    pub(crate) fn plus_days(self, days: u32) -> Self {
        self.plus_seconds(i64::from(days) * DAY_SECONDS)
    }

    pub(crate) fn minus_days(self, days: u32) -> Self {
        self.plus_seconds(-i64::from(days) * DAY_SECONDS)
    }

    /// Whole days of 86,400 seconds since `earlier`; zero if that is later.
    pub(crate) fn days_since(self, earlier: Self) -> u32 {
        u32::try_from((self.0 - earlier.0) / (DAY_SECONDS * 1000)).unwrap_or(0)
    }

    /// Whole seconds since `earlier`; zero if that is later.
    pub fn seconds_since(self, earlier: Self) -> u32 {
        u32::try_from(((self.0 - earlier.0) / 1000).max(0)).unwrap_or(u32::MAX)
    }

    /// The day in UTC, as `2026-12-25`.
    pub fn date(self) -> String {
        self.utc().date_naive().to_string()
    }

    /// Every decision has times in it, and chrono's writer takes several times as long.
    fn text(self) -> String {
        let (date, millis) = (self.utc().naive_utc().date(), (self.0 % (DAY_SECONDS * 1000)) as u32);
        let seconds = millis / 1000;
        let mut text = b"0000-00-00T00:00:00.000Z".to_vec();
        put_digits(&mut text, 4, date.year().cast_unsigned());
        put_digits(&mut text, 7, date.month());
        put_digits(&mut text, 10, date.day());
        put_digits(&mut text, 13, seconds / 3600);
        put_digits(&mut text, 16, seconds / 60 % 60);
        put_digits(&mut text, 19, seconds % 60);
        put_digits(&mut text, 23, millis % 1000);
        if millis % 1000 == 0 {
            text.truncate(19);
            text.push(b'Z');
        }
        String::from_utf8(text).unwrap_or_default()
    }

    fn utc(self) -> DateTime<Utc> {
        DateTime::from_timestamp_millis(self.0).unwrap_or_default()
    }
}

/// Writes a number over the zeros that stand before `end`.
fn put_digits(text: &mut [u8], mut end: usize, mut number: u32) {
    while number > 0
        && let Some(digit) = text.get_mut(end - 1)
    {
        *digit += (number % 10) as u8;
        (end, number) = (end - 1, number / 10);
    }
}

impl FromStr for Timestamp {
    type Err = Error;

    /// Reads RFC 3339, or a date alone as its midnight in UTC. A time without a zone is refused.
    fn from_str(text: &str) -> Result<Self> {
        let time = DateTime::parse_from_rfc3339(text)
            .or_else(|_| DateTime::parse_from_rfc3339(&format!("{text}T00:00:00Z")))
            .map_err(|_| {
                Error::new(
                    ErrorCode::InvalidTime,
                    format!("{text:?} is not a date, or a time with a zone"),
                    "Write it as 2026-12-25 or 2026-12-25T09:30:00Z.",
                )
            })?;
        Self::from_unix_millis(time.timestamp_millis())
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text())
    }
}

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text())
    }
}

impl<'de> Deserialize<'de> for Timestamp {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl FromJson for Timestamp {
    fn read_json(reader: &mut Reader<'_>) -> Self {
        let text = reader.text();
        reader.accept(text.parse())
    }
}

impl JsonSchema for Timestamp {
    fn schema_name() -> Cow<'static, str> {
        "Timestamp".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "date-time" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn time(text: &str) -> Timestamp {
        text.parse().unwrap()
    }

    #[test]
    fn offsets_and_dates_become_utc() {
        assert_eq!(time("2026-03-01T01:30:00.250+01:00").to_string(), "2026-03-01T00:30:00.250Z");
        assert_eq!(time("2026-03-01").to_string(), "2026-03-01T00:00:00Z");
    }

    #[test]
    fn the_text_is_what_chrono_writes() {
        let spread = (0..LAST_MILLIS).step_by(9_876_543_211);
        for time in spread.chain([1, 1000, 951_868_799_990, LAST_MILLIS]).map(Timestamp) {
            assert_eq!(time.text(), time.utc().to_rfc3339_opts(chrono::SecondsFormat::AutoSi, true));
        }
    }

    #[test]
    fn a_time_without_a_zone_is_refused() {
        assert_eq!("2026-03-01T01:30:00".parse::<Timestamp>().unwrap_err().code, ErrorCode::InvalidTime);
    }

    #[test]
    fn a_day_is_over_after_exactly_86400_seconds() {
        let start = time("2026-03-01");
        assert_eq!(start.plus_seconds(86_399).days_since(start), 0);
        assert_eq!(start.plus_seconds(86_400).days_since(start), 1);
        assert_eq!(start.days_since(start.plus_days(3)), 0);
    }

    #[test]
    fn arithmetic_stops_at_the_year_9999() {
        assert_eq!(time("2026-03-01").plus_days(u32::MAX).date(), "9999-12-31");
    }
}
