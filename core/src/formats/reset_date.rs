//! The day on which a provider says that its limit passes, when it names no zone.

use chrono::NaiveDate;

use super::stream::wording::words;
use crate::model::Timestamp;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const LEADS: [&str; 3] = ["try again at ", "resets on ", "resets "];
/// No zone is further ahead of UTC.
const AHEAD_SECONDS: i64 = 14 * 3600;
const HALF_YEAR_DAYS: u32 = 183;

/// The earliest instant that "try again at Dec 29th, 2026 2:55 AM" or "resets Dec 29, 3am" can mean.
pub(crate) fn earliest(message: &str, now: Timestamp) -> Option<Timestamp> {
    let message = message.to_ascii_lowercase();
    let (_, date) = LEADS.iter().find_map(|lead| message.split_once(lead))?;
    let mut words = words(date);
    let name = words.next()?;
    let (month, _) = (1..).zip(MONTHS).find(|(_, month)| name.starts_with(month))?;
    let day = words.next()?.trim_end_matches(char::is_alphabetic).parse().ok()?;
    let in_year = |year| {
        let midnight = NaiveDate::from_ymd_opt(year, month, day)?.and_hms_opt(0, 0, 0)?.and_utc();
        Some(Timestamp::from_unix_seconds(midnight.timestamp() - AHEAD_SECONDS))
    };
    if let Some(year) = words.next().filter(|year| year.len() == 4).and_then(|year| year.parse().ok()) {
        return in_year(year);
    }
    let this_year: i32 = now.date().get(..4)?.parse().ok()?;
    (this_year - 1..=this_year + 1).filter_map(in_year).find(|date| now.days_since(*date) < HALF_YEAR_DAYS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_as_the_earliest_that_it_can_be() {
        let read = |message| earliest(message, "2026-12-30".parse().unwrap()).map(|time| time.to_string());
        assert_eq!(read("or try again at Jan 4th, 2027 2:55 AM.").unwrap(), "2027-01-03T10:00:00Z");
        assert_eq!(read("Weekly limit · resets Jan 4, 3am (Europe/Paris)").unwrap(), "2027-01-03T10:00:00Z");
        assert_eq!(read("resets Dec 30, 11pm").unwrap(), "2026-12-29T10:00:00Z");
        assert_eq!([read("try again at 3:37 PM."), read("resets Feb 31")], [None, None]);
    }
}
