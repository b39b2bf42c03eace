use clawmark::Digest;
use clawmark::avatar::{self, inspect, limits};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::glb::{container, glb, model, padded};
use crate::support::{assert_as_expected, assert_refused, noise, seeded, shared_vectors};

const MINIMAL: &str = r#"{"asset":{"version":"2.0"}}"#;

fn with_word(mut bytes: Vec<u8>, offset: usize, word: u32) -> Vec<u8> {
    bytes[offset..offset + 4].copy_from_slice(&word.to_le_bytes());
    bytes
}

#[test]
fn real_models_and_khronos_cases_get_their_verdicts_and_counts() {
    let Some(folder) = shared_vectors("avatars") else { return };
    let cases: Vec<Value> = serde_json::from_slice(&std::fs::read(folder.join("cases.json")).unwrap()).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let report = json!(inspect(&folder.join(case["file"].as_str().unwrap())).unwrap());
        assert_as_expected(&case, &report);
        for (key, value) in case["expect"].as_object().into_iter().flatten() {
            assert_eq!(&report["avatar"][key], value, "{key} of {case}");
        }
    }
}

#[test]
fn a_streamed_file_has_the_hash_of_all_its_bytes() {
    let bytes = container(&[(b"JSON", &padded(MINIMAL)), (b"BIN\0", &noise(700_000)), (b"XTRA", &noise(300_000))]);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &bytes).unwrap();
    let avatar = inspect(file.path()).unwrap().into_result().unwrap();
    assert_eq!((avatar.artifact_hash, avatar.bytes), (Digest::of(&bytes), bytes.len() as u64));
}

#[test]
fn lying_lengths_and_misplaced_chunks_are_refused() {
    let (good, text) = (glb(&model()), padded(MINIMAL));
    let many: Vec<(&[u8; 4], &[u8])> = [(b"JSON", &text[..])].into_iter().chain([(b"XTRA", &[][..]); 64]).collect();
    let cases = [
        (with_word(good.clone(), 8, u32::MAX), "shorter than its header"),
        ([&good[..], &[0; 4]].concat(), "bytes after"),
        (with_word(good.clone(), 12, u32::MAX - 3), "longer than the rest"),
        (with_word(good.clone(), good.len() - 80, 76), "longer than the rest"),
        (good[..7].to_vec(), "ends before its header"),
        (container(&[]), "ends before a chunk's header"),
        (container(&[(b"JSON", MINIMAL.as_bytes())]), "multiple of 4"),
        (container(&[(b"BIN\0", &[]), (b"JSON", &text)]), "first chunk"),
        (container(&[(b"JSON", &text), (b"JSON", &text)]), "second JSON"),
        (container(&[(b"JSON", &text), (b"XTRA", &[]), (b"BIN\0", &[])]), "not the second chunk"),
        (container(&many), "64 chunks"),
        (MINIMAL.into(), "text .gltf"),
        (b"version https://git-lfs.github.com/spec/v1".to_vec(), "git lfs pull"),
    ];
    for (bytes, words) in cases {
        assert_refused(&inspect(&bytes).unwrap(), "avatar.malformed", words);
    }
    assert!(inspect(&container(&many[..64])).unwrap().is_accepted());
    assert_refused(&inspect(&with_word(good, 4, 1)).unwrap(), "avatar.unsupported_version", "version 2");
}

#[test]
fn json_that_is_deep_numerous_or_ambiguous_is_refused() {
    let with_extras = |extras: String| format!(r#"{{"asset":{{"version":"2.0"}},"extras":{extras}}}"#);
    let cases = [
        (with_extras("[".repeat(500_000)), "64 levels"),
        (with_extras(format!("[{}0]", "0,".repeat(1 << 20))), "1048576 values"),
        (with_extras(r#"{"uri":1,"uri":2}"#.to_owned()), "occurs twice"),
        (with_extras(format!("{}0", " ".repeat(limits::JSON_BYTES))), "32 MiB"),
    ];
    for (text, words) in cases {
        assert_refused(&inspect(&container(&[(b"JSON", &padded(&text))])).unwrap(), "avatar.malformed", words);
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(limits::ARTIFACT_BYTES + 1).unwrap();
    assert_refused(&inspect(file.path()).unwrap(), "avatar.too_large", "256 MiB");
}

#[test]
fn a_generated_avatar_is_sound_and_follows_its_seed() {
    let avatar = inspect(&avatar::generate("a")).unwrap().into_result().unwrap();
    assert_eq!((avatar.triangles, avatar.materials, avatar.animations), (4 * 768, 4, 1));
    assert_eq!(avatar.artifact_hash, Digest::of(avatar::generate("a")));
    assert_ne!(avatar.artifact_hash, Digest::of(avatar::generate("b")));
}

proptest! {
    #![proptest_config(seeded(4, 1))]

    #[test]
    fn properties_a_damaged_model_is_refused_or_has_its_own_hash(edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4)) {
        let mut bytes = glb(&model());
        for (place, byte) in edits {
            *place.get_mut(&mut bytes) = byte;
        }
        let report = inspect(&bytes).unwrap();
        prop_assert!(report.proof().is_none_or(|avatar| avatar.artifact_hash == Digest::of(&bytes)));
        prop_assert!(report.reasons().iter().all(|reason| reason.code.family() == "avatar"));
    }
}
