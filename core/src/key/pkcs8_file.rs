//! Private keys of any kind as PKCS#8 PEM, with or without a passphrase.

use pkcs8::pkcs5::pbes2;
use pkcs8::{EncryptedPrivateKeyInfoRef, LineEnding, PrivateKeyInfoRef, SecretDocument};
use zeroize::Zeroizing;

use crate::Error;

pub(crate) const PLAIN: &str = "PRIVATE KEY";
pub(crate) const ENCRYPTED: &str = "ENCRYPTED PRIVATE KEY";
/// OWASP's figure for PBKDF2-HMAC-SHA256, which every PKCS#8 reader supports.
const PBKDF2_ROUNDS: u32 = 600_000;
/// A key file sets the cost of its own key derivation, so that cost needs a limit.
const MAX_PBKDF2_ROUNDS: u32 = 10_000_000;
const MAX_SCRYPT_BYTES: u64 = 1 << 30;

pub(crate) fn plain(der: &SecretDocument) -> Zeroizing<String> {
    encode_pem(der, PLAIN)
}

pub(crate) fn encrypted(
    der: &SecretDocument,
    passphrase: &str,
    entropy: &[u8; 32],
) -> Result<Zeroizing<String>, Error> {
    if passphrase.is_empty() {
        return Err(Error::invalid("the passphrase is empty", "Give a passphrase, or leave the key unencrypted."));
    }
    let (halves, _) = entropy.as_chunks::<16>();
    let scheme = pbes2::Parameters::generate_pbkdf2_sha256_aes256cbc(PBKDF2_ROUNDS, &halves[0], halves[1])
        .expect("the rounds and the salt are in range");
    let sealed =
        PrivateKeyInfoRef::try_from(der.as_bytes()).and_then(|key| key.encrypt_with_params(scheme, passphrase));
    Ok(encode_pem(&sealed.expect("our own encoding encrypts"), ENCRYPTED))
}

fn encode_pem(der: &SecretDocument, label: &'static str) -> Zeroizing<String> {
    der.to_pem(label, LineEnding::LF).expect("the label is valid")
}

pub(crate) fn decrypt(der: &[u8], passphrase: Option<&str>) -> Result<SecretDocument, Error> {
    let unsupported =
        |message| Error::invalid(message, "Encrypt it again with `openssl pkcs8 -topk8 -v2 aes-256-cbc`.");
    let cipher = "the key is damaged, or is not encrypted with PBES2, SHA-2 and AES";
    let sealed = EncryptedPrivateKeyInfoRef::try_from(der).map_err(|_| unsupported(cipher))?;
    let derivation = &sealed.encryption_algorithm.pbes2().ok_or_else(|| unsupported(cipher))?.kdf;
    if !is_affordable(derivation) {
        return Err(unsupported("opening the key would pass the limit of 10 million PBKDF2 rounds or 1 GiB of scrypt"));
    }
    sealed.decrypt(passphrase.ok_or(Error::PassphraseNeeded)?).map_err(|error| match error {
        pkcs8::Error::EncryptedPrivateKey(pkcs8::pkcs5::Error::UnsupportedAlgorithm { .. }) => unsupported(cipher),
        _ => Error::WrongPassphrase,
    })
}

fn is_affordable(derivation: &pbes2::Kdf) -> bool {
    derivation.pbkdf2().is_some_and(|pbkdf2| pbkdf2.iteration_count <= MAX_PBKDF2_ROUNDS)
        || derivation.scrypt().is_some_and(|scrypt| {
            let per_unit = 128 * u64::from(scrypt.block_size) * u64::from(scrypt.parallelization);
            scrypt.cost_parameter.saturating_mul(per_unit) <= MAX_SCRYPT_BYTES
        })
}
