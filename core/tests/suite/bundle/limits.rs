use clawmark::bundle::{Verifier, limits};
use zlib_rs::DeflateFlush;

use crate::support::agent::{Agent, trust, unzip, verify};
use crate::support::raw_zip::{Entry, RawZip, deflate};
use crate::support::{assert_refused, codes};

const TOO_LARGE: &str = "archive.too_large";

fn with_added(entries: impl IntoIterator<Item = Entry>) -> Vec<u8> {
    let mut zip = RawZip { zip64: true, ..RawZip::of(&unzip(&Agent::new().pack())) };
    zip.entries.extend(entries);
    zip.build()
}

/// A little over 1 GiB of zeros.
fn bomb(declared_size: u32) -> Entry {
    let mut entry = Entry::stored("state/bomb", b"");
    let mebibyte = deflate(&vec![0; 1 << 20], DeflateFlush::FullFlush);
    entry.set_deflated([mebibyte.repeat(1025), deflate(b"", DeflateFlush::Finish)].concat());
    entry.both(|header| header.size = declared_size);
    entry
}

#[test]
fn an_archive_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(limits::ARCHIVE_BYTES + 1).unwrap();
    assert_refused(&Verifier::new(&trust()).verify(file.path()).unwrap(), TOO_LARGE, "256 MiB");
    file.as_file().set_len(limits::ARCHIVE_BYTES).unwrap();
    assert_eq!(codes(&Verifier::new(&trust()).verify(file.path()).unwrap()), ["archive.unreadable"]);
}

#[test]
fn a_bomb_is_too_large_whatever_size_it_declares() {
    for declared_size in [1025 << 20, 10] {
        assert_refused(&verify(&with_added([bomb(declared_size)])), TOO_LARGE, "1 GiB");
    }
}

#[test]
fn entries_are_counted_to_100_000() {
    let folders = |count| (0..count).map(|n| Entry::stored(format!("{n}/"), b""));
    assert!(verify(&with_added(folders(100_000 - 6))).is_accepted());
    assert_refused(&verify(&with_added(folders(100_001 - 6))), TOO_LARGE, "100,000");
}

#[test]
fn a_few_deep_names_cannot_ask_for_endless_folders() {
    let deep = (0..60).map(|n| Entry::stored(format!("{n}/{}x", "d/".repeat(2000)), b""));
    assert_refused(&verify(&with_added(deep)), TOO_LARGE, "more folders");
    let shared = (0..60).map(|n| Entry::stored(format!("{}{n}", "d/".repeat(2000)), b""));
    assert!(!codes(&verify(&with_added(shared))).contains(&TOO_LARGE));
}

#[test]
fn names_and_the_directory_have_limits() {
    assert_refused(&verify(&with_added([Entry::stored("n".repeat(4097), b"")])), TOO_LARGE, "4 KiB");
    let mut padded = Entry::stored("folder/", b"");
    padded.central.extra = vec![0; 65_532];
    assert_refused(&verify(&with_added(vec![padded; 520])), TOO_LARGE, "32 MiB");
}

#[test]
fn the_manifest_may_be_1_mib() {
    let mut files = unzip(&Agent::new().pack());
    files.get_mut("manifest.json").unwrap().resize(1 << 20, b' ');
    assert!(verify(&RawZip::of(&files).build()).is_accepted());
    files.get_mut("manifest.json").unwrap().push(b' ');
    assert_refused(&verify(&RawZip::of(&files).build()), TOO_LARGE, "1 MiB");
}

#[test]
fn packing_refuses_what_verifying_would() {
    let agent = Agent::new();
    std::fs::File::create(agent.folder().join("state/huge")).unwrap().set_len(limits::CONTENT_BYTES + 1).unwrap();
    assert_refused(&agent.try_pack(), TOO_LARGE, "1 GiB");

    // It fits as it is written, and not once it is escaped and signed.
    let agent = Agent::new().with_field("/agent/name", "é".repeat(400_000));
    assert_refused(&agent.try_pack(), TOO_LARGE, "1 MiB");
    assert_eq!(agent.names_beside(), [""; 0]);
}

#[cfg(target_os = "linux")]
#[test]
fn packing_refuses_a_directory_past_the_limit() {
    let (deep, agent) = (format!("state/{}", format!("{}/", "d".repeat(250)).repeat(15)), Agent::new());
    let agent = agent.with(&format!("{deep}0"), "");
    let folder = agent.folder().join(deep);
    for number in 1..9000 {
        std::fs::hard_link(folder.join("0"), folder.join(number.to_string())).unwrap();
    }
    assert_refused(&agent.try_pack(), TOO_LARGE, "32 MiB");
}
