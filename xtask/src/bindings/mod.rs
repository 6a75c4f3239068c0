//! Building, checking and packaging the WebAssembly, Node and Python bindings.

pub mod build;
pub mod checks;
pub(crate) mod examples;
pub mod installs;
pub mod package;
