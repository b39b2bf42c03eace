//! Strict parsing in one pass. `jiter` reads the tokens; the limits and the tree are ours.

use std::collections::HashSet;
use std::hash::BuildHasher;

use compact_str::CompactString;
use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};
use serde::de::DeserializeOwned;

use super::{Number, Object, Value};
use crate::Error;
use crate::size::check_size;
use crate::text::{DecodeError, decode, excerpt, line_at};

pub(crate) const MAX_DEPTH: usize = 64;
/// Limits the memory that a tree can use. No text under 2 MiB can reach it.
const MAX_VALUES: usize = 1 << 20;

/// Why a text could not be parsed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct SyntaxError {
    pub(crate) message: String,
    pub(crate) line: usize,
}

impl From<DecodeError> for SyntaxError {
    fn from(error: DecodeError) -> Self {
        Self { message: error.message.to_owned(), line: error.line }
    }
}

/// Parses one object with no repeated key, no infinite number and at most 64 levels.
pub(crate) fn parse_object(text: &str) -> Result<Object, SyntaxError> {
    parse_nested(text.as_bytes(), MAX_DEPTH)
}

/// Like [`parse_object`], with a custom depth limit, and for bytes that may not be UTF-8.
pub(crate) fn parse_nested(bytes: &[u8], max_depth: usize) -> Result<Object, SyntaxError> {
    let mut parser = Parser { tokens: Jiter::new(bytes), max_depth, values: 0 };
    parser.document().map_err(|RawError { message, offset }| SyntaxError { message, line: line_at(bytes, offset) })
}

/// Like [`parse_object`], for a file that the caller supplied. Invalid JSON is then an error, not a verdict.
pub(crate) fn parse_supplied(text: &str) -> Result<Object, Error> {
    parse_object(text).map_err(|SyntaxError { message, line }| {
        let hint = "It must be one JSON object, with double quotes, no comments and no comma before a bracket.";
        Error::invalid(format!("this is not acceptable JSON: {message}"), hint).at_line(line)
    })
}

/// Reads a file that Clawmark keeps for itself. `what` names it in the error for its size, and `hint` is for any other.
pub(crate) fn parse_stored<T: DeserializeOwned>(
    bytes: &[u8],
    limit: usize,
    what: &str,
    hint: &str,
) -> Result<T, Error> {
    check_size(bytes.len(), limit, what)?;
    serde_json::from_str(&decode(bytes)?).map_err(|error| Error::invalid(excerpt(&error.to_string()), hint))
}

/// The line of the value at `pointer`, or of the nearest container if the value is absent.
pub(crate) fn line_of(text: &str, pointer: &str) -> usize {
    let mut tokens = Jiter::new(text.as_bytes());
    let start_of_next = |tokens: &mut Jiter<'_>| tokens.peek().map(|_| tokens.current_index()).ok();
    let mut offset = start_of_next(&mut tokens).unwrap_or_default();
    for step in pointer.split('/').skip(1) {
        let entered = enter(&mut tokens, &step.replace("~1", "/").replace("~0", "~"));
        match entered.and_then(|()| start_of_next(&mut tokens)) {
            Some(start) => offset = start,
            None => break,
        }
    }
    line_at(text.as_bytes(), offset)
}

/// Moves from the start of a container to the start of one of its values.
fn enter(tokens: &mut Jiter<'_>, step: &str) -> Option<()> {
    if tokens.peek().ok()? == Peek::Array {
        tokens.known_array().ok()??;
        return (0..step.parse().ok()?).try_for_each(|_: usize| {
            tokens.next_skip().ok()?;
            tokens.array_step().ok()?.map(drop)
        });
    }
    let mut found = tokens.next_object().ok()?? == step;
    while !found {
        tokens.next_skip().ok()?;
        found = tokens.next_key().ok()?? == step;
    }
    Some(())
}

/// A [`SyntaxError`] before its line is counted.
struct RawError {
    message: String,
    offset: usize,
}

impl From<JiterError> for RawError {
    fn from(error: JiterError) -> Self {
        use JsonErrorType::{EofWhileParsingList, EofWhileParsingObject, EofWhileParsingString, EofWhileParsingValue};
        let message = match error.error_type {
            JiterErrorType::JsonError(
                EofWhileParsingList | EofWhileParsingObject | EofWhileParsingString | EofWhileParsingValue,
            ) => "it ends too soon".to_owned(),
            other => other.to_string(),
        };
        Self { message, offset: error.index }
    }
}

struct Parser<'a> {
    tokens: Jiter<'a>,
    max_depth: usize,
    values: usize,
}

