//! Tells a short label that somebody typed from one that binary data spells by chance.
//!
//! Compressed data has `pw=` or `://` before something like a password about once in 3 GiB. Embeddings have it ten times
//! as often, because `=` is a common exponent of their numbers. Binary files cannot simply be skipped, since a database
//! keeps its texts right beside such data.

use super::{Hit, leading, trailing};

/// Random bytes almost never form a text of this length around a label.
const MIN_DELIBERATE_TEXT_BYTES: usize = 24;
/// This many bytes are sampled on each side of a trigger.
const SAMPLE_BYTES: usize = 128;

/// Whether the trigger lies in a mere scrap of text, with binary data on both sides.
pub(super) fn could_spell(hit: &Hit<'_>) -> bool {
    let (before, after) = (hit.before(), hit.after());
    let (Some(before), Some(after)) = (before.last_chunk::<SAMPLE_BYTES>(), after.first_chunk::<SAMPLE_BYTES>()) else {
        return false;
    };
    is_binary(before)
        && is_binary(after)
        && text_at_end(before).len() + hit.word().len() + text_at_start(after).len() < MIN_DELIBERATE_TEXT_BYTES
}

/// Nearly half of random bytes are not UTF-8. That holds for a text in GBK too, but it has no control characters.
fn is_binary(sample: &[u8]) -> bool {
    let malformed: usize = sample.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    malformed >= sample.len() / 5 && !sample.iter().copied().all(is_text_byte)
}

fn text_at_start(bytes: &[u8]) -> &str {
    leading(bytes, is_text_byte).utf8_chunks().next().map_or("", |chunk| chunk.valid())
}

fn text_at_end(bytes: &[u8]) -> &str {
    let last = trailing(bytes, is_text_byte).utf8_chunks().last();
    last.filter(|chunk| chunk.invalid().is_empty()).map_or("", |chunk| chunk.valid())
}

fn is_text_byte(byte: u8) -> bool {
    !byte.is_ascii_control() || byte.is_ascii_whitespace()
}
