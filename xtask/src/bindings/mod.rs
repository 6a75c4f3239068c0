//! Building, checking and packaging the WebAssembly, Node and Python bindings.

pub mod build;
pub mod checks;
mod examples;
pub mod package;
