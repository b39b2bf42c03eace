//! `clawmark.node`: the command, and the operations, which run on the calling thread or on one of libuv's.
#![expect(clippy::needless_pass_by_value, clippy::missing_errors_doc, reason = "N-API fixes these signatures")]

use clawmark_cli::Launcher;
use clawmark_operations::{Argument, Host, Kind, Spelling};
use napi::bindgen_prelude::{AsyncTask, Either, Uint8Array};
use napi::{Env, Error, Result, Task};
use napi_derive::napi;

/// An argument's name, kind and value.
type Given = (String, String, Either<String, Uint8Array>);

/// Runs `clawmark` for the npm package in the folder `package`, and returns its exit status.
#[napi(js_name = "main")]
#[must_use]
pub fn run_command(package: String, argv: Vec<String>) -> u8 {
    // Node has replaced any bytes that are not UTF-8. The process's own arguments end with the originals.
    let mut originals = std::env::args_os().rev();
    let restore = |text: &String| originals.next().filter(|raw| raw.to_string_lossy() == *text).unwrap_or(text.into());
    let reversed: Vec<_> = argv.iter().rev().map(restore).collect();
    clawmark_cli::main(Launcher::Npm { package: package.into() }, reversed.into_iter().rev())
}

/// Runs an operation, with its arguments' bytes borrowed: no JavaScript runs until it returns.
#[napi]
pub fn call(operation: String, arguments: Vec<Given>) -> Result<String> {
    run(&operation, &arguments)
}

/// Runs an operation on a copy of its arguments, because JavaScript may change or detach them meanwhile.
#[napi]
#[must_use]
pub fn call_async(operation: String, arguments: Vec<Given>) -> AsyncTask<Call> {
    let arguments = arguments.into_iter().map(|(name, kind, value)| (name, kind, value.as_ref().to_vec())).collect();
    AsyncTask::new(Call { operation, arguments })
}

pub struct Call {
    operation: String,
    arguments: Vec<(String, String, Vec<u8>)>,
}

impl Task for Call {
    type Output = String;
    type JsValue = String;

    fn compute(&mut self) -> Result<String> {
        run(&self.operation, &std::mem::take(&mut self.arguments))
    }

    fn resolve(&mut self, _: Env, answer: String) -> Result<String> {
        Ok(answer)
    }
}

fn run(operation: &str, arguments: &[(String, String, impl AsRef<[u8]>)]) -> Result<String> {
    let borrowed = arguments
        .iter()
        .map(|(name, kind, value)| Some(Argument { name, kind: Kind::named(kind)?, value: value.as_ref() }));
    let borrowed: Vec<_> = borrowed.collect::<Option<_>>().ok_or_else(|| Error::from_reason("unknown kind"))?;
    Ok(clawmark_operations::call(operation, &borrowed, Spelling::Camel, &Host::SYSTEM))
}
