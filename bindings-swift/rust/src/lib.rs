//! The one call to the operations, for Swift.

use clawmark_operations::{Host, Kind, Spelling};

uniffi::setup_scaffolding!("ClawmarkBridge");

#[uniffi::remote(Enum)]
enum Kind {
    Bytes,
    Text,
    Path,
    Key,
    Json,
}

#[derive(uniffi::Record)]
struct Argument {
    name: String,
    kind: Kind,
    value: Vec<u8>,
}

/// Runs an operation, and returns its result or its error as JSON.
#[uniffi::export]
fn call(operation: &str, arguments: &[Argument]) -> String {
    let borrowed: Vec<_> = arguments
        .iter()
        .map(|Argument { name, kind, value }| clawmark_operations::Argument { name, kind: *kind, value })
        .collect();
    clawmark_operations::call(operation, &borrowed, Spelling::Camel, &Host::SYSTEM)
}
