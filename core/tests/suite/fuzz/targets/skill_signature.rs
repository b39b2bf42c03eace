//! The input is a signature file; or a statement, which is then signed; or certificates, which are then issued afresh.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use base64ct::{Base64, Base64Unpadded, Encoding};
use clawmark::Digest;
use clawmark::skill::{Policy, SkillReport, Status, Verifier};
use p256::ecdsa::signature::{Signer, Verifier as _};
use p256::ecdsa::{DerSignature, SigningKey};
use serde_json::json;
use x509_cert::der::asn1::{AnyRef, BitStringRef};
use x509_cert::der::oid::db::rfc5280::ID_KP_CODE_SIGNING;
use x509_cert::der::{Decode, Encode, SliceReader, Tag};
use x509_cert::ext::pkix::{ExtendedKeyUsage, KeyUsage};

use super::second::hash;
use super::second::json::Json;
use super::{codes, fixture, now};

const SIGNATURE: &[u8] = fixture!("skills/key.sig").as_bytes();
const FILES: [(&str, &str); 3] = [
    ("SKILL.md", fixture!("skills/notes/SKILL.md")),
    ("style.md", fixture!("skills/notes/style.md")),
    ("style/tone.md", fixture!("skills/notes/style/tone.md")),
];

static KEY: LazyLock<SigningKey> = LazyLock::new(|| SigningKey::from_slice(&[1; 32]).unwrap());
/// Only [`KEY`], so that whatever is accepted can be checked with it.
static POLICY: LazyLock<Policy> =
    LazyLock::new(|| trusting(&clawmark::skill::SigningKey::generate(&[1; 32]).public_pem()).unwrap());

pub(crate) fn run(input: &[u8]) -> bool {
    match Json::document(input) {
        _ if input.starts_with(b"\x30") => with_chain(input),
        Some(statement) if statement.at("dsseEnvelope").is_none() => with_statement(&statement),
        _ => judge(input, &POLICY).is_accepted(),
    }
}

fn trusting(pem: &str) -> Option<Policy> {
    let mut policy = Policy::default();
    policy.trust.add(pem.as_bytes()).ok().map(|()| policy)
}

fn message(payload: &[u8]) -> Vec<u8> {
    [format!("DSSEv1 28 application/vnd.in-toto+json {} ", payload.len()).as_bytes(), payload].concat()
}

fn judge(signature: &[u8], policy: &Policy) -> SkillReport {
    let files = FILES.map(|(path, content)| (path.to_owned(), Digest::of(content)));
    let report = Verifier::new(policy, now()).verify_listed(files, Some(signature));
    assert_eq!(codes(&report).is_empty(), report.details().status == Status::Verified);
    if report.is_accepted() {
        let decode = |text: &str| {
            Base64Unpadded::decode_vec(&text.replace('=', "").replace('-', "+").replace('_', "/")).unwrap()
        };
        let bundle = Json::saved(signature).unwrap();
        let payload = decode(bundle.text("dsseEnvelope/payload").unwrap());
        let [only] = bundle.list("dsseEnvelope/signatures") else { panic!("there is not one signature") };
        let signature = DerSignature::from_bytes(&decode(only.text("sig").unwrap())).unwrap();
        KEY.verifying_key().verify(&message(&payload), &signature).unwrap();
        assert_covers_the_files(&Json::document(&payload).unwrap(), &report);
    }
    report
}

fn assert_covers_the_files(statement: &Json, report: &SkillReport) {
    let signed = statement.list("predicate/resources").iter().map(|resource| {
        (resource.text("name").unwrap(), format!("sha256:{}", resource.text("digest").unwrap().to_ascii_lowercase()))
    });
    let signed: BTreeMap<_, _> = signed.collect();
    let checked = FILES.into_iter().filter(|(path, _)| !report.details().ignored.iter().any(|other| other == path));
    assert_eq!(signed, checked.map(|(path, content)| (path, hash(content))).collect());
    assert!(signed.contains_key("SKILL.md"));
    assert!(report.details().ignored.is_empty() || !statement.list("predicate/serialization/ignore_paths").is_empty());
}

