//! Strict parsing, one level at a time.
//!
//! `serde_json` splits a container into the raw text of its members. That text is what keeps a
//! number's spelling, and its address is what gives a fault its line.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{Number, Object, Value};
use crate::Error;
use crate::text::{excerpt, line_at};

const MAX_DEPTH: usize = 64;

/// Why a text is not JSON that we accept.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct SyntaxError {
    pub(crate) problem: String,
    pub(crate) line: usize,
}

impl SyntaxError {
    pub(crate) fn encoding(line: usize) -> Self {
        Self { problem: "it is not UTF-8 text".to_owned(), line }
    }
}

/// Parses one object with no repeated key, no infinite number and at most 64 levels.
pub(crate) fn parse_object(text: &str) -> Result<Object, SyntaxError> {
    let parser = Parser { text };
    if text.trim_start().starts_with('{') {
        return parser.object(text, 1);
    }
    let whole: &RawValue = parser.deserialize(text)?;
    Err(parser.error(whole.get(), "it is not an object"))
}

/// As [`parse_object`], for a file that the caller supplied: a mistake is an error, not a verdict.
pub(crate) fn parse_typed(text: &str) -> Result<Object, Error> {
    parse_object(text).map_err(|SyntaxError { problem, line }| {
        let hint = "It must be one JSON object, with double quotes, no comments and no comma before a bracket.";
        Error::invalid(format!("this is not JSON that we accept: {problem}"), hint).at_line(line)
    })
}

/// The line of the value at `pointer`, or of the nearest container if the value is absent.
pub(crate) fn line_of(text: &str, pointer: &str) -> usize {
    let parser = Parser { text };
    let mut raw = text.trim_start();
    for token in pointer.split('/').skip(1) {
        match parser.child(raw, &token.replace("~1", "/").replace("~0", "~")) {
            Some(child) => raw = child,
            None => break,
        }
    }
    parser.line(raw)
}

/// Every `raw` that its methods take is a slice of `text`.
struct Parser<'a> {
    text: &'a str,
}

impl<'a> Parser<'a> {
    fn value(&self, raw: &'a str, depth: usize) -> Result<Value, SyntaxError> {
        Ok(match raw.as_bytes().first() {
            Some(b'{' | b'[') if depth > MAX_DEPTH => {
                return Err(self.error(raw, format!("it is nested deeper than the limit of {MAX_DEPTH} levels")));
            }
            Some(b'{') => Value::Object(self.object(raw, depth)?),
            Some(b'[') => {
                let items: Vec<&RawValue> = self.deserialize(raw)?;
                Value::Array(items.iter().map(|item| self.value(item.get(), depth + 1)).collect::<Result<_, _>>()?)
            }
            Some(b'"') if raw.contains('\\') => Value::String(self.deserialize(raw)?),
            Some(b'"') => Value::from(&raw[1..raw.len() - 1]),
            Some(b't') => Value::Bool(true),
            Some(b'f') => Value::Bool(false),
            Some(b'n') => Value::Null,
            _ => Value::Number(Number::new(raw).ok_or_else(|| self.error(raw, "a number is too large for a double"))?),
        })
    }

    fn object(&self, raw: &'a str, depth: usize) -> Result<Object, SyntaxError> {
        let Members(members) = self.deserialize(raw)?;
        if let Some((key, value)) = repeated(&members) {
            return Err(self.error(value.get(), format!("the key \"{}\" occurs twice", excerpt(key))));
        }
        let mut object = Vec::with_capacity(members.len());
        for (key, value) in members {
            object.push((key, self.value(value.get(), depth + 1)?));
        }
        Ok(Object(object))
    }

    fn child(&self, raw: &'a str, token: &str) -> Option<&'a str> {
        let child = if raw.starts_with('[') {
            *self.deserialize::<Vec<&RawValue>>(raw).ok()?.get(token.parse::<usize>().ok()?)?
        } else {
            self.deserialize::<Members<'_>>(raw).ok()?.0.iter().find(|(key, _)| key == token)?.1
        };
        Some(child.get())
    }

    fn deserialize<T: Deserialize<'a>>(&self, raw: &'a str) -> Result<T, SyntaxError> {
        serde_json::from_str(raw).map_err(|error| {
            let message = error.to_string();
            let problem = message.rsplit_once(" at line ").map_or(&*message, |(problem, _)| problem);
            let problem = if error.is_eof() { "it ends too soon" } else { problem };
            SyntaxError { problem: problem.to_owned(), line: self.line(raw) + error.line().saturating_sub(1) }
        })
    }

    fn error(&self, raw: &str, problem: impl Into<String>) -> SyntaxError {
        SyntaxError { problem: problem.into(), line: self.line(raw) }
    }

    fn line(&self, raw: &str) -> usize {
        line_at(self.text.as_bytes(), raw.as_ptr().addr() - self.text.as_ptr().addr())
    }
}

type Member<'a> = (String, &'a RawValue);

/// A member whose key an earlier one has.
fn repeated<'m, 'a>(members: &'m [Member<'a>]) -> Option<&'m Member<'a>> {
    if members.len() <= 16 {
        let is_repeat = |index: &usize| members[..*index].iter().any(|(key, _)| *key == members[*index].0);
        return (0..members.len()).find(is_repeat).map(|index| &members[index]);
    }
    let mut seen = std::collections::BTreeSet::new();
    members.iter().find(|(key, _)| !seen.insert(key))
}

/// An object's members, repeats included.
struct Members<'a>(Vec<Member<'a>>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::with_capacity(8)))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn nested(levels: usize) -> String {
        format!("{{\"a\":{}{}}}", "[".repeat(levels - 1), "]".repeat(levels - 1))
    }

    #[test]
    fn keeps_order_and_spelling() {
        let text = r#"{"z":1.50,"a":[1E3,-0,123456789012345678901234567890],"m":{"é":"\n"}}"#;
        assert_eq!(serde_json::to_string(&parse_object(text).unwrap()).unwrap(), text);
    }

    #[test]
    fn refuses_with_the_line() {
        let many_keys: Vec<String> = (0..40).map(|n| format!("\"k{}\": 0", n % 39)).collect();
        let cases = [
            ("{\"a\": {\n\"b\": 1,\n\"\\u0062\": 2}}", 3, "occurs twice"),
            (&format!("{{{}}}", many_keys.join(",\n")), 40, "\"k0\" occurs twice"),
            ("{\n\"a\": NaN}", 2, "expected value"),
            ("{\n\"a\": [\n1e999]}", 3, "too large"),
            ("{\"a\": [\n\"\\ud800\"]}", 2, "escape"),
            ("{\"a\": 1,\n}", 2, "trailing comma"),
            ("{}\n{}", 2, "trailing characters"),
            ("\n[]", 2, "not an object"),
            ("", 1, "ends too soon"),
        ];
        for (text, line, problem) in cases {
            let error = parse_object(text).unwrap_err();
            assert!(error.line == line && error.problem.contains(problem), "{text}: {error:?}");
        }
    }

    #[test]
    fn allows_64_levels_and_no_more() {
        assert!(parse_object(&nested(64)).is_ok());
        for levels in [65, 200_000] {
            assert!(parse_object(&nested(levels)).unwrap_err().problem.contains("64 levels"));
        }
    }

    #[test]
    fn finds_the_line_of_a_pointer() {
        let text = "{\n\"a/b\": {\n\"list\": [\n1,\n2]}}";
        assert_eq!(line_of(text, "/a~1b/list/1"), 5);
        assert_eq!(line_of(text, "/a~1b/absent"), 2);
    }
}
