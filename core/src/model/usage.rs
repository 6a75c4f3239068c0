use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Error, ErrorCode, ProviderStatus, Result};
use crate::from_json::{FromJson, Reader};

const BILLION: u64 = 1_000_000_000;

/// What agents have used, by their own account.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct Usage {
    /// With those read from a cache or written to one.
    pub input_tokens: u64,
    /// With those spent on reasoning.
    pub output_tokens: u64,
    /// Absent unless the agent itself reports it.
    pub cost_usd: Option<Dollars>,
}

impl Usage {
    /// The sum of both. It has a cost if either has one.
    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        Self {
            input_tokens: self.input_tokens.saturating_add(other.input_tokens),
            output_tokens: self.output_tokens.saturating_add(other.output_tokens),
            cost_usd: self.cost_usd.into_iter().chain(other.cost_usd).reduce(Dollars::plus),
        }
    }

    /// Input and output tokens together.
    pub fn tokens(self) -> u64 {
        self.input_tokens.saturating_add(self.output_tokens)
    }
}

/// Where an agent stands while it runs, from its watcher.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AgentProgress {
    /// What it has used so far, by which a budget can stop it before it ends.
    pub usage: Option<Usage>,
    /// Whether it has given its result. One that then does not exit is ended.
    pub has_result: bool,
}

impl From<&ProviderStatus> for AgentProgress {
    fn from(status: &ProviderStatus) -> Self {
        Self { usage: status.usage, has_result: status.result.is_some() }
    }
}

/// US dollars, kept in billionths so that sums are exact. In JSON it is a number of dollars.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dollars(u64);

impl Dollars {
    /// None for an amount that is negative or no number.
    pub fn from_f64(dollars: f64) -> Option<Self> {
        (dollars.is_finite() && dollars >= 0.0).then(|| Self((dollars * BILLION as f64).round() as u64))
    }

    /// The number of dollars.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / BILLION as f64
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl FromStr for Dollars {
    type Err = Error;

    /// Reads `2.50` or `$2.50`.
    fn from_str(text: &str) -> Result<Self> {
        let number = text.strip_prefix('$').unwrap_or(text).parse().ok();
        number.and_then(Self::from_f64).ok_or_else(|| {
            let message = format!("{text:?} is not an amount of dollars");
            Error::new(ErrorCode::InvalidInput, message, "Write it as in 20 or 2.50.")
        })
    }
}

/// To the cent, as `$2.50`; less than a cent has four places, so that it does not read as nothing.
impl fmt::Display for Dollars {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (places, parts) = if (1..BILLION / 100).contains(&self.0) { (4, 10_000) } else { (2, 100) };
        let unit = BILLION / parts;
        let rounded = self.0.saturating_add(unit / 2) / unit;
        formatter.pad(&format!("${}.{:0places$}", rounded / parts, rounded % parts))
    }
}

impl Serialize for Dollars {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        // JavaScript writes 2.0 as 2, and every host must store the same bytes.
        match self.0.is_multiple_of(BILLION) {
            true => serializer.serialize_u64(self.0 / BILLION),
            false => serializer.serialize_f64(self.to_f64()),
        }
    }
}

const NEGATIVE: &str = "an amount of dollars cannot be negative";

impl<'de> Deserialize<'de> for Dollars {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Self::from_f64(f64::deserialize(deserializer)?).ok_or_else(|| de::Error::custom(NEGATIVE))
    }
}

impl FromJson for Dollars {
    fn read_json(reader: &mut Reader<'_>) -> Self {
        let amount = f64::read_json(reader);
        reader.accept(Self::from_f64(amount).ok_or(NEGATIVE))
    }
}

impl JsonSchema for Dollars {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Dollars".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "number", "minimum": 0})
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dollars(text: &str) -> Dollars {
        text.parse().unwrap()
    }

    #[test]
    fn sums_are_exact_and_keep_an_agent_s_digits() {
        assert_eq!(serde_json::to_string(&dollars("0.1").plus(dollars("$0.2"))).unwrap(), "0.3");
        assert_eq!(serde_json::to_string(&dollars("0.0763163")).unwrap(), "0.0763163");
        assert_eq!(serde_json::from_str::<Dollars>("2").unwrap(), dollars("2.0"));
    }

    #[test]
    fn a_small_amount_does_not_read_as_nothing() {
        let shown = ["0", "0.00381", "0.076", "12.5"].map(|text| dollars(text).to_string());
        assert_eq!(shown, ["$0.00", "$0.0038", "$0.08", "$12.50"]);
    }

    #[test]
    fn what_is_no_amount_is_refused() {
        for text in ["", "-1", "NaN", "inf", "2,50", "5 dollars"] {
            assert!(text.parse::<Dollars>().is_err(), "{text}");
        }
    }
}
