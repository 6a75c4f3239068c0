//! Stores the tables of 16-bit numbers as all their low bytes and then all their high bytes, which gzip
//! packs far better. They are the encodings' tables. The module puts them in place as it starts.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use walrus::ir::{BinaryOp, LoadKind, MemArg, StoreKind, Value};
use walrus::{ConstExpr, DataKind, FunctionBuilder, FunctionId, MemoryId, Module, ValType};

const BLOCK_BYTES: usize = 4096;
const BYTE: LoadKind = LoadKind::I32_8 { kind: walrus::ir::ExtendedLoad::ZeroExtend };

pub fn split(module: &mut Module) -> Result<()> {
    let id = module.data.iter().max_by_key(|data| data.value.len()).context("it has no data")?.id();
    let data = module.data.get_mut(id);
    let DataKind::Active { memory, offset: ConstExpr::Value(Value::I32(base)) } = data.kind else {
        bail!("its data has no fixed address")
    };
    let tables = best_range(&data.value);
    let after = data.value.split_off(tables.end);
    let planes = planes(&data.value.split_off(tables.start));
    let (start, end) = (base + i32::try_from(tables.start)?, base + i32::try_from(tables.end)?);
    // Until then they wait at the far end of the stack, which lies below all data.
    ensure!(end - start <= base && module.start.is_none(), "it has no room or no time for the tables");

    let at = |address| DataKind::Active { memory, offset: ConstExpr::Value(Value::I32(address)) };
    module.data.add(at(0), planes);
    module.data.add(at(end), after);
    module.start = Some(interleaver(module, memory, start, (end - start) / 2));
    Ok(())
}

fn planes(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().step_by(2).chain(bytes.iter().skip(1).step_by(2)).copied().collect()
}

/// The run of whole blocks that gains most.
fn best_range(bytes: &[u8]) -> Range<usize> {
    let packed = |bytes: &[u8]| miniz_oxide::deflate::compress_to_vec(bytes, 9).len().cast_signed();
    let (mut best, mut most, mut start, mut gain) = (0..0, 0, 0, 0);
    for (index, block) in bytes.chunks_exact(BLOCK_BYTES).enumerate() {
        let (planes, end) = (planes(block), (index + 1) * BLOCK_BYTES);
        gain += packed(block) - planes.chunks(BLOCK_BYTES / 2).map(packed).sum::<isize>();
        if gain <= 0 {
            (start, gain) = (end, 0);
        } else if gain > most {
            (best, most) = (start..end, gain);
        }
    }
    best
}

/// A function that makes `count` numbers at `start` from the planes at address 0.
fn interleaver(module: &mut Module, memory: MemoryId, start: i32, count: i32) -> FunctionId {
    let index = module.locals.add(ValType::I32);
    let byte_at = |offset: i32| MemArg { align: 1, offset: offset.cast_unsigned().into() };
    let mut function = FunctionBuilder::new(&mut module.types, &[], &[]);
    function.func_body().loop_(None, |body| {
        for plane in 0..2 {
            body.local_get(index).i32_const(2).binop(BinaryOp::I32Mul);
            body.local_get(index).load(memory, BYTE, byte_at(plane * count));
            body.store(memory, StoreKind::I32_8 { atomic: false }, byte_at(start + plane));
        }
        let again = body.id();
        body.local_get(index).i32_const(1).binop(BinaryOp::I32Add).local_tee(index);
        body.i32_const(count).binop(BinaryOp::I32LtU).br_if(again);
    });
    function.finish(Vec::new(), &mut module.funcs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_table_is_chosen() {
        let text: Vec<u8> = include_bytes!("planes.rs").iter().cycle().take(BLOCK_BYTES).copied().collect();
        let table = (0..4096_u16).flat_map(|number| (number * 7).to_le_bytes()).collect();
        assert_eq!(best_range(&[text.clone(), table, text].concat()), BLOCK_BYTES..3 * BLOCK_BYTES);
    }
}
