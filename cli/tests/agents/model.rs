//! A model on loopback, which answers each agent as a script says.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::wire::Api;

/// What every answer is said to have used: input, of which some is cached, and output.
pub const INPUT_TOKENS: u64 = 1200;
pub const CACHED_TOKENS: u64 = 200;
pub const OUTPUT_TOKENS: u64 = 50;

/// One answer of the model's. Each agent gets it as a call of its own tools.
#[derive(Clone, Debug)]
pub enum Turn {
    /// A path, and its contents.
    Write(String, String),
    Shell(String),
    /// A tool of `planward mcp`, and its arguments.
    Tool(&'static str, Value),
    /// The final message.
    Say(String),
    /// 401.
    BadKey,
    /// 429, with a reset in so many seconds.
    Limited(u64),
    /// No answer ever comes.
    Hang,
}

pub fn write(path: &str, contents: &str) -> Turn {
    Turn::Write(path.into(), contents.into())
}

pub fn shell(command: &str) -> Turn {
    Turn::Shell(command.into())
}

pub fn say(text: &str) -> Turn {
    Turn::Say(text.into())
}

/// One request of an agent's.
#[derive(Clone, Debug)]
pub struct Asked {
    /// How many agents were started before the latest.
    pub start: usize,
    /// How many turns this agent has had.
    pub turn: usize,
    pub path: String,
    /// All that the model is told, as JSON: the prompt, and the results of its calls.
    pub body: String,
}

type Script = dyn Fn(&Asked) -> Vec<Turn> + Send + Sync;

pub struct Model {
    pub url: String,
    asked: Arc<Mutex<Vec<Asked>>>,
}

impl Model {
    /// `script` gives all the turns of the agent that asks. The last is repeated.
    pub fn start(script: impl Fn(&Asked) -> Vec<Turn> + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let model = Self { url: format!("http://{}", listener.local_addr().unwrap()), asked: Arc::default() };
        let (asked, script) = (model.asked.clone(), Arc::new(script));
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (asked, script) = (asked.clone(), script.clone());
                thread::spawn(move || serve(stream, &asked, &*script));
            }
        });
        model
    }

    pub fn requests(&self) -> Vec<Asked> {
        self.asked.lock().unwrap().clone()
    }

    /// The first request of each agent that was started.
    pub fn starts(&self) -> Vec<Asked> {
        self.requests().into_iter().filter(|asked| asked.turn == 0).collect()
    }

    pub fn wait_for_requests(&self, count: usize) {
        let began = Instant::now();
        while self.requests().len() < count {
            assert!(began.elapsed() < Duration::from_secs(300), "the model was not asked {count} times");
            thread::sleep(Duration::from_millis(50));
        }
    }
}

/// None if the agent hung up.
fn serve(mut stream: TcpStream, log: &Mutex<Vec<Asked>>, script: &Script) -> Option<()> {
    let (path, body) = read_request(&stream)?;
    let Some((api, request)) = Api::of(&path).zip(serde_json::from_str::<Value>(&body).ok()) else {
        return stream.write_all(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n").ok();
    };
    let turn = api.turn(&request);
    // A request without tools is for the agent's own purposes, such as naming its session.
    let answer = if request["tools"].as_array().is_none_or(Vec::is_empty) {
        say("A title")
    } else {
        let mut log = log.lock().unwrap();
        let starts = log.iter().filter(|asked| asked.turn == 0).count() + usize::from(turn == 0);
        let asked = Asked { start: starts - 1, turn, path, body };
        log.push(asked.clone());
        drop(log);
        let turns = script(&asked);
        turns[turn.min(turns.len() - 1)].clone()
    };
    match api.response(&request, turn, &answer) {
        Some(response) => stream.write_all(response.as_bytes()).ok(),
        None => stream.read(&mut [0]).ok().map(drop),
    }
}

fn read_request(stream: &TcpStream) -> Option<(String, String)> {
    let mut reader = BufReader::new(stream);
    let lines = reader.by_ref().lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let length =
        head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let mut body = String::new();
    reader.take(length.unwrap_or(0)).read_to_string(&mut body).ok()?;
    Some((head.first()?.split(' ').nth(1)?.into(), body))
}
