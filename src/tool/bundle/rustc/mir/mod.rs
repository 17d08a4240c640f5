//! Reads the MIR that rustc prints, to tell whether two compilations of one text do the same.
//!
//! Each line of a function is a step, with the span of the code that it came from:
//!
//! ```text
//! _3 = Loud::get(move _4) -> [return: bb1, unwind: bb8]; // scope 2 at main.rs:5:62: 5:77
//! ```
//!
//! The format is not stable. But both sides of a comparison come from one compiler, and a line that
//! is not understood is compared as it stands, so a new format can cause a refusal, not a pass.

mod compare;
mod function;
mod places;

pub use compare::{first_difference, Leniency};
pub use function::Function;

/// MIR as it is built, with spans and whole paths. Stable Rust takes these flags with
/// `RUSTC_BOOTSTRAP`. The passes that are turned off add checks wherever a pointer is read.
pub const FLAGS: [&str; 5] = [
    "-Zmir-opt-level=0",
    "-Zmir-include-spans=on",
    "-Ztrim-diagnostic-paths=no",
    "-Zmir-enable-passes=-CheckAlignment,-CheckNull,-CheckEnums",
    "-Zno-codegen",
];

/// A function, a closure or a constant, not yet parsed. Most are the same to the letter.
#[derive(PartialEq, Eq)]
pub struct Printed<'a> {
    pub header: &'a str,
    body: &'a str,
    /// The bodies of the constants that the compiler has moved out of it.
    promoted: Vec<&'a str>,
}

/// In the order of their definitions.
pub fn split(mir: &str) -> Vec<Printed<'_>> {
    let mut functions: Vec<Printed> = Vec::new();
    let mut rest = mir;
    while let Some((header, after)) = rest.split_once('\n') {
        let length = header.ends_with('{').then(|| after.find("\n}\n")).flatten();
        let body = &after[..length.unwrap_or(0)];
        rest = &after[length.map_or(0, |length| length + 2)..];
        let is_data = header.starts_with("alloc") && header.contains("size: ");
        match functions.last_mut() {
            _ if is_data || header.is_empty() || header.starts_with("//") => {}
            Some(last) if header.contains("promoted[") => last.promoted.push(body),
            _ if header.starts_with("alloc") && body.is_empty() => {}
            _ => functions.push(Printed {
                header,
                body,
                promoted: Vec::new(),
            }),
        }
    }
    functions
}

impl<'a> Printed<'a> {
    /// A function's path, or a constant's whole declaration.
    pub fn name(&self) -> String {
        let function = self
            .header
            .split_once('(')
            .filter(|_| self.header.starts_with("fn "));
        places::erased(function.map_or(self.header, |(name, _)| name))
    }

    /// The type that it drops, if it may be a destructor.
    pub fn dropped_type(&self) -> Option<&'a str> {
        let (_, parameter) = self.header.split_once("::drop(_1: &mut ")?;
        parameter.split(['<', ')']).next()?.rsplit("::").next()
    }

    /// The span of the `|…|`, if it is a closure. That also names its type.
    pub fn closure(&self) -> Option<&'a str> {
        let (_, parameters) = self.header.split_once("}(_1: ")?;
        let (_, span) = parameters.split_once("{closure@")?;
        span.split('}').next()
    }
}
