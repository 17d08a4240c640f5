//! Width, fill and alignment, for text and for numbers. In `std` each kind has its own copy of
//! this, and text has a vectorised count of characters besides.

use std::fmt::{Alignment, Formatter, Result, Write};

/// `Formatter::pad`.
pub fn pad(out: &mut Formatter, text: &str) -> Result {
    if out.width().is_none() && out.precision().is_none() {
        return out.write_str(text);
    }
    // A precision is the most characters to show.
    let most = out.precision().unwrap_or(usize::MAX);
    let (mut end, mut count) = (0, 0);
    while end < text.len() {
        if text.is_char_boundary(end) {
            if count == most {
                break;
            }
            count += 1;
        }
        end += 1;
    }
    let room = out.width().unwrap_or(0).saturating_sub(count);
    let before = share_before(out, room, 0);
    repeat(out, out.fill(), before)?;
    out.write_str(&text[..end])?;
    repeat(out, out.fill(), room - before)
}

/// `Formatter::pad_integral`.
pub fn pad_integral(out: &mut Formatter, is_positive: bool, prefix: &str, digits: &str) -> Result {
    let prefix = if out.alternate() { prefix } else { "" };
    pad_number(out, sign(out, is_positive), prefix, digits)
}

#[inline]
pub fn sign(out: &Formatter, is_positive: bool) -> &'static str {
    match is_positive {
        true => &"+"[..usize::from(out.sign_plus())],
        false => "-",
    }
}

/// Zeros go between the prefix and the digits, and any other fill goes around the whole.
#[inline(never)]
pub fn pad_number(out: &mut Formatter, sign: &str, prefix: &str, digits: &str) -> Result {
    let prefix_width = prefix.bytes().filter(|&byte| byte as i8 >= -0x40).count();
    let room = (out.width().unwrap_or(0)).saturating_sub(sign.len() + prefix_width + digits.len());
    if room == 0 && sign.is_empty() && prefix.is_empty() {
        return out.write_str(digits);
    }
    let zeros = if out.sign_aware_zero_pad() { room } else { 0 };
    let room = room - zeros;
    let before = share_before(out, room, room);
    for (fill, count, text) in [
        (out.fill(), before, sign),
        ('0', 0, prefix),
        ('0', zeros, digits),
    ] {
        repeat(out, fill, count)?;
        if !text.is_empty() {
            out.write_str(text)?;
        }
    }
    repeat(out, out.fill(), room - before)
}

#[inline]
fn share_before(out: &Formatter, room: usize, by_default: usize) -> usize {
    match out.align() {
        None => by_default,
        Some(Alignment::Left) => 0,
        Some(Alignment::Center) => room / 2,
        Some(Alignment::Right) => room,
    }
}

#[inline(never)]
fn repeat(out: &mut Formatter, fill: char, count: usize) -> Result {
    (0..count).try_for_each(|_| out.write_char(fill))
}
