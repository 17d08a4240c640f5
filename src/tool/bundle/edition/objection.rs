//! What the proof tells the repairs. Each number is an offset into the unlinked text.

use super::text::Span;
use crate::project::package::Edition;

/// Why a crate does not pass.
pub struct Objection {
    pub place: usize,
    pub cause: String,
    /// Whether the code does not compile, rather than differs.
    pub is_error: bool,
    /// Whether a repair is to blame: the crate compiled in its own edition before.
    pub is_regression: bool,
    pub repairs: Vec<Repair>,
}

impl Objection {
    pub fn new(place: usize, cause: impl Into<String>) -> Objection {
        Objection {
            place,
            cause: cause.into(),
            is_error: false,
            is_regression: false,
            repairs: Vec::new(),
        }
    }
}

pub enum Repair {
    /// What a lint proposes.
    Edits(Vec<Edit>),
    /// A place in a function, and its temporaries whose drop may show, in the order in which they
    /// are made.
    Temporaries(usize, Vec<Temporary>),
    /// A temporary that a `let` kept alive until the code around it was rewritten.
    Extension(Span),
    /// A call of `into_iter` by its name, and what it is called on.
    IntoIter(usize, Receiver),
    /// A closure, and the fields that it captures.
    Captures(usize, Vec<Captured>),
    /// A closure, and the whole variables that it owns.
    Owns(usize, Vec<String>),
    /// A closure, and the type that it returns.
    Returns(usize, &'static str),
}

pub struct Temporary {
    /// Unless a standard macro makes it.
    pub span: Option<Span>,
    /// Whether it makes the editions differ.
    pub is_guilty: bool,
    /// Where its own edition drops it.
    pub end: Option<usize>,
    /// Whether it is moved from on some path.
    pub is_moved: bool,
}

#[derive(PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

pub struct Captured {
    /// As in `pair.0`.
    pub path: String,
    /// How it is borrowed, if it is.
    pub reference: Option<&'static str>,
    /// The offset of its variable's declaration.
    pub declared: usize,
}

#[derive(Clone, Copy)]
pub struct Receiver {
    pub is_boxed: bool,
    pub is_borrowed: bool,
}

impl Receiver {
    /// From its type, as MIR prints it after the `<` of a call.
    pub fn of(callee: &str) -> Option<Receiver> {
        let name = callee.trim_start_matches(['<', '&']);
        let (is_boxed, is_borrowed) = (
            name.starts_with("std::boxed::Box<["),
            callee.starts_with("<&"),
        );
        // The type of a slice does not end in a length.
        let length = name.rsplit_once("; ").map_or("", |(_, length)| length);
        let is_array = name.starts_with('[') && length.matches(']').count() == 1;
        (is_boxed || is_array).then_some(Receiver {
            is_boxed,
            is_borrowed,
        })
    }

    pub fn edition(self) -> Edition {
        if self.is_boxed {
            2024
        } else {
            2021
        }
    }
}
