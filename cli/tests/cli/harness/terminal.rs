//! Commands that prompt.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::pty::{Winsize, openpty};

use super::Ran;

/// Only a test that has gone wrong waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A command at a pseudo-terminal.
pub struct Terminal {
    pub child: Child,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    screen: Vec<u8>,
    /// How much of the screen earlier expectations have used up.
    seen: usize,
}

impl Terminal {
    pub fn start(mut command: Command) -> Self {
        // A shell's background job ignores SIGINT, and so would the command. A handler is not inherited.
        signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, Arc::new(true.into()))
            .unwrap();
        let pty = openpty(&Winsize { ws_row: 50, ws_col: 120, ws_xpixel: 0, ws_ypixel: 0 }, None).unwrap();
        for end in [&pty.master, &pty.slave] {
            fcntl(end, FcntlArg::F_SETFD(FdFlag::FD_CLOEXEC)).unwrap();
        }
        let end = || pty.slave.try_clone().unwrap();
        let child = command.env("TERM", "xterm").stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
        let keyboard = File::from(pty.master);
        let mut display = keyboard.try_clone().unwrap();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = display.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        Self { child, keyboard, output, screen: Vec::new(), seen: 0 }
    }

    /// Waits until `text` appears, colours aside.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        loop {
            let screen = self.plain_screen();
            if let Some(at) = screen[self.seen..].find(text) {
                self.seen += at + text.len();
                return self;
            }
            let more = self.output.recv_timeout(PATIENCE);
            self.screen.extend(more.unwrap_or_else(|_| panic!("{text:?} did not appear in:\n{screen}")));
        }
    }

    /// Types a line.
    pub fn answer(&mut self, line: &str) -> &mut Self {
        writeln!(self.keyboard, "{line}").unwrap();
        self
    }

    /// Presses Ctrl-D.
    pub fn end_input(&mut self) -> &mut Self {
        self.keyboard.write_all(b"\x04").unwrap();
        self
    }

    /// Waits for the end. `stdout` is all that appeared, without colours.
    #[track_caller]
    pub fn finish(&mut self) -> Ran {
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(more) => self.screen.extend(more),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("it did not end:\n{}", self.plain_screen()),
            }
        }
        Ran { code: self.child.wait().unwrap().code(), stdout: self.plain_screen(), stderr: String::new() }
    }

    /// All that appeared, escapes included.
    pub fn raw_screen(&self) -> String {
        String::from_utf8_lossy(&self.screen).into_owned()
    }

    fn plain_screen(&self) -> String {
        anstream::adapter::strip_str(&self.raw_screen()).to_string().replace("\r\n", "\n")
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
