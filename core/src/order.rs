//! Sorting that is compiled once for all types.
//!
//! The standard library compiles its sort anew for each type and comparison, and `collect` sorts on
//! the way into a B-tree. Those copies were 40 kB of the WebAssembly module.

use std::cmp::Ordering;

pub(crate) trait Gather: Iterator + Sized {
    /// `collect`, for a `BTreeMap` or a `BTreeSet`.
    fn gather<C: Default + Extend<Self::Item>>(self) -> C {
        let mut tree = C::default();
        tree.extend(self);
        tree
    }
}

impl<I: Iterator> Gather for I {}

/// Stable sorts.
pub(crate) trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let compare_at = |one: usize, other: usize| {
            self.get(one).zip(self.get(other)).map_or(Ordering::Equal, |(one, other)| compare(one, other))
        };
        for (one, other) in swaps(self.len(), &compare_at) {
            self.swap(one, other);
        }
    }
}

/// The swaps that sort `length` items, which `compare` compares by their indices. Equal items keep their order.
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    // For each place, the index of the item that belongs there.
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_unstable_by(|&one, &other| compare(one, other).then(one.cmp(&other)));
    let mut swaps = Vec::new();
    for start in 0..length {
        // Each place of a cycle takes its item, and is then marked as its own source.
        let mut place = start;
        while let Some(source) = sources.get_mut(place).map(|source| std::mem::replace(source, place))
            && source != start
            && source != place
        {
            swaps.push((place, source));
            place = source;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_sorts_as_the_stable_sort_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..200 {
            let mut items: Vec<(u8, usize)> = (0..length).map(|place| (random.u8(..9), place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            items.order_by_key(|item| item.0);
            assert_eq!(items, expected);
        }
    }
}
