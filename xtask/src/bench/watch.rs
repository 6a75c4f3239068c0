//! The speed and memory of `planward watch`, and the cost of a `planward hook` call.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::shell::{Profile, Run, command, planward, target};

pub(super) const MEGABYTE: usize = 1_000_000;
const STREAM_MEGABYTES: usize = 100;
pub(super) const LEAST_MEGABYTES_A_SECOND: f64 = 50.0;
/// The final peak memory, as a multiple of that after a tenth of the stream.
pub(super) const MOST_GROWTH: f64 = 1.25;
const HOOK_CALLS: usize = 300;
const MOST_PROCESS_STARTS: f64 = 5.0;

/// Makes a stream's Nth piece. No two are alike, so that no alarm cuts the work short.
pub(super) type Piece = fn(usize) -> Vec<u8>;

pub(super) const STREAMS: [(&str, Piece); 7] = [
    ("claude", claude),
    ("codex", codex),
    ("steps", steps),
    ("text", |number| log(number).into()),
    ("one line of text", |number| log(number).replace('\n', " ").into()),
    ("one line of JSON", open_string),
    ("binary", binary),
];

/// The next 100 MB of a stream.
pub(super) fn next_part(pieces: &mut impl Iterator<Item = Vec<u8>>) -> Vec<u8> {
    let mut part = Vec::new();
    while part.len() < STREAM_MEGABYTES * MEGABYTE {
        part.extend(pieces.next().unwrap_or_default());
    }
    part
}

/// A new repository on the branch `plan/bench`.
pub(super) fn repository(name: &str) -> Result<PathBuf> {
    let folder = target().join("bench").join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    command("git", ["init", "--quiet", "--initial-branch=plan/bench"]).arg(&folder).read()?;
    Ok(folder)
}

pub fn throughput() -> Result<()> {
    let (program, folder) = (planward(Profile::Release)?, repository("watch")?);
    println!("{:<18}{:>8}{:>20}{:>21}", "output", "MB/s", "peak kB at 10 MB", "peak kB at 100 MB");
    for (name, piece) in STREAMS {
        let stream = next_part(&mut (0..).map(piece));
        let runs = [(); 3].map(|()| watch(&program, &folder, &stream));
        let runs = runs.into_iter().collect::<Result<Vec<_>>>()?;
        let (time, early, late) = runs.into_iter().min().context("no runs")?;
        let speed = (stream.len() / MEGABYTE) as f64 / time.as_secs_f64();
        println!("{name:<18}{speed:>8.0}{early:>20}{late:>21}");
        ensure!(speed >= LEAST_MEGABYTES_A_SECOND, "{name} is read at under {LEAST_MEGABYTES_A_SECOND} MB/s");
        ensure!(late as f64 <= early as f64 * MOST_GROWTH, "memory grows with {name}");
    }
    Ok(())
}

/// The CPU time, and the peak memory after a tenth of the stream and after all of it. Linux only.
fn watch(program: &Path, folder: &Path, stream: &[u8]) -> Result<(Duration, u64, u64)> {
    let mut watch = command(program, ["watch"]);
    let mut child = watch
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let mut input = child.stdin.take().context("no pipe")?;
    let process = PathBuf::from(format!("/proc/{}", child.id()));
    let peak = || number_after(&process.join("status"), "VmHWM:");
    let (start, rest) = stream.split_at(stream.len() / 10);
    input.write_all(start)?;
    let early = peak()?;
    input.write_all(rest)?;
    let (late, nanoseconds) = (peak()?, number_after(&process.join("schedstat"), "")?);
    drop(input);
    ensure!(child.wait()?.success(), "`planward watch` did not exit with 0");
    Ok((Duration::from_nanos(nanoseconds), early, late))
}

pub(super) fn number_after(file: &Path, label: &str) -> Result<u64> {
    let text = fs::read_to_string(file)?;
    let number = text.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next());
    Ok(number.with_context(|| format!("no {label} in {}", file.display()))?.parse()?)
}

/// About 1 kB of a test run's output.
fn log(number: usize) -> String {
    (0..20).map(|line| format!("test \"cart::case_{number}_{line}\" ... ok (0.{line} s)\n")).collect()
}

