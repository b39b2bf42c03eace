//! JSON as `serde_json` reads it, with order and spelling kept, and the two canonical forms.

use std::collections::BTreeSet;
use std::fmt;

use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

const MAX_DEPTH: usize = 64;
const MAX_DIGITS: usize = 4300;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Json {
    /// `null`, `true` or `false`.
    Word(String),
    Number(String),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    AsRead,
    Python,
    Rfc8785,
}

struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<Map: MapAccess<'de>>(self, mut map: Map) -> Result<Self::Value, Map::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

impl Json {
    /// One object in UTF-8, within the limits that the docs give.
    pub(crate) fn document(bytes: &[u8]) -> Option<Self> {
        Self::read(serde_json::from_slice(bytes).ok()?, 1).filter(|json| matches!(json, Self::Object(_)))
    }

    /// The same, in any encoding that an editor saves.
    pub(crate) fn saved(bytes: &[u8]) -> Option<Self> {
        Self::document(clawmark::text::decode(bytes).ok()?.as_bytes())
    }

    fn read(raw: &RawValue, depth: usize) -> Option<Self> {
        let (text, inner) = (raw.get(), |raw| Self::read(raw, depth + 1));
        match text.as_bytes()[0] {
            b'{' | b'[' if depth > MAX_DEPTH => None,
            b'{' => {
                let members = raw.deserialize_map(Members).ok()?;
                let is_unique = members.iter().map(|(key, _)| key).collect::<BTreeSet<_>>().len() == members.len();
                let members = members.into_iter().map(|(key, raw)| Some((key, inner(raw)?)));
                members.collect::<Option<_>>().filter(|_| is_unique).map(Self::Object)
            }
            b'[' => {
                let items: Vec<&RawValue> = serde_json::from_str(text).ok()?;
                items.into_iter().map(inner).collect::<Option<_>>().map(Self::List)
            }
            b'"' => serde_json::from_str(text).ok().map(Self::Text),
            b'n' | b't' | b'f' => Some(Self::Word(text.to_owned())),
            _ => {
                let digits = text.trim_start_matches('-').bytes().take_while(u8::is_ascii_digit).count();
                let fits = digits <= MAX_DIGITS && (is_integer(text) || text.parse::<f64>().ok()?.is_finite());
                fits.then(|| Self::Number(text.to_owned()))
            }
        }
    }

    /// By a path of keys with `/` between them.
    pub(crate) fn at(&self, path: &str) -> Option<&Self> {
        path.split('/').try_fold(self, |json, step| Some(&json.members().iter().find(|(key, _)| key == step)?.1))
    }

    pub(crate) fn text(&self, path: &str) -> Option<&str> {
        if let Self::Text(text) = self.at(path)? { Some(text) } else { None }
    }

    pub(crate) fn number(&self, path: &str) -> Option<f64> {
        if let Self::Number(spelling) = self.at(path)? { spelling.parse().ok() } else { None }
    }

    pub(crate) fn list(&self, path: &str) -> &[Self] {
        if let Some(Self::List(items)) = self.at(path) { items } else { &[] }
    }

    pub(crate) fn members(&self) -> &[(String, Self)] {
        if let Self::Object(members) = self { members } else { &[] }
    }

    pub(crate) fn only(&self, keep: impl Fn(&str) -> bool) -> Self {
        Self::Object(self.members().iter().filter(|(key, _)| keep(key)).cloned().collect())
    }

    /// Replaces a member where it stands, or adds it at the end.
    pub(crate) fn with(&self, key: &str, value: impl Into<Self>) -> Self {
        let mut members = self.members().to_vec();
        match members.iter_mut().find(|(name, _)| name == key) {
            Some((_, old)) => *old = value.into(),
            None => members.push((key.to_owned(), value.into())),
        }
        Self::Object(members)
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.write(Form::AsRead).into_bytes()
    }

    pub(crate) fn write(&self, form: Form) -> String {
        match self {
            Self::Word(word) => word.clone(),
            Self::Number(spelling) => match form {
                Form::AsRead => spelling.clone(),
                Form::Python => as_python(spelling),
                Form::Rfc8785 => as_javascript(spelling),
            },
            Self::Text(text) => quote(text),
            Self::List(items) => {
                format!("[{}]", items.iter().map(|item| item.write(form)).collect::<Vec<_>>().join(","))
            }
            Self::Object(members) => {
                let mut members = Vec::from_iter(members);
                match form {
                    Form::AsRead => {}
                    Form::Python => members.sort_by(|(a, _), (b, _)| a.chars().cmp(b.chars())),
                    Form::Rfc8785 => members.sort_by(|(a, _), (b, _)| a.encode_utf16().cmp(b.encode_utf16())),
                }
                let members = members.iter().map(|(key, value)| format!("{}:{}", quote(key), value.write(form)));
                format!("{{{}}}", members.collect::<Vec<_>>().join(","))
            }
        }
    }
}

impl From<String> for Json {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match "\"\\\u{8}\u{c}\n\r\t".find(character) {
            Some(index) => quoted.extend(['\\', char::from(b"\"\\bfnrt"[index])]),
            None if character < ' ' => quoted.extend(["\\u00", &hex::encode([character as u8])]),
            None => quoted.push(character),
        }
    }
    quoted + "\""
}

fn is_integer(spelling: &str) -> bool {
    !spelling.contains(['.', 'e', 'E'])
}

fn as_python(spelling: &str) -> String {
    if is_integer(spelling) {
        return if spelling == "-0" { "0" } else { spelling }.to_owned();
    }
    match shortest(spelling.parse().unwrap()) {
        (mantissa, exponent @ -4..16) => {
            let plain = positional(&mantissa, exponent);
            if plain.contains('.') { plain } else { plain + ".0" }
        }
        (mantissa, exponent) => format!("{mantissa}e{exponent:+03}"),
    }
}

fn as_javascript(spelling: &str) -> String {
    // Adding zero turns -0 into 0.
    match shortest(spelling.parse::<f64>().unwrap().clamp(f64::MIN, f64::MAX) + 0.0) {
        (mantissa, exponent @ -6..21) => positional(&mantissa, exponent),
        (mantissa, exponent) => format!("{mantissa}e{exponent:+}"),
    }
}

/// The fewest digits that read back the same, and of those the nearest, with a tie going to the even one.
fn shortest(value: f64) -> (String, isize) {
    let some = format!("{value:e}");
    let decimals = some.split('e').next().unwrap().bytes().filter(u8::is_ascii_digit).count() - 1;
    let nearest = Some(format!("{value:.decimals$e}")).filter(|text| text.parse() == Ok(value)).unwrap_or(some);
    let (mantissa, exponent) = nearest.split_once('e').unwrap();
    (mantissa.to_owned(), exponent.parse().unwrap())
}

fn positional(mantissa: &str, exponent: isize) -> String {
    let (sign, digits) = (if mantissa.starts_with('-') { "-" } else { "" }, mantissa.replace(['-', '.'], ""));
    match usize::try_from(exponent).map(|exponent| exponent + 1) {
        Err(_) => format!("{sign}0.{}{digits}", "0".repeat(exponent.unsigned_abs() - 1)),
        Ok(whole) if whole >= digits.len() => format!("{sign}{digits:0<whole$}"),
        Ok(whole) => format!("{sign}{}.{}", &digits[..whole], &digits[whole..]),
    }
}
