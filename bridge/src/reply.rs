//! Answers, as JSON that every language reads alike.

use std::io;

use serde::Serialize;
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

impl Reply {
    fn of(envelope: &impl Serialize, spelling: Spelling) -> Self {
        let mut text = Vec::with_capacity(2048);
        let mut serializer = serde_json::Serializer::with_formatter(&mut text, Portable { spelling, in_key: false });
        envelope.serialize(&mut serializer).expect("results have only text for keys");
        Self(text)
    }

    pub(crate) fn into_text(self) -> String {
        String::from_utf8(self.0).expect("serde_json writes UTF-8")
    }
}

/// Every key of a result is a field's name and never a user's text, so all of them are respelt.
struct Portable {
    spelling: Spelling,
    in_key: bool,
}

impl Formatter for Portable {
    fn begin_object_key<W: ?Sized + io::Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        self.in_key = true;
        CompactFormatter.begin_object_key(writer, first)
    }

    fn end_object_key<W: ?Sized + io::Write>(&mut self, _: &mut W) -> io::Result<()> {
        self.in_key = false;
        Ok(())
    }

    fn write_string_fragment<W: ?Sized + io::Write>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        match self.in_key && !self.spelling.fits(fragment) {
            true => writer.write_all(self.spelling.of(fragment).as_bytes()),
            false => writer.write_all(fragment.as_bytes()),
        }
    }

    fn write_u64<W: ?Sized + io::Write>(&mut self, writer: &mut W, value: u64) -> io::Result<()> {
        CompactFormatter.write_u64(writer, value.min(LARGEST_INTEGER))
    }
}
