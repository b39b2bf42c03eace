//! Reads PEM that may have been through an editor, an email or a shell.
//!
//! Such files have indented blocks, or spaces in place of line breaks. The readers in `pem-rfc7468` and
//! `rustls-pki-types` refuse those.

use base64ct::{Base64, Encoding};
use zeroize::Zeroizing;

use crate::size::check_size;
use crate::{Error, text};

pub(crate) const BEGIN: &str = "-----BEGIN ";
pub(crate) const END: &str = "-----END ";
pub(crate) const MAX_PEM_BYTES: usize = 64 << 10;

pub(crate) struct Block {
    pub(crate) label: String,
    pub(crate) der: Zeroizing<Vec<u8>>,
}

/// The label of each block in `text`, with the text that follows its `BEGIN` marker.
pub(crate) fn blocks(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split(BEGIN).skip(1).filter_map(|block| block.split_once("-----"))
}

/// Decodes a block, given the text that follows its `BEGIN` marker.
pub(crate) fn body(rest: &str) -> Result<Vec<u8>, Error> {
    let damaged = || Error::invalid("the PEM block is damaged or cut short", "Copy the whole file again.");
    let (body, _) = rest.split_once(END).ok_or_else(damaged)?;
    Base64::decode_vec(&Zeroizing::new(body.split_whitespace().collect::<String>())).map_err(|_| damaged())
}

/// The first block whose label ends in `KEY`.
pub(crate) fn first_key(file: &[u8]) -> Result<Block, Error> {
    check_size(file.len(), MAX_PEM_BYTES, "a key file")?;
    let text = Zeroizing::new(text::decode(file)?.into_owned());
    let (label, rest) = blocks(&text).find(|(label, _)| label.ends_with(" KEY")).ok_or_else(|| {
        Error::invalid("there is no PEM key here", "A key file has a line like `-----BEGIN PRIVATE KEY-----`.")
    })?;
    Ok(Block { label: label.to_owned(), der: Zeroizing::new(body(rest)?) })
}
