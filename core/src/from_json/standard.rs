//! The types of the standard library and of serde_json.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde_json::Value;
use serde_json::value::RawValue;

use super::reader::Place;
use super::{FromJson, Reader};

macro_rules! left_to_serde_json {
    ($($type:ty),*) => {
        $(impl FromJson for $type {
            fn read_json(reader: &mut Reader<'_>) -> Self {
                reader.parse()
            }
        })*
    };
}

left_to_serde_json!(bool, u8, u32, u64, usize, i32, i64, f64, Value, Box<RawValue>);

impl FromJson for String {
    fn read_json(reader: &mut Reader<'_>) -> Self {
        reader.text().into_owned()
    }
}

impl<T: FromJson> FromJson for Option<T> {
    const IS_OPTIONAL: bool = true;

    fn read_json(reader: &mut Reader<'_>) -> Self {
        (reader.json() != "null").then(|| T::read_json(reader))
    }
}

impl<T: FromJson> FromJson for Box<T> {
    fn read_json(reader: &mut Reader<'_>) -> Self {
        Self::new(T::read_json(reader))
    }
}

impl<T: FromJson> FromJson for Vec<T> {
    fn read_json(reader: &mut Reader<'_>) -> Self {
        let mut values = Self::new();
        reader.each_item(&mut |item| values.push(T::read_json(item)));
        values
    }
}

impl<T: FromJson> FromJson for VecDeque<T> {
    fn read_json(reader: &mut Reader<'_>) -> Self {
        Vec::read_json(reader).into()
    }
}

impl<T: FromJson + Ord> FromJson for BTreeSet<T> {
    fn read_json(reader: &mut Reader<'_>) -> Self {
        let mut values = Self::new();
        reader.each_item(&mut |item| _ = values.insert(T::read_json(item)));
        values
    }
}

impl<K: FromJson + Ord, V: FromJson> FromJson for BTreeMap<K, V> {
    fn read_json(reader: &mut Reader<'_>) -> Self {
        let mut map = Self::new();
        reader.each_member(&mut |key, value| _ = map.insert(K::read_json(key), V::read_json(value)));
        map
    }
}

impl<A: FromJson, B: FromJson> FromJson for (A, B) {
    fn read_json(reader: &mut Reader<'_>) -> Self {
        let [first, second] = reader.items();
        (reader.inner(Place::Index(0), first), reader.inner(Place::Index(1), second))
    }
}

impl<T: FromJson, const N: usize> FromJson for [T; N] {
    fn read_json(reader: &mut Reader<'_>) -> Self {
        let mut items = reader.items::<N>().into_iter();
        std::array::from_fn(|index| reader.inner(Place::Index(index), items.next().unwrap_or_default()))
    }
}
