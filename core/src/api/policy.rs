use crate::formats::{json, policy_files};
use crate::model::{Policy, Result};
use crate::rules::policy;

impl Policy {
    /// Settings in camelCase, over the defaults.
    pub fn from_json(text: &str) -> Result<Self> {
        let parsed = json::parse(text)
            .map_err(|cause| policy::invalid(format!("the policy cannot be read: {cause}")))?;
        policy::validate(&parsed).map(|()| parsed)
    }

    /// The text of a `planward.toml`, over the defaults.
    pub fn from_toml(text: &str) -> Result<Self> {
        policy::layer(&policy_files::read(policy_files::OWN_FILE, text)?).map(|(policy, _)| policy)
    }

    /// Every setting in camelCase, as [`from_json`](Self::from_json) reads them.
    pub fn to_json(&self) -> String {
        json::compact(self)
    }
}
