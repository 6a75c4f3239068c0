use std::fs;

use planward_conformance::interface::Interface;
use planward_conformance::{generate, root};

#[test]
fn generated_files_are_up_to_date() {
    let files = generate::files(&Interface::of_core().unwrap()).unwrap();
    let is_current = |path, text| fs::read_to_string(root().join(path)).ok().as_ref() == Some(text);
    let stale: Vec<_> =
        files.iter().filter(|(path, text)| !is_current(path, text)).map(|(path, _)| path).collect();
    assert!(stale.is_empty(), "run `cargo xtask generate` to update {stale:?}");
}
