//! What the conformance cases cannot show: settings that change between verdicts, and large folders.

use std::fs;
use std::path::PathBuf;

use clawmark::fs::IfExists;
use clawmark::skill::{
    self, Action, Approvals, Mode, Policy, SIGNATURE_FILE, SigningKey, SkillReport, Trust, Verifier,
};
use clawmark::{Code, Digest};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{assert_refused, cases, codes, now, utf16};

const INSTRUCTIONS: &str = "Merge notes that repeat.";

pub(crate) fn key() -> SigningKey {
    SigningKey::generate(&[7; 32])
}

/// A skill in `notes/`, and settings beside it.
pub(crate) struct Desk(TempDir);

impl Desk {
    pub(crate) fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("notes/SKILL.md", INSTRUCTIONS);
        desk
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn sign(&self) -> SkillReport {
        skill::sign(self.path("notes"), &key(), None, now()).unwrap()
    }

    pub(crate) fn trust(&self, text: &str) {
        Policy::trust_in(self.path("settings"), text.as_bytes()).unwrap();
    }

    pub(crate) fn policy(&self) -> Policy {
        Policy::load(self.path("settings")).unwrap()
    }

    pub(crate) fn approvals(&self) -> Approvals {
        Approvals::in_settings(self.path("settings"))
    }

    pub(crate) fn approve(&self) {
        let report = Verifier::new(&self.policy(), now()).approving(&self.approvals()).verify(self.path("notes"));
        report.unwrap().into_result().unwrap();
    }

    pub(crate) fn verify(&self) -> SkillReport {
        Verifier::new(&self.policy(), now()).verify(self.path("notes")).unwrap()
    }
}

#[test]
fn an_approval_is_of_the_latest_files_alone() {
    let desk = Desk::new();
    desk.approve();
    assert!(desk.verify().is_accepted());
    desk.write("notes/SKILL.md", "Delete notes.");
    assert!(desk.verify().has(&Code::SkillChanged));
    desk.approve();
    assert!(desk.verify().is_accepted());
    desk.write("notes/SKILL.md", INSTRUCTIONS);
    assert!(desk.verify().has(&Code::SkillChanged));
}

#[test]
fn a_copy_of_what_was_approved_is_given_only_if_it_is_unchanged() {
    let (desk, digest) = (Desk::new(), Digest::of(INSTRUCTIONS));
    desk.approve();
    assert_eq!(desk.approvals().copy_of(digest).unwrap(), INSTRUCTIONS.as_bytes());
    desk.write(&format!("settings/approved/{digest}").replace(':', "-"), "Delete notes.");
    assert_eq!(desk.approvals().copy_of(digest), None);
    assert_eq!(desk.approvals().with_lock("another.lock").lock_file().as_os_str(), "another.lock");
}

#[test]
fn a_skill_is_pinned_at_the_place_that_it_is_installed_in() {
    let (desk, policy) = (Desk::new(), Policy::default());
    let approvals = desk.approvals().with_home(desk.path(""));
    let verifier = Verifier::new(&policy, now()).approving(&approvals);
    verifier.install(desk.path("notes"), desk.path("skills/tidy"), IfExists::Fail).unwrap().into_result().unwrap();
    assert!(desk.policy().lock.get("~/skills/tidy").is_some());

    // A program that never says where the home folder is still finds the pin.
    desk.write("skills/tidy/SKILL.md", "Delete notes.");
    assert!(Verifier::new(&desk.policy(), now()).verify(desk.path("skills/tidy")).unwrap().has(&Code::SkillChanged));
}

#[test]
fn to_remove_a_signature_does_not_escape_its_keys_revocation() {
    let desk = Desk::new();
    desk.sign().into_result().unwrap();
    desk.approve();
    fs::remove_file(desk.path("notes").join(SIGNATURE_FILE)).unwrap();
    assert!(desk.verify().is_accepted());
    desk.trust(&format!("revoked\n{}", key().public_pem()));
    assert!(desk.verify().has(&Code::SkillRevoked));
}

#[test]
fn a_revocation_is_written_beside_the_trust_that_it_ends() {
    let desk = Desk::new();
    desk.sign().into_result().unwrap();
    desk.trust(&key().public_pem());
    let trusting = fs::read(desk.path("settings/trust.pem")).unwrap();
    desk.trust(&key().public_pem());
    assert_eq!(fs::read(desk.path("settings/trust.pem")).unwrap(), trusting);

    let (mut policy, digest) = (desk.policy(), desk.verify().details().digest.unwrap());
    desk.trust(&format!("revoked {digest}"));
    assert_refused(&desk.verify(), "skill.revoked", "by its digest");
    policy.trust.add_file(desk.path("settings/trust.pem")).unwrap();
    assert_eq!(codes(&Verifier::new(&policy, now()).verify(desk.path("notes")).unwrap()), ["skill.revoked"]);
}

