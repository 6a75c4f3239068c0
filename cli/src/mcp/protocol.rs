//! The protocol, through its SDK: listing the tools, and passing their calls on.

use std::io;
use std::sync::mpsc::Sender;

use planward_core::Result;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::stdio::Stdio;

const INSTRUCTIONS: &str = "\
planward keeps plans of many tasks, each on a git branch. To work through one, call next_task, do what its \
step's prompt says in the folder that `worktree` names, and end the step with task_done, task_failed or task_blocked. Each of these gives the next \
step. Once the step's type is finished, stop, and tell the person the report's reason and choices. Use retry, \
skip, archive, recover and undo only when a person asks for them.";

pub struct Call {
    /// Its place among the tools.
    pub tool: usize,
    pub arguments: Value,
    pub reply: oneshot::Sender<Result<Value>>,
}

struct Handler {
    tools: Vec<Tool>,
    calls: Sender<Call>,
}

/// Returns when the input has ended.
pub fn speak(tools: Vec<Tool>, calls: Sender<Call>) -> io::Result<()> {
    tokio::runtime::Builder::new_current_thread().enable_time().build()?.block_on(async {
        match (Handler { tools, calls }).serve(Stdio::open()).await {
            Ok(service) => service.waiting().await.map(drop).map_err(io::Error::other),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(cause) => Err(io::Error::other(cause)),
        }
    })
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("planward", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _page: Option<PaginatedRequestParams>,
        _context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.clone()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let unknown = || ErrorData::invalid_params(format!("there is no tool `{:.100}`", request.name), None);
        let tool = self.tools.iter().position(|tool| tool.name == request.name).ok_or_else(unknown)?;
        let (reply, result) = oneshot::channel();
        // If the server is ending, the dropped reply says so.
        let _ =
            self.calls.send(Call { tool, arguments: request.arguments.unwrap_or_default().into(), reply });
        let result = result.await.map_err(|_| ErrorData::internal_error("planward is ending", None))?;
        Ok(CallToolResponse::from(match result {
            Ok(value) => CallToolResult::structured(value),
            // As text alone: some clients hold all structured content to the tool's schema.
            Err(error) => {
                CallToolResult::error(vec![ContentBlock::text(json!({ "error": error }).to_string())])
            }
        }))
    }
}
