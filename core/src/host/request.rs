use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Bytes;
use crate::from_json::FromJson;
use crate::model::Timestamp;

/// What an operation needs from its host.
///
/// Requests and replies are exhaustive on purpose: a new one must break every driver.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Request {
    /// Calls that change nothing but for new git objects. They may run side by side.
    /// Reply with one outcome for each.
    Read { calls: Vec<Call> },
    /// Calls to make in order. Reply with their outcomes, stopping after the first that is `failed`.
    Write { calls: Vec<Call> },
    /// Reply with an answer.
    Prompt { prompt: Prompt },
    /// Reply with `continue`. With a `total` of 0, the command is waiting, and `label` says for whom.
    Progress { label: String, done: u32, total: u32 },
}

/// One of the few things that a driver can do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Call {
    /// Run git, never through a shell. The outcome is `exited`, whatever the status.
    Git(GitCall),
    /// The outcome is `contents`: the file's first `limit` bytes.
    ReadFile {
        path: Bytes,
        limit: u32,
    },
    /// The outcome is `names`, in any order.
    List {
        path: Bytes,
    },
    /// The outcome is `info`. A symbolic link is not followed.
    Stat {
        path: Bytes,
    },
    /// Replace a file atomically, making its folders. An existing file keeps its permissions, and a
    /// symbolic link is replaced, not followed. If `durable`, the contents reach the disk first.
    WriteFile {
        path: Bytes,
        contents: Bytes,
        durable: bool,
    },
    /// Add to a file durably, making it and its folders.
    Append {
        path: Bytes,
        contents: Bytes,
    },
    /// Rename, making the folders of `to`. A folder never replaces one that has entries: `exists`.
    Move {
        from: Bytes,
        to: Bytes,
    },
    /// Remove a file or an empty folder, or with `recursive` any folder. What is missing is `done`.
    Remove {
        path: Bytes,
        recursive: bool,
    },
    /// Make one folder, failing with `exists` if it is there.
    MakeDir {
        path: Bytes,
    },
    /// The outcome is `alive`.
    IsAlive {
        pid: u32,
    },
    Sleep {
        millis: u32,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct GitCall {
    pub dir: String,
    pub args: Vec<String>,
    /// All of standard input.
    pub input: Bytes,
    /// Changes to the host's environment; an absent value removes the variable.
    pub env: Vec<(String, Option<String>)>,
    /// After this long, end git and its children, and fail with `timedOut`.
    pub timeout_millis: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, FromJson, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Outcome {
    Done,
    /// `status` is absent when a signal ended git.
    Exited {
        status: Option<i32>,
        stdout: Bytes,
        stderr: Bytes,
    },
    Contents {
        contents: Bytes,
    },
    Names {
        names: Vec<Bytes>,
    },
    Info {
        kind: FileKind,
        modified_at: Timestamp,
    },
    Alive {
        alive: bool,
    },
    Failed {
        failure: Failure,
        message: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum FileKind {
    File,
    Folder,
    Link,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Failure {
    /// Also when a part of the path is no folder, or is too long to exist.
    NotFound,
    /// Also when a folder is not empty.
    Exists,
    TimedOut,
    Other,
}

/// A question for a person. No lock is held while it is open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Prompt {
    /// The answer is a line of text.
    Text { question: String },
    /// The answer is one option's key. The first option is the recommended one.
    Choose { question: String, options: Vec<PromptOption> },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct PromptOption {
    pub key: String,
    pub label: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, FromJson, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Reply {
    Outcomes {
        outcomes: Vec<Outcome>,
    },
    /// `text` is absent when the person gave no answer.
    Answer {
        text: Option<String>,
    },
    Continue,
}
