//! The cells below a heading, in a Markdown table or in values separated by commas, semicolons or tabs.

use super::{Hit, leading, trailing};

const SEPARATORS: [u8; 4] = *b"|\t,;";
/// A longer line is no table's header.
const MAX_HEADER_BYTES: usize = 512;

/// The cells of the column whose heading ends in the trigger. There are none unless the trigger is in a table's header.
///
/// A table is read to its end. That is still one pass, since no row of a table is the header of another.
pub(super) fn column<'a>(hit: &Hit<'a>) -> impl Iterator<Item = &'a [u8]> {
    Column::under(hit).into_iter().flat_map(|Column { separator, index, width, body }| {
        let rows = body.split(|&byte| byte == b'\n').take_while(|row| !is_rule(row));
        let rows = rows.map(move |row| cells(row, separator)).take_while(move |row| row.len() == width);
        rows.map(move |row| row[index].trim_ascii())
    })
}

struct Column<'a> {
    separator: u8,
    index: usize,
    width: usize,
    /// The text from the first row onwards.
    body: &'a [u8],
}

impl<'a> Column<'a> {
    fn under(hit: &Hit<'a>) -> Option<Self> {
        let (before, after) = (hit.before(), hit.after());
        let rest = &after[leading(after, |byte| b" *`\"\r".contains(&byte)).len()..];
        let has_aside = rest.starts_with(b"(") || rest.starts_with("（".as_bytes());
        if !has_aside && !rest.first().is_some_and(|next| *next == b'\n' || SEPARATORS.contains(next)) {
            return None;
        }
        let head = &before[memchr::memrchr(b'\n', before).map_or(0, |end| end + 1)..];
        let (start, end) = (hit.trigger.start - head.len(), hit.trigger.end + memchr::memchr(b'\n', after)?);
        let header = Some(&hit.text[start..end]).filter(|header| header.len() <= MAX_HEADER_BYTES)?;
        let separator = SEPARATORS.into_iter().find(|separator| header.contains(separator))?;
        let (headings, mut body) = (cells(header, separator), &hit.text[end + 1..]);
        if separator == b'|' {
            let rule = Some(leading(body, |byte| byte != b'\n')).filter(|line| is_rule(line))?;
            body = body.get(rule.len() + 1..)?;
        } else {
            let above = trailing(&before[..before.len().saturating_sub(head.len() + 1)], |byte| byte != b'\n');
            if !headings.iter().all(|heading| is_name(heading)) || cells(above, separator).len() == headings.len() {
                return None;
            }
        }
        Some(Self { separator, index: cells(head, separator).len() - 1, width: headings.len(), body })
    }
}

/// A separator does not count after a backslash in Markdown, or between quotes elsewhere.
fn cells(row: &[u8], separator: u8) -> Vec<&[u8]> {
    let mut is_literal = false;
    let separates = |&byte: &u8| {
        let counts = byte == separator && !is_literal;
        is_literal = if separator == b'|' { byte == b'\\' } else { is_literal != (byte == b'"') };
        counts
    };
    row.split(separates).collect()
}

/// The line under a Markdown table's header.
fn is_rule(line: &[u8]) -> bool {
    line.contains(&b'-') && line.iter().all(|byte| b"|-:+> \t\r".contains(byte))
}

/// Whether a cell could be a heading, as the arguments of a call or the clauses of a sentence could not.
fn is_name(cell: &[u8]) -> bool {
    let name = cell.trim_ascii();
    !name.is_empty() && name.iter().all(|byte| !byte.is_ascii_punctuation() || b"_-\"/".contains(byte))
}
