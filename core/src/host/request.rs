//! What an operation asks of its host, and what the host replies.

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
    Read {
        /// Never empty. Make them all, even after one has failed.
        calls: Vec<Call>,
    },
    /// Calls to make in order. Reply with their outcomes, stopping after the first that is `failed`.
    Write {
        /// Never empty. Each may rely on those before it.
        calls: Vec<Call>,
    },
    /// Ask a person, and reply with an `answer`. It comes only if the context is `interactive`.
    Prompt {
        /// The question, and the kind of answer that it takes.
        prompt: Prompt,
    },
    /// News of a long command, which a host need not show. Reply with `continue`.
    Progress {
        /// What is going on, as in `Pushing to origin`, or whom the command is waiting for.
        label: String,
        /// How many parts of the work are over, from 0 to `total`.
        done: u32,
        /// How many parts there are; 0 while the command is waiting.
        total: u32,
    },
}

/// One of the few things that a driver can do.
///
/// The outcome is `done` unless another is named, and `failed` if the call could not be made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Call {
    /// Run git, never through a shell. The outcome is `exited`, whatever the status.
    Git(GitCall),
    /// Read the start of a file. The outcome is `contents`.
    ReadFile {
        /// The file, or a symbolic link that leads to it.
        path: Bytes,
        /// The most bytes to read. A longer file is cut short, which is no failure.
        limit: u32,
    },
    /// List a folder. The outcome is `names`.
    List {
        /// The folder. Those within it are named, but not entered.
        path: Bytes,
    },
    /// Find out what is at a path. The outcome is `info`.
    Stat {
        /// If it is a symbolic link, the link itself is described.
        path: Bytes,
    },
    /// Write a file atomically, making its folders.
    WriteFile {
        /// An existing file keeps its permissions, and a symbolic link is replaced, not followed.
        path: Bytes,
        /// All of the new file.
        contents: Bytes,
        /// Whether the contents must reach the disk before the call is done.
        durable: bool,
    },
    /// Add to the end of a file.
    Append {
        /// The file and its folders are made if they are missing.
        path: Bytes,
        /// These bytes must reach the disk before the call is done.
        contents: Bytes,
    },
    /// Rename in one step, never by copying. A folder never replaces one that has entries: `exists`.
    Move {
        /// A file, a folder or a symbolic link.
        from: Bytes,
        /// Its whole new path, whose folders are made if they are missing.
        to: Bytes,
    },
    /// Remove a file or a folder.
    Remove {
        /// If nothing is there, the outcome is `done` all the same.
        path: Bytes,
        /// Whether a folder goes with all that is in it. If not, one that has entries fails with `exists`.
        recursive: bool,
    },
    /// Make one folder, failing with `exists` if it is there. That is how other tools' locks are taken.
    MakeDir {
        /// Its parent exists already.
        path: Bytes,
    },
    /// Find out whether a process is running. The outcome is `alive`.
    IsAlive {
        /// The id of a process on this machine, which may be another user's.
        pid: u32,
    },
    /// Pause, as between two tries at a lock.
    Sleep {
        /// The length of the pause, in milliseconds.
        millis: u32,
    },
}

/// One run of the user's own git.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct GitCall {
    /// The folder to run it in.
    pub dir: String,
    /// The arguments that follow `git`, to be passed as they are.
    pub args: Vec<String>,
    /// All of standard input.
    pub input: Bytes,
    /// Changes to the host's environment; an absent value removes the variable.
    pub env: Vec<(String, Option<String>)>,
    /// After this long, end git and its children, and fail with `timedOut`.
    pub timeout_millis: Option<u32>,
}

/// What came of one call.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, FromJson, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Outcome {
    /// The call succeeded, and has nothing to return.
    Done,
    /// Git ran and has ended, whether or not it succeeded.
    Exited {
        /// The exit status. Absent when a signal ended git.
        status: Option<i32>,
        /// All of standard output, with nothing trimmed or decoded.
        stdout: Bytes,
        /// All of standard error, whose end an error message may quote.
        stderr: Bytes,
    },
    /// The outcome of `readFile`.
    Contents {
        /// The file's bytes, up to the call's `limit`.
        contents: Bytes,
    },
    /// The outcome of `list`.
    Names {
        /// The entries' own names, in any order, without `.` and `..`.
        names: Vec<Bytes>,
    },
    /// The outcome of `stat`.
    Info {
        /// What is at the path itself, and not behind a symbolic link.
        kind: FileKind,
        /// The file system's time of the last change to its contents.
        modified_at: Timestamp,
    },
    /// The outcome of `isAlive`.
    Alive {
        /// False only if the process has surely ended, since its locks are then cleared.
        alive: bool,
    },
    /// The call could not be made, or git ran out of time.
    Failed {
        /// The cause, as far as the core acts on it.
        failure: Failure,
        /// For a person: what was tried on which path, and the system's own words for the cause.
        message: String,
    },
}

/// What a path holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum FileKind {
    /// Anything that is neither a folder nor a symbolic link.
    File,
    /// A directory, but not a symbolic link to one.
    Folder,
    /// A symbolic link, even one that leads nowhere.
    Link,
}

/// Why a call failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Failure {
    /// Nothing is at the path. Also when a part of the path is no folder, or is too long to exist.
    NotFound,
    /// Something is at the path already, or a folder is not empty.
    Exists,
    /// Git was ended because its `timeoutMillis` had passed.
    TimedOut,
    /// Any other cause, such as a lack of permission or a full disk.
    Other,
}

/// A question for a person. No lock is held while it is open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Prompt {
    /// The answer is a line of text.
    Text {
        /// What to type and why, with no closing punctuation.
        question: String,
    },
    /// The answer is one option's key.
    Choose {
        /// Plain text, to show above the options.
        question: String,
        /// In the order to show them. The first is the recommended one.
        options: Vec<PromptOption>,
    },
}

/// One of the answers that a question offers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct PromptOption {
    /// The text to answer with, such as `y` or a task's id.
    pub key: String,
    /// What choosing it means, for a person to read.
    pub label: String,
}

/// What a host resumes an operation with, once it has carried out the request.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, FromJson, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Reply {
    /// The reply to a `read` or a `write`.
    Outcomes {
        /// In the order of the calls, whichever ended first.
        outcomes: Vec<Outcome>,
    },
    /// The reply to a `prompt`.
    Answer {
        /// The line that was typed, or the chosen option's key. Absent when the person gave no answer.
        text: Option<String>,
    },
    /// The reply to `progress`.
    Continue,
}
