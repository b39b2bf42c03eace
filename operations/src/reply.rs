//! Answers, as JSON that every language reads alike.

use std::cell::RefCell;
use std::io;

use serde::{Serialize, Serializer};
use serde_json::ser::{CompactFormatter, Formatter};

use crate::{Failure, Spelling};

/// Past this, JavaScript would round a number and Swift's `Int` might not hold it.
pub(crate) const LARGEST_INTEGER: u64 = (1 << 53) - 1;

pub(crate) struct Reply(Vec<u8>);

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Envelope<'a, T> {
    Result(&'a T),
    Failure(&'a Failure),
}

pub(crate) fn succeeded(result: &impl Serialize, spelling: Spelling) -> Reply {
    Reply::of(&Envelope::Result(result), spelling)
}

pub(crate) fn failed(failure: &Failure, spelling: Spelling) -> Reply {
    Reply::of(&Envelope::<()>::Failure(failure), spelling)
}

/// For a field whose keys are a user's own. Raw JSON passes [`Portable`] by.
pub(crate) fn verbatim<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    serde_json::value::to_raw_value(value).map_err(serde::ser::Error::custom)?.serialize(serializer)
}

impl Reply {
    fn of(envelope: &impl Serialize, spelling: Spelling) -> Self {
        let text = RefCell::new(Vec::with_capacity(2048));
        let formatter = Portable { text: &text, spelling, member_start: 0, in_key: false };
        let written = envelope.serialize(&mut serde_json::Serializer::with_formatter(Shared(&text), formatter));
        written.expect("results have only text for keys");
        Self(text.into_inner())
    }

    pub(crate) fn into_text(self) -> String {
        String::from_utf8(self.0).expect("serde_json writes UTF-8")
    }
}

/// The output, which the formatter must also be able to take back from.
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
        if !self.in_key || self.spelling.fits(fragment) {
            return writer.write_all(fragment.as_bytes());
        }
        self.spelling.write(fragment, &mut self.text.borrow_mut());
        Ok(())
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
    assert_eq!(succeeded(&result, Spelling::Camel).into_text(), expected);
    assert_eq!(succeeded(&(), Spelling::Snake).into_text(), r#"{"result":null}"#);
}
