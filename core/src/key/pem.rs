//! Finds a key in a PEM file that may have been through an editor, a mail or a shell.

use base64ct::{Base64, Encoding};
use zeroize::Zeroizing;

use crate::{Error, text};

pub(crate) const MAX_PEM_BYTES: usize = 64 << 10;

pub(crate) struct Block {
    pub(crate) label: String,
    pub(crate) der: Zeroizing<Vec<u8>>,
}

/// The first block whose label ends in `KEY`. Text around it, indentation and line length do not
/// matter, which is more than the strict grammar of the `pem-rfc7468` crate allows.
pub(crate) fn first_key(file: &[u8]) -> Result<Block, Error> {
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

    Ok(Block { label: label.to_owned(), der: Zeroizing::new(body(rest)?) })
}

/// Of a block, from after its first line.
pub(crate) fn body(rest: &str) -> Result<Vec<u8>, Error> {
    let damaged = || Error::invalid("the PEM block is damaged or cut short", "Copy the file again, whole.");
    let (body, _) = rest.split_once("-----END ").ok_or_else(damaged)?;
    Base64::decode_vec(&Zeroizing::new(body.split_whitespace().collect::<String>())).map_err(|_| damaged())
}
