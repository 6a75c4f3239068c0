//! Speeds up the generator's JavaScript where each string of an event or a decision passes through it.

use anyhow::{Result, ensure};

/// What the generator writes, and what takes its place.
const REPLACEMENTS: [(&str, &str); 2] = [
    // `TextDecoder` takes longer to start than short ASCII takes to copy.
    (
        "    return decodeText(getUint8ArrayMemory0().subarray(ptr, ptr + len));",
        "    const memory = getUint8ArrayMemory0();
    if (len <= 32) {
        const codes = new Array(len);
        let bits = 0;
        for (let index = 0; index < len; index++) bits |= codes[index] = memory[ptr + index];
        if (bits < 0x80) return String.fromCharCode(...codes);
    }
    return decodeText(memory.subarray(ptr, ptr + len));",
    ),
    // Asking a buffer whether the memory has grown is slow. An array over it simply becomes empty.
    (
        "function getDataViewMemory0() {
    if (cachedDataViewMemory0 === null || cachedDataViewMemory0.buffer.detached === true || \
         (cachedDataViewMemory0.buffer.detached === undefined && cachedDataViewMemory0.buffer !== wasm.memory.buffer)) {",
        "let viewedBytes;
function getDataViewMemory0() {
    if (cachedDataViewMemory0 === null || viewedBytes.length === 0) {
        viewedBytes = getUint8ArrayMemory0();",
    ),
];

pub fn speed_up(mut glue: String) -> Result<String> {
    for (slow, fast) in REPLACEMENTS {
        ensure!(glue.matches(slow).count() == 1, "the generator no longer writes this once:\n{slow}");
        glue = glue.replace(slow, fast);
    }
    Ok(glue)
}
