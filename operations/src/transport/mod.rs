//! The one call under the Python, Node and Swift packages: tagged bytes go in, and JSON comes out.

mod exception;
mod reply;
mod spelling;

use std::panic::{AssertUnwindSafe, catch_unwind};

use clawmark::text::excerpt;
use exception::Exception;
pub(crate) use reply::{LARGEST_INTEGER, to_json, verbatim};
use serde::Serialize;
pub use spelling::Spelling;

use crate::error::Blame;
use crate::{Argument, Arguments, Cause, Declaration, Error, Host, Kind, Parameter, Result, Type, table};

/// Runs an operation, and returns `{"result": …}` or `{"error": …}`. It never panics.
///
/// `spelling` is that of the arguments' names, and of every key in the answer.
pub fn call(operation: &str, arguments: &[Argument<'_>], spelling: Spelling, host: &Host<'_>) -> String {
    let entry = table::operations().find(|entry| entry.declaration.name == operation);
    let run = || {
        let entry = entry.ok_or_else(|| Error::unexpected(format_args!("there is no operation {operation:?}")))?;
        (entry.call)(&check(arguments, entry.declaration, spelling)?, host, spelling)
    };
    let outcome = catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Error::unexpected(format_args!("a bug in Clawmark: {}", message.unwrap_or("no detail"))))
    });
    outcome.unwrap_or_else(|error| {
        let parameters = entry.map(|entry| entry.declaration.parameters()).unwrap_or_default();
        to_json(&Envelope::<()>::Error(Exception::new(&error, &parameters, spelling)), spelling)
    })
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Envelope<T> {
    Result(T),
    Error(Exception),
}

pub(crate) fn succeed(result: impl Serialize, spelling: Spelling) -> String {
    to_json(&Envelope::Result(result), spelling)
}

/// Matches each argument to its parameter, and enforces the rules between parameters.
///
/// An unknown name is refused, so that a misspelt `destination_keys` cannot pass for none.
pub(crate) fn check<'a>(given: &[Argument<'a>], request: &Declaration, spelling: Spelling) -> Result<Arguments<'a>> {
    let parameters = request.parameters();
    let mut arguments = Vec::with_capacity(given.len());
    for argument in given {
        let parameter = parameters.iter().find(|parameter| spelling.with(parameter.name, |name| name == argument.name));
        let parameter = parameter.ok_or_else(|| Cause::Unknown(excerpt(argument.name)))?;
        if !is_default(argument, parameter) {
            arguments.push(Argument { name: parameter.name, ..*argument });
        }
    }
    let has = |name: &str| arguments.iter().any(|argument| argument.name == name);
    for parameter in parameters {
        let broken = match has(parameter.name) {
            true => (parameter.requires.filter(|other| !has(other)).map(Cause::Requires))
                .or(parameter.conflicts_with.filter(|other| has(other)).map(Cause::ConflictsWith)),
            // An empty list of bundles has no arguments, and the core says why it is refused.
            false if parameter.value_type == Type::Binaries => None,
            false => parameter.required.then_some(Cause::WrongType(parameter.value_type)),
        };
        broken.map_or(Ok(()), Err).blame(parameter.name)?;
    }
    Ok(Arguments(arguments))
}

/// A flag that is off counts as left out, so it breaks no rule about the parameters that it needs.
fn is_default(argument: &Argument<'_>, parameter: &Parameter) -> bool {
    let is_flag = parameter.value_type == Type::Boolean && !parameter.required && !parameter.nullable;
    is_flag && argument.kind == Kind::Json && argument.value == b"false"
}
