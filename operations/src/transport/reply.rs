//! Answers, as JSON that every language reads alike.

use std::cell::RefCell;
use std::io;

use serde::{Serialize, Serializer};
use serde_json::ser::{CompactFormatter, Formatter};

use crate::Spelling;

/// Past this, JavaScript would round a number and Swift's `Int` might not hold it.
pub(crate) const LARGEST_INTEGER: u64 = (1 << 53) - 1;

pub(crate) fn to_json(value: &impl Serialize, spelling: Spelling) -> String {
    let text = RefCell::new(Vec::with_capacity(2048));
    let formatter = Portable { text: &text, spelling, member_start: 0, in_key: false };
    let written = value.serialize(&mut serde_json::Serializer::with_formatter(Shared(&text), formatter));
    written.expect("results have only text for keys");
    String::from_utf8(text.into_inner()).expect("serde_json writes UTF-8")
}

/// Serialises a field whose keys are a user's own. It is written as raw JSON, which [`Portable`] does not touch.
pub(crate) fn verbatim<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    serde_json::value::to_raw_value(value).map_err(serde::ser::Error::custom)?.serialize(serializer)
}

/// The output. The formatter shares it, so that it can remove a key whose value turns out to be null.
struct Shared<'a>(&'a RefCell<Vec<u8>>);

impl io::Write for Shared<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Respells keys, which outside [`verbatim`] are all fields' names; leaves out fields that are null; and caps integers.
struct Portable<'a> {
    text: &'a RefCell<Vec<u8>>,
    spelling: Spelling,
    member_start: usize,
    in_key: bool,
}

impl Formatter for Portable<'_> {
    fn begin_object_key<W: ?Sized + io::Write>(&mut self, writer: &mut W, _: bool) -> io::Result<()> {
        (self.member_start, self.in_key) = (self.text.borrow().len(), true);
        let is_first = self.text.borrow().ends_with(b"{");
        CompactFormatter.begin_object_key(writer, is_first)
    }

    fn end_object_key<W: ?Sized + io::Write>(&mut self, _: &mut W) -> io::Result<()> {
        self.in_key = false;
        Ok(())
    }

    fn write_string_fragment<W: ?Sized + io::Write>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        let mut write = |text: &str| writer.write_all(text.as_bytes());
        if self.in_key { self.spelling.with(fragment, write) } else { write(fragment) }
    }

    fn write_null<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        let is_the_whole_result = self.member_start == "{".len();
        if is_the_whole_result || !self.text.borrow().ends_with(b":") {
            return CompactFormatter.write_null(writer);
        }
        self.text.borrow_mut().truncate(self.member_start);
        Ok(())
    }

    fn write_u64<W: ?Sized + io::Write>(&mut self, writer: &mut W, value: u64) -> io::Result<()> {
        CompactFormatter.write_u64(writer, value.min(LARGEST_INTEGER))
    }
}

#[test]
fn an_answer_is_respelt_and_has_no_null_field() {
    let result = serde_json::json!({ "a_first": null, "b_list": [null, { "c": null }], "d_count": u64::MAX, "e": "x_y:", "f": null });
    let expected = r#"{"result":{"bList":[null,{}],"dCount":9007199254740991,"e":"x_y:"}}"#;
    assert_eq!(super::succeed(result, Spelling::Camel), expected);
    assert_eq!(super::succeed((), Spelling::Snake), r#"{"result":null}"#);
}