fn with_statement(statement: &Json) -> bool {
    let digests =
        statement.list("predicate/resources").iter().filter_map(|file| hex::decode(file.text("digest")?).ok());
    let whole =
        Json::Object(Vec::new()).with("sha256", hash(digests.flatten().collect::<Vec<_>>()).replace("sha256:", ""));
    let payload = match statement.list("subject") {
        [subject @ Json::Object(_)] => {
            statement.with("subject", Json::List(vec![subject.with("digest", whole)])).bytes()
        }
        _ => statement.bytes(),
    };
    let signature: DerSignature = KEY.sign(&message(&payload));
    let mut bundle: serde_json::Value = serde_json::from_slice(SIGNATURE).unwrap();
    bundle["dsseEnvelope"]["payload"] = Base64::encode_string(&payload).into();
    bundle["dsseEnvelope"]["signatures"][0]["sig"] = Base64::encode_string(signature.as_bytes()).into();
    let report = judge(bundle.to_string().as_bytes(), &POLICY);
    assert!(!codes(&report).contains("skill.signature"));
    report.is_accepted()
}

/// The input is the part of each certificate that is signed, the signer's first and the trusted one's last.
fn with_chain(input: &[u8]) -> bool {
    let mut reader = SliceReader::new(input).unwrap();
    let chain: Vec<_> = std::iter::from_fn(|| AnyRef::decode(&mut reader).ok()).take(4).map(issue).collect();
    let Some(root) = chain.last().map(|root| Base64::encode_string(root)) else { return false };
    let root = format!("-----BEGIN CERTIFICATE-----\n{root}\n-----END CERTIFICATE-----\n");
    let Some(mut policy) = trusting(&root) else { return false };

    let mut bundle: serde_json::Value = serde_json::from_slice(SIGNATURE).unwrap();
    let certificates: Vec<_> = chain.iter().map(|der| json!({ "rawBytes": Base64::encode_string(der) })).collect();
    bundle["verificationMaterial"] = json!({ "x509CertificateChain": { "certificates": certificates } });
    let report = judge(bundle.to_string().as_bytes(), &policy);
    if report.is_accepted() {
        assert_signs_code_now(&x509_cert::Certificate::from_der(&chain[0]).unwrap());
        policy.trust.add(format!("revoked\n{root}").as_bytes()).unwrap();
        assert_eq!(judge(bundle.to_string().as_bytes(), &policy).details().status, Status::Revoked);
    }
    report.is_accepted()
}

fn issue(content: AnyRef<'_>) -> Vec<u8> {
    const ECDSA_WITH_SHA256: &[u8] = b"\x30\x0A\x06\x08\x2A\x86\x48\xCE\x3D\x04\x03\x02";
    let content = content.to_der().unwrap();
    let signature: DerSignature = KEY.sign(&content);
    let signature = BitStringRef::from_bytes(signature.as_bytes()).unwrap().to_der().unwrap();
    AnyRef::new(Tag::Sequence, &[&content, ECDSA_WITH_SHA256, &signature].concat()).unwrap().to_der().unwrap()
}

fn assert_signs_code_now(signer: &x509_cert::Certificate) {
    let (fields, now) = (signer.tbs_certificate(), now().unix_seconds().unsigned_abs());
    let [from, until] =
        [fields.validity().not_before, fields.validity().not_after].map(x509_cert::time::Time::to_unix_duration);
    assert!((from.as_secs()..=until.as_secs()).contains(&now));
    let (usage, purposes) =
        (fields.get_extension::<KeyUsage>().unwrap(), fields.get_extension::<ExtendedKeyUsage>().unwrap());
    assert!(usage.is_some() || purposes.is_some());
    assert!(usage.is_none_or(|(_, usage)| usage.digital_signature()));
    assert!(purposes.is_none_or(|(_, purposes)| purposes.0.contains(&ID_KP_CODE_SIGNING)));
}
