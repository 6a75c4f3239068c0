//! Writes a module again with its functions in another order, in which it compresses better.

use std::cmp::Reverse;
use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Operator, Parser, Payload, TypeRef};

use crate::order;

/// A call of a function with a lower index is a byte shorter.
const SHORT_INDICES: usize = 128;

pub fn arrange(module: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut bodies, mut callees) = (0, Vec::new(), Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => {
                for operator in body.get_operators_reader()? {
                    if let Operator::Call { function_index } = operator? {
                        callees.extend((function_index as usize).checked_sub(imported));
                    }
                }
                bodies.push(body.as_bytes());
            }
            _ => {}
        }
    }

    let mut calls = vec![0; bodies.len()];
    callees.into_iter().for_each(|callee| calls[callee] += 1);
    let mut order: Vec<usize> = (0..bodies.len()).collect();
    order.sort_by_key(|&function| Reverse(calls[function]));
    let rest = order.split_off(SHORT_INDICES.saturating_sub(imported).min(order.len()));
    let their_bodies: Vec<_> = rest.iter().map(|&function| bodies[function]).collect();
    order.extend(order::by_likeness(&their_bodies).into_iter().map(|place| rest[place]));

    let mut indices: Vec<u32> = (0..).take(imported + order.len()).collect();
    for (place, function) in order.iter().enumerate() {
        indices[imported + function] = u32::try_from(imported + place)?;
    }
    let mut arranged = Module::new();
    Arrangement { order, indices }.parse_core_module(&mut arranged, Parser::new(0), module)?;
    let arranged = arranged.finish();
    wasmparser::validate(&arranged)?;
    Ok(arranged)
}

struct Arrangement {
    /// The module's own functions, by their old places.
    order: Vec<usize>,
    /// The new index for each old one. Imports come first, and keep theirs.
    indices: Vec<u32>,
}

impl Reencode for Arrangement {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        new: &mut FunctionSection,
        old: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &function in &self.order {
            new.function(types[function]);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, new: &mut CodeSection, old: CodeSectionReader<'_>) -> Result<(), Error> {
        let bodies = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order
            .clone()
            .into_iter()
            .try_for_each(|function| self.parse_function_body(new, bodies[function].clone()))
    }
}
