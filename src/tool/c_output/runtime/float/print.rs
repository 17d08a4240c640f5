//! `{}`, `{:?}` and `{:e}` for floats.

use std::ffi::c_int;
use std::fmt::{Formatter, Result};
use std::str;

use super::shortest::shortest;
use super::Float;
use crate::padding::pad_number;

/// The longest number without a precision, 5e-324, has 326 characters.
const TEXT_BYTES: usize = 336;

/// Ten to this power fits a `u64`.
const MAX_QUICK_PRECISION: usize = 19;

pub fn display<T: Float>(number: &T, out: &mut Formatter) -> Result {
    print(*number, out, Notation::Plain { least_decimals: 0 })
}

pub fn debug<T: Float>(number: &T, out: &mut Formatter) -> Result {
    let magnitude = (*number).into().abs();
    if out.precision().is_some() || magnitude == 0.0 || T::PLAIN_RANGE.contains(&magnitude) {
        return print(*number, out, Notation::Plain { least_decimals: 1 });
    }
    lower_exp(number, out)
}

pub fn lower_exp<T: Float>(number: &T, out: &mut Formatter) -> Result {
    print(*number, out, Notation::Scientific)
}

#[derive(Clone, Copy)]
enum Notation {
    Plain { least_decimals: i32 },
    Scientific,
}

/// It is inlined so that a program holds only the notations that it uses.
#[inline(always)]
fn print<T: Float>(number: T, out: &mut Formatter, notation: Notation) -> Result {
    let wide: f64 = number.into();
    let magnitude = wide.abs();
    let mut text = Text::new();
    let from_c;
    let body = match (out.precision(), notation) {
        _ if wide.is_nan() => return pad_number(out, "", "", "NaN"),
        _ if wide.is_infinite() => "inf".as_bytes(),
        (Some(precision), Notation::Plain { .. }) => match rounded(magnitude, precision) {
            Some(digits) => text.decimal(digits, -(precision as i32), 0),
            None => {
                from_c = ask_c(b"%.*f\0", precision, magnitude);
                &from_c
            }
        },
        (Some(precision), Notation::Scientific) => {
            from_c = with_bare_exponent(ask_c(b"%.*e\0", precision, magnitude));
            &from_c
        }
        (None, _) => {
            let (digits, power) = match magnitude == 0.0 {
                true => (0, 0),
                false => shortest(number),
            };
            match notation {
                Notation::Plain { least_decimals } => text.decimal(digits, power, least_decimals),
                Notation::Scientific => text.scientific(digits, power),
            }
        }
    };
    let sign = crate::padding::sign(out, wide.is_sign_positive());
    // SAFETY: all of it is ASCII.
    pad_number(out, sign, "", unsafe { str::from_utf8_unchecked(body) })
}

/// `magnitude * 10^precision` to the nearest integer, with ties to even, if that is quick.
#[inline]
fn rounded(magnitude: f64, precision: usize) -> Option<u64> {
    let (mantissa, exponent) = magnitude.decode();
    if exponent >= 0 || precision > MAX_QUICK_PRECISION {
        return None;
    }
    let product = u128::from(mantissa) * u128::from(10_u64.pow(precision as u32));
    // The product has under 120 bits, so any longer shift gives 0 as well.
    let shift = exponent.unsigned_abs().min(127) - 1;
    let halves = u64::try_from(product >> shift).ok()?;
    let is_tie = u128::from(halves) << shift == product;
    Some(halves / 2 + u64::from(halves % 2 == 1 && (!is_tie || halves % 4 == 3)))
}

#[inline]
fn ask_c(format: &[u8], precision: usize, magnitude: f64) -> Vec<u8> {
    extern "C" {
        fn sprintf(text: *mut u8, format: *const u8, ...) -> c_int;
    }
    let precision = c_int::try_from(precision).unwrap();
    let mut text = Vec::with_capacity(TEXT_BYTES + precision as usize);
    // SAFETY: the format ends in a zero and takes these arguments. There is room for the 309
    // digits of the largest float, and for its decimals.
    unsafe {
        let length = sprintf(text.as_mut_ptr(), format.as_ptr(), precision, magnitude);
        text.set_len(usize::try_from(length).unwrap());
    }
    text
}

/// C writes `1.5e+07` and `1.5e-07` for Rust's `1.5e7` and `1.5e-7`.
fn with_bare_exponent(mut text: Vec<u8>) -> Vec<u8> {
    if let [.., b'+' | b'-', b'0', _] = text[..] {
        text.remove(text.len() - 2);
    }
    text.retain(|&byte| byte != b'+');
    text
}

/// A number's characters, which are written from the last to the first.
struct Text {
    bytes: [u8; TEXT_BYTES],
    start: usize,
}

impl Text {
    fn new() -> Text {
        Text {
            bytes: [0; TEXT_BYTES],
            start: TEXT_BYTES,
        }
    }

    fn prepend(&mut self, byte: u8) {
        self.start -= 1;
        self.bytes[self.start] = byte;
    }

    /// Prepends `digits * 10^power` without an exponent, and returns the whole text.
    #[inline(never)]
    fn decimal(&mut self, mut digits: u64, power: i32, least_decimals: i32) -> &[u8] {
        let mut place = power.min(-least_decimals);
        while digits != 0 || place <= 0 {
            let mut digit = 0;
            if place >= power {
                (digit, digits) = (digits % 10, digits / 10);
            }
            self.prepend(b'0' + digit as u8);
            place += 1;
            if place == 0 {
                self.prepend(b'.');
            }
        }
        &self.bytes[self.start..]
    }

    fn scientific(&mut self, digits: u64, power: i32) -> &[u8] {
        let decimals = digits.checked_ilog10().unwrap_or(0) as i32;
        let exponent = power + decimals;
        self.decimal(exponent.unsigned_abs().into(), 0, 0);
        if exponent < 0 {
            self.prepend(b'-');
        }
        self.prepend(b'e');
        self.decimal(digits, -decimals, 0)
    }
}