impl Parser<'_> {
    fn document(&mut self) -> Result<Object, RawError> {
        let first = self.tokens.peek()?;
        let offset = self.tokens.current_index();
        let Value::Object(object) = self.value(first, 1)? else {
            return Err(RawError { message: "it is not an object".to_owned(), offset });
        };
        self.tokens.finish()?;
        Ok(object)
    }

    fn value(&mut self, first: Peek, depth: usize) -> Result<Value, RawError> {
        self.values += 1;
        if self.values > MAX_VALUES {
            return Err(self.stop(format!("it is past the limit of {MAX_VALUES} values")));
        }
        Ok(match first {
            Peek::Object | Peek::Array if depth > self.max_depth => {
                return Err(self.stop(format!("it is nested deeper than the limit of {} levels", self.max_depth)));
            }
            Peek::Object => Value::Object(self.object(depth)?),
            Peek::Array => Value::Array(self.array(depth)?),
            Peek::String => self.tokens.known_str()?.into(),
            Peek::True | Peek::False => Value::Bool(self.tokens.known_bool(first)?),
            Peek::Null => self.tokens.known_null().map(|()| Value::Null)?,
            _ => {
                let number = str::from_utf8(self.tokens.known_number_bytes(first)?).ok().and_then(Number::new);
                Value::Number(number.ok_or_else(|| self.stop("a number is too large for a double".to_owned()))?)
            }
        })
    }

    fn array(&mut self, depth: usize) -> Result<Vec<Value>, RawError> {
        let mut items = Vec::new();
        let mut next = self.tokens.known_array()?;
        while let Some(first) = next {
            items.push(self.value(first, depth + 1)?);
            next = self.tokens.array_step()?;
        }
        Ok(shrink_if_short(items))
    }

    fn object(&mut self, depth: usize) -> Result<Object, RawError> {
        let (mut members, mut keys) = (Vec::new(), Keys::default());
        let mut next = self.tokens.known_object()?.map(CompactString::from);
        while let Some(key) = next {
            if keys.repeats(&key, &members) {
                return Err(self.stop(format!("the key \"{}\" occurs twice", excerpt(&key))));
            }
            let first = self.tokens.peek()?;
            members.push((key, self.value(first, depth + 1)?));
            next = self.tokens.next_key()?.map(CompactString::from);
        }
        Ok(Object(shrink_if_short(members)))
    }

    fn stop(&self, message: String) -> RawError {
        RawError { message, offset: self.tokens.current_index() }
    }
}

/// Shrinks a short vector. It starts with room for four items, which a million small containers would waste.
fn shrink_if_short<T>(mut items: Vec<T>) -> Vec<T> {
    if items.len() <= 2 {
        items.shrink_to_fit();
    }
    items
}

/// Detects repeated keys. The first few members are searched directly, and the rest through a set of hashes.
#[derive(Default)]
struct Keys(Option<HashSet<u64>>);

impl Keys {
    const FEW: usize = 16;

    fn repeats(&mut self, key: &CompactString, members: &[(CompactString, Value)]) -> bool {
        let is_among = |members: &[(CompactString, Value)]| members.iter().any(|(earlier, _)| earlier == key);
        let Some((first, rest)) = members.split_at_checked(Self::FEW) else { return is_among(members) };
        let hashes = self.0.get_or_insert_default();
        is_among(first) || (!hashes.insert(hashes.hasher().hash_one(key)) && is_among(rest))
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
            (&format!("{{{},\n\"k30\": 0}}", many_keys[..39].join(",")), 2, "\"k30\" occurs twice"),
            ("{\n\"a\": NaN}", 2, "expected value"),
            ("{\n\"a\": [\n1e999]}", 3, "too large"),
            ("{\"a\": [\n\"\\ud800\"]}", 2, "escape"),
            ("{\"a\": 1,\n}", 2, "trailing comma"),
            ("{}\n{}", 2, "trailing characters"),
            ("\n[]", 2, "not an object"),
            ("", 1, "ends too soon"),
        ];
        for (text, line, message) in cases {
            let error = parse_object(text).unwrap_err();
            assert!(error.line == line && error.message.contains(message), "{text}: {error:?}");
        }
    }

    #[test]
    fn allows_64_levels_and_no_more() {
        assert!(parse_object(&nested(64)).is_ok());
        for levels in [65, 200_000] {
            assert!(parse_object(&nested(levels)).unwrap_err().message.contains("64 levels"));
        }
    }

    #[test]
    fn allows_a_million_values_and_no_more() {
        let with = |values: usize| parse_object(&format!("{{\"a\":[{}0]}}", "0,".repeat(values - 3)));
        assert!(with(MAX_VALUES).is_ok());
        assert!(with(MAX_VALUES + 1).unwrap_err().message.contains("1048576 values"));
    }

    #[test]
    fn finds_the_line_of_a_pointer() {
        let text = "{\n\"a/b\": {\n\"list\": [\n1,\n2]}}";
        assert_eq!(line_of(text, "/a~1b/list/1"), 5);
        assert_eq!(line_of(text, "/a~1b/absent"), 2);
    }
}
