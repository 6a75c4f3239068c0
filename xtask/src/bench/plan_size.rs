//! Whether ten times the tasks cost about ten times the time and memory.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Result, ensure};

use super::cost::{Cost, measure};
use crate::shell::{Profile, Run, command, planward, target};

const FEW_TASKS: u32 = 5_000;
const ROUNDS: u32 = 5;
/// Linear growth gives 10, less the fixed costs, and quadratic growth 100.
const MOST_GROWTH: f64 = 20.0;

/// A plan file in which each task depends on the one before.
struct Kind {
    file: &'static str,
    first_id: &'static str,
    start: &'static str,
    task: fn(u32) -> String,
    separator: &'static str,
    end: &'static str,
}

const KINDS: [Kind; 3] = [
    Kind {
        file: "tasks.md",
        first_id: "T1",
        start: "## Phase 1: Work\n\n- [x] T0 Begin\n",
        task: |id| format!("- [ ] T{id} Build part {id} (depends on T{})", id - 1),
        separator: "\n",
        end: "\n",
    },
    Kind {
        file: "status.json",
        first_id: "1.1",
        start: r#"{"summary": {}, "tasks": [{"id": "1.0", "status": "completed"},"#,
        task: |id| {
            let keys = format!(r#""description": "Build part {id}", "dependencies": ["1.{}"]"#, id - 1);
            format!(r#"{{"id": "1.{id}", "phase": "Phase 1: Work", "status": "pending", {keys}}}"#)
        },
        separator: ",\n",
        end: "]}",
    },
    Kind {
        file: "tasks.json",
        first_id: "1",
        start: r#"{"master": {"tasks": [{"id": 0, "status": "done"},"#,
        task: |id| {
            format!(
                r#"{{"id": {id}, "title": "Build part {id}", "status": "pending", "dependencies": [{}]}}"#,
                id - 1
            )
        },
        separator: ",\n",
        end: "]}}",
    },
];

pub fn run() -> Result<()> {
    let planward = planward(Profile::Release)?;
    let mut worst = 0.0_f64;
    println!("{} tasks, and the growth from {FEW_TASKS}", FEW_TASKS * 10);
    for kind in &KINDS {
        let commands: [&[&str]; 3] =
            [&["inspect", kind.file], &["add", kind.file], &["task", "done", kind.first_id]];
        let few = least_costs(&planward, kind, FEW_TASKS, &commands)?;
        let many = least_costs(&planward, kind, FEW_TASKS * 10, &commands)?;
        for ((arguments, few), many) in commands.iter().zip(few).zip(many) {
            let (time, memory) = (many.cpu_seconds / few.cpu_seconds, many.megabytes / few.megabytes);
            let (millis, megabytes) = (many.cpu_seconds * 1e3, many.megabytes);
            let name = format!("{:12} {}", kind.file, arguments.join(" "));
            println!("{name:34} {millis:5.0} ms CPU {time:4.1}x {megabytes:5.0} MB {memory:4.1}x");
            worst = worst.max(time).max(memory);
        }
    }
    ensure!(worst <= MOST_GROWTH, "ten times the tasks cost {worst:.1} times as much");
    Ok(())
}

/// Each command's best round. Every round runs them in order, in a new repository.
fn least_costs(planward: &Path, kind: &Kind, tasks: u32, commands: &[&[&str]]) -> Result<Vec<Cost>> {
    let folder = target().join("bench/plan-size");
    let git = |arguments: &[&str]| {
        let identity =
            ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "commit.gpgSign=false"];
        command("git", identity).args(arguments).current_dir(&folder).read()
    };
    let mut least = vec![Cost::MAX; commands.len()];
    for _ in 0..ROUNDS {
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        git(&["init", "--quiet", "--initial-branch=main"])?;
        git(&["commit", "--quiet", "--allow-empty", "--message=Begin"])?;
        git(&["switch", "--quiet", "--create", "plan/large"])?;
        write_plan(&folder.join(kind.file), kind, tasks)?;
        for (arguments, least) in commands.iter().zip(&mut least) {
            let cost = measure(command(planward, *arguments).current_dir(&folder))?;
            least.cpu_seconds = least.cpu_seconds.min(cost.cpu_seconds);
            least.megabytes = least.megabytes.min(cost.megabytes);
        }
    }
    Ok(least)
}

/// Written piece by piece, since Linux counts this process's peak memory towards its children's.
fn write_plan(path: &Path, kind: &Kind, tasks: u32) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    write!(file, "{}", kind.start)?;
    for id in 1..tasks {
        write!(file, "{}{}", (kind.task)(id), if id + 1 < tasks { kind.separator } else { kind.end })?;
    }
    file.flush()
}
