//! The keys and passphrases with which [age](https://age-encryption.org) encrypts and decrypts an agent's memory.
#![expect(deprecated, reason = "X25519 keys are short enough to paste, and every release of age reads them")]

use std::fmt;

use age::secrecy::{ExposeSecret, SecretString};
use age::{pq, scrypt, x25519};
use zeroize::Zeroizing;

use crate::size::check_size;
use crate::vocabulary::choices;
use crate::{Error, text};

/// The scrypt cost that age's own command uses: about a second, and 256 MiB.
const WORK_FACTOR: u8 = 18;
/// A file sets the cost of its own key derivation, so that cost is limited to 1 GiB.
const MAX_WORK_FACTOR: u8 = 20;

choices! {
    /// What is needed to decrypt an agent's memory.
    #[schemars(rename = "MemoryEncryption")]
    pub enum Encryption {
        /// The private key of one of the recipients.
        Recipients = "recipients",
        /// A passphrase.
        Passphrase = "passphrase",
    }
}

/// Who will be able to decrypt the memory.
pub struct MemoryLock {
    pub(super) encryption: Encryption,
    recipients: Vec<Box<dyn age::Recipient + Send + Sync>>,
}

impl MemoryLock {
    /// Encrypts to age public keys, `age1…`, one per line. Blank lines and `#` comments are ignored.
    pub fn for_recipients(list: &[u8]) -> Result<Self, Error> {
        let hint =
            "Give a public key that begins with age1, as `clawmark key new --for memory` or `age-keygen` prints.";
        let recipients = read_lines(list, "an age public key", hint, |line| {
            let line = line.to_ascii_lowercase();
            let classic =
                line.parse::<x25519::Recipient>().map(|key| Box::new(key) as Box<dyn age::Recipient + Send + Sync>);
            classic.or_else(|_| line.parse::<pq::Recipient>().map(|key| Box::new(key) as _)).ok()
        })?;
        Ok(Self { encryption: Encryption::Recipients, recipients })
    }

    /// Encrypts with a passphrase.
    pub fn with_passphrase(passphrase: &str) -> Result<Self, Error> {
        if passphrase.is_empty() {
            return Err(Error::invalid(
                "the passphrase is empty",
                "Give a passphrase, or leave the memory unencrypted.",
            ));
        }
        let mut recipient = scrypt::Recipient::new(SecretString::from(passphrase));
        recipient.set_work_factor(WORK_FACTOR);
        Ok(Self { encryption: Encryption::Passphrase, recipients: vec![Box::new(recipient)] })
    }

    pub(super) fn encryptor(&self) -> Result<age::Encryptor, Error> {
        age::Encryptor::with_recipients(self.recipients.iter().map(|recipient| &**recipient as _)).map_err(|_| {
            Error::invalid("these recipients cannot share one file", "Give only post-quantum keys (age1pq…), or none.")
        })
    }
}

/// A private key or a passphrase that decrypts memory.
pub struct MemoryKey {
    identities: Vec<Box<dyn age::Identity + Send + Sync>>,
    recipient: Option<String>,
}

impl MemoryKey {
    /// The largest file of keys that is read.
    pub const MAX_FILE_BYTES: usize = 64 << 10;

    /// Generates a private key, and returns its file as `age-keygen` would write it.
    pub fn generate() -> Zeroizing<String> {
        let key = x25519::Identity::generate();
        Zeroizing::new(format!("# public key: {}\n{}\n", key.to_public(), key.to_string().expose_secret()))
    }

    /// Parses an age key file, which may have several keys.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        let hint = "Give the file that `clawmark key new --for memory` or `age-keygen` wrote.";
        let keys = read_lines(file, "an age secret key", hint, |line| {
            let line = Zeroizing::new(line.to_ascii_uppercase());
            let classic = line.parse::<x25519::Identity>().map(|key| (key.to_public().to_string(), Box::new(key) as _));
            classic
                .or_else(|_| line.parse::<pq::Identity>().map(|key| (key.to_public().to_string(), Box::new(key) as _)))
                .ok()
        })?;
        let (recipients, identities): (Vec<String>, _) = keys.into_iter().unzip();
        Ok(Self { identities, recipient: recipients.into_iter().next() })
    }

    /// Decrypts memory that was encrypted with this passphrase.
    pub fn from_passphrase(passphrase: &str) -> Self {
        let mut identity = scrypt::Identity::new(SecretString::from(passphrase));
        identity.set_max_work_factor(MAX_WORK_FACTOR);
        Self { identities: vec![Box::new(identity)], recipient: None }
    }

    /// The public key to encrypt to, for the first private key. A passphrase has none.
    pub fn recipient(&self) -> Option<&str> {
        self.recipient.as_deref()
    }

    pub(super) fn identities(&self) -> impl Iterator<Item = &dyn age::Identity> {
        self.identities.iter().map(|identity| &**identity as _)
    }
}

/// Parses one key per line. An error never quotes its line, which may be a secret.
fn read_lines<Key>(
    file: &[u8],
    what: &str,
    hint: &str,
    parse: impl Fn(&str) -> Option<Key>,
) -> Result<Vec<Key>, Error> {
    check_size(file.len(), MemoryKey::MAX_FILE_BYTES, "a file of age keys")?;
    let text = text::decode(file)?;
    let invalid = || Error::invalid(format!("this is not {what}"), hint);
    let lines =
        text::lines(&text).map(str::trim).enumerate().filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let keys: Vec<Key> =
        lines.map(|(index, line)| parse(line).ok_or_else(|| invalid().at_line(index + 1))).collect::<Result<_, _>>()?;
    if keys.is_empty() { Err(invalid()) } else { Ok(keys) }
}

impl fmt::Debug for MemoryLock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MemoryLock({})", self.encryption)
    }
}

impl fmt::Debug for MemoryKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MemoryKey(for {})", self.recipient().unwrap_or("a passphrase"))
    }
}
