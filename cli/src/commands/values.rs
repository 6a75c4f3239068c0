//! Values that several subcommands take, as people type them.

/// A period such as `180days`, `180d`, `180` or `2weeks`, in days.
pub fn days(text: &str) -> Result<u32, String> {
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let days_in_unit = match unit.trim_start_matches([' ', '.']).to_lowercase().as_str() {
        "" if unit.is_empty() => Some(1),
        "d" | "day" | "days" => Some(1),
        "w" | "week" | "weeks" => Some(7),
        _ => None,
    };
    days_in_unit
        .and_then(|days| number.parse::<u32>().ok()?.checked_mul(days))
        .ok_or_else(|| "write a whole number of days or weeks, such as 180days".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn periods_are_whole_days_or_weeks() {
        for (text, expected) in [("180days", 180), ("1 Day", 1), ("14.days", 14), ("90", 90), ("2w", 14)] {
            assert_eq!(days(text), Ok(expected), "{text}");
        }
        for text in ["", "days", "-1days", "1.5days", "3months", "4000000000w"] {
            assert!(days(text).is_err(), "{text}");
        }
    }
}
