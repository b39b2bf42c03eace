use std::sync::LazyLock;

use clawmark::bundle::{Packer, Verifier};
use clawmark::fs::IfExists;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::Value;

use crate::support::agent::{Agent, trust, unzip, verify};
use crate::support::raw_zip::{Entry, RawZip};
use crate::support::{Files, now, owner, prose, read_tree, seeded, threads};

static SIGNED: LazyLock<Files> = LazyLock::new(|| unzip(&Agent::new().pack()));

/// The same signed files, zipped in several ways.
static ARCHIVES: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let stored = RawZip {
        entries: SIGNED.iter().map(|(name, content)| Entry::stored(name, content)).collect(),
        ..RawZip::default()
    };
    let mut streamed = RawZip { zip64: true, ..RawZip::of(&SIGNED) };
    streamed.entries.push(Entry::deflated("code/", b""));
    streamed.entries.iter_mut().for_each(|entry| entry.use_descriptor(true, false));
    [Agent::new().pack(), stored.build(), streamed.build()]
});

#[derive(Debug, Clone)]
enum Edit {
    Flip(u8),
    Set(u8),
    Insert(Vec<u8>),
    Delete(usize),
}

fn edits() -> impl Strategy<Value = Vec<(Index, Edit)>> {
    let edit = prop_oneof![
        4 => (0..8u8).prop_map(Edit::Flip),
        2 => prop_oneof![Just(0), Just(0xFF), Just(b' '), any::<u8>()].prop_map(Edit::Set),
        1 => prop::collection::vec(any::<u8>(), 1..5).prop_map(Edit::Insert),
        1 => (1..5usize).prop_map(Edit::Delete),
    ];
    prop::collection::vec((any::<Index>(), edit), 1..3)
}

fn apply(edits: &[(Index, Edit)], bytes: &mut Vec<u8>) {
    for (index, edit) in edits {
        let at = index.index(bytes.len().max(1));
        match edit {
            Edit::Insert(new) => drop(bytes.splice(at..at, new.clone())),
            _ if bytes.is_empty() => {}
            Edit::Flip(bit) => bytes[at] ^= 1 << bit,
            Edit::Set(byte) => bytes[at] = *byte,
            Edit::Delete(len) => drop(bytes.drain(at..(at + len).min(bytes.len()))),
        }
    }
}

/// What the signatures cover: the files, and the manifest's meaning apart from `integrity`.
fn signed_content(mut files: Files) -> (Files, Value) {
    let mut manifest: Value = serde_json::from_slice(&files.remove("manifest.json").unwrap()).unwrap();
    manifest.as_object_mut().unwrap().remove("integrity");
    (files, manifest)
}

fn assert_rejected_or_as_signed(bundle: &[u8]) {
    if verify(bundle).is_accepted() {
        assert_eq!(signed_content(read_tree(&Agent::unpacked_from(bundle).folder())), signed_content(SIGNED.clone()));
    }
}

fn files() -> impl Strategy<Value = Files> {
    // Folders and files end differently, so that no name is both.
    let path = "(code/|state/|instructions/|code-|)([a-c ._é🦀-]{0,2}d/){0,2}[a-c ._é🦀-]{0,3}f";
    let content = prop_oneof![prop::collection::vec(any::<u8>(), 0..600), (0..200_000usize).prop_map(prose)];
    prop::collection::btree_map(path, content, 0..10)
}

proptest! {
    #![proptest_config(seeded(1, 4))]

    #[test]
    fn what_is_packed_is_accepted_and_unpacks_the_same(files in files(), packers in 1..4usize, readers in 1..4usize) {
        let agent = files.iter().fold(Agent::new(), |agent, (path, content)| agent.with(path, content));
        let bundle = agent.pack_with(Packer::new(&owner(), now()).work(threads(packers)));
        let report = Verifier::new(&trust()).work(threads(readers)).unpack(&bundle, agent.beside("out"), IfExists::Fail).unwrap();
        let unpacked = read_tree(report.into_result().unwrap().path());
        prop_assert!(unpacked == unzip(&bundle));
        prop_assert!(signed_content(unpacked) == signed_content(read_tree(&agent.folder())));
    }
}

proptest! {
    #![proptest_config(seeded(16, 1))]

    #[test]
    fn a_changed_archive_is_rejected_or_holds_the_signed_content(which in 0..3usize, edits in edits()) {
        let mut bundle = ARCHIVES[which].clone();
        apply(&edits, &mut bundle);
        assert_rejected_or_as_signed(&bundle);
    }

    /// The checksums are made right again, so only the hashes and signatures stand in the way.
    #[test]
    fn a_changed_file_is_rejected_or_means_what_was_signed(which: Index, rename: bool, edits in edits()) {
        let mut files: Vec<(Vec<u8>, Vec<u8>)> = SIGNED.iter().map(|(name, content)| (name.clone().into(), content.clone())).collect();
        let (name, content) = which.get_mut(&mut files);
        apply(&edits, if rename { name } else { content });
        let entries = files.iter().map(|(name, content)| Entry::stored(name, content)).collect();
        assert_rejected_or_as_signed(&RawZip { entries, ..RawZip::default() }.build());
    }
}
