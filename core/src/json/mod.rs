//! JSON that is signed or must be kept exactly.
//!
//! We have our own tree because `serde_json::Value` keeps the last of a repeated key and rounds large integers. Its
//! features that would help also change `serde_json` for every program that embeds us.

mod fields;
mod parse;
mod path;
mod python;
mod value;

pub(crate) use fields::{
    FieldError, FieldErrorKind, FieldErrors, Fields, FromJson, FromText, parse_fields, pointer_to, read_all,
};
pub(crate) use parse::{MAX_DEPTH, SyntaxError, line_of, parse_nested, parse_object, parse_stored, parse_supplied};
pub(crate) use path::JsonPath;
pub(crate) use python::python_canonical;
pub(crate) use value::{Number, Object, Value};
