//! What is loaded from a file is what the file says, and never a default.

use clawmark::bundle::Policy;
use clawmark::registry::Facts;
use tempfile::NamedTempFile;

use crate::support::rfc::{facts, parsed};

fn file_of(content: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, content).unwrap();
    file
}

#[test]
fn a_file_is_read_whole_or_not_at_all() {
    let file = file_of("12345");
    assert_eq!(clawmark::fs::read(&file, 5).unwrap(), b"12345");
    assert!(clawmark::fs::read(&file, 4).is_err());
}

#[test]
fn a_policy_and_facts_are_loaded() {
    let strict = br#"{"max_memory_mb": 1}"#;
    assert_eq!(Policy::load(file_of(strict)).unwrap(), Policy::parse(strict).unwrap());
    assert_eq!(Facts::load(file_of(facts().to_string())).unwrap(), parsed(&facts()));
}

#[cfg(feature = "exchange")]
#[test]
fn a_situation_is_loaded() {
    use clawmark::exchange::{Action, Situation};
    assert_eq!(Situation::load(file_of(r#"{"max_action": "stage"}"#)).unwrap().max_action, Action::Stage);
}
