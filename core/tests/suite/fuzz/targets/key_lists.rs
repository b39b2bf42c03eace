//! The input is read as a key list, as a skill's trust file, and as a key file.

use std::collections::BTreeMap;

use clawmark::skill::{self, Policy, Status};
use clawmark::text::{self, is_hidden};
use clawmark::{Digest, KeyList, PrivateKey, PublicKey, Standing};

use super::{fixture, now, utf16};

/// Of the key behind `key.sig`.
const FINGERPRINT: &str = "sha256:22ad775a91885b283b6ccab5f31ed983b89db44fd2a0f94f40439661b819ce80";

pub(crate) fn run(input: &[u8]) -> bool {
    [as_key_list(input), as_trust_file(input), as_key_file(input)].contains(&true)
}

/// The words before any comment, on each line as a person sees it.
fn words(text: &str) -> impl Iterator<Item = Vec<String>> {
    text.split(['\n', '\r']).map(|line| {
        let content = line.split('#').next().unwrap().replace(['\u{FEFF}', '\u{200B}'], " ");
        content.split_whitespace().map(str::to_owned).collect()
    })
}

fn standings(list: &KeyList) -> BTreeMap<String, Standing> {
    list.entries().map(|entry| (entry.key.to_string(), list.standing(&entry.key).unwrap())).collect()
}

fn as_key_list(input: &[u8]) -> bool {
    // As a comment, no text may add or change a key.
    let (key, mut commented) = (PrivateKey::generate(&[9; 32]).public_key(), KeyList::default());
    commented.revoke(key, Some(&String::from_utf8_lossy(input)));
    let read_back = KeyList::parse(commented.to_string().as_bytes()).unwrap();
    assert_eq!(standings(&read_back), [(key.to_string(), Standing::Revoked)].into());

    let parsed = KeyList::parse(input).inspect_err(|error| assert!(!error.to_string().contains(is_hidden)));
    let Ok(mut list) = parsed else { return false };
    if let Ok(text) = text::decode(input) {
        let mut expected = BTreeMap::new();
        for line in words(&text.to_ascii_lowercase()) {
            match &line[..] {
                [] => {}
                [key] => drop(expected.entry(key.clone()).or_insert(Standing::Trusted)),
                [word, key] if word == "revoked" => drop(expected.insert(key.clone(), Standing::Revoked)),
                _ => panic!("{line:?} was passed over"),
            }
        }
        assert_eq!(standings(&list), expected);
        assert_eq!(standings(&KeyList::parse(&utf16(&text)).unwrap()), expected);
    }
    let first = list.entries().next().map(|entry| entry.key);
    for change in [|_: &mut KeyList, _| {}, |list: &mut KeyList, key| list.revoke(key, None)] {
        change(&mut list, first.unwrap_or(key));
        let read_back = KeyList::parse(list.to_string().as_bytes()).unwrap();
        assert!(read_back.entries().eq(list.entries()));
        assert_eq!(standings(&read_back), standings(&list));
    }
    first.is_some()
}

/// A revocation that a person can see is obeyed, or else the file is refused.
fn as_trust_file(input: &[u8]) -> bool {
    let mut policy = Policy::default();
    if policy.trust.add(input).inspect_err(|error| assert!(!error.to_string().contains(is_hidden))).is_err() {
        return false;
    }
    let text = text::decode(input).unwrap();
    let filled = |text| words(text).filter(|line| !line.is_empty()).map(|line| line.join(" ")).collect::<Vec<_>>();
    let (block, lines) = (&filled(fixture!("skills/keys.pem"))[..4], filled(&text));
    let is_revoked = lines.contains(&format!("revoked {FINGERPRINT}"))
        || lines
            .windows(5)
            .any(|five| (five[0] == "revoked" || five[0].ends_with("KEY-----revoked")) && five[1..] == *block);
    if !is_revoked && !text.contains("-----BEGIN") {
        return false;
    }
    let files = [("SKILL.md".to_owned(), Digest::of(""))];
    let report = skill::Verifier::new(&policy, now()).verify_listed(files, Some(fixture!("skills/key.sig").as_bytes()));
    assert!(!is_revoked || report.details().status == Status::Revoked);
    report.details().status != Status::Untrusted
}

fn as_key_file(input: &[u8]) -> bool {
    let public =
        PublicKey::from_pem(input).map(|key| assert_eq!(PublicKey::from_pem(key.to_pem().as_bytes()).unwrap(), key));
    let private = PrivateKey::from_pem(input, None).map(|key| {
        assert_eq!(PrivateKey::from_pem(key.to_pem().as_bytes(), None).unwrap().public_key(), key.public_key());
    });
    let for_skills = skill::SigningKey::from_pem(input, None).map(|key| {
        assert_eq!(skill::SigningKey::from_pem(key.to_pem().as_bytes(), None).unwrap().to_pem(), key.to_pem());
    });
    let kinds = [public, private, for_skills].iter().flatten().count();
    assert!(kinds <= 1);
    kinds == 1
}
