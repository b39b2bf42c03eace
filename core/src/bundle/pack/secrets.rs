//! Files that should stay home. This catches accidents; it is no proof that there is no secret.

use memchr::memmem;

use super::select::Occasion;
use crate::bundle::layout::entry_fault;
use crate::report::Findings;
use crate::{Code, Place, Reason, text};

/// How many bytes of one slice the next must be searched with, so that no key hides on the seam.
const SEAM_BYTES: usize = 128;

/// How an Ed25519 PKCS#8 key goes on after the header of its DER sequence and its version.
const DER_ED25519: &[u8] = b"\x30\x05\x06\x03\x2B\x65\x70\x04\x22";
const ENV_SAMPLES: [&str; 4] = ["example", "sample", "template", "dist"];

pub(super) struct Secret<'a> {
    pub(super) path: &'a str,
    fault: &'static str,
}

impl Secret<'_> {
    pub(super) fn place(&self) -> Place {
        Place { file: Some(self.path.to_owned()), ..Place::default() }
    }

    pub(super) fn refusal(&self, occasion: Occasion<'_>) -> Reason {
        entry_fault(Code::PackSecret, self.path, &format!("{}, and whoever has the bundle could read it", self.fault))
            .hint(occasion.hint("Move it away"))
    }
}

/// Looks for secrets in pieces that arrive in order, and notes at most one for each file.
#[derive(Default)]
pub(crate) struct SecretSearch<'a> {
    pub(super) found: Vec<Secret<'a>>,
    /// The end of the piece before.
    seam: Vec<u8>,
}

impl<'a> SecretSearch<'a> {
    pub(crate) fn first_pack_refusals(&self) -> Findings {
        self.found.iter().map(|secret| secret.refusal(Occasion::FirstPack)).collect()
    }

    pub(crate) fn update(&mut self, path: &'a str, is_first: bool, bytes: &[u8]) {
        if self.found.last().is_some_and(|secret| secret.path == path) {
            return;
        }
        self.seam.extend(bytes.iter().take(SEAM_BYTES));
        if is_env(path) {
            self.found.push(Secret { path, fault: "is a .env file" });
        } else if find_private_key(bytes, is_first).is_some() || (!is_first && find_pem_key(&self.seam).is_some()) {
            self.found.push(Secret { path, fault: "holds a private key" });
        }
        bytes[bytes.len().saturating_sub(SEAM_BYTES)..].clone_into(&mut self.seam);
    }
}

/// `.env`, `.env.local` and `prod.env`, but not `.env.example`.
pub(crate) fn is_env(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
    let parts: Vec<&str> = name.split('.').collect();
    matches!(parts[..], ["", "env", ..] | [_, .., "env"]) && !parts.iter().any(|part| ENV_SAMPLES.contains(part))
}

/// Where these bytes of a file hold a private key. `at_start` says that the file begins here.
pub(crate) fn find_private_key(bytes: &[u8], at_start: bool) -> Option<usize> {
    let whole_file_is_key = || {
        bytes.starts_with(b"PuTTY-User-Key-File-")
            || bytes.get(5..).is_some_and(|rest| rest.starts_with(DER_ED25519))
            || (bytes.iter().take(4).any(|&byte| byte == 0)
                && text::decode(bytes).is_ok_and(|text| find_pem_key(text.as_bytes()).is_some()))
    };
    find_pem_key(bytes).or_else(|| (at_start && whole_file_is_key()).then_some(0))
}

/// A PEM header with a key after it. Code and prose that only mention the header pass.
fn find_pem_key(bytes: &[u8]) -> Option<usize> {
    memmem::find_iter(bytes, b"-----BEGIN ").find(|&start| {
        let block = String::from_utf8_lossy(&bytes[start..bytes.len().min(start + SEAM_BYTES)]);
        let Some((label, body)) = block["-----BEGIN ".len()..].split_once("-----") else { return false };
        let is_base64 = |c: char| c.is_ascii_alphanumeric() || c == '+' || c == '/';
        // Inside JSON or a string literal, the line break is written as an escape.
        let unescaped = body.replace("\\n", " ").replace("\\r", " ");
        let base64_run = unescaped.trim_start().chars().take_while(|&c| is_base64(c)).count();
        let on_its_own_line = body.starts_with(['\r', '\n']) && (start == 0 || bytes[start - 1] == b'\n');
        label.contains("PRIVATE KEY")
            && (base64_run >= 32 || (on_its_own_line && (base64_run > 0 || unescaped.trim().is_empty())))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_env_files_from_their_samples() {
        for path in [".env", "code/.ENV", ".env.local", "state/prod.env"] {
            assert!(is_env(path), "{path}");
        }
        for path in [".env.example", "sample.env", "env", "code/env.py", ".environment", ".env/readme"] {
            assert!(!is_env(path), "{path}");
        }
    }

    #[test]
    fn knows_keys_from_talk_about_keys() {
        let pem = crate::PrivateKey::generate(&[9; 32]).to_pem();
        let utf16: Vec<u8> = format!("\u{feff}{}", *pem).encode_utf16().flat_map(u16::to_le_bytes).collect();
        let in_json = serde_json::json!({ "private_key": *pem }).to_string();
        let indented = format!("key: |\n  {}", pem.replace('\n', "\r\n  "));
        let der = [b"\x30\x2E\x02\x01\x00", DER_ED25519, &[4; 34]].concat();
        let header = "-----BEGIN RSA PRIVATE KEY-----";
        let with_fields = format!("Ours:\n{header}\nProc-Type: 4,ENCRYPTED\n");
        let in_a_line = format!("key = {header}{}", "ab+/".repeat(8));
        let texts = [&*pem, &in_json, &indented, &with_fields, &in_a_line].map(String::as_bytes);
        for key in texts.into_iter().chain([&utf16[..], &der]) {
            assert!(find_private_key(key, true).is_some(), "{}", String::from_utf8_lossy(key));
        }

        let public = crate::PrivateKey::generate(&[9; 32]).public_key().to_pem();
        let talk =
            ["if line == \"-----BEGIN PRIVATE KEY-----\":\n    stop()", "-----BEGIN PRIVATE KEY-----\n...\n", &public];
        for text in talk {
            assert_eq!(find_private_key(text.as_bytes(), true), None, "{text}");
        }
    }
}