fn steps(number: usize) -> Vec<u8> {
    let step =
        json!({"tool": "shell", "input": format!("run {number}"), "output": log(number), "failed": false});
    format!("{step}\n").into()
}

fn claude(number: usize) -> Vec<u8> {
    let id = format!("toolu_{number}");
    let call =
        json!({"type": "tool_use", "id": id, "name": "Bash", "input": {"command": format!("run {number}")}});
    let usage = json!({"input_tokens": 3, "cache_read_input_tokens": 16945, "output_tokens": 70});
    let result = json!({"type": "tool_result", "tool_use_id": id, "content": log(number), "is_error": false});
    let call =
        json!({"type": "assistant", "message": {"role": "assistant", "content": [call], "usage": usage}});
    format!("{call}\n{}\n", json!({"type": "user", "message": {"role": "user", "content": [result]}})).into()
}

fn codex(number: usize) -> Vec<u8> {
    let event = |kind: &str, output: String| {
        let item = json!({"type": "command_execution", "command": format!("run {number}"), "aggregated_output": output});
        json!({"type": kind, "item": item})
    };
    format!("{}\n{}\n", event("item.started", String::new()), event("item.completed", log(number))).into()
}

fn open_string(number: usize) -> Vec<u8> {
    let opening = if number == 0 { r#"{"tool": "shell", "output": ""# } else { "" };
    format!("{opening}{}", log(number).escape_default()).into()
}

fn binary(number: usize) -> Vec<u8> {
    let scramble = |index: usize| {
        let word = (index as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (word ^ (word >> 32)).wrapping_mul(0x9E37_79B9_7F4A_7C15).to_be_bytes()
    };
    (number * 128..(number + 1) * 128).flat_map(scramble).collect()
}

pub fn hook() -> Result<()> {
    let (program, on_plan, elsewhere) =
        (planward(Profile::Release)?, repository("hook")?, repository("no-hook")?);
    command("git", ["symbolic-ref", "HEAD", "refs/heads/main"]).current_dir(&elsewhere).read()?;
    let event_file = on_plan.join("event.json");
    let time = |command: &mut Command, cwd: &Path, number: usize| -> Result<Duration> {
        let event = json!({
            "session_id": "bench", "cwd": cwd, "hook_event_name": "PostToolUse", "tool_name": "Bash",
            "tool_input": {"command": format!("run {number}")}, "tool_response": {"stdout": log(number)},
        });
        fs::write(&event_file, event.to_string())?;
        command.stdin(File::open(&event_file)?);
        let started = Instant::now();
        let output = command.output()?;
        let elapsed = started.elapsed();
        ensure!(output.status.success() && output.stderr.is_empty(), "{command:?} failed: {output:?}");
        Ok(elapsed)
    };
    let bare = command("sh", ["-c", "which true"]).read()?;
    let hook = || {
        let mut hook = Command::new(&program);
        hook.arg("hook");
        hook
    };
    let mut cases = [
        ("a bare process (`true`)", Command::new(bare), &elsewhere, Vec::new()),
        ("hook, off a plan's branch", hook(), &elsewhere, Vec::new()),
        ("hook, on a plan's branch", hook(), &on_plan, Vec::new()),
    ];
    // In turns, so that a busy moment slows all alike.
    for number in 0..HOOK_CALLS {
        for (_, command, cwd, times) in &mut cases {
            times.push(time(command, cwd, number)?);
        }
    }
    ensure!(on_plan.join(".git/planward/sessions").exists(), "the hook kept no watcher");

    let medians = cases.map(|(name, _, _, mut times)| (name, *times.select_nth_unstable(HOOK_CALLS / 2).1));
    for (name, median) in medians {
        let ratio = median.div_duration_f64(medians[0].1);
        println!("{name:<28}{:>7.2} ms{ratio:>7.1} ×", median.as_secs_f64() * 1000.0);
        ensure!(ratio <= MOST_PROCESS_STARTS, "that is over {MOST_PROCESS_STARTS} process starts");
    }
    Ok(())
}
