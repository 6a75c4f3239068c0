//! An event in each binding beside XState, and the memory that dropped plans leave behind.

use anyhow::{Context, Result, ensure};

use crate::bindings::build::{self, python_tool};
use crate::shell::{Profile, Run, command};

/// Each contender, and how many times XState's time it may take at most.
const CONTENDERS: [(&str, f64); 4] = [("xstate", 1.0), ("node", 1.0), ("wasm", 1.5), ("python", 1.5)];
/// A leak of more than 4 bytes a plan exceeds this.
const MAX_GROWTH_MEGABYTES: f64 = 4.0;

pub fn events() -> Result<()> {
    build_all()?;
    println!("{:<10}{:>14}{:>16}{:>18}", "an event", "100 tasks", "times XState's", "10,000 tasks");
    let mut xstate = None;
    let mut too_slow = Vec::new();
    for (contender, most) in CONTENDERS {
        let (small, large) = (microseconds(contender, "100")?, microseconds(contender, "10000")?);
        let ratio = small / *xstate.get_or_insert(small);
        too_slow.extend((ratio > most).then_some(contender));
        println!("{contender:<10}{small:>11.1} µs{ratio:>16.2}{large:>15.1} µs");
    }
    command("node", ["bindings-typescript/test/module.js"]).run()?;
    ensure!(too_slow.is_empty(), "too slow beside XState: {}", too_slow.join(", "));
    Ok(())
}

fn microseconds(contender: &str, tasks: &str) -> Result<f64> {
    let mut timing = match contender {
        "python" => python_tool("python", ["bindings-python/bench/event.py", tasks])?,
        _ => command("node", ["bindings-typescript/bench/event.js", contender, tasks]),
    };
    Ok(timing.read()?.parse()?)
}

pub fn memory() -> Result<()> {
    build_all()?;
    for package in ["node", "wasm", "python"] {
        let mut run = match package {
            "python" => python_tool("python", ["bindings-python/bench/memory.py"])?,
            _ => command("node", ["--expose-gc", "bindings-typescript/bench/memory.js"]),
        };
        let output = run.env("PLANWARD_PACKAGE", package).read()?;
        let (early, late) = output.split_once(' ').context("expected two figures")?;
        let (early, late): (f64, f64) = (early.parse()?, late.parse()?);
        println!(
            "{package:<8}{early:>4.0} MB before a million plans were made and dropped, {late:.0} MB after"
        );
        ensure!(late - early <= MAX_GROWTH_MEGABYTES, "{package} leaks memory");
    }
    Ok(())
}

fn build_all() -> Result<()> {
    build::wasm()?;
    build::node(Profile::Release)?;
    build::python(Profile::Release)
}
