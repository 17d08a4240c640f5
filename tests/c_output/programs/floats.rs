//! Reads and prints a million seeded floats, in every way that the C runtime has its own code for.
//! It prints a hash of the text for each thousand, or with any input the text itself.

use std::fmt::{self, Write};
use std::hint::black_box;

const FLOATS: usize = 1_000_000;

/// Text at the edges of Rust's grammar, and text that only C would take, with `|` between.
const ODD_TEXTS: &str =
    "|+|-|.|-.|1.|.5|+.5|1..2|1.2.3|+-1|--1|-+1| 1|1 |\t1|1\n|1\0|1,5|1_0|e|e5|.e5|\
    1e|1e+|1e-|1E5|1.e+05|1e5.0|0x10|0X1p3|1f|1d5|inf|-INF|+Infinity|infinit|infinityy|in|nan|-NaN|\
    +nan|nan(1)|nan()|é|١|-0|-0.0|0e999999999999999999999|1e99999999999999999999|1e-400|1e309|\
    2.4703282292062327e-324|2.4703282292062328e-324|1.7976931348623158e308|1.7976931348623159e308|\
    9007199254740993|9007199254740993.0000000000000000001|16777217|18446744073709551615|\
    18446744073709551616|.0000000000000000001|0.000000000000000000|.9999999999999999999|1e-4|1e16|\
    3.4028235677973366e38|0000000000000000000000000000000000000000000000000000000000000000000001.5";

struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 31).wrapping_mul(0xd6e8_feb8_6659_fd93);
        mixed ^ mixed >> 32
    }

    fn below(&mut self, limit: u64) -> u64 {
        self.next() % limit
    }

    /// A number of any length.
    fn bits(&mut self) -> u64 {
        self.next() >> self.below(64)
    }

    fn float(&mut self) -> f64 {
        let magnitude = match self.below(16) {
            0 => f64::from_bits(self.next()),
            1 => f32::from_bits(self.next() as u32).into(),
            // Subnormal numbers of both types.
            2 => f64::from_bits(self.bits() >> 11),
            3 => f32::from_bits(self.bits() as u32 >> 8).into(),
            // Powers of two, infinity, and their neighbours.
            4 => f64::from_bits(
                (self.below(2048) << 52)
                    .wrapping_add(self.below(3))
                    .wrapping_sub(1),
            ),
            // These end in 5, so some precision makes each a tie.
            5..=9 => self.bits() as f64 / (1_u64 << self.below(24)) as f64,
            _ => self.bits() as f64 / 10_u64.pow(self.below(20) as u32) as f64,
        };
        [magnitude, -magnitude][self.below(2) as usize]
    }
}

struct Report {
    hash: u64,
    is_verbose: bool,
}

impl Write for Report {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.is_verbose {
            print!("{text}");
        }
        for byte in text.bytes() {
            self.hash = (self.hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
        Ok(())
    }
}

/// The bits and the errors of both types.
fn read(text: &str, out: &mut Report) -> fmt::Result {
    let wide = text.parse().map(f64::to_bits);
    let narrow = text.parse().map(|number: f32| number.to_bits().into());
    for outcome in [wide, narrow] {
        match outcome {
            Ok(bits) => writeln!(out, "{text} {bits:x}")?,
            Err(error) => writeln!(out, "{text} {error}")?,
        }
    }
    Ok(())
}

fn pad(x: &dyn fmt::Display, width: usize, precision: usize, out: &mut Report) -> fmt::Result {
    write!(
        out,
        "{x:width$}|{x:<+width$}|{x:é^width$.precision$}|{x:*>0width$}|"
    )?;
    writeln!(out, "{x:+0width$.precision$}|{x:>width$}")
}

fn try_one(random: &mut Random, text: &mut String, out: &mut Report) -> fmt::Result {
    let (wide, precision) = (random.float(), random.below(24) as usize);
    let narrow = wide as f32;
    text.clear();
    match random.below(16) {
        0..=4 => write!(text, "{wide}")?,
        5..=9 => write!(text, "{wide:.precision$}")?,
        10 => write!(text, "{narrow}")?,
        11 => write!(text, "{narrow:.precision$}")?,
        // Midway between two floats of one type or the other.
        12 if precision < 12 => write!(text, "{}.5", random.next() >> (11 + precision / 6 * 29))?,
        12 => write!(
            text,
            "{}",
            (random.next() >> 10 | 1) << (precision - 12).min(10)
        )?,
        13 => write!(text, "{wide:?}")?,
        14 => write!(text, "{wide:.precision$e}")?,
        _ => {
            writeln!(
                out,
                "{narrow:?} {narrow:e} {wide:e} {narrow:.precision$e} {wide:.1?}"
            )?;
            let (width, integer) = (random.below(30) as usize, wide as i64);
            for padded in [&wide as &dyn fmt::Display, &integer, &"añb€c", &'€'] {
                pad(padded, width, precision / 3, out)?;
            }
            writeln!(out, "{integer:#0width$x}|{integer:^+#width$b}")?;
            write!(text, "{wide:e}")?;
            // One stray character.
            let stray = b" +-.eEx_0"[random.below(9) as usize];
            text.insert(random.below(text.len() as u64) as usize, stray.into());
        }
    }
    read(text, out)
}

fn main() -> fmt::Result {
    let is_verbose = std::io::stdin().lines().next().is_some();
    let mut out = Report {
        hash: 0,
        is_verbose,
    };
    for text in black_box(ODD_TEXTS).split('|') {
        read(text, &mut out)?;
        if let (Ok(wide), Ok(narrow)) = (text.parse::<f64>(), text.parse::<f32>()) {
            writeln!(
                out,
                "{wide:?} {narrow:?} {wide:.1100} {wide:.0} {wide:.0e} {wide:e}"
            )?;
            pad(&wide, 9, 2, &mut out)?;
        }
    }
    let (mut random, mut text) = (Random(1), String::new());
    for count in 1..=FLOATS {
        try_one(&mut random, &mut text, &mut out)?;
        if count % 1000 == 0 {
            println!("{:x}", out.hash);
        }
    }
    Ok(())
}
