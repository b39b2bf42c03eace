//! JSON that is signed or must be kept exactly.
//!
//! `serde_json::Value` keeps the last of a repeated key and rounds large integers, and its features
//! that help would change `serde_json` for everyone who embeds us. So the tree is ours.

mod fields;
mod parse;
mod python;
mod trail;
mod value;

pub(crate) use fields::{Fault, FaultKind, Faults, Fields, FromJson, FromText, parse_fields, pointer_to, read_all};
pub(crate) use parse::{MAX_DEPTH, SyntaxError, line_of, parse_nested, parse_object, parse_typed};
pub(crate) use python::python_canonical;
pub(crate) use trail::Trail;
pub(crate) use value::{Number, Object, Value};
