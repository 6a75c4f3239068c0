//! Maps and sets for looking things up. They keep the order of insertion, never that of a hash.
//!
//! A B-tree adds about 1 kB to the gzipped WebAssembly modules for each type, so it is for sorted keys only.

use std::hash::{BuildHasherDefault, DefaultHasher};

/// A map.
pub(crate) type Table<K, V> = indexmap::IndexMap<K, V, BuildHasherDefault<DefaultHasher>>;
/// A set.
pub(crate) type Keys<K> = indexmap::IndexSet<K, BuildHasherDefault<DefaultHasher>>;
