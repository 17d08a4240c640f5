//! Tells what fills a C file that is too large.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::pack::Packer;

/// Each topic, and what the mangled names of its functions contain. The first that matches counts.
const TOPICS: [(&str, &[&str]); 9] = [
    ("sorting, compiled anew for each call", &["4sort"]),
    (
        "BTreeMap and BTreeSet, compiled anew for each type",
        &["btree"],
    ),
    ("HashMap and HashSet", &["hashbrown", "4hash", "..hash.."]),
    (
        "Unicode tables, which the `ascii` methods do without",
        &["unicode"],
    ),
    (
        "reading and printing floats",
        &["flt2dec", "dec2flt", "5float", "bignum"],
    ),
    (
        "unwinding, since a panic may be caught",
        &["panick", "unwind", "personality", "eh_frame"],
    ),
    ("`{:?}`", &["Debug", "8builders", "..builders.."]),
    ("formatting", &["3fmt", "..fmt..", "7padding"]),
    (
        "your code, with what is inlined in it",
        &["solution", "onefile_start"],
    ),
];
const OTHER: &str = "the rest of `std`";

/// The linked bytes of each topic.
#[derive(Default)]
pub struct Contents(BTreeMap<&'static str, Vec<u8>>);

impl Contents {
    /// `owner` is the name of a function that is, or that uses, these bytes.
    pub fn add(&mut self, owner: &str, bytes: &[u8]) {
        let matches = |parts: &[&str]| parts.iter().any(|part| owner.contains(part));
        let topic = TOPICS.iter().find(|(_, parts)| matches(parts));
        let topic = topic.map_or(OTHER, |(topic, _)| topic);
        self.0.entry(topic).or_default().extend(bytes);
    }

    /// Shares out the file's `size`, by how large each topic is when compressed alone.
    pub fn describe(&self, size: usize) -> String {
        let weigh = |(&topic, bytes): (&&'static str, &Vec<u8>)| {
            let mut packer = Packer::default();
            packer.bytes(bytes);
            (packer.bit_count(), topic)
        };
        let mut weights: Vec<(usize, &str)> = self.0.iter().map(weigh).collect();
        weights.sort_by_key(|&(weight, _)| Reverse(weight));
        let total: usize = weights.iter().map(|(weight, _)| weight).sum();
        let mut text = format!("the {size} bytes of C are made up roughly of:");
        for (weight, topic) in weights {
            let hundreds = (size as f64 * weight as f64 / total as f64 / 100.0).round();
            if hundreds > 0.0 {
                text += &format!("\n{:8}  {topic}", hundreds * 100.0);
            }
        }
        text
    }
}
