//! Checks whether a signature is valid, and whose it is.

use super::certificate::Certificate;
use super::ecdsa::VerifyingKey;
use super::envelope::{Claim, Envelope};
use super::signature::Signature;
use super::statement::Manifest;
use super::{Policy, SIGNATURE_FILE, Signer, Verifier, chain};
use crate::report::Findings;
use crate::{Code, Digest, Reason, Timestamp};

/// The result of checking a signature, before any file is compared with it.
#[derive(Default)]
pub(super) struct CheckedSignature {
    /// The signed list of files. It is only a claim unless `findings` is empty.
    pub(super) manifest: Option<Manifest>,
    pub(super) signer: Option<Signer>,
    pub(super) findings: Findings,
    /// The signature's file name, if there is one.
    pub(super) file: Option<&'static str>,
}

impl CheckedSignature {
    pub(super) fn of(signature: Option<Signature<'_>>, verifier: &Verifier<'_>) -> Self {
        let checked = Self::of_bytes(signature.map(|signature| signature.bytes), verifier);
        let file = signature.map(|signature| signature.file);
        // The parsers do not know which of its two file names the signature has, so the name is set here.
        let locate = |reason: Reason| match file {
            Some(file) if reason.place.file.is_some() => reason.in_file(file),
            _ => reason,
        };
        Self { file, findings: checked.findings.into_iter().map(locate).collect(), ..checked }
    }

    fn of_bytes(signature: Option<&[u8]>, verifier: &Verifier<'_>) -> Self {
        let Verifier { policy, now, signatures, .. } = *verifier;
        let mut checked = Self::default();
        let unsigned = || Reason::new(Code::SkillUnsigned, "The skill is not signed, and not approved.");
        let Some(envelope) = checked.findings.record(signature.ok_or_else(unsigned).and_then(Envelope::read)) else {
            return checked;
        };
        checked.manifest = checked.findings.record(Manifest::read(&envelope.payload));
        let message = Envelope::message(&envelope.payload);
        let holds = |key: &VerifyingKey| match signatures {
            Some(cache) => cache.has_signed(key, &message, &envelope.signature),
            None => key.has_signed(&message, &envelope.signature),
        };
        let is_unsupported = checked.findings.has(&Code::SkillUnsupported);
        match &envelope.claim {
            Claim::Keyless => checked
                .findings
                .push(Reason::new(Code::SkillKeyless, "The signature is keyless, which this release cannot check.")),
            Claim::Key(hint) => checked.check_key(*hint, policy, holds),
            Claim::Chain(leaf, others) => checked.check_chain(leaf, others, policy, now, holds),
        }
        if is_unsupported {
            // model-signing 0.2 signed a different message than DSSE defines, so a mismatch here does not indicate
            // tampering.
            checked.findings =
                checked.findings.into_iter().filter(|reason| reason.code != Code::SkillSignature).collect();
        }
        checked
    }

    /// The manifest, if a trusted signer vouches for it.
    pub(super) fn trusted(&self) -> Option<&Manifest> {
        self.manifest.as_ref().filter(|_| self.findings.is_empty())
    }

    fn check_key(&mut self, hint: Option<Digest>, policy: &Policy, holds: impl Fn(&VerifyingKey) -> bool) {
        let is_it =
            |(fingerprint, key): &&(Digest, VerifyingKey)| hint.map_or_else(|| holds(key), |hint| hint == *fingerprint);
        let known = policy.trust.keys.iter().find(is_it);
        let fingerprint = hint.or(known.map(|(fingerprint, _)| *fingerprint));
        self.signer = fingerprint.map(|fingerprint| Signer { fingerprint, name: None });
        self.check_unrevoked(fingerprint, policy);
        if let Some((_, key)) = known {
            return self.findings.extend((!holds(key)).then(broken));
        }
        let reason =
            Reason::new(Code::SkillUnknownSigner, "The key that signed the skill is not among those that are trusted.");
        self.findings.push(fingerprint.into_iter().fold(reason, Reason::found));
    }

    fn check_chain(
        &mut self,
        leaf: &Certificate,
        others: &[Certificate],
        policy: &Policy,
        now: Timestamp,
        holds: impl Fn(&VerifyingKey) -> bool,
    ) {
        let Some(key) = &leaf.key else {
            return self
                .findings
                .push(Reason::new(Code::SkillUnsupported, "The signer's key is not ECDSA on P-256, P-384 or P-521."));
        };
        self.signer = Some(Signer { fingerprint: key.fingerprint(), name: Some(leaf.subject.clone()) });
        self.findings.extend((!holds(key)).then(broken));

        let now = now.unix_seconds().max(0).unsigned_abs();
        let path_at = |seconds| chain::path(leaf, others, &policy.trust.roots, seconds);
        // The signing time is not recorded, so `allow_expired` can only require that the chain was valid when the leaf
        // was issued.
        let path = path_at(now)
            .or_else(|findings| if policy.allow_expired { path_at(now.min(leaf.validity[0])) } else { Err(findings) });
        // Even if the chain is invalid, a revoked root must be reported. Without a valid path, the root is found by its
        // name.
        let is_named = |root: &&Certificate| others.iter().chain([leaf]).any(|below| below.issuer == root.subject);
        let path = self.findings.record(path).unwrap_or_else(|| policy.trust.roots.iter().filter(is_named).collect());
        if !policy.trust.revoked.is_empty() {
            let keys = path.into_iter().chain([leaf]).chain(others).filter_map(|certificate| certificate.key.as_ref());
            self.check_unrevoked(keys.map(VerifyingKey::fingerprint), policy);
        }
    }

    /// Revocation is by key and never by certificate, because anyone can vary a certificate's bytes without breaking
    /// its signature.
    fn check_unrevoked(&mut self, fingerprints: impl IntoIterator<Item = Digest>, policy: &Policy) {
        let revoked = fingerprints.into_iter().find(|fingerprint| policy.trust.revoked.contains(fingerprint));
        self.findings.extend(
            revoked
                .map(|key| Reason::new(Code::SkillRevoked, "A key behind the signature has been revoked.").found(key)),
        );
    }
}

fn broken() -> Reason {
    Reason::new(Code::SkillSignature, "The list of files is not the one that was signed.").in_file(SIGNATURE_FILE)
}
