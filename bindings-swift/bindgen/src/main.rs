//! Writes UniFFI's Swift and header for a built library into a folder.

use std::error::Error;

use uniffi_bindgen::bindings::{SwiftBindingsOptions, generate_swift_bindings};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [library, folder] = arguments.as_slice() else {
        return Err("usage: clawmark-swift-bindgen LIBRARY FOLDER".into());
    };
    Ok(generate_swift_bindings(SwiftBindingsOptions {
        generate_swift_sources: true,
        generate_headers: true,
        source: library.into(),
        out_dir: folder.into(),
        ..SwiftBindingsOptions::default()
    })?)
}
