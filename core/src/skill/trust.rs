//! Which keys and certificates are trusted to sign skills.

use std::collections::BTreeSet;

use super::certificate::Certificate;
use super::ecdsa::VerifyingKey;
use crate::key::pem::{self, BEGIN, END};
use crate::size::check_size;
use crate::text::{self, excerpt};
use crate::{Digest, Error};

const REVOKED: &str = "revoked";
const BASE64_LINE: usize = 64;
const FORMS: &str = "Give `PUBLIC KEY` and `CERTIFICATE` blocks, for ECDSA on P-256, P-384 or P-521.";

/// Public keys and root certificates, and what is revoked. The default trusts nobody.
///
/// It is read from PEM text. A line `revoked` before a block revokes that block's key. A line `revoked sha256:…`
/// revokes a key by its fingerprint, or a skill by its digest. Other text between blocks is ignored, as in OpenSSL.
#[derive(Debug, Clone, Default)]
pub struct Trust {
    pub(super) keys: Vec<(Digest, VerifyingKey)>,
    pub(super) roots: Vec<Certificate>,
    pub(super) revoked: BTreeSet<Digest>,
}

/// The content of one PEM block.
enum Anchor {
    Key(VerifyingKey),
    Certificate(Box<Certificate>),
}

impl Trust {
    /// The largest file that is read.
    pub const MAX_FILE_BYTES: usize = 1 << 20;

    /// Adds the keys, certificates and revocations in PEM text. A revocation always wins. On an error, nothing is
    /// added.
    pub fn add(&mut self, pem: &[u8]) -> Result<(), Error> {
        check_size(pem.len(), Self::MAX_FILE_BYTES, "keys and certificates")?;
        let (text, mut whole) = (decode_visible(pem)?, self.clone());
        let (mut offset, mut revoking, mut is_empty) = (0, None, true);
        for (index, raw) in text.split_inclusive('\n').enumerate() {
            let (line, rest) = (raw.split('#').next().unwrap_or_default().trim(), &text[offset..]);
            offset += raw.len();
            let here = |error: Error| error.at_line(index + 1);
            if line
                .split_once(END)
                .and_then(|(_, end)| end.split_once("-----"))
                .is_some_and(|(_, more)| !more.is_empty())
            {
                return Err(here(Error::invalid(
                    "the line goes on after a block has ended",
                    "Put a line break there.",
                )));
            } else if line.starts_with(BEGIN) {
                whole.take(Anchor::read(rest).map_err(here)?, revoking.take().is_some());
            } else if line.eq_ignore_ascii_case(REVOKED) {
                revoking = Some(index + 1);
            } else if let Some((word, digest)) =
                line.split_once([' ', '\t', ':']).filter(|(word, _)| word.eq_ignore_ascii_case(REVOKED))
            {
                let invalid = |_| {
                    here(Error::invalid(
                        format!("`{word}` is not followed by a digest"),
                        "Write `revoked sha256:` and 64 hex digits.",
                    ))
                };
                whole.revoked.insert(digest.trim().parse().map_err(invalid)?);
            } else if line.to_ascii_lowercase().starts_with("revo") && line.len() != BASE64_LINE {
                return Err(here(Error::invalid(
                    format!("`{}` is not understood", excerpt(line)),
                    "Write `revoked`, or begin a comment with #.",
                )));
            } else {
                continue;
            }
            is_empty = false;
        }
        if let Some(line) = revoking {
            return Err(Error::invalid("`revoked` has no block after it", "Put it above the key that it revokes.")
                .at_line(line));
        }
        if is_empty && text.lines().any(|line| !line.trim().is_empty() && !line.trim().starts_with('#')) {
            return Err(Error::invalid("there is no PEM key or certificate here", FORMS));
        }
        *self = whole;
        Ok(())
    }

    /// Keeps the revocations, and drops everything that is trusted.
    pub(super) fn into_revocations(mut self) -> Self {
        self.keys.retain(|(fingerprint, _)| self.revoked.contains(fingerprint));
        self.roots.retain(|root| root.key.as_ref().is_some_and(|key| self.revoked.contains(&key.fingerprint())));
        self
    }

    fn take(&mut self, anchor: Anchor, is_revoked: bool) {
        let fingerprint = match &anchor {
            Anchor::Key(key) => Some(key.fingerprint()),
            Anchor::Certificate(certificate) => {
                certificate.key.as_ref().filter(|_| is_revoked).map(VerifyingKey::fingerprint)
            }
        };
        self.revoked.extend(fingerprint.filter(|_| is_revoked));
        // A revoked key stays in the list, so that what it signed is reported as revoked and not just as untrusted.
        match anchor {
            Anchor::Key(key) => self.keys.extend(fingerprint.map(|fingerprint| (fingerprint, key))),
            Anchor::Certificate(certificate) => self.roots.push(*certificate),
        }
    }
}

/// Decodes the text, and turns invisible characters into spaces. Concatenating files can leave those in a line, where
/// they would hide a revocation.
fn decode_visible(pem: &[u8]) -> Result<String, Error> {
    let text = text::decode(pem)?;
    crate::key::check_no_hidden_revocation(pem)?;
    Ok(text::lines(&text).collect::<Vec<_>>().join("\n").replace(['\u{FEFF}', '\u{200B}'], " "))
}

impl Anchor {
    /// The first block in `text`.
    fn read(text: &str) -> Result<Self, Error> {
        let (label, rest) = pem::blocks(text).next().unwrap_or_default();
        let anchor = match label {
            "PUBLIC KEY" => VerifyingKey::from_spki(&pem::body(rest)?).map(Self::Key),
            "CERTIFICATE" => {
                Certificate::from_der(pem::body(rest)?).map(|certificate| Self::Certificate(certificate.into()))
            }
            _ if label.ends_with("PRIVATE KEY") => {
                return Err(Error::invalid(
                    "this is a private key",
                    "Give its public half: `clawmark key show --pem`.",
                ));
            }
            _ => None,
        };
        anchor.ok_or_else(|| Error::invalid(format!("this `{}` is damaged, or of another kind", excerpt(label)), FORMS))
    }
}
