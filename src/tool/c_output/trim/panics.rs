//! Recognises the parts of `std` that serve nothing but panics.

use crate::c_output::symbols::path_of;

/// Every panic passes through the first few; the rest only prepare a message, so one that a later
/// Rust renames costs bytes and nothing else. The caller checks that the function cannot return.
const PANICS: &[&str] = &[
    "core::panicking::",
    "std::panicking::begin_panic",
    "std::panicking::panic_with_hook",
    "std::panicking::rust_panic",
    "std::panicking::resume_unwind",
    "alloc::alloc::handle_alloc_error",
    "alloc::raw_vec::capacity_overflow",
    "alloc::raw_vec::handle_error",
    "core::cell::panic_already_",
    "core::option::expect_failed",
    "core::option::unwrap_failed",
    "core::result::unwrap_failed",
    "core::slice::index::slice_",
    "core::str::slice_error_fail",
    "std::thread::local::panic_access_error",
];

pub fn is_panic(symbol: &str) -> bool {
    path_of(symbol).is_some_and(|path| PANICS.iter().any(|prefix| path.starts_with(prefix)))
}

#[cfg(test)]
mod tests {
    use super::is_panic;

    #[test]
    fn panics_are_known_in_both_manglings() {
        assert!(is_panic("_ZN4core9panicking9panic_fmt17h0123456789abcdefE"));
        assert!(is_panic("_RNvNtCsgEmfK2I1SDS_4core9panicking9panic_fmt"));
        assert!(is_panic(
            "_RINvNtCsgEmfK2I1SDS_4core9panicking13assert_failedllEB4_"
        ));
    }

    #[test]
    fn a_function_that_only_mentions_a_panic_is_kept() {
        assert!(!is_panic(
            "_ZN8solution4core9panicking5panic17h0123456789abcdefE"
        ));
        assert!(!is_panic(
            "_RINvNtCs1_4core3ptr13drop_in_placeNtNtCs1_4core9panicking10AssertKindE"
        ));
        assert!(!is_panic(
            "_RNvNtNtCs1_3std9panicking11panic_count17is_zero_slow_path"
        ));
    }
}
