//! Writes every file that is generated from the core. A test fails while one of them is stale.

mod codes;
mod documents;

use std::io;
use std::path::{Path, PathBuf};

use clawmark::scan;

/// A path from the top of the checkout, and what belongs there.
type Generated = (String, String);

fn main() -> io::Result<()> {
    generated().iter().try_for_each(|(path, content)| std::fs::write(checkout().join(path), content))
}

fn generated() -> Vec<Generated> {
    let scan = serde_json::json!({ "names": scan::NAME_RULES, "texts": scan::TEXT_RULES });
    [codes::tables(), documents::schemas(), vec![("schemas/content-scan.json".to_owned(), pretty(&scan))]].concat()
}

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn pretty(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("generated values serialise") + "\n"
}

#[test]
fn generated_files_are_current() {
    for (path, content) in generated() {
        let on_disk = std::fs::read_to_string(checkout().join(&path)).unwrap_or_default();
        assert!(on_disk == content, "{path} is stale: run `cargo run -p clawmark-schemas`");
    }
}
