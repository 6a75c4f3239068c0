//! wasm-bindgen's generator, as a crate of its own so that xtask stays quick to build.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { bail!("usage: planward-bindgen MODULE FOLDER") };
    Bindgen::new()
        .input_path(module)
        .out_name("planward")
        .web(true)?
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)
}
