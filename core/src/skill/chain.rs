//! Validates the chain from a signer's certificate to a trusted root. webpki builds and checks the path, and we add the
//! checks that it leaves to TLS.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rustls_pki_types::{
    AlgorithmIdentifier, CertificateDer, InvalidSignature, SignatureVerificationAlgorithm, UnixTime, alg_id,
};
use webpki::{EndEntityCert, Error, KeyUsage, VerifiedPath};
use x509_cert::der::oid::db::rfc5280::ID_KP_CODE_SIGNING;

use super::certificate::Certificate;
use super::ecdsa::{Curve, Hash, VerifyingKey};
use crate::report::Findings;
use crate::{Code, Digest, Reason};

const CACHE_SIZE: usize = 1024;
static CODE_SIGNING: x509_cert::der::oid::ObjectIdentifier = ID_KP_CODE_SIGNING;
/// A cache of certificate signatures that were found valid. A publisher's skills share a chain, and checking it is the
/// slowest step. Only the arithmetic is cached: trust, time and revocation are checked every time.
static VALID_SIGNATURES: Mutex<BTreeSet<Digest>> = Mutex::new(BTreeSet::new());

/// The path from `leaf` to one of `roots`, both included, if it is valid at the given Unix time.
pub(super) fn path<'a>(
    leaf: &'a Certificate,
    others: &'a [Certificate],
    roots: &'a [Certificate],
    seconds: u64,
) -> Result<Vec<&'a Certificate>, Findings> {
    let mut findings: Findings = leaf.check_time(seconds).into_iter().chain(leaf.check_signs_code()).collect();
    if !findings.is_empty() || roots.iter().any(|root| root.der == leaf.der) {
        return findings.into_proof(|| vec![leaf]);
    }
    // Try one root at a time, so that an expired root does not hide its successor.
    let mut first_error = None;
    for root in roots {
        match path_to(root, leaf, others, seconds) {
            Ok(path) => return Ok(path),
            Err(reason) if reason.code == Code::SkillUnknownSigner => {}
            Err(reason) => first_error = first_error.or(Some(reason)),
        }
    }
    findings.push(first_error.unwrap_or_else(|| {
        let last = others.last().unwrap_or(leaf);
        Reason::new(Code::SkillUnknownSigner, "The signer's certificate does not lead to a trusted root.")
            .found(&last.issuer)
    }));
    Err(findings)
}

fn path_to<'a>(
    root: &'a Certificate,
    leaf: &'a Certificate,
    others: &'a [Certificate],
    seconds: u64,
) -> Result<Vec<&'a Certificate>, Reason> {
    let der = |certificate: &'a Certificate| CertificateDer::from(&certificate.der[..]);
    let (root_der, leaf_der, pool) = (der(root), der(leaf), others.iter().map(der).collect::<Vec<_>>());
    let explain = |error| explain(&error, others, seconds);
    let anchors = [webpki::anchor_from_trusted_cert(&root_der).map_err(explain)?];
    let signer = EndEntityCert::try_from(&leaf_der).map_err(explain)?;
    let (time, purpose) = (
        UnixTime::since_unix_epoch(Duration::from_secs(seconds)),
        KeyUsage::required_if_present(CODE_SIGNING.as_bytes()),
    );
    let found: VerifiedPath<'_> =
        signer.verify_for_usage(&ALGORITHMS, &anchors, &pool, time, purpose, None, None).map_err(explain)?;

    let between = found
        .intermediate_certificates()
        .filter_map(|link| others.iter().find(|other| other.der == link.der().as_ref()));
    let authorities: Vec<_> = between.chain([root]).collect();
    let check = |(below, authority): (usize, &&Certificate)| {
        authority.check_time(seconds).or_else(|| authority.check_issues(below))
    };
    authorities.iter().enumerate().find_map(check).map_or_else(|| Ok([vec![leaf], authorities.clone()].concat()), Err)
}

fn explain(error: &Error, others: &[Certificate], seconds: u64) -> Reason {
    let (code, message) = match error {
        Error::CertExpired { .. } | Error::CertNotValidYet { .. } | Error::InvalidCertValidity => {
            let named = others.iter().find_map(|other| other.check_time(seconds));
            return named
                .unwrap_or_else(|| Reason::new(Code::SkillCertificateExpired, "A certificate is out of date."));
        }
        Error::EndEntityUsedAsCa | Error::PathLenConstraintViolated | Error::NameConstraintViolation => {
            (Code::SkillCertificateNotCa, "The chain passes through a certificate that may not issue the one below it.")
        }
        Error::CaUsedAsEndEntity => (
            Code::SkillCertificatePurpose,
            "The signer's certificate belongs to a certificate authority, and is not for signing code.",
        ),
        Error::RequiredEkuNotFoundContext(_) | Error::EmptyEkuExtension => {
            (Code::SkillCertificatePurpose, "An authority in the chain may not vouch for code.")
        }
        Error::UnsupportedSignatureAlgorithmContext(_)
        | Error::UnsupportedCriticalExtension
        | Error::UnsupportedCertVersion => (
            Code::SkillUnsupported,
            "A certificate is not of version 3, is not signed with ECDSA, or has an unknown critical extension.",
        ),
        _ => (Code::SkillUnknownSigner, ""),
    };
    Reason::new(code, message)
}

#[derive(Debug)]
struct Ecdsa(Curve, Hash);

static ALGORITHMS: [&dyn SignatureVerificationAlgorithm; 9] = {
    use Curve::{P256, P384, P521};
    use Hash::{Sha256, Sha384, Sha512};
    [
        &Ecdsa(P256, Sha256),
        &Ecdsa(P256, Sha384),
        &Ecdsa(P256, Sha512),
        &Ecdsa(P384, Sha256),
        &Ecdsa(P384, Sha384),
        &Ecdsa(P384, Sha512),
        &Ecdsa(P521, Sha256),
        &Ecdsa(P521, Sha384),
        &Ecdsa(P521, Sha512),
    ]
};

impl SignatureVerificationAlgorithm for Ecdsa {
    fn verify_signature(&self, point: &[u8], message: &[u8], signature: &[u8]) -> Result<(), InvalidSignature> {
        let parts = [&[self.0 as u8, self.1 as u8], point, message, signature].map(|part| *Digest::of(part).as_bytes());
        let (question, known) =
            (Digest::of(parts.as_flattened()), || VALID_SIGNATURES.lock().unwrap_or_else(PoisonError::into_inner));
        if known().contains(&question) {
            return Ok(());
        }
        VerifyingKey::from_point(self.0, point)
            .filter(|key| key.has_signed_with(self.1, message, signature))
            .ok_or(InvalidSignature)?;
        let mut known = known();
        if known.len() == CACHE_SIZE {
            known.clear();
        }
        known.insert(question);
        Ok(())
    }

    fn public_key_alg_id(&self) -> AlgorithmIdentifier {
        match self.0 {
            Curve::P256 => alg_id::ECDSA_P256,
            Curve::P384 => alg_id::ECDSA_P384,
            Curve::P521 => alg_id::ECDSA_P521,
        }
    }

    fn signature_alg_id(&self) -> AlgorithmIdentifier {
        match self.1 {
            Hash::Sha256 => alg_id::ECDSA_SHA256,
            Hash::Sha384 => alg_id::ECDSA_SHA384,
            Hash::Sha512 => alg_id::ECDSA_SHA512,
        }
    }
}
