//! Finds a key in a PEM file that may have been through an editor, a mail or a shell.

use base64ct::{Base64, Encoding};
use zeroize::Zeroizing;

use crate::{Error, text};

pub(super) const MAX_PEM_BYTES: usize = 64 << 10;

pub(super) struct Block {
    pub(super) label: String,
    pub(super) der: Zeroizing<Vec<u8>>,
}

/// The first block whose label ends in `KEY`. Text around it, indentation and line length do not
/// matter, which is more than the strict grammar of the `pem-rfc7468` crate allows.
pub(super) fn first_key(file: &[u8]) -> Result<Block, Error> {
    crate::fs::check_size(file.len(), MAX_PEM_BYTES, "a key file")?;
    let text = Zeroizing::new(text::decode(file)?.into_owned());
    let (label, rest) = text
        .split("-----BEGIN ")
        .skip(1)
        .filter_map(|block| block.split_once("-----"))
        .find(|(label, _)| label.ends_with(" KEY"))
        .ok_or_else(|| {
            Error::invalid("there is no PEM key here", "A key file has a line like `-----BEGIN PRIVATE KEY-----`.")
        })?;

    let damaged = || Error::invalid("the PEM block is damaged or cut short", "Copy the key file again, whole.");
    let (body, _) = rest.split_once("-----END ").ok_or_else(damaged)?;
    let base64 = Zeroizing::new(body.split_whitespace().collect::<String>());
    let der = Base64::decode_vec(&base64).map_err(|_| damaged())?;
    Ok(Block { label: label.to_owned(), der: Zeroizing::new(der) })
}
