//! The speed and memory of `planward run` while it watches and records an agent's output. Linux only.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Result, ensure};

use super::watch::{
    LEAST_MEGABYTES_A_SECOND, MEGABYTE, MOST_GROWTH, Piece, STREAMS, next_part, number_after, repository,
};
use crate::shell::{Profile, Run, command, planward};

/// How many parts of 100 MB are printed. All differ, since the watcher would stop an agent that repeats one.
const PARTS: usize = 10;

pub fn run() -> Result<()> {
    let program = planward(Profile::Release)?;
    println!(
        "{:<18}{:>8}{:>21}{:>19}{:>10}",
        "output", "MB/s", "peak kB at 100 MB", "peak kB at 1 GB", "kept kB"
    );
    for (name, piece) in STREAMS {
        let Figures { speed, early, late, kept } = record(&program, piece)?;
        println!("{name:<18}{speed:>8.0}{early:>21}{late:>19}{kept:>10}");
        ensure!(
            speed >= LEAST_MEGABYTES_A_SECOND,
            "{name} is recorded at under {LEAST_MEGABYTES_A_SECOND} MB/s"
        );
        ensure!(late as f64 <= early as f64 * MOST_GROWTH, "memory grows with {name}");
    }
    Ok(())
}

struct Figures {
    /// Megabytes of the first part, whose start is redacted, for each second of all threads' CPU time.
    speed: f64,
    /// The peak memory in kB, after the first part and after the last.
    early: u64,
    late: u64,
    kept: usize,
}

fn record(program: &Path, piece: Piece) -> Result<Figures> {
    let folder = repository("record")?;
    let in_folder = |program: &Path, line: &str| {
        let mut command = command(program, line.split(' '));
        command.current_dir(&folder);
        command
    };
    let git = |line| in_folder(Path::new("git"), line).read();
    git("-c user.name=Bench -c user.email=bench@example.com commit --quiet --allow-empty --message Begin")?;
    git("branch --move main")?;
    fs::write(folder.join("bench.md"), "- [ ] 1 Print\n")?;
    in_folder(Path::new("mkfifo"), ".git/output").read()?;
    let mut run = in_folder(program, "run bench.md --agent");
    // Only the first agent prints. The run then ends with its failures.
    run.arg("test -p .git/output && cat .git/output; rm .git/output; false");
    let mut child = run.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;

    let process = format!("/proc/{}", child.id());
    let peak = || number_after(&Path::new(&process).join("status"), "VmHWM:");
    let nanoseconds = || -> Result<u64> {
        let threads = fs::read_dir(format!("{process}/task"))?;
        threads.map(|thread| number_after(&thread?.path().join("schedstat"), "")).sum()
    };
    let mut output = File::options().write(true).open(folder.join(".git/output"))?;
    let mut pieces = (0..).map(piece);
    let (first, before) = (next_part(&mut pieces), nanoseconds()?);
    output.write_all(&first)?;
    let (seconds, early) = ((nanoseconds()? - before) as f64 / 1e9, peak()?);
    (1..PARTS).try_for_each(|_| output.write_all(&next_part(&mut pieces)))?;
    let late = peak()?;
    drop(output);
    ensure!(child.wait()?.code() == Some(3), "`planward run` did not end at its limit");
    let kept = in_folder(program, "attempt 1 1 --raw").read()?.len() / 1000;
    Ok(Figures { speed: (first.len() / MEGABYTE) as f64 / seconds, early, late, kept })
}
