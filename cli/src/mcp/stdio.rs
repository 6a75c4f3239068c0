//! Messages as lines of standard input and output.
//!
//! The SDK's own transport is silent about a line that is no JSON, and about a huge one whose id comes last.
//! The client would wait for ever, so this one answers both.

use std::io::{self, BufRead, Read, Write};
use std::{future, thread};

use rmcp::model::{ClientJsonRpcMessage, RequestId, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::{ErrorData, RoleServer};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::sync::mpsc::{self, Receiver, Sender};

const MAX_MESSAGE_BYTES: usize = 1 << 20;
/// This much of a longer line is read, to find the id for its error.
const MAX_LINE_BYTES: u64 = 64 << 20;

pub struct Stdio(Receiver<ClientJsonRpcMessage>);

impl Stdio {
    pub fn open() -> Self {
        let (sender, messages) = mpsc::channel(1);
        thread::spawn(move || read(&sender));
        Self(messages)
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        future::ready(write(&message))
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.0.recv().await
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn read(messages: &Sender<ClientJsonRpcMessage>) -> io::Result<()> {
    let mut input = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        if !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        match parse(&line) {
            Ok(Some(message)) => messages.blocking_send(message).map_err(io::Error::other)?,
            Ok(None) => {}
            Err(error) => write(&json!({ "jsonrpc": "2.0", "id": id_of(&line), "error": error }))?,
        }
    }
}

/// None for a line that needs no answer.
fn parse(line: &[u8]) -> Result<Option<ClientJsonRpcMessage>, ErrorData> {
    if line.len() > MAX_MESSAGE_BYTES {
        return Err(ErrorData::invalid_request("the message is longer than 1 MiB", None));
    }
    match serde_json::from_slice(line) {
        // This server asks nothing. To answer an answer could go on for ever.
        Ok(ClientJsonRpcMessage::Response(_) | ClientJsonRpcMessage::Error(_)) => Ok(None),
        Ok(message) => Ok(Some(message)),
        Err(_) if line.trim_ascii().is_empty() => Ok(None),
        Err(cause) if cause.is_data() => {
            Err(ErrorData::invalid_request("the message is no JSON-RPC 2.0 request", None))
        }
        Err(cause) => Err(ErrorData::parse_error(format!("the message is not JSON: {cause}"), None)),
    }
}

fn id_of(line: &[u8]) -> Option<RequestId> {
    #[derive(Deserialize)]
    struct Request {
        id: RequestId,
    }
    serde_json::from_slice::<Request>(line).ok().map(|request| request.id)
}

fn write(message: &impl Serialize) -> io::Result<()> {
    let (line, mut output) = (serde_json::to_string(message)? + "\n", io::stdout().lock());
    output.write_all(line.as_bytes()).and_then(|()| output.flush())
}
