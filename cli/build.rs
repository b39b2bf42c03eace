//! Says where the source of Hermes's guard is, which the command embeds. Python's source distribution has it in another
//! place than the checkout does.

use std::path::Path;

fn main() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let python = if top.join("python").is_dir() { "python" } else { "bindings-python/python" };
    println!("cargo::rustc-env=HERMES_GUARD={}/", top.join(python).join("clawmark/hermes/guard").display());
    println!("cargo::rerun-if-changed=build.rs");
}
