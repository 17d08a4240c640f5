//! The functions of `std` that our linker exchanges for smaller ones with the same results.
//!
//! Because this table holds their addresses, the optimiser leaves their signatures alone. Where it
//! has inlined one, the program keeps the original, which costs bytes and nothing else.

use std::fmt::{Debug, Display, Formatter, LowerExp, Result};
use std::str::FromStr;

use crate::{float, padding};

/// The original, and then its replacement.
#[repr(C)]
pub struct Replacement([*const (); 2]);

// SAFETY: nothing reads it at run time.
unsafe impl Sync for Replacement {}

/// Each pair must fit one type of function pointer.
macro_rules! replacements {
    ($name:ident: $($kind:ty { $($original:expr => $replacement:expr,)* })*) => {
        #[no_mangle]
        static $name: [Replacement; [$($(stringify!($original)),*),*].len()] =
            [$($(Replacement([$original as $kind as _, $replacement as $kind as _])),*),*];
    };
}

replacements! { onefile_replace_always:
    fn(&str) -> std::result::Result<f32, _> { f32::from_str => float::parse_f32, }
    fn(&str) -> std::result::Result<f64, _> { f64::from_str => float::parse_f64, }
    fn(&f32, &mut Formatter) -> Result {
        Display::fmt => float::display,
        Debug::fmt => float::debug,
        LowerExp::fmt => float::lower_exp,
    }
    fn(&f64, &mut Formatter) -> Result {
        Display::fmt => float::display,
        Debug::fmt => float::debug,
        LowerExp::fmt => float::lower_exp,
    }
    fn(&mut Formatter<'static>, &str) -> Result { Formatter::pad => padding::pad, }
    fn(&mut Formatter<'static>, bool, &str, &str) -> Result {
        Formatter::pad_integral => padding::pad_integral,
    }
}

// A program that never shows `Debug` text still refers to it, in the table of methods of each
// `Box<dyn Error>` and in the messages of panics that unwind.
#[cfg(not(shows_debug))]
replacements! { onefile_replace_unseen:
    fn(&std::io::Error, &mut Formatter) -> Result { Debug::fmt => nothing, }
    fn(&std::num::ParseIntError, &mut Formatter) -> Result { Debug::fmt => nothing, }
    fn(&std::num::ParseFloatError, &mut Formatter) -> Result { Debug::fmt => nothing, }
    fn(&str, &mut Formatter) -> Result { Debug::fmt => nothing, }
    fn(&char, &mut Formatter) -> Result { Debug::fmt => nothing, }
}

#[cfg(not(shows_debug))]
fn nothing<T: ?Sized>(_: &T, _: &mut Formatter) -> Result {
    Ok(())
}
