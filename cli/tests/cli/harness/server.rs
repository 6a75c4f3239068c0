//! A scripted HTTP server.

use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

#[derive(Clone, Debug)]
pub struct Received {
    pub method: String,
    pub path: String,
    /// By their names in lower case.
    pub headers: BTreeMap<String, String>,
    pub body: String,
}

/// An HTTP server on this machine that records what it gets. It answers 200, unless told otherwise.
pub struct Server {
    pub url: String,
    received: Arc<Mutex<Vec<Received>>>,
    answers: Arc<Mutex<VecDeque<String>>>,
}

impl Server {
    /// An answer that never comes.
    pub const SILENCE: &str = "";

    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let server = Self { url, received: Arc::default(), answers: Arc::default() };
        let (received, answers) = (server.received.clone(), server.answers.clone());
        thread::spawn(move || {
            let mut kept_waiting = Vec::new();
            for mut stream in listener.incoming().map(Result::unwrap) {
                let request = read_request(&stream);
                received.lock().unwrap().push(request);
                match answers.lock().unwrap().pop_front().as_deref().unwrap_or("200 OK") {
                    Self::SILENCE => kept_waiting.push(stream),
                    answer => {
                        let (head, body) = answer.split_once("\r\n\r\n").unwrap_or((answer, ""));
                        let framing = format!("Content-Length: {}\r\nConnection: close", body.len());
                        write!(stream, "HTTP/1.1 {head}\r\n{framing}\r\n\r\n{body}").unwrap()
                    }
                }
            }
        });
        server
    }

    /// Sets the next answers. Each is a status, with any headers after it, and any body after an empty line.
    pub fn will_answer(&self, answers: &[&str]) {
        self.answers.lock().unwrap().extend(answers.iter().map(|answer| answer.to_string()));
    }

    /// The requests since the last call.
    pub fn take(&self) -> Vec<Received> {
        std::mem::take(&mut self.received.lock().unwrap())
    }
}

fn read_request(stream: &TcpStream) -> Received {
    let mut reader = BufReader::new(stream);
    let head: Vec<String> =
        reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let headers = head[1..].iter().map(|line| line.split_once(": ").unwrap());
    let headers: BTreeMap<_, _> =
        headers.map(|(name, value)| (name.to_lowercase(), value.to_owned())).collect();
    let mut body = String::new();
    let length = headers.get("content-length").map_or(0, |length| length.parse().unwrap());
    reader.take(length).read_to_string(&mut body).unwrap();
    let [method, path] = [0, 1].map(|at| head[0].split(' ').nth(at).unwrap().into());
    Received { method, path, headers, body }
}
