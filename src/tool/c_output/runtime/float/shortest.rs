//! The fewest digits that read back as the same float.
//!
//! A float stands for the interval between the midpoints to its neighbours. Both ends, and the
//! float itself, are scaled exactly to integers of about 17 digits. Then digits are dropped for as
//! long as the interval holds a number without them.

use super::Float;

/// A positive finite number as `digits * 10^power`. Of the shortest, it is the nearest, and the
/// larger of two that are as near.
pub fn shortest<T: Float>(number: T) -> (u64, i32) {
    let (mantissa, exponent) = number.decode();
    // Below a power of two, floats are twice as dense.
    let below = 2 - u64::from(mantissa == 1 << T::FRACTION_BITS);
    let (centre, exponent) = (4 * mantissa, exponent - 2);
    // This is the floor of `exponent * log10(2)`, so the interval is at least three units wide.
    let mut power = (exponent * 78_913) >> 18;
    let scaled = |point| quarters(point, exponent + 1 - power, -power);

    // A midpoint reads back as the neighbour whose mantissa is even.
    let excluded = mantissa % 2;
    let mut low = (scaled(centre - below) + excluded + 3) / 4;
    let mut high = (scaled(centre + 2) - excluded) / 4;
    let centre = scaled(centre);
    let mut unit = 4;
    // Round numbers lose most of their digits, so these go four at a time at first.
    let mut drop_digits = |count, step: u64| {
        while (low + step - 1) / step <= high / step {
            (low, high) = ((low + step - 1) / step, high / step);
            (unit, power) = (unit * step, power + count);
        }
    };
    drop_digits(4, 10_000);
    drop_digits(1, 10);
    (((centre + unit / 2) / unit).max(low).min(high), power)
}

/// Twice the floor of `number * 2^twos * 5^fives`, plus 1 if the floor cut anything off. It
/// compares with any even number as twice the exact product does.
#[inline(never)]
fn quarters(number: u64, twos: i32, fives: i32) -> u64 {
    // From about 1e-10 to 1e16, the power of five fits one word.
    if (0..=27).contains(&fives) && twos <= 0 {
        let product = u128::from(number) * u128::from(5_u64.pow(fives as u32));
        let floor = product >> -twos;
        return 2 * floor as u64 + u64::from(floor << -twos != product);
    }
    let mut big = BigNumber {
        limbs: [0; LIMBS],
        length: 2,
        is_inexact: false,
    };
    (big.limbs[0], big.limbs[1]) = (number as u32, (number >> 32) as u32);
    // Multiplying comes first, so that nothing is lost early.
    let (first, second) = match fives < 0 {
        true => ((2, twos), (5, fives)),
        false => ((5, fives), (2, twos)),
    };
    big.scale(first.0, first.1);
    big.scale(second.0, second.1);
    2 * (u64::from(big.limbs[1]) << 32 | u64::from(big.limbs[0])) + u64::from(big.is_inexact)
}

/// Each multiplication takes one more, and the longest series, by 5^324, has 25.
const LIMBS: usize = 32;

struct BigNumber {
    /// The lowest first.
    limbs: [u32; LIMBS],
    length: usize,
    /// A division left a remainder.
    is_inexact: bool,
}

impl BigNumber {
    /// Multiplies by `base^exponent`, in steps that fit a limb.
    #[inline(never)]
    fn scale(&mut self, base: u64, exponent: i32) {
        let mut steps = exponent.unsigned_abs();
        while steps > 0 {
            let (mut factor, mut carry) = (1, 0);
            while steps > 0 && factor * base < 1 << 32 {
                (factor, steps) = (factor * base, steps - 1);
            }
            if exponent > 0 {
                self.length += 1;
                for limb in &mut self.limbs[..self.length] {
                    let product = u64::from(*limb) * factor + carry;
                    (*limb, carry) = (product as u32, product >> 32);
                }
            } else {
                for limb in self.limbs[..self.length].iter_mut().rev() {
                    let dividend = carry << 32 | u64::from(*limb);
                    (*limb, carry) = ((dividend / factor) as u32, dividend % factor);
                }
                self.is_inexact |= carry != 0;
            }
        }
    }
}
