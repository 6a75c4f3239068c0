use std::fs::{self, File};
use std::io::{BufWriter, Write};

use anyhow::{Result, bail};
use planward_conformance::interface::Interface;
use planward_conformance::{generate, root, sequences};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let interface = Interface::of_core()?;
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["generate"] => {
            for (path, text) in generate::files(&interface)? {
                fs::write(root().join(path), text)?;
            }
        }
        ["sequences", count, path] => {
            let mut file = BufWriter::new(File::create(path)?);
            for seed in 0..count.parse()? {
                serde_json::to_writer(&mut file, &sequences::record(&interface, seed)?)?;
                writeln!(file)?;
            }
            file.flush()?;
        }
        _ => bail!("usage: planward-conformance generate | sequences COUNT FILE"),
    }
    Ok(())
}
