use clawmark::{Error, KeyList, PrivateKey, PublicKey, Standing};

use crate::support::{owner, relay, stranger, utf16};

fn mistake<T: std::fmt::Debug>(result: Result<T, Error>) -> String {
    let error = result.unwrap_err();
    format!("{error} / {}", error.hint().unwrap())
}

#[test]
fn a_seed_gives_the_key_that_other_implementations_derive() {
    assert_eq!(
        owner().public_key().to_string(),
        "ed25519:8a88e3dd7409f195fd52db2d3cba5d72ca6709bf1d94121bf3748801b40f6f5c"
    );
}

#[test]
fn a_private_key_is_written_as_pkcs8_version_1() {
    assert!(owner().to_pem().contains("\nMC4CAQAwBQYDK2VwBCIEIAEB"));
}

#[test]
fn pem_survives_editors_and_mail() {
    let pem = owner().to_pem();
    let indented = format!("My key:\n  {}\nthanks", pem.replace('\n', " \n  "));
    for untidy in [
        pem.replace('\n', "\r\n").into_bytes(),
        utf16(&pem),
        indented.into_bytes(),
        pem.replace('\n', " ").into_bytes(),
    ] {
        assert_eq!(PrivateKey::from_pem(&untidy, Some("unused")).unwrap().public_key(), owner().public_key());
    }
    assert_eq!(PublicKey::from_pem(owner().public_key().to_pem().as_bytes()).unwrap(), owner().public_key());
}

#[test]
fn an_encrypted_key_opens_with_its_passphrase_alone() {
    let pem = owner().to_encrypted_pem("correct hörse", &[5; 32]).unwrap();
    assert_eq!(PrivateKey::from_pem(pem.as_bytes(), Some("correct hörse")).unwrap().public_key(), owner().public_key());
    assert!(matches!(PrivateKey::from_pem(pem.as_bytes(), None), Err(Error::PassphraseNeeded)));
    assert!(matches!(PrivateKey::from_pem(pem.as_bytes(), Some("wrong")), Err(Error::WrongPassphrase)));
    assert!(mistake(owner().to_encrypted_pem("", &[5; 32])).contains("empty"));
}

#[test]
fn says_what_a_file_is_if_it_is_not_a_private_key() {
    let read = |text: &str| mistake(PrivateKey::from_pem(text.as_bytes(), None));
    let pem = owner().to_pem();
    assert!(read(&owner().public_key().to_pem()).contains("is a public key"));
    assert!(read(&pem.replace("PRIVATE", "OPENSSH PRIVATE")).contains("OPENSSH"));
    assert!(read(&pem.replace("K2Vw", "K2Vu")).contains("another kind"));
    assert!(read(&pem[..60]).contains("cut short"));
    assert!(read("hello").contains("no PEM key"));
    assert!(read(&pem.repeat(1000)).contains("64 KiB"));
}

#[test]
fn debug_shows_no_secret() {
    assert_eq!(format!("{:?}", owner()), format!("PrivateKey(for {})", owner().public_key()));
}

#[test]
fn key_lists_may_be_untidy() {
    let (owner, relay) = (owner().public_key(), relay().public_key());
    let text = format!("# team\r\n\r\n  {}\t# Büro\r\n\u{feff}REVOKED {relay}#lost", owner.to_string().to_uppercase());
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16(&text), text.replace('\n', "").into_bytes()] {
        let list = KeyList::parse(&bytes).unwrap();
        let entries: Vec<_> =
            list.entries().map(|entry| (entry.key, entry.standing, entry.comment.as_deref())).collect();
        assert_eq!(entries, [(owner, Standing::Trusted, Some("Büro")), (relay, Standing::Revoked, Some("lost"))]);
    }
}

#[test]
fn a_comment_in_an_old_code_page_does_not_hide_a_key() {
    let key = owner().public_key();
    let list = KeyList::parse(&[b"# B\xFCro\nrevoked ", key.to_string().as_bytes(), b" # Zo\xEB"].concat()).unwrap();
    assert_eq!(list.standing(&key), Some(Standing::Revoked));
}

#[test]
fn a_revocation_appended_in_another_encoding_is_an_error() {
    let revocation = format!("\nrevoked {}\n", owner().public_key());
    for mixed in [[utf16("# team"), revocation.clone().into_bytes()], [b"# team".to_vec(), utf16(&revocation)]] {
        assert!(mistake(KeyList::parse(&mixed.concat())).contains("UTF-16"));
    }
}

#[test]
fn a_mistake_in_a_list_names_its_file_and_line_but_not_its_text() {
    let (key, file) = (owner().public_key().to_string(), tempfile::NamedTempFile::new().unwrap());
    for (line, hint) in
        [(&key[..70], "64 hex digits"), (&format!("{key} laptop"), "with `#`"), (&owner().to_pem(), "PEM file")]
    {
        std::fs::write(&file, format!("# team\n{key}\n{line}\n")).unwrap();
        let said = mistake(KeyList::load(&file));
        assert!(said.starts_with(&format!("{}, line 3: ", file.path().display())) && said.contains(hint), "{said}");
        assert!(!said.contains(&line[..30]));
    }
}

#[test]
fn editing_a_list_keeps_its_comments_and_cannot_smuggle_a_line() {
    let (owner, relay, stranger) = (owner().public_key(), relay().public_key(), stranger().public_key());
    let mut list = KeyList::parse(format!("# team\n\n{owner}  # laptop\n").as_bytes()).unwrap();
    list.revoke(owner, None);
    list.trust(relay, Some(&format!("x\n{stranger}"))).unwrap();
    assert_eq!(list.to_string(), format!("# team\n\nrevoked {owner}  # laptop\n{relay}  # x\\n{stranger}\n"));

    assert!(mistake(list.trust(owner, None)).contains("revoked"));
    assert!(
        mistake(list.trust(format!("ed25519:{}", "00".repeat(32)).parse().unwrap(), None)).contains("not a usable")
    );
    assert_eq!(list.remove(&owner), Some(Standing::Revoked));
    assert_eq!(list.standing(&owner), None);
    assert_eq!(list.to_string(), format!("# team\n\n{relay}  # x\\n{stranger}\n"));
}
