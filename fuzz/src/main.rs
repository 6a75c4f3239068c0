//! One libFuzzer program for all targets, so that they share a build. `cargo xtask fuzz` runs it.

#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs};

use planward_fuzz::Target;

static TARGET: LazyLock<Target> =
    LazyLock::new(|| Target::named(&env::var("PLANWARD_FUZZ_TARGET").expect("no target is named")));

fn write_seeds() {
    let folder = PathBuf::from(env::var_os("PLANWARD_FUZZ_SEEDS").expect("no folder is named"));
    for (number, seed) in TARGET.seeds.iter().enumerate() {
        fs::write(folder.join(format!("seed-{number}")), seed).expect("a seed cannot be written");
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds(), |input: &[u8]| (TARGET.check)(input));
