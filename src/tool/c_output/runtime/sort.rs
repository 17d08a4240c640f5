//! A stable sort in a tenth of the code of that in `std`, which is compiled anew for each call.
//!
//! All stable sorts give one result for a total order. This is a merge sort that merges from both
//! ends at once: neither end needs a branch or a test of bounds, and the processor overlaps the
//! two. Unlike `std` it gains nothing from few distinct keys, so only a large program gets it.

use std::cmp::Ordering;
use std::{mem, ptr};

/// From this length on, it pays to ask whether the two halves are in order already.
const WORTH_A_LOOK: usize = 16;

/// In the prelude. The bundler renames the program's calls to these.
pub trait CompactSort<T> {
    fn compact_sort(&mut self)
    where
        T: Ord;
    fn compact_sort_by<F: FnMut(&T, &T) -> Ordering>(&mut self, compare: F);
    fn compact_sort_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, key: F);
}

impl<T> CompactSort<T> for [T] {
    fn compact_sort(&mut self)
    where
        T: Ord,
    {
        sort(self, &mut T::lt);
    }

    fn compact_sort_by<F: FnMut(&T, &T) -> Ordering>(&mut self, mut compare: F) {
        sort(self, &mut |a, b| compare(a, b) == Ordering::Less);
    }

    fn compact_sort_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        sort(self, &mut |a, b| key(a).lt(&key(b)));
    }
}

fn sort<T>(items: &mut [T], is_less: &mut impl FnMut(&T, &T) -> bool) {
    let (start, length) = (items.as_mut_ptr(), items.len());
    if length < 2 || mem::size_of::<T>() == 0 {
        return;
    }
    #[cfg(panic = "unwind")]
    let backup = Backup {
        start,
        copy: bitwise_copy(items),
        length,
    };
    // SAFETY: both places hold the same items, and afterwards `items` has each of them once.
    unsafe { sort_into(start, bitwise_copy(items).as_mut_ptr(), length, is_less) };
    #[cfg(panic = "unwind")]
    backup.discard();
}

/// The copies lie beyond the vector's length, so it drops none.
fn bitwise_copy<T>(items: &[T]) -> Vec<T> {
    let mut copy = Vec::with_capacity(items.len());
    // SAFETY: there is room for all.
    unsafe { ptr::copy_nonoverlapping(items.as_ptr(), copy.as_mut_ptr(), items.len()) };
    copy
}

/// Puts the items back if a comparison panics, since halfway through a merge some are there twice.
#[cfg(panic = "unwind")]
struct Backup<T> {
    start: *mut T,
    copy: Vec<T>,
    length: usize,
}

#[cfg(panic = "unwind")]
impl<T> Backup<T> {
    fn discard(mut self) {
        self.length = 0;
    }
}

#[cfg(panic = "unwind")]
impl<T> Drop for Backup<T> {
    fn drop(&mut self) {
        // SAFETY: this undoes `bitwise_copy`.
        unsafe { ptr::copy_nonoverlapping(self.copy.as_ptr(), self.start, self.length) }
    }
}

/// Leaves the items sorted in `target`.
///
/// SAFETY: `target` and `source` hold the same `length` items, at least two. Comparisons see
/// either copy, so they must not free what an item owns, as by taking it out of a `Cell`.
#[inline(never)]
unsafe fn sort_into<T>(
    target: *mut T,
    source: *mut T,
    length: usize,
    is_less: &mut impl FnMut(&T, &T) -> bool,
) {
    let half = length / 2;
    // The two places swap roles at each level.
    if half > 1 {
        sort_into(source, target, half, is_less);
    }
    if length > 2 {
        sort_into(source.add(half), target.add(half), length - half, is_less);
    }
    // What is left of the halves is `left..left_end` and `right..right_end`.
    let (mut left, mut right) = (source, source.add(half));
    let (mut left_end, mut right_end) = (right, source.add(length));
    if length >= WORTH_A_LOOK && !is_less(&*right, &*right.sub(1)) {
        return ptr::copy_nonoverlapping(source, target, length);
    }
    let (mut front, mut back) = (target, target.add(length - 1));
    // Each end takes `half` items, so neither runs off a half.
    while front < back {
        let takes_right = is_less(&*right, &*left);
        ptr::copy_nonoverlapping(if takes_right { right } else { left }, front, 1);
        right = right.add(usize::from(takes_right));
        left = left.add(usize::from(!takes_right));

        let takes_left = is_less(&*right_end.sub(1), &*left_end.sub(1));
        let end = if takes_left { left_end } else { right_end };
        ptr::copy_nonoverlapping(end.sub(1), back, 1);
        left_end = left_end.sub(usize::from(takes_left));
        right_end = right_end.sub(usize::from(!takes_left));
        (front, back) = (front.add(1), back.sub(1));
    }
    if front == back {
        let is_in_left = left < left_end;
        ptr::copy_nonoverlapping(if is_in_left { left } else { right }, front, 1);
        left = left.add(usize::from(is_in_left));
    }
    // The ends miss each other only if the order is not total, as with a NaN. Any order will do
    // then, but each item must be there once.
    if left != left_end {
        ptr::copy_nonoverlapping(source, target, length);
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Ordering;
    use std::panic::{catch_unwind, resume_unwind, AssertUnwindSafe};

    use super::CompactSort;

    /// Keys that look random, each with its place.
    fn items(length: u64, keys: u64) -> Vec<(u64, u64)> {
        let key = |place: u64| ((place + length).pow(3) * 0x9e37_79b9 / 1000) % keys;
        (0..length).map(|place| (key(place), place)).collect()
    }

    #[test]
    fn equal_items_keep_their_order_at_every_length() {
        for length in 0..150 {
            for keys in [1, 3, 1000] {
                let (mut ours, mut expected) = (items(length, keys), items(length, keys));
                ours.compact_sort_by_key(|item| item.0);
                expected.sort_by_key(|item| item.0);
                assert_eq!(ours, expected);
            }
        }
    }

    #[test]
    fn no_item_is_lost_to_an_order_that_is_not_total_or_that_panics() {
        for last_call in [1, 50, 400, usize::MAX] {
            let (mut ours, mut expected, mut calls) = (items(101, 50), items(101, 50), 0);
            let erratic = |_: &_, _: &_| -> Ordering {
                calls += 1;
                if calls == last_call {
                    resume_unwind(Box::new(()));
                }
                (calls * calls % 7).cmp(&2)
            };
            let outcome = catch_unwind(AssertUnwindSafe(|| ours.compact_sort_by(erratic)));
            assert_eq!(outcome.is_ok(), calls < last_call);
            ours.compact_sort();
            expected.sort();
            assert_eq!(ours, expected);
        }
    }
}
