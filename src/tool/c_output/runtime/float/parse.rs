//! `str::parse` for floats.

use std::mem;
use std::num::ParseFloatError;

extern "C" {
    fn strtof(text: *const u8, end: *mut *const u8) -> f32;
    fn strtod(text: *const u8, end: *mut *const u8) -> f64;
}

/// Any number of so many digits fits a `u64`.
const MAX_DIGITS: usize = 19;

macro_rules! parser {
    ($name:ident, $float:ident, $in_c:ident) => {
        pub fn $name(text: &str) -> Result<$float, ParseFloatError> {
            let (sign, unsigned) = match text.as_bytes() {
                [b'-', rest @ ..] => (-1.0, rest),
                [b'+', rest @ ..] | rest => (1.0, rest),
            };
            let magnitude = match plain_decimal(unsigned) {
                // Both operands are exact, so the division rounds once.
                Some((digits, scale)) if (digits | scale) >> $float::MANTISSA_DIGITS == 0 => {
                    digits as i64 as $float / scale as i64 as $float
                }
                Some((digits, scale)) => {
                    let (quotient, unit) = long_division(digits, scale);
                    quotient as $float * unit as $float
                }
                None => ask_c(unsigned, $in_c).ok_or_else(|| error(text))?,
            };
            Ok(magnitude.copysign(sign))
        }
    };
}

parser!(parse_f32, f32, strtof);
parser!(parse_f64, f64, strtod);

/// A short number without an exponent, as its digits and the power of ten that divides them.
#[inline]
fn plain_decimal(text: &[u8]) -> Option<(u64, u64)> {
    // The scale stays 0 until the point.
    let (mut digits, mut scale, mut rest) = (0_u64, 0_u64, text);
    while let [byte, after @ ..] = rest {
        rest = after;
        if byte.is_ascii_digit() {
            digits = digits.wrapping_mul(10).wrapping_add(u64::from(byte - b'0'));
            scale = scale.wrapping_mul(10);
        } else if *byte == b'.' && scale == 0 {
            scale = 1;
            while let Some(value) = eight_digits(rest) {
                digits = digits.wrapping_mul(100_000_000).wrapping_add(value);
                (scale, rest) = (scale.wrapping_mul(100_000_000), &rest[8..]);
            }
        } else {
            return None;
        }
    }
    let count = text.len() - usize::from(scale != 0);
    (1..=MAX_DIGITS)
        .contains(&count)
        .then_some((digits, scale.max(1)))
}

/// The value of the first eight bytes, if all are digits. They are read as one word.
#[inline]
fn eight_digits(text: &[u8]) -> Option<u64> {
    const ONES: u64 = u64::MAX / 255;
    let digits = u64::from_le_bytes(text.get(..8)?.try_into().ok()?) ^ (ONES * b'0' as u64);
    // The sum sets the top bit of each byte that is over 9.
    if (digits | digits.wrapping_add(ONES * (128 - 10))) & (ONES * 128) != 0 {
        return None;
    }
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some((fours.wrapping_mul(10_000) + (fours >> 32)) & 0xffff_ffff)
}

/// `digits / scale` as an integer times a power of two. The integer has bits to spare, and its
/// last is set if anything was cut off, so it rounds as the exact quotient does.
#[inline]
fn long_division(digits: u64, scale: u64) -> (i64, f64) {
    let (up, down) = ((digits | 1).leading_zeros(), scale.leading_zeros());
    let (dividend, divisor) = (u128::from(digits << up) << 62, u128::from(scale << down));
    let quotient = dividend / divisor;
    let is_inexact = quotient * divisor != dividend;
    let biased_exponent = 1023 - 62 + down - up;
    let unit = f64::from_bits(u64::from(biased_exponent) << 52);
    (quotient as i64 | i64::from(is_inexact), unit)
}

/// C takes all that Rust does, and also leading space, a second sign, `0x1p3` and `nan(1)`.
#[inline]
fn ask_c<T>(text: &[u8], in_c: unsafe extern "C" fn(*const u8, *mut *const u8) -> T) -> Option<T> {
    if *text.first()? < b'.' || text.iter().any(|byte| matches!(byte, b'x' | b'X' | b'(')) {
        return None;
    }
    let mut terminated = vec![0; text.len() + 1];
    terminated[..text.len()].copy_from_slice(text);
    let mut end = terminated.as_ptr();
    // SAFETY: the text ends in a zero.
    let number = unsafe { in_c(terminated.as_ptr(), &mut end) };
    (end == &terminated[text.len()]).then_some(number)
}

/// The type has no constructor. It is one byte: 0 for empty text, and 1 for any other.
fn error(text: &str) -> ParseFloatError {
    // SAFETY: `transmute` checks the size, and the tests compare both values with those of `std`.
    unsafe { mem::transmute(u8::from(!text.is_empty())) }
}
