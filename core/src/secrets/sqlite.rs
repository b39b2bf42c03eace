//! Where the texts lie in an SQLite database or its write-ahead log.
//!
//! SQLite puts nothing between a row's columns, so a token that is a whole column reads as a part of a longer word. The
//! layout is that of <https://www.sqlite.org/fileformat2.html>. Each page is read by itself, so the part of a long row
//! that has overflowed to another page is left to the search of the raw bytes.

use std::ops::Range;

/// How every database begins.
pub(crate) const MAGIC: &[u8] = b"SQLite format 3\0";
pub(crate) const FILE_HEADER_BYTES: usize = 100;
/// The format allows no page to have less room.
const MIN_USABLE_BYTES: usize = 480;
const LOG_HEADER_BYTES: u64 = 32;
const FRAME_HEADER_BYTES: usize = 24;

/// How a file is divided into frames, each of which ends in a page. Outside a log, a frame is only its page.
#[derive(Clone, Copy)]
pub(super) struct Frames {
    /// The offset of the first frame in the file.
    first: u64,
    header_bytes: usize,
    page_bytes: usize,
    /// How many bytes at the end of each page belong to an extension.
    reserved_bytes: usize,
}

impl Frames {
    /// `None` unless a file that begins with `head` is a database or a log.
    pub(super) fn of(head: &[u8]) -> Option<Self> {
        let frames = if head.starts_with(MAGIC) {
            // The largest size does not fit in its field.
            let page_bytes = match number(head.get(16..18)?) {
                1 => 1 << 16,
                size => size,
            };
            Self { first: 0, header_bytes: 0, page_bytes, reserved_bytes: usize::from(*head.get(20)?) }
        } else if matches!(head, [0x37, 0x7F, 0x06, 0x82 | 0x83, ..]) {
            let page_bytes = number(head.get(8..12)?);
            Self { first: LOG_HEADER_BYTES, header_bytes: FRAME_HEADER_BYTES, page_bytes, reserved_bytes: 0 }
        } else {
            return None;
        };
        let usable_bytes = frames.page_bytes.saturating_sub(frames.reserved_bytes);
        (MIN_USABLE_BYTES..=1 << 16).contains(&usable_bytes).then_some(frames)
    }

    /// The offsets in `window` at which frames start. The window begins at `offset` in the file.
    pub(super) fn starts(self, window: &[u8], offset: u64) -> impl Iterator<Item = usize> + use<> {
        let stride = self.header_bytes + self.page_bytes;
        let first_in_file = self.first + offset.saturating_sub(self.first).next_multiple_of(stride as u64);
        (usize::try_from(first_in_file - offset).unwrap_or(usize::MAX)..=window.len()).step_by(stride)
    }

    /// The texts in the frame at `start`, as ranges of `window`. A page that is damaged gives fewer, or none.
    pub(super) fn texts(self, window: &[u8], start: usize) -> Vec<Range<usize>> {
        let start = start + self.header_bytes;
        let page = window.get(start..start + self.page_bytes - self.reserved_bytes).unwrap_or_default();
        let (mut texts, mut bytes_read) = (Vec::new(), 0);
        for row in rows(page).into_iter().flatten() {
            // Rows do not overlap, so this limit only keeps a damaged page from being read many times over.
            bytes_read += row.len();
            if bytes_read > page.len() {
                break;
            }
            let row_start = start + row.start;
            texts.extend(texts_in_row(&page[row]).map(|text| row_start + text.start..row_start + text.end));
        }
        texts
    }
}

/// The part of each row that is in this page. `None` for a kind of page that has no rows.
fn rows(page: &[u8]) -> Option<impl Iterator<Item = Range<usize>>> {
    const INDEX_BRANCH: u8 = 2;
    const INDEX_LEAF: u8 = 10;
    const TABLE_LEAF: u8 = 13;

    let header = &page[if page.starts_with(MAGIC) { FILE_HEADER_BYTES } else { 0 }..];
    let kind = *header.first().filter(|kind| [INDEX_BRANCH, INDEX_LEAF, TABLE_LEAF].contains(kind))?;
    // A branch has a child's page number at the end of its header, and at the start of each cell.
    let child_bytes = if kind == INDEX_BRANCH { 4 } else { 0 };
    let pointers = header.get(8 + child_bytes..)?.chunks_exact(2).take(number(&header[3..5]));
    Some(pointers.filter_map(move |pointer| {
        let mut cell = page.get(number(pointer) + child_bytes..)?;
        let row_bytes = usize::try_from(varint(&mut cell)?).ok()?;
        if kind == TABLE_LEAF {
            let _row_id = varint(&mut cell)?;
        }
        let start = page.len() - cell.len();
        Some(start..page.len().min(start + bytes_in_page(row_bytes, page.len(), kind == TABLE_LEAF)))
    }))
}

/// How much of a row stays in its page, by section 1.6 of the format.
fn bytes_in_page(row_bytes: usize, page_bytes: usize, is_table: bool) -> usize {
    let most = if is_table { page_bytes - 35 } else { (page_bytes - 12) * 64 / 255 - 23 };
    let least = (page_bytes - 12) * 32 / 255 - 23;
    if row_bytes <= most {
        return row_bytes;
    }
    Some(least + (row_bytes - least) % (page_bytes - 4)).filter(|kept| *kept <= most).unwrap_or(least)
}

/// A row begins with a header that has its own length and then each column's type, by section 2.1 of the format.
fn texts_in_row(row: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut rest = row;
    let mut end = varint(&mut rest).and_then(|length| usize::try_from(length).ok()).unwrap_or_default();
    let mut types = row.get(row.len() - rest.len()..end).unwrap_or_default();
    let columns = std::iter::from_fn(move || {
        let kind = usize::try_from(varint(&mut types)?).ok()?;
        let length = [0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0].get(kind).copied().unwrap_or_else(|| (kind - 12) / 2);
        let start = end;
        end = row.len().min(end.saturating_add(length));
        Some((kind >= 13 && kind % 2 == 1).then_some(start..end))
    });
    columns.flatten().filter(|text| !text.is_empty())
}

/// Takes a number off the start of `bytes`. It has seven bits in each byte, and a byte below 128 ends it, as does a ninth.
fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let mut value = 0;
    for _ in 0..8 {
        let byte = *bytes.split_off_first()?;
        value = value << 7 | u64::from(byte & 0x7F);
        if byte < 0x80 {
            return Some(value);
        }
    }
    Some(value << 8 | u64::from(*bytes.split_off_first()?))
}

/// A big-endian number of at most four bytes.
fn number(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |value, &byte| value << 8 | usize::from(byte))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Digest;

    #[test]
    fn a_damaged_page_gives_only_texts_within_it_and_no_more_than_it_holds() {
        let frames = Frames { first: 0, header_bytes: 0, page_bytes: 512, reserved_bytes: 0 };
        let mut texts_found = 0;
        for seed in 0..600_usize {
            let mut page: Vec<u8> = (0..16).flat_map(|at| *Digest::of(format!("{seed} {at}")).as_bytes()).collect();
            // Noise alone would seldom get past the page's kind, or point at a cell within the page.
            page[0] = [2, 10, 13][seed % 3];
            page[8..64].iter_mut().step_by(2).for_each(|high| *high &= 1);
            let texts = frames.texts(&page, 0);
            assert!(texts.iter().all(|text| text.end <= page.len()), "{seed}");
            assert!(texts.iter().map(Range::len).sum::<usize>() <= page.len(), "{seed}");
            texts_found += texts.len();
        }
        assert!(texts_found > 100, "{texts_found}");
    }
}
