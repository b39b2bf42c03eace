//! Which keys and certificates are trusted to sign skills.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;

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

/// A key or root certificate that a trust file lists.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "ListedSkillSigner")]
#[non_exhaustive]
pub struct ListedSigner {
    /// The SHA-256 of the public key's PEM.
    pub fingerprint: Digest,
    /// The certificate's subject, if it is one.
    pub name: Option<String>,
    /// Whether the key is revoked, which outranks trusting it.
    pub revoked: bool,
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
            let invalid = |message: &str, hint| Error::invalid(message, hint).at_line(index + 1);
            let after_block = line.split_once(END).and_then(|(_, end)| end.split_once("-----"));
            if after_block.is_some_and(|(_, more)| !more.is_empty()) {
                return Err(invalid("the line goes on after a block has ended", "Put a line break there."));
            } else if line.starts_with(BEGIN) {
                whole.add_block(rest, revoking.take().is_some()).map_err(|error| error.at_line(index + 1))?;
            } else if line.eq_ignore_ascii_case(REVOKED) {
                revoking = Some(index + 1);
            } else if let Some((word, digest)) =
                line.split_once([' ', '\t', ':']).filter(|(word, _)| word.eq_ignore_ascii_case(REVOKED))
            {
                let hint = "Write `revoked sha256:` and 64 hex digits.";
                let no_digest = |_| invalid(&format!("`{word}` is not followed by a digest"), hint);
                whole.revoked.insert(digest.trim().parse().map_err(no_digest)?);
            } else if line.to_ascii_lowercase().starts_with("revo") && line.len() != BASE64_LINE {
                let message = format!("`{}` is not understood", excerpt(line));
                return Err(invalid(&message, "Write `revoked`, or begin a comment with #."));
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

    /// Each key and root certificate, once.
    pub fn signers(&self) -> Vec<ListedSigner> {
        let roots =
            self.roots.iter().filter_map(|root| Some((root.key.as_ref()?.fingerprint(), Some(root.subject.clone()))));
        let listed: BTreeMap<_, _> =
            self.keys.iter().map(|(fingerprint, _)| (*fingerprint, None)).chain(roots).collect();
        let describe =
            |(fingerprint, name)| ListedSigner { fingerprint, name, revoked: self.revoked.contains(&fingerprint) };
        listed.into_iter().map(describe).collect()
    }

    /// The fingerprints of the revoked keys, and the digests of the revoked skills.
    pub fn revocations(&self) -> impl Iterator<Item = Digest> {
        self.revoked.iter().copied()
    }

    /// A trust file's text, without the blocks of these keys. A revoked key must not be among them, since the line
    /// `revoked` would then apply to the next block.
    #[cfg(feature = "fs")]
    pub(super) fn text_without(pem: &[u8], fingerprints: &[Digest]) -> Result<String, Error> {
        let (text, mut kept) = (decode_visible(pem)?, String::new());
        let mut rest = text.as_str();
        while let Some(line) = rest.split_inclusive('\n').next() {
            let mut block = Self::default();
            let is_unwanted = line.trim_start().starts_with(BEGIN)
                && block.add_block(rest, false).is_ok()
                && block.signers().iter().any(|signer| fingerprints.contains(&signer.fingerprint));
            if is_unwanted {
                let after_end = rest.split_once(END).and_then(|(_, end)| end.split_once('\n'));
                rest = after_end.unwrap_or_default().1;
            } else {
                kept += line;
                rest = &rest[line.len()..];
            }
        }
        // Notes such as OpenSSL's `subject=` are allowed only beside a block, so they become comments once none is left.
        if Self::default().add(kept.as_bytes()).is_err() {
            kept = kept.lines().map(|line| ["# ", line, "\n"].concat()).collect();
        }
        Ok(kept)
    }

    /// Keeps the revocations, and drops everything that is trusted.
    pub(super) fn into_revocations(mut self) -> Self {
        self.keys.retain(|(fingerprint, _)| self.revoked.contains(fingerprint));
        self.roots.retain(|root| root.key.as_ref().is_some_and(|key| self.revoked.contains(&key.fingerprint())));
        self
    }

    /// Adds the first block in `text`. A revoked key is listed too, so that what it signed is reported as revoked and
    /// not just as untrusted.
    fn add_block(&mut self, text: &str, is_revoked: bool) -> Result<(), Error> {
        let (label, rest) = pem::blocks(text).next().unwrap_or_default();
        let damaged = || Error::invalid(format!("this `{}` is damaged, or of another kind", excerpt(label)), FORMS);
        match label {
            "PUBLIC KEY" => {
                let key = VerifyingKey::from_spki(&pem::body(rest)?).ok_or_else(damaged)?;
                self.revoked.extend(is_revoked.then(|| key.fingerprint()));
                self.keys.push((key.fingerprint(), key));
            }
            "CERTIFICATE" => {
                let root = Certificate::from_der(pem::body(rest)?).ok_or_else(damaged)?;
                self.revoked.extend(root.key.as_ref().filter(|_| is_revoked).map(VerifyingKey::fingerprint));
                self.roots.push(root);
            }
            _ if label.ends_with("PRIVATE KEY") => {
                let hint = "Give its public half: `clawmark key show --for skills`.";
                return Err(Error::invalid("this is a private key", hint));
            }
            _ => return Err(damaged()),
        }
        Ok(())
    }
}

/// Decodes the text, and turns invisible characters into spaces. Concatenating files can leave those in a line, where
/// they would hide a revocation.
fn decode_visible(pem: &[u8]) -> Result<String, Error> {
    let text = text::decode(pem)?;
    crate::key::check_no_hidden_revocation(pem)?;
    Ok(text::lines(&text).collect::<Vec<_>>().join("\n").replace(['\u{FEFF}', '\u{200B}'], " "))
}
