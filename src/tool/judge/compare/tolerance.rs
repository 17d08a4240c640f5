//! How far a number may be from the expected one.

/// An answer with this many decimals is taken to be rounded. One with fewer is usually a format
/// that the statement prescribes.
pub const LONG_DECIMALS: usize = 6;
/// The smallest error that statements commonly allow, so that a guess is hardly ever too kind.
const GUESSED_ERROR: f64 = 1e-9;

/// A number passes if either error is small enough.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    absolute: f64,
    relative: f64,
    scope: Scope,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Scope {
    AllNumbers,
    /// Two whole numbers must be equal: a count that is off by one is no rounding error.
    Decimals,
    /// The same for answers in plain digits, and a long answer may also be the output rounded.
    Guessed,
}

impl Tolerance {
    /// Ours.
    pub fn for_decimals(error: f64) -> Tolerance {
        Tolerance {
            absolute: error,
            relative: error,
            scope: Scope::Decimals,
        }
    }

    /// That of Kattis and of cargo-compete, if either error is given.
    pub fn for_all_numbers(absolute: Option<f64>, relative: Option<f64>) -> Option<Tolerance> {
        absolute.or(relative).map(|_| Tolerance {
            absolute: absolute.unwrap_or(0.0),
            relative: relative.unwrap_or(0.0),
            scope: Scope::AllNumbers,
        })
    }

    /// For a problem that states no rule, but whose answers have long decimals.
    pub fn guessed() -> Tolerance {
        Tolerance {
            scope: Scope::Guessed,
            ..Tolerance::for_decimals(GUESSED_ERROR)
        }
    }

    /// `None` unless both tokens are numbers that it covers.
    pub(super) fn allows(self, expected: &[u8], output: &[u8]) -> Option<bool> {
        let (mut absolute, mut relative) = (self.absolute, self.relative);
        if self.scope == Scope::Guessed {
            match (decimals_of(expected)?, decimals_of(output)) {
                (0, Some(0)) => return None,
                (0, _) => relative = 0.0,
                (decimals @ LONG_DECIMALS.., _) => {
                    absolute = absolute.max(0.5 / 10f64.powi(decimals as i32))
                }
                _ => {}
            }
        }
        let (expected, output) = (
            std::str::from_utf8(expected).ok()?,
            std::str::from_utf8(output).ok()?,
        );
        let is_whole = |text: &str| !text.contains(['.', 'e', 'E']);
        if self.scope == Scope::Decimals && is_whole(expected) && is_whole(output) {
            return Some(expected.parse::<i128>().ok()? == output.parse().ok()?);
        }
        let (wanted, got) = (finite_number(expected)?, finite_number(output)?);
        let allowed = absolute.max(relative * wanted.abs());
        // Reading decimals as binary must not push an error of exactly that much over it.
        let rounding = 2.0 * f64::EPSILON * wanted.abs().max(allowed);
        Some((wanted - got).abs() <= allowed + rounding)
    }
}

/// The digits after the point of a number such as `-1.50` or `7`. `None` for any other token.
pub fn decimals_of(token: &[u8]) -> Option<usize> {
    let are_digits = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
    let unsigned = token.strip_prefix(b"-").unwrap_or(token);
    let mut parts = unsigned.splitn(2, |&byte| byte == b'.');
    let (whole, fraction) = (parts.next()?, parts.next());
    (are_digits(whole) && fraction.map_or(true, are_digits))
        .then(|| fraction.map_or(0, <[u8]>::len))
}

pub fn finite_number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}
