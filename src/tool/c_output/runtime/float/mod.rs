//! Reading and printing floats, with the results of `std` in a tenth of its code.
//!
//! `std` is fast on every number, through large tables and big integers. Here the numbers that
//! programs usually meet take a few exact operations on 128 bits, and the rest go to the C
//! library, which also rounds correctly, with ties to even.

mod parse;
mod print;
mod shortest;

pub use self::parse::{parse_f32, parse_f64};
pub use self::print::{debug, display, lower_exp};

/// `f32` or `f64`.
pub trait Float: Copy + Into<f64> {
    /// The stored bits of the mantissa.
    const FRACTION_BITS: u32;
    /// The least positive number is 2 to this power.
    const LEAST_EXPONENT: i32;
    /// `{:?}` writes an exponent for a magnitude outside this range, unless it is zero.
    const PLAIN_RANGE: std::ops::Range<f64>;

    /// The bits, less the sign.
    fn magnitude_bits(self) -> u64;

    /// The magnitude of a finite number, as `mantissa * 2^exponent`.
    fn decode(self) -> (u64, i32) {
        let bits = self.magnitude_bits();
        // Subnormal numbers share the exponent of the least normal ones, and have no hidden bit.
        let steps = (bits >> Self::FRACTION_BITS).saturating_sub(1);
        let mantissa = bits - (steps << Self::FRACTION_BITS);
        (mantissa, Self::LEAST_EXPONENT + steps as i32)
    }
}

macro_rules! float {
    ($float:ident) => {
        impl Float for $float {
            const FRACTION_BITS: u32 = $float::MANTISSA_DIGITS - 1;
            const LEAST_EXPONENT: i32 = $float::MIN_EXP - $float::MANTISSA_DIGITS as i32;
            const PLAIN_RANGE: std::ops::Range<f64> = 1e-4 as $float as f64..1e16 as $float as f64;

            fn magnitude_bits(self) -> u64 {
                self.abs().to_bits().into()
            }
        }
    };
}

float!(f32);
float!(f64);
