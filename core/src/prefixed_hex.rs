//! The text form of digests, keys and signatures: a prefix such as `sha256:`, followed by hex digits.

use std::fmt;

/// Gives a wrapper of bytes its text form. `is_prefix` compares the start of a text with the prefix.
macro_rules! hex_form {
    ($type:ident, $prefix:literal, $digits:literal, $is_prefix:path) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                $crate::prefixed_hex::write(f, $prefix, &self.0)
            }
        }

        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}({self})", stringify!($type))
            }
        }

        impl $crate::json::FromText for $type {
            const EXPECTED: &'static str = concat!("`", $prefix, "` and ", $digits, " hex digits");
        }

        impl std::str::FromStr for $type {
            type Err = $crate::ParseError;

            fn from_str(text: &str) -> Result<Self, $crate::ParseError> {
                let bytes = $crate::prefixed_hex::parse(text, $prefix, $is_prefix);
                bytes.map(Self).ok_or(<Self as $crate::json::FromText>::MISMATCH)
            }
        }
    };
}
pub(crate) use hex_form;

/// Decodes `N` bytes. The digits may be in either letter case.
pub(crate) fn parse<const N: usize>(text: &str, prefix: &str, is_prefix: fn(&str, &str) -> bool) -> Option<[u8; N]> {
    let (start, digits) = text.split_at_checked(prefix.len())?;
    let mut bytes = [0; N];
    (is_prefix(start, prefix) && hex::decode_to_slice(digits, &mut bytes).is_ok()).then_some(bytes)
}

/// Writes at most 64 bytes in lower case, without allocating.
pub(crate) fn write(f: &mut fmt::Formatter<'_>, prefix: &str, bytes: &[u8]) -> fmt::Result {
    let digits = &mut [0; 128][..bytes.len() * 2];
    hex::encode_to_slice(bytes, digits).map_err(|_| fmt::Error)?;
    f.write_str(prefix)?;
    f.write_str(str::from_utf8(digits).map_err(|_| fmt::Error)?)
}
