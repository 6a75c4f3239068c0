//! The tools: their names, their schemas, and what each may do.

use std::mem;
use std::sync::Arc;

use planward_core::{Error, ErrorCode, Result};
use rmcp::model::{JsonObject, ToolAnnotations};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Server;

type Call = dyn Fn(&mut Server, Value) -> Result<Value>;

pub struct Tool {
    pub definition: rmcp::model::Tool,
    call: Box<Call>,
}

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Reads,
    /// It also asks the forge, if the user has set one.
    ReadsForge,
    /// It adds commits, branches or records, and may push or send notices.
    Adds,
    /// It may also take files out of the worktree, revert commits or move a branch, all of which can be had back.
    Replaces,
}

#[derive(Serialize, JsonSchema)]
struct Output<T> {
    #[serde(flatten)]
    result: T,
    /// What went wrong on the way, without stopping the call.
    warnings: Vec<String>,
}

pub fn all() -> Vec<Tool> {
    use Effect::*;
    vec![
        tool(
            "status",
            Reads,
            Server::status,
            "List every plan with its state and progress, or show one with its tasks.",
        ),
        tool(
            "report",
            Reads,
            Server::report,
            "Say what a plan's runs have come to: what needs a person, and each task's attempts.",
        ),
        tool(
            "next_task",
            Replaces,
            Server::next_task,
            "Check out a plan's branch and get the step to do in `worktree`. While a step is open, this gives it again.",
        ),
        tool(
            "task_done",
            Replaces,
            Server::task_done,
            "End the open step as done, and get the next. Your changes are committed. With none, the attempt \
             has failed, unless `unchanged` says why.",
        ),
        tool(
            "task_failed",
            Replaces,
            Server::task_failed,
            "End the open step as failed, and get the next. At the task's limit, your changes are saved to a \
             ref and cleared, and the plan waits for a person.",
        ),
        tool(
            "task_blocked",
            Replaces,
            Server::task_blocked,
            "End the open step with a question that only a person can answer. No attempt is spent. Call \
             next_task once you have the answer.",
        ),
        tool(
            "retry",
            Replaces,
            Server::retry,
            "At a person's request: revert the commits of a task or a phase, and make it the next to run.",
        ),
        tool("skip", Replaces, Server::skip, "At a person's request: go on without a task or a phase."),
        tool(
            "archive",
            Replaces,
            Server::archive,
            "At a person's request: turn a plan's branch into a tag, and save its uncommitted work. `recover` \
             brings both back.",
        ),
        tool("recover", Adds, Server::recover, "At a person's request: bring an archived plan back."),
        tool("undo", Replaces, Server::undo, "At a person's request: take back the last command that wrote."),
        tool(
            "cleanup_preview",
            ReadsForge,
            Server::cleanup_preview,
            "List what a cleanup would warn of, archive or expire, and why. Only a person can carry it out.",
        ),
    ]
}

impl Tool {
    pub fn call(&self, server: &mut Server, arguments: Value) -> Result<Value> {
        (self.call)(server, arguments)
    }
}

fn tool<In, Out>(
    name: &'static str,
    effect: Effect,
    perform: fn(&mut Server, In) -> Result<Out>,
    description: &'static str,
) -> Tool
where
    In: DeserializeOwned + JsonSchema + 'static,
    Out: Serialize + JsonSchema + 'static,
{
    let is_read_only = matches!(effect, Effect::Reads | Effect::ReadsForge);
    let annotations = ToolAnnotations::new()
        .read_only(is_read_only)
        .idempotent(is_read_only)
        .destructive(effect == Effect::Replaces)
        .open_world(effect != Effect::Reads);
    let settings = SchemaSettings::draft2020_12;
    let definition = rmcp::model::Tool::new(name, description, schema::<In>(settings().for_deserialize()))
        .with_raw_output_schema(schema::<Output<Out>>(settings().for_serialize()))
        .with_annotations(annotations);
    let call = move |server: &mut Server, arguments| {
        let input = serde_json::from_value(arguments).map_err(|cause| {
            let message = format!("the arguments of {name} are wrong: {:.500}", cause.to_string());
            Error::new(ErrorCode::InvalidInput, message, "Give them as the tool's schema says.")
        })?;
        let output = Output { result: perform(server, input)?, warnings: mem::take(&mut server.warnings) };
        Ok(serde_json::to_value(output).expect("a report has only text as keys"))
    };
    Tool { definition, call: Box::new(call) }
}

fn schema<T: JsonSchema>(settings: SchemaSettings) -> Arc<JsonObject> {
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    // Rust's name for the type would only mislead.
    schema.remove("title");
    Arc::new(mem::take(schema.ensure_object()))
}
