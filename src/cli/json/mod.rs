//! JSON values. `Json::parse` reads one, and `Display` writes one on a single line.

mod parse;

use std::fmt::{self, Display, Write};
use std::ops::Index;

/// Up to here, an `f64` holds every whole number.
const EXACT_IN_F64: u128 = 1 << 53;

#[derive(Clone, Debug, PartialEq)]
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    /// A whole number that is too large for `Number` to hold exactly. `into` picks the variant.
    LargeInteger(i128),
    String(String),
    Array(Vec<Json>),
    /// Members keep their order.
    Object(Vec<(String, Json)>),
}

impl Json {
    /// `Json::object([("case", name.into()), ("seconds", Json::rounded(time, 3))])`
    pub fn object<'a>(members: impl IntoIterator<Item = (&'a str, Json)>) -> Json {
        let owned = members
            .into_iter()
            .map(|(key, value)| (key.to_owned(), value));
        Json::Object(owned.collect())
    }

    /// An object whose members are all strings.
    #[allow(dead_code)]
    pub fn from_pairs(pairs: &[(String, String)]) -> Json {
        let members = pairs.iter();
        Json::object(members.map(|(key, text)| (key.as_str(), text.as_str().into())))
    }

    /// A number with at most this many decimals.
    pub fn rounded(number: f64, decimals: i32) -> Json {
        let scale = 10f64.powi(decimals);
        Json::Number((number * scale).round() / scale)
    }

    #[allow(dead_code)]
    pub fn is_null(&self) -> bool {
        matches!(self, Json::Null)
    }

    #[allow(dead_code)]
    pub fn as_bool(&self) -> Option<bool> {
        match *self {
            Json::Bool(value) => Some(value),
            _ => None,
        }
    }

    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Json::Number(number) => Some(number),
            Json::LargeInteger(number) => Some(number as f64),
            _ => None,
        }
    }

    /// The number, if it is whole and known exactly.
    #[allow(dead_code)]
    pub fn as_integer(&self) -> Option<i128> {
        match *self {
            Json::Number(number) if number.fract() == 0.0 => {
                Some(number as i128).filter(|whole| whole.unsigned_abs() <= EXACT_IN_F64)
            }
            Json::LargeInteger(number) => Some(number),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Json::String(text) => Some(text),
            _ => None,
        }
    }

    /// An array's items. Any other value has none.
    #[allow(dead_code)]
    pub fn items(&self) -> &[Json] {
        match self {
            Json::Array(items) => items,
            _ => &[],
        }
    }

    /// An object's members. Any other value has none.
    pub fn members(&self) -> &[(String, Json)] {
        match self {
            Json::Object(members) => members,
            _ => &[],
        }
    }
}

/// `value["a"]["b"]` is `Null` if either member is missing.
impl Index<&str> for Json {
    type Output = Json;

    fn index(&self, key: &str) -> &Json {
        let member = self.members().iter().find(|(name, _)| name == key);
        member.map_or(&Json::Null, |(_, value)| value)
    }
}

impl Display for Json {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let comma = |index: usize| if index == 0 { "" } else { "," };
        match self {
            Json::Bool(value) => write!(out, "{value}"),
            Json::Number(number) if number.is_finite() => write!(out, "{number}"),
            Json::LargeInteger(number) => write!(out, "{number}"),
            Json::Null | Json::Number(_) => out.write_str("null"),
            Json::String(text) => write_string(out, text),
            Json::Array(items) => {
                out.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    write!(out, "{}{item}", comma(index))?;
                }
                out.write_char(']')
            }
            Json::Object(members) => {
                out.write_char('{')?;
                for (index, (key, value)) in members.iter().enumerate() {
                    out.write_str(comma(index))?;
                    write_string(out, key)?;
                    write!(out, ":{value}")?;
                }
                out.write_char('}')
            }
        }
    }
}

fn write_string(out: &mut fmt::Formatter, text: &str) -> fmt::Result {
    out.write_char('"')?;
    for character in text.chars() {
        match character {
            '"' | '\\' | '\n' | '\r' | '\t' => write!(out, "{}", character.escape_default())?,
            _ if character.is_control() => write!(out, "\\u{:04x}", character as u32)?,
            _ => out.write_char(character)?,
        }
    }
    out.write_char('"')
}

macro_rules! convert_from {
    ($($source:ty => |$value:ident| $json:expr,)*) => {$(
        impl From<$source> for Json {
            fn from($value: $source) -> Json {
                $json
            }
        }
    )*};
}

convert_from! {
    bool => |value| Json::Bool(value),
    f64 => |number| Json::Number(number),
    u32 => |number| Json::Number(number.into()),
    u64 => |number| i128::from(number).into(),
    usize => |number| (number as i128).into(),
    i128 => |number| match number.unsigned_abs() {
        0..=EXACT_IN_F64 => Json::Number(number as f64),
        _ => Json::LargeInteger(number),
    },
    &str => |text| Json::String(text.to_owned()),
    String => |text| Json::String(text),
    Vec<Json> => |items| Json::Array(items),
}

impl<T: Into<Json>> From<Option<T>> for Json {
    fn from(value: Option<T>) -> Json {
        value.map_or(Json::Null, Into::into)
    }
}

/// Collects into an array.
impl<T: Into<Json>> FromIterator<T> for Json {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Json {
        Json::Array(items.into_iter().map(Into::into).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::Json;

    #[test]
    fn what_is_written_reads_back() {
        let value = Json::object([
            ("te\"xt", "a\\b\n\u{1b}\u{85}é🦀".into()),
            ("list", vec![Json::Null, true.into(), (-1.5).into()].into()),
            ("empty", Json::object([])),
        ]);
        let text = r#"{"te\"xt":"a\\b\n\u001b\u0085é🦀","list":[null,true,-1.5],"empty":{}}"#;
        assert_eq!(value.to_string(), text);
        assert_eq!(Json::parse(text), Ok(value));
    }

    #[test]
    fn spacing_exponents_and_surrogate_pairs_are_read() {
        let value = Json::parse(" { \"a\" : [ 2e3 , \"\\ud83e\\udd80\\/\" ] }\r\n").unwrap();
        assert_eq!(value["a"].items(), [2000.0.into(), "🦀/".into()]);
        assert!(value["b"]["c"].is_null());
    }

    #[test]
    fn whole_numbers_are_exact_beyond_an_f64() {
        for number in [0_i128, -7, (1 << 53) + 1, (1 << 63) - 1, -(1 << 63) - 1] {
            let text = Json::from(number).to_string();
            assert_eq!(text, number.to_string());
            assert_eq!(Json::parse(&text).unwrap().as_integer(), Some(number));
        }
        assert_eq!(Json::from(1e30).as_integer(), None);
    }

    #[test]
    fn malformed_text_is_refused() {
        let deep = "[".repeat(100_000);
        for text in [
            "",
            "[1,]",
            "{\"a\" 1}",
            "\"a",
            "1 2",
            "\"\\ud83e\"",
            "\"\\é\"",
            "nul",
            &deep,
        ] {
            assert!(Json::parse(text).is_err(), "{text}");
        }
    }
}
