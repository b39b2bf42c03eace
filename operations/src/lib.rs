//! The one entry point under the Python, Node and Swift packages. It is private to them.
//!
//! A package tags each argument with the [`Kind`] of value that its caller gave, and passes it to
//! [`call`]. Everything else happens here, once: checking arguments, supplying the clock and
//! entropy, calling the core, and writing its report as JSON for the package's generated types.

mod arguments;
mod failure;
mod operations;
mod reply;
pub mod results;
mod spelling;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use arguments::{Argument, Kind};
pub use failure::{Failure, FailureKind};
pub use spelling::Spelling;

use arguments::Arguments;

/// Runs an operation, and returns `{"result": …}` or `{"failure": …}`. It never panics.
///
/// `spelling` is that of the arguments' names, and of every key in the answer.
pub fn call(operation: &str, arguments: &[Argument<'_>], spelling: Spelling) -> String {
    let run = || {
        let operation = operations::find(operation)?;
        (operation.run)(&Arguments::new(arguments, operation.takes, spelling)?)
    };
    let outcome = catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|panic| Err(Failure::of_panic(panic.as_ref())));
    outcome.unwrap_or_else(|failure| reply::failed(&failure, spelling)).into_text()
}
