//! `skill.oms.sig`: a Sigstore bundle, with a DSSE envelope around the statement.

use base64ct::{Base64, Base64Unpadded, Encoding};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::certificate::Certificate;
use super::ecdsa::SigningKey;
use super::{MAX_SIGNATURE_BYTES, SIGNATURE_FILE};
use crate::text::{self, excerpt};
use crate::{Code, Digest, Reason};

const MEDIA_TYPE: &str = "application/vnd.dev.sigstore.bundle.v0.3+json";
const PAYLOAD_TYPE: &str = "application/vnd.in-toto+json";
const MAX_CERTIFICATES: usize = 16;

pub(super) struct Envelope {
    pub(super) payload: Vec<u8>,
    pub(super) signature: Vec<u8>,
    pub(super) claim: Claim,
}

/// Who the file says signed it. Nothing signs this part.
pub(super) enum Claim {
    /// By its fingerprint, which early signatures lack.
    Key(Option<Digest>),
    /// The signer's, and the rest.
    Chain(Box<Certificate>, Vec<Certificate>),
    Keyless,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Bundle {
    media_type: String,
    verification_material: Material,
    dsse_envelope: Dsse,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Material {
    #[serde(skip_serializing_if = "Option::is_none")]
    public_key: Option<Hint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    x509_certificate_chain: Option<Chain>,
    #[serde(skip_serializing)]
    certificate: Option<IgnoredAny>,
    #[serde(serialize_with = "none")]
    tlog_entries: Option<Vec<IgnoredAny>>,
}

fn none<T, S: serde::Serializer>(_: &T, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq([(); 0])
}

#[derive(Serialize, Deserialize)]
struct Hint {
    hint: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Chain {
    certificates: Vec<Raw>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Raw {
    raw_bytes: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Dsse {
    payload: String,
    payload_type: String,
    signatures: [Signature; 1],
}

#[derive(Serialize, Deserialize)]
struct Signature {
    sig: String,
    #[serde(default)]
    keyid: Option<String>,
}

pub(super) fn malformed(fault: impl std::fmt::Display) -> Reason {
    Reason::new(Code::SkillMalformed, format!("The signature cannot be read: {}.", excerpt(&fault.to_string())))
        .in_file(SIGNATURE_FILE)
}

pub(super) fn require_supported(what: &str, expected: &str, found: &str) -> Result<(), Reason> {
    let reason =
        || Reason::new(Code::SkillUnsupported, format!("The signature has another {what} than this release reads."));
    if found == expected {
        Ok(())
    } else {
        Err(reason().in_file(SIGNATURE_FILE).expected(expected).found(excerpt(found)))
    }
}

/// Protocol Buffers' JSON takes either alphabet, with or without padding.
fn decode(text: &str) -> Result<Vec<u8>, Reason> {
    Base64Unpadded::decode_vec(&text.trim_end_matches('=').replace('-', "+").replace('_', "/"))
        .map_err(|_| malformed("a field is not base64"))
}

impl Envelope {
    pub(super) fn read(bytes: &[u8]) -> Result<Self, Reason> {
        if bytes.len() > MAX_SIGNATURE_BYTES {
            return Err(
                Reason::new(Code::SkillTooLarge, "The signature is past the limit of 8 MiB.").in_file(SIGNATURE_FILE)
            );
        }
        let bundle: Bundle = serde_json::from_str(&text::decode(bytes).map_err(malformed)?).map_err(malformed)?;
        let Dsse { payload, payload_type, signatures: [Signature { sig, .. }] } = bundle.dsse_envelope;
        require_supported("media type", MEDIA_TYPE, &bundle.media_type)?;
        require_supported("payload type", PAYLOAD_TYPE, &payload_type)?;
        Ok(Self {
            payload: decode(&payload)?,
            signature: decode(&sig)?,
            claim: Claim::read(bundle.verification_material)?,
        })
    }

    /// What the signature is over: DSSE's own label, and then the payload.
    pub(super) fn message(payload: &[u8]) -> Vec<u8> {
        [format!("DSSEv1 {} {PAYLOAD_TYPE} {} ", PAYLOAD_TYPE.len(), payload.len()).as_bytes(), payload].concat()
    }

    /// With no `chain`, the key is named by its fingerprint.
    pub(super) fn write(payload: &[u8], key: &SigningKey, chain: &[Certificate]) -> String {
        let certificates: Vec<_> =
            chain.iter().map(|link| Raw { raw_bytes: Base64::encode_string(&link.der) }).collect();
        let signature =
            Signature { sig: Base64::encode_string(&key.sign(&Self::message(payload))), keyid: Some(String::new()) };
        let bundle = Bundle {
            media_type: MEDIA_TYPE.to_owned(),
            verification_material: Material {
                public_key: chain.is_empty().then(|| Hint { hint: Some(hex::encode(key.fingerprint().as_bytes())) }),
                x509_certificate_chain: (!chain.is_empty()).then_some(Chain { certificates }),
                ..Material::default()
            },
            dsse_envelope: Dsse {
                payload: Base64::encode_string(payload),
                payload_type: PAYLOAD_TYPE.to_owned(),
                signatures: [signature],
            },
        };
        serde_json::to_string(&bundle).expect("a bundle is plain data") + "\n"
    }
}

impl Claim {
    fn read(material: Material) -> Result<Self, Reason> {
        let is_logged = material.tlog_entries.is_some_and(|entries| !entries.is_empty());
        match (material.public_key, material.x509_certificate_chain, material.certificate) {
            (None, None, Some(_)) => Ok(Self::Keyless),
            (None, Some(_), None) if is_logged => Ok(Self::Keyless),
            (Some(Hint { hint }), None, None) => {
                let fingerprint = hint.filter(|hint| !hint.is_empty()).map(|hint| format!("sha256:{hint}").parse());
                fingerprint.transpose().map(Self::Key).map_err(|_| malformed("the key's hint is not a SHA-256"))
            }
            (None, Some(Chain { certificates }), None) if (1..=MAX_CERTIFICATES).contains(&certificates.len()) => {
                let read = |raw: &Raw| {
                    Certificate::from_der(decode(&raw.raw_bytes)?).ok_or_else(|| malformed("a certificate is damaged"))
                };
                Ok(Self::Chain(
                    read(&certificates[0])?.into(),
                    certificates[1..].iter().map(read).collect::<Result<_, _>>()?,
                ))
            }
            _ => Err(malformed(format_args!(
                "it must name one key, or one chain of at most {MAX_CERTIFICATES} certificates"
            ))),
        }
    }
}
