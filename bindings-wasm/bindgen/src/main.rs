//! Runs wasm-bindgen's generator, and tunes what it writes. It is a crate of its own so that xtask stays quick to build.

mod arrange;
mod glue;
mod order;
mod planes;

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { bail!("usage: planward-bindgen MODULE FOLDER") };
    let mut output = Bindgen::new()
        .input_path(module)
        .out_name("planward")
        .web(true)?
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    planes::split(output.wasm_mut())?;
    output.emit(folder)?;
    let glue = Path::new(folder).join("planward.js");
    fs::write(&glue, glue::speed_up(fs::read_to_string(&glue)?)?)?;
    let module = Path::new(folder).join("planward_bg.wasm");
    Ok(fs::write(&module, arrange::arrange(&fs::read(&module)?)?)?)
}
