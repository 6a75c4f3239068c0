//! Times as programs and people write them in a plan file.

use chrono::{DateTime, NaiveDate, NaiveTime};

use super::object::{Object, Value};
use crate::formats::plan_file::draft::{Draft, one_line};
use crate::model::Timestamp;

const DATES: &[&str] =
    &["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%m/%d/%Y", "%d/%m/%Y", "%B %d, %Y", "%d %B %Y", "%A, %B %d, %Y"];
const TIMES: &[&str] = &["%I:%M:%S %p", "%I:%M %p", "%H:%M:%S%.f", "%H:%M"];
/// As milliseconds this is 1973, and as seconds the year 5138.
const LEAST_UNIX_MILLIS: i64 = 100_000_000_000;

/// The time under `key`. One that cannot be read gets a warning.
pub(super) fn read(draft: &mut Draft, object: &Object, key: &str) -> Option<Timestamp> {
    let value = object.get(key).filter(|value| !value.is_null() && value.raw != r#""""#)?;
    let time = of(value);
    if time.is_none() {
        let warning = format!("{key} is ignored: write {} as 2026-12-25T09:30:00Z", one_line(value.raw));
        draft.warn(draft.file.offset(value.raw), warning);
    }
    time
}

pub(super) fn of(value: Value) -> Option<Timestamp> {
    let text = value.text()?;
    let text = text.trim();
    text.parse().ok().or_else(|| Timestamp::from_unix_millis(unix_millis(text)?).ok())
}

fn unix_millis(text: &str) -> Option<i64> {
    // Windows PowerShell writes `/Date(1766566135648)/`.
    let number = text.strip_prefix("/Date(").and_then(|rest| rest.strip_suffix(")/")).unwrap_or(text);
    if number.len() > "20261225".len()
        && let Ok(number) = number.parse::<i64>()
    {
        return Some(if number < LEAST_UNIX_MILLIS { number.saturating_mul(1000) } else { number });
    }
    if let Ok(time) = DateTime::parse_from_rfc2822(text) {
        return Some(time.timestamp_millis());
    }
    let mut readings = DATES.iter().filter_map(|format| {
        let (date, rest) = NaiveDate::parse_and_remainder(text, format).ok()?;
        let (time, zone_seconds) = time_of_day(rest.trim_start_matches(['T', ',', ' ']))?;
        Some(date.and_time(time).and_utc().timestamp_millis() - zone_seconds * 1000)
            .filter(|&millis| millis >= 0)
    });
    // 03/04/2026 is in March or in April.
    readings.next().filter(|&first| readings.all(|other| other == first))
}

/// The time and its zone's offset. With no zone it is UTC, so that every host gets one answer.
fn time_of_day(text: &str) -> Option<(NaiveTime, i64)> {
    if text.is_empty() {
        return Some((NaiveTime::MIN, 0));
    }
    let (time, zone) = TIMES.iter().find_map(|format| NaiveTime::parse_and_remainder(text, format).ok())?;
    match zone.trim() {
        "" | "Z" | "UTC" | "GMT" => Some((time, 0)),
        zone => Some((time, zone.parse::<chrono::FixedOffset>().ok()?.local_minus_utc().into())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn time(text: &str) -> Option<String> {
        of(Value { raw: &format!("\"{text}\"") }).map(|time| time.to_string())
    }

    #[test]
    fn many_spellings_give_one_time() {
        for text in [
            "2026-12-25T15:30:00+01:00",
            "2026-12-25T15:30:00+0100",
            "2026-12-25 15:30:00 +0100",
            "2026-12-25T14:30:00",
            "2026-12-25 14:30 UTC",
            "2026/12/25 14:30:00",
            "25.12.2026 14:30",
            "25/12/2026 14:30",
            "12/25/2026, 2:30:00 PM",
            "Dec 25, 2026 2:30 PM",
            "25 December 2026 14:30",
            "Fri, 25 Dec 2026 14:30:00 GMT",
            "1798209000",
            "1798209000000",
            "/Date(1798209000000)/",
        ] {
            assert_eq!(time(text).as_deref(), Some("2026-12-25T14:30:00Z"), "{text}");
        }
    }

    #[test]
    fn a_date_that_could_be_two_is_not_guessed() {
        assert_eq!(time("03/04/2026"), None);
        assert_eq!(time("yesterday"), None);
    }
}
