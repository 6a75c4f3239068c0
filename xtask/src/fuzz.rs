//! Runs the targets of `fuzz/` under libFuzzer. The stable toolchain will do: safe Rust needs no sanitizer.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::Result;

use crate::shell::{Run, cargo, command, root, target};
use crate::suite::{self, Job};

const TARGETS: &[Job] = &[
    ("plan-file", || fuzz("plan-file")),
    ("agent", || fuzz("agent")),
    ("bridge", || fuzz("bridge")),
    ("repository", || fuzz("repository")),
];

/// The coverage that libFuzzer steers by, and a panic on overflow. The dictionary stands in for tracing
/// comparisons, which is slow.
const RUSTFLAGS: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cdebug-assertions -Coverflow-checks";

pub fn run(names: &[String]) -> Result<()> {
    suite::run(TARGETS, names)
}

fn fuzz(name: &str) -> Result<()> {
    let (program, folder) = (build()?, target().join("fuzz"));
    let (corpus, dictionary) = (folder.join("corpus").join(name), folder.join("dictionary.txt"));
    fs::create_dir_all(&corpus)?;
    fs::write(&dictionary, words()?)?;
    let seconds = env::var("PLANWARD_FUZZ_SECONDS").unwrap_or_else(|_| "600".into());
    command(program, ["-max_len=8192", "-timeout=10", "-verbosity=0", "-print_final_stats=1"])
        .arg(format!("-max_total_time={seconds}"))
        .arg(format!("-dict={}", dictionary.display()))
        .arg(format!("-artifact_prefix={}/{name}-", folder.display()))
        .arg(env::var_os("PLANWARD_FUZZ_INPUT").unwrap_or_else(|| corpus.clone().into()))
        .env("PLANWARD_FUZZ_TARGET", name)
        .env("PLANWARD_FUZZ_SEEDS", corpus)
        .run()
}

fn build() -> Result<PathBuf> {
    // With a platform named, the flags do not reach build scripts, which have no libFuzzer to link with.
    let platform = command("rustc", ["--print", "host-tuple"]).read()?;
    cargo([
        "build",
        "--release",
        "--package",
        "planward-fuzz",
        "--features",
        "libfuzzer",
        "--target",
        &platform,
    ])
    .arg("--target-dir")
    .arg(target().join("fuzz"))
    .env("RUSTFLAGS", RUSTFLAGS)
    .envs([("CARGO_PROFILE_RELEASE_LTO", "off"), ("CARGO_PROFILE_RELEASE_STRIP", "false")])
    .run()?;
    Ok(target().join("fuzz").join(platform).join("release/planward-fuzz"))
}

/// The short strings in the parsers' source, which are the words that they look for.
fn words() -> Result<String> {
    let files = command("git", ["ls-files", "core/src/formats/*.rs", "core/src/git/*.rs"]).read()?;
    let mut words = BTreeSet::new();
    for file in files.lines() {
        let source = fs::read_to_string(root().join(file))?;
        let quoted = source.lines().flat_map(|line| line.split('"').skip(1).step_by(2));
        let is_plain =
            |word: &&str| (2..32).contains(&word.len()) && word.is_ascii() && !word.contains(['\\', '{']);
        words.extend(quoted.filter(is_plain).map(|word| format!("\"{word}\"\n")));
    }
    Ok(words.into_iter().collect())
}
