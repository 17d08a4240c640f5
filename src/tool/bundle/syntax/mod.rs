//! As much of Rust's syntax as a bundler needs: tokens, items, attributes, imports, and the
//! `grammar` of the rest.
//!
//! Code is parsed only where a question needs it, so syntax newer than this program passes through.

pub mod attribute;
pub mod error;
pub mod grammar;
pub mod item;
pub mod layout;
pub mod lexer;
pub mod literal;
pub mod merging;
pub mod path;
pub mod predicates;
pub mod print;
pub mod sources;
pub mod stored;
pub mod token;
pub mod use_tree;

/// Whether `word` is in a list that spaces separate.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known == word)
}

/// Whether this is one of the standard macros whose arguments are ordinary code.
pub fn is_standard_macro(name: &str) -> bool {
    is_among(
        name,
        "assert assert_eq assert_ne cfg compile_error concat dbg debug_assert debug_assert_eq \
         debug_assert_ne eprint eprintln format format_args matches panic print println \
         thread_local todo unimplemented unreachable vec write writeln",
    )
}

/// Whether this is any of the standard macros that need no import.
pub fn is_prelude_macro(name: &str) -> bool {
    const OTHERS: &str = "cfg_select column env file include include_bytes include_str \
        is_x86_feature_detected line module_path option_env stringify try";
    is_standard_macro(name) || is_among(name, OTHERS)
}

pub fn is_standard_crate(name: &str) -> bool {
    matches!(name, "std" | "core" | "alloc")
}
