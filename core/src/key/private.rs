//! Private keys, and their PKCS#8 files.

use std::fmt;

use ed25519_dalek::pkcs8::KeypairBytes;
use ed25519_dalek::{Signer, SigningKey};
use pkcs8::pkcs5::pbes2;
use pkcs8::{
    DecodePrivateKey, EncodePrivateKey, EncryptedPrivateKeyInfoRef, LineEnding, PrivateKeyInfoRef, SecretDocument,
};
use zeroize::Zeroizing;

use super::{PublicKey, Signature, pem};
use crate::Error;
use crate::text::excerpt;

const PLAIN: &str = "PRIVATE KEY";
const ENCRYPTED: &str = "ENCRYPTED PRIVATE KEY";
/// OWASP's figure for PBKDF2-HMAC-SHA256, which every PKCS#8 reader supports.
const PBKDF2_ROUNDS: u32 = 600_000;
/// A key file chooses what opening it costs, so the cost has a limit like any other size.
const MAX_PBKDF2_ROUNDS: u32 = 10_000_000;
const MAX_SCRYPT_BYTES: u64 = 1 << 30;

/// An Ed25519 private key. It is wiped from memory when dropped.
///
/// There is no public way to sign chosen bytes: `.claw` signs a bare digest, so whoever chose the
/// bytes could get an owner's signature on their own code.
#[derive(Clone)]
pub struct PrivateKey(SigningKey);

impl PrivateKey {
    /// The largest key file that is read.
    pub const MAX_FILE_BYTES: usize = pem::MAX_PEM_BYTES;

    /// The key whose seed is `entropy`, which must come from the system's random source.
    pub fn generate(entropy: &[u8; 32]) -> Self {
        Self(SigningKey::from_bytes(entropy))
    }

    /// The half that others trust.
    pub fn public_key(&self) -> PublicKey {
        PublicKey(self.0.verifying_key().to_bytes())
    }

    /// Reads a PKCS#8 PEM file. The passphrase is used only if the file is encrypted.
    pub fn from_pem(pem: &[u8], passphrase: Option<&str>) -> Result<Self, Error> {
        let block = pem::first_key(pem)?;
        match block.label.as_str() {
            PLAIN => Self::from_der(&block.der),
            ENCRYPTED => Self::from_der(decrypt(&block.der, passphrase)?.as_bytes()),
            "PUBLIC KEY" => Err(Error::invalid("this is a public key", "Signing needs the private key's file.")),
            other => Err(not_ed25519(&format!("this is a key of the kind `{}`", excerpt(other)))),
        }
    }

    /// The key as a PKCS#8 version 1 PEM file.
    pub fn to_pem(&self) -> Zeroizing<String> {
        armour(&self.to_der(), PLAIN)
    }

    /// The key as an encrypted PKCS#8 PEM file. `entropy` must be fresh from the random source.
    pub fn to_encrypted_pem(&self, passphrase: &str, entropy: &[u8; 32]) -> Result<Zeroizing<String>, Error> {
        if passphrase.is_empty() {
            return Err(Error::invalid("the passphrase is empty", "Give a passphrase, or leave the key unencrypted."));
        }
        Ok(armour(&encrypt(&self.to_der(), passphrase, entropy), ENCRYPTED))
    }

    /// Callers build `message` themselves; see the note on the type.
    pub(crate) fn sign(&self, message: &str) -> Signature {
        Signature(self.0.sign(message.as_bytes()).to_bytes())
    }

    fn from_der(der: &[u8]) -> Result<Self, Error> {
        SigningKey::from_pkcs8_der(der)
            .map(Self)
            .map_err(|_| not_ed25519("this is another kind of key, or a damaged one"))
    }

    fn to_der(&self) -> SecretDocument {
        // With the public half it would be version 2, which Python's `cryptography` cannot load.
        KeypairBytes { secret_key: self.0.to_bytes(), public_key: None }.to_pkcs8_der().expect("32 bytes always encode")
    }
}

impl fmt::Debug for PrivateKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PrivateKey(for {})", self.public_key())
    }
}

fn not_ed25519(problem: &str) -> Error {
    Error::invalid(problem, "Give an Ed25519 key in PKCS#8, as `clawmark key new` makes.")
}

fn armour(der: &SecretDocument, label: &'static str) -> Zeroizing<String> {
    der.to_pem(label, LineEnding::LF).expect("the label is valid")
}

fn encrypt(der: &SecretDocument, passphrase: &str, entropy: &[u8; 32]) -> SecretDocument {
    let (halves, _) = entropy.as_chunks::<16>();
    let scheme = pbes2::Parameters::generate_pbkdf2_sha256_aes256cbc(PBKDF2_ROUNDS, &halves[0], halves[1])
        .expect("the rounds and the salt are in range");
    PrivateKeyInfoRef::try_from(der.as_bytes())
        .and_then(|key| key.encrypt_with_params(scheme, passphrase))
        .expect("our own encoding encrypts")
}

fn decrypt(der: &[u8], passphrase: Option<&str>) -> Result<SecretDocument, Error> {
    let unsupported =
        |problem| Error::invalid(problem, "Encrypt it again with `openssl pkcs8 -topk8 -v2 aes-256-cbc`.");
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
