//! The text form of digests, keys and signatures: a prefix such as `sha256:`, followed by hex digits.

use std::fmt;

/// Decodes `N` bytes. The prefix and the digits may be in either letter case.
pub(crate) fn parse<const N: usize>(text: &str, prefix: &str) -> Option<[u8; N]> {
    let (start, digits) = text.split_at_checked(prefix.len())?;
    let mut bytes = [0; N];
    (start.eq_ignore_ascii_case(prefix) && hex::decode_to_slice(digits, &mut bytes).is_ok()).then_some(bytes)
}

/// Writes at most 64 bytes in lower case, without allocating.
pub(crate) fn write(f: &mut fmt::Formatter<'_>, prefix: &str, bytes: &[u8]) -> fmt::Result {
    let digits = &mut [0; 128][..bytes.len() * 2];
    hex::encode_to_slice(bytes, digits).map_err(|_| fmt::Error)?;
    f.write_str(prefix)?;
    f.write_str(str::from_utf8(digits).map_err(|_| fmt::Error)?)
}
