//! Text in and out.

pub(crate) mod ansi;
pub(crate) mod arguments;
pub(crate) mod audit_log;
pub(crate) mod commit;
pub(crate) mod commit_log;
pub(crate) mod file_edit;
pub(crate) mod json;
mod json_merge;
pub(crate) mod last_line;
pub(crate) mod names;
pub(crate) mod paths;
pub(crate) mod pattern;
pub(crate) mod plan_file;
pub(crate) mod policy_files;
pub(crate) mod presets;
pub(crate) mod record;
pub(crate) mod redact;
pub(crate) mod reply;
pub(crate) mod reset_date;
pub(crate) mod saved;
pub(crate) mod shared_state;
mod shell_line;
pub(crate) mod start_failure;
pub(crate) mod state_file;
pub(crate) mod stream;
pub(crate) mod tag_message;
pub(crate) mod test_command;
pub(crate) mod text;
pub(crate) mod tool_result;

#[cfg(test)]
pub(crate) mod tests;

pub(crate) use crate::model::clip;