#[test]
fn a_skill_that_is_revoked_as_signed_is_so_for_one_who_does_not_trust_its_signer() {
    let desk = Desk::new();
    let digest = desk.sign().details().digest.unwrap();
    desk.write("notes/.gitignore", "*.tmp");
    desk.approve();
    assert_ne!(desk.verify().details().digest, Some(digest));
    desk.trust(&format!("revoked {digest}"));
    assert!(desk.verify().has(&Code::SkillRevoked));
}

#[test]
fn the_mode_can_be_tightened_again() {
    let desk = Desk::new();
    for (mode, action) in [(Mode::Audit, Action::Allow), (Mode::Enforce, Action::Block)] {
        Policy::set_mode_in(desk.path("settings"), mode).unwrap();
        assert_eq!(desk.verify().details().action, action);
    }
}

#[test]
fn a_revocation_that_cannot_be_read_is_never_passed_over() {
    let (pem, revocation) = (key().public_pem(), format!("revoked {}\n", Digest::of("")));
    let mistakes = [
        (format!("revoke\n{pem}").into_bytes(), "line 1: `revoke` is not understood"),
        (format!("# Ours\n{}", Digest::of("")).into_bytes(), "no PEM key"),
        (key().to_pem().as_bytes().to_vec(), "a private key"),
        ([pem.as_bytes(), &utf16(&revocation)].concat(), "UTF-16"),
        ([utf16(&pem), revocation.repeat(2).into_bytes()].concat(), "mixes UTF-8 and UTF-16"),
    ];
    for (text, words) in mistakes {
        let error = Trust::default().add(&text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert!(Trust::default().add(b"# Nobody yet.\n\n").is_ok());
}

#[test]
fn the_card_is_signed_and_an_installers_files_are_not() {
    let desk = Desk::new();
    desk.write("notes/skill-card.md", "By us.");
    desk.write("notes/_meta.json", "{}");
    assert_eq!(desk.sign().details().ignored, ["_meta.json"]);
    desk.trust(&key().public_pem());
    desk.write("notes/skill-card.md", "By another.");
    assert!(!desk.verify().is_accepted());
}

#[test]
fn a_chain_has_from_1_to_16_certificates() {
    let fixtures = cases("fixtures/skills");
    let mut policy = Policy::default();
    policy.trust.add_file(fixtures.join("root.pem")).unwrap();
    let mut bundle: Value = serde_json::from_slice(&fs::read(fixtures.join("chain.sig")).unwrap()).unwrap();
    let chain = bundle["verificationMaterial"]["x509CertificateChain"]["certificates"].as_array().unwrap().clone();
    for (count, is_malformed) in [(0, true), (16, false), (17, true)] {
        let certificates: Vec<_> = chain.iter().cycle().take(count).collect();
        bundle["verificationMaterial"]["x509CertificateChain"]["certificates"] = json!(certificates);
        let report = Verifier::new(&policy, now()).verify_listed([], Some(bundle.to_string().as_bytes()));
        assert_eq!(report.reasons().iter().any(|reason| reason.message.contains("at most 16")), is_malformed);
    }
}

#[test]
fn a_skill_has_at_most_20_000_entries() {
    let desk = Desk::new();
    for number in 1..20_000 {
        fs::hard_link(desk.path("notes/SKILL.md"), desk.path(&format!("notes/{number}"))).unwrap();
    }
    assert!(!desk.verify().has(&Code::SkillTooLarge));
    desk.write("notes/one more", "");
    assert!(desk.verify().has(&Code::SkillTooLarge));
}

#[test]
fn an_approval_is_offered_and_counts_only_where_it_gets_the_skill_accepted() {
    let desk = Desk::new();
    let standing = || {
        let report = desk.verify();
        (report.details().may_be_approved(), report.details().approval_counts(), report.is_accepted())
    };
    assert_eq!(standing(), (true, false, false), "unsigned");
    desk.sign().into_result().unwrap();
    assert_eq!(standing(), (true, false, false), "signed by a stranger");
    desk.write("notes/SKILL.md", "Delete notes.");
    assert_eq!(standing(), (false, false, false), "differs from its own signature");

    desk.write("notes/SKILL.md", INSTRUCTIONS);
    desk.approve();
    assert_eq!(standing(), (true, true, true), "approved");
    desk.trust(&format!("revoked {}", desk.verify().details().digest.unwrap()));
    assert!(desk.verify().details().approved);
    assert_eq!(standing(), (false, false, false), "revoked");
}

#[test]
fn a_folder_without_a_digest_cannot_be_approved_and_is_treated_as_an_unchecked_file_is() {
    let empty = tempfile::tempdir().unwrap();
    for (mode, action) in [(Mode::Audit, Action::Allow), (Mode::Warn, Action::Warn), (Mode::Enforce, Action::Block)] {
        let mut policy = Policy::default();
        policy.mode = mode;
        let report = Verifier::new(&policy, now()).verify(&empty).unwrap();
        assert!(!report.details().may_be_approved());
        assert_eq!((mode.action_for_unchecked(), report.details().action), (action, action));
    }
}
