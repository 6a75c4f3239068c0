//! The policy in force.

use planward_core::Setting;

use crate::terminal::style::{FAINT, PLAIN, STRONG};
use crate::terminal::table::{Table, cell};

pub fn render(base: Option<&str>, settings: &[Setting]) -> String {
    let mut table = Table::new(&["SETTING", "VALUE", "FROM"]);
    for Setting { key, value, source, .. } in settings {
        let (value, source) = match base {
            Some(base) if key == "base" && value.is_null() => {
                (serde_json::json!(base).to_string(), "detected")
            }
            _ if value.is_null() => ("not set".into(), source.as_str()),
            _ => (value.to_string(), source.as_str()),
        };
        let is_default = source == "default";
        table.row([
            key.into(),
            cell(if is_default { PLAIN } else { STRONG }, value),
            cell(if is_default { FAINT } else { PLAIN }, source),
        ]);
    }
    table.render()
}
