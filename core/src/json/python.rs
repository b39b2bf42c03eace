//! The canonical form that `.claw` hashes: Python's
//! `json.dumps(sort_keys=True, separators=(",", ":"), ensure_ascii=False)`. It is not RFC 8785.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::{Number, Value};

/// The canonical text of the object that has these members.
pub(crate) fn python_canonical<'a>(members: impl Iterator<Item = (&'a str, &'a Value)>) -> String {
    // serde_json's compact form has Python's separators and string escapes.
    serde_json::to_string(&Sorted::new(members)).expect("keys are strings and numbers are valid JSON")
}

struct Sorted<'a>(Vec<(&'a str, &'a Value)>);

impl<'a> Sorted<'a> {
    fn new(members: impl Iterator<Item = (&'a str, &'a Value)>) -> Self {
        let mut members: Vec<_> = members.collect();
        // The order of UTF-8 bytes is the order of code points.
        members.sort_unstable_by_key(|(key, _)| *key);
        Self(members)
    }
}

impl Serialize for Sorted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, Canonical(value))))
    }
}

struct Canonical<'a>(&'a Value);

impl Serialize for Canonical<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Object(object) => Sorted::new(object.iter()).serialize(serializer),
            Value::Array(items) => serializer.collect_seq(items.iter().map(Canonical)),
            Value::Number(number) => {
                RawValue::from_string(spell(number)).map_err(serde::ser::Error::custom)?.serialize(serializer)
            }
            scalar => scalar.serialize(serializer),
        }
    }
}

fn spell(number: &Number) -> String {
    match number.spelling() {
        "-0" => "0".to_owned(),
        integer if number.is_integer() => integer.to_owned(),
        _ => repr(number.to_f64()),
    }
}

/// Python's `repr` of a finite double.
fn repr(value: f64) -> String {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    if value == 0.0 {
        return format!("{sign}0.0");
    }
    let (digits, point) = shortest_digits(value.abs());
    let places = point.unsigned_abs();
    match point {
        -3..=0 => format!("{sign}0.{}{digits}", "0".repeat(places)),
        1..=16 if digits.len() <= places => format!("{sign}{digits:0<places$}.0"),
        1..=16 => format!("{sign}{}.{}", &digits[..places], &digits[places..]),
        _ => {
            let (first, rest) = digits.split_at(1);
            let dot = if rest.is_empty() { "" } else { "." };
            format!("{sign}{first}{dot}{rest}e{:+03}", point - 1)
        }
    }
}

/// The digits and the point for which a positive `value` is `0.digits × 10^point`.
fn shortest_digits(value: f64) -> (String, isize) {
    // Between two equally near spellings zmij picks the even one, like Python and unlike `format!`.
    let mut buffer = zmij::Buffer::new();
    let text = buffer.format_finite(value);
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all = [whole, fraction].concat();
    let significant = all.trim_start_matches('0');
    let point = significant.len().cast_signed() - fraction.len().cast_signed() + exponent.parse().unwrap_or(0);
    (significant.trim_end_matches('0').to_owned(), point)
}

#[cfg(test)]
mod tests;
