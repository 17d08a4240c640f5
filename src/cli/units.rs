//! The units in which users give limits, and read them.

use std::time::Duration;

pub const MEGABYTE: u64 = 1 << 20;

/// Some thirty years, which an `Instant` can take on every system.
const MOST_SECONDS: f64 = 1e9;

pub fn bytes(megabytes: f64) -> u64 {
    (megabytes * MEGABYTE as f64) as u64
}

#[allow(dead_code)]
pub fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / MEGABYTE as f64
}

/// `seconds` is not negative. The result is safe to add to an `Instant`.
pub fn duration(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds.min(MOST_SECONDS))
}
