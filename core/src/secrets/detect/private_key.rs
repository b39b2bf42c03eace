//! Private keys in PEM or PGP armour.

use memchr::memmem;

use super::{LOOK_AHEAD, Secret, leading};

const BEGIN: &[u8] = b"-----BEGIN ";
/// The label and the first line of the key lie within this many bytes.
const OPENING_BYTES: usize = 256;
/// A first line is at least this long. Manuals cut theirs shorter, or end it with dots.
const MIN_FIRST_LINE: usize = 32;
/// An encrypted or PGP key has such fields before its first line.
const FIELDS: [&str; 3] = ["Proc-Type:", "Version:", "Comment:"];

/// Each block from its header up to its footer. Code and prose that only mention a header pass.
pub(in crate::secrets) fn find_all(text: &[u8]) -> Vec<Secret> {
    let block = |start: usize| {
        let block = &text[start..text.len().min(start + LOOK_AHEAD)];
        let end = || start + memmem::find(block, b"-----END").unwrap_or(block.len());
        opens_a_key(&block[BEGIN.len()..block.len().min(OPENING_BYTES)])
            .then(|| Secret { span: start..end(), what: "a private key" })
    };
    memmem::find_iter(text, BEGIN).filter_map(block).collect()
}

fn opens_a_key(opening: &[u8]) -> bool {
    let opening = String::from_utf8_lossy(opening);
    let Some((_, body)) = opening.split_once("-----").filter(|(label, _)| label.contains("PRIVATE KEY")) else {
        return false;
    };
    // Inside JSON or source code, a line break is an escape and each line may be a string of its own.
    let body = body.replace("\\n", " ").replace("\\r", " ");
    let body = body.trim_start_matches(|c: char| c.is_whitespace() || "\"'+,\\>#".contains(c));
    let first_line = leading(body.as_bytes(), |byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte)).len();
    let is_cut_short = ["...", "…"].iter().any(|dots| body[first_line..].trim_start().starts_with(dots));
    (first_line >= MIN_FIRST_LINE && !is_cut_short) || FIELDS.iter().any(|field| body.starts_with(field))
}
