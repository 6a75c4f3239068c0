//! The options that `run` and `resume` share: how far a run may go by itself.

use planward_core::{Dollars, ResumeOptions, RunOptions};

use crate::session::Session;

#[derive(clap::Args)]
pub struct Limits {
    /// Stop once the agents report this cost in all
    #[arg(long, value_name = "DOLLARS", value_parser = dollars)]
    max_cost: Option<Dollars>,
    /// Stop once the agents report this many tokens in all, such as 500000 or 20M
    #[arg(long, value_name = "N", value_parser = tokens)]
    max_tokens: Option<u64>,
    /// Stop after running this long in all, such as 8h or 1h30m
    #[arg(long, value_name = "TIME", value_parser = seconds)]
    max_time: Option<u32>,
    /// Never prompt, even at a terminal
    #[arg(long)]
    unattended: bool,
}

impl Limits {
    /// The session to run in.
    pub fn session(&self, outer: &Session) -> Session {
        let mut session = Session::new(outer.global.clone());
        session.host.options.interactive &= !self.unattended;
        session
    }

    pub fn has_budget(&self) -> bool {
        self.max_cost.is_some() || self.max_tokens.is_some() || self.max_time.is_some()
    }

    pub fn set(&self, options: &mut RunOptions) {
        (options.max_cost, options.max_tokens) = (self.max_cost, self.max_tokens);
        (options.max_seconds, options.unattended) = (self.max_time, self.unattended);
    }

    pub fn changes(&self) -> ResumeOptions {
        let mut changes = ResumeOptions::default();
        (changes.max_cost, changes.max_tokens) = (self.max_cost, self.max_tokens);
        (changes.max_seconds, changes.unattended) = (self.max_time, self.unattended);
        changes
    }
}

fn dollars(text: &str) -> Result<Dollars, &'static str> {
    let amount = text.parse().ok().filter(|amount| *amount > Dollars::default());
    amount.ok_or("write an amount above 0, such as 20 or 2.50")
}

fn tokens(text: &str) -> Result<u64, &'static str> {
    let units = [("", 1.0), ("k", 1e3), ("m", 1e6)];
    let tokens = sum(&text.replace('_', ""), &units).map(|tokens| tokens as u64);
    tokens.ok_or("write a number above 0, such as 500000, 500k or 20M")
}

fn seconds(text: &str) -> Result<u32, &'static str> {
    let units = [("s", 1.0), ("m", 60.0), ("min", 60.0), ("h", 3600.0), ("d", 86_400.0)];
    let seconds = sum(text, &units).and_then(|seconds| u32::try_from(seconds as u64).ok());
    seconds.ok_or("write a time with its unit, such as 8h, 1h30m or 90s")
}

/// Of numbers that are each followed by a unit, if that comes to 1 or more.
fn sum(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let is_number = |character: char| character.is_ascii_digit() || character == '.';
    let (mut total, mut rest) = (0.0, text);
    while !rest.is_empty() {
        let (number, after) =
            rest.split_at(rest.find(|character| !is_number(character)).unwrap_or(rest.len()));
        let (unit, after) = after.split_at(after.find(is_number).unwrap_or(after.len()));
        let (_, size) = units.iter().find(|(name, _)| unit.eq_ignore_ascii_case(name))?;
        (total, rest) = (total + number.parse::<f64>().ok()? * size, after);
    }
    (total >= 1.0).then(|| total.round())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_read_as_people_write_them() {
        assert_eq!(["8h", "1h30m", "1.5H", "90s"].map(seconds), [28_800, 5400, 5400, 90].map(Ok));
        assert_eq!(["500000", "500k", "1.5M"].map(tokens), [500_000, 500_000, 1_500_000].map(Ok));
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        for text in ["", "8", "0h", "-1h", "h", "1 week", "99999999d"] {
            assert!(seconds(text).is_err(), "{text}");
        }
        assert!(tokens("0").is_err() && tokens("1,5M").is_err() && dollars("0").is_err());
    }
}
