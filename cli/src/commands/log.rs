use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use planward_core::{AuditEntry, Command, Error, ErrorCode, LogFile, ReportBody, Result};

use crate::exit::Exit;
use crate::session::Session;
use crate::{render, terminal};

/// Entries are printed whenever their lines come to this much, so a long log takes no more memory than a short.
const PAGE_BYTES: usize = 1 << 20;
/// A longer line is no entry.
const MAX_LINE_BYTES: u64 = 8 << 20;

/// Show the audit log: every transition and every destructive step
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  planward log
  planward log login --json | tail -1")]
pub struct Log {
    /// The plan whose entries to show [default: all]
    #[arg(value_name = "PLAN")]
    name: Option<String>,
}

impl Log {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let mut context = session.host.context()?;
        context.log_file = true;
        let report = session.host.run_in(context, Command::Log { plan: session.plan(self.name)? })?;
        let ReportBody::LogFile(log) = report.body else { return session.conclude(&report) };
        let mut pages = Pages::open(&log)?;
        let mut is_first = true;
        while let Some(entries) = pages.next_page()? {
            let has_reader = match session.global.json {
                true => terminal::print_json_lines(&entries)?,
                false => terminal::print(&render::log::page(&entries, is_first))?,
            };
            if !has_reader {
                return Ok(Exit::Done);
            }
            is_first = false;
        }
        if is_first {
            log.if_none.clone().map_or(Ok(()), Err)?;
            if !session.global.json {
                terminal::print("The log is empty.\n")?;
            }
        }
        Ok(Exit::Done)
    }
}

struct Pages<'a> {
    log: &'a LogFile,
    /// `None` if nothing was ever logged.
    reader: Option<BufReader<File>>,
    lines_read: u64,
}

impl<'a> Pages<'a> {
    fn open(log: &'a LogFile) -> Result<Self> {
        let reader = match File::open(&log.path) {
            Ok(file) => Some(BufReader::with_capacity(PAGE_BYTES, file)),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(unreadable(log, &error)),
        };
        Ok(Self { log, reader, lines_read: 0 })
    }

    /// Warns of damaged lines as it meets them.
    fn next_page(&mut self) -> Result<Option<Vec<AuditEntry>>> {
        let Some(reader) = &mut self.reader else { return Ok(None) };
        let (mut entries, mut bytes, mut line) = (Vec::new(), 0, Vec::new());
        while bytes < PAGE_BYTES
            && next_line(reader, &mut line).map_err(|error| unreadable(self.log, &error))?
        {
            self.lines_read += 1;
            match self.log.read_line(self.lines_read, &line) {
                Ok(Some(entry)) => {
                    entries.push(entry);
                    bytes += line.len();
                }
                Ok(None) => {}
                Err(warning) => terminal::eprint(&render::warnings(&[warning])),
            }
        }
        Ok((!entries.is_empty()).then_some(entries))
    }
}

/// Returns whether there was one.
fn next_line(reader: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', line)?;
    if !line.ends_with(b"\n") {
        reader.skip_until(b'\n')?;
    }
    Ok(!line.is_empty())
}

fn unreadable(log: &LogFile, cause: &io::Error) -> Error {
    Error::new(ErrorCode::Io, format!("cannot read {}: {cause}", log.path), "Check the permissions there.")
}
