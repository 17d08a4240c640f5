//! Reads the names that rustc gives to functions.

/// The path of a mangled free function, in either of Rust's schemes. Both spell each name as its
/// length and then its letters:
///
/// ```text
/// _ZN               4core 9panicking 5panic 17h0123456789abcdefE
/// _R NvNt Cs1a2B3c_ 4core 9panicking 5panic
/// ```
pub fn path_of(symbol: &str) -> Option<String> {
    let mut rest = match symbol.strip_prefix("_ZN") {
        Some(names) => names,
        None => {
            let mut nesting = symbol.strip_prefix("_R")?.trim_start_matches('I');
            while let Some(inner) = nesting.strip_prefix('N') {
                nesting = inner.get(1..)?;
            }
            nesting.strip_prefix("Cs")?.split_once('_')?.1
        }
    };
    let mut names = Vec::new();
    while let Some(digits @ 1..) = rest.find(|letter: char| !letter.is_ascii_digit()) {
        let end = digits.checked_add(rest[..digits].parse().ok()?)?;
        let Some(name) = rest.get(digits..end) else {
            break;
        };
        // The older scheme ends in a hash, which is no part of the path.
        if &rest[end..] != "E" {
            names.push(name);
        }
        rest = &rest[end..];
    }
    Some(names.join("::"))
}
