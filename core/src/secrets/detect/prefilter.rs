//! Finds several hundred short literals in one pass, by looking each three bytes of a text up in a table.
//!
//! An Aho-Corasick automaton does the same job, but takes longer to build than a small agent takes to pack.

use std::ops::Range;

const SLOT_BITS: u32 = 16;
/// The first byte of a full-width colon or equals sign.
const FULL_WIDTH: u8 = 0xEF;

/// A literal of at least two bytes, and what a match of it stands for.
pub(super) struct Literal<T> {
    pub(super) text: String,
    pub(super) ignores_case: bool,
    pub(super) meaning: T,
}

pub(super) struct Prefilter<T> {
    literals: Vec<Literal<T>>,
    /// For each hash of three bytes, its bucket. Most have bucket 0, which is empty.
    slots: Vec<u16>,
    /// The indexes of the literals that may begin with those bytes.
    buckets: Vec<Vec<usize>>,
}

impl<T> Prefilter<T> {
    pub(super) fn new(literals: Vec<Literal<T>>) -> Self {
        let (mut slots, mut buckets) = (vec![0; 1 << SLOT_BITS], vec![Vec::new()]);
        for (index, literal) in literals.iter().enumerate() {
            for start in literal.starts() {
                let slot = &mut slots[hash(start)];
                if *slot == 0 {
                    *slot = u16::try_from(buckets.len()).expect("there are fewer buckets than slots");
                    buckets.push(Vec::new());
                }
                let bucket = &mut buckets[usize::from(*slot)];
                if bucket.last() != Some(&index) {
                    bucket.push(index);
                }
            }
        }
        Self { literals, slots, buckets }
    }

    /// Calls `found` for every match, overlapping ones too, in the order of their starts.
    pub(super) fn search(&self, text: &[u8], mut found: impl FnMut(Range<usize>, &T)) {
        let (slots, mut recent) = (&self.slots[..1 << SLOT_BITS], 0);
        for (last, &byte) in text.iter().enumerate() {
            recent = recent << 8 | u32::from(byte);
            let bucket = slots[hash(recent)];
            if bucket == 0 || last < 2 {
                continue;
            }
            for literal in self.buckets[usize::from(bucket)].iter().map(|&index| &self.literals[index]) {
                let span = last - 2..last - 2 + literal.text.len();
                if text.get(span.clone()).is_some_and(|part| literal.matches(part)) {
                    found(span, &literal.meaning);
                }
            }
        }
    }
}

impl<T> Literal<T> {
    fn matches(&self, part: &[u8]) -> bool {
        if self.ignores_case { part.eq_ignore_ascii_case(self.text.as_bytes()) } else { part == self.text.as_bytes() }
    }

    /// Every three bytes that a match can begin with. A literal of two bytes counts only before a printable character.
    fn starts(&self) -> Vec<u32> {
        let choices = |index: usize| match self.text.as_bytes().get(index) {
            Some(byte) if self.ignores_case => vec![byte.to_ascii_lowercase(), byte.to_ascii_uppercase()],
            Some(byte) => vec![*byte],
            None => (b' '..=b'~').chain([FULL_WIDTH]).collect(),
        };
        (0..3).map(choices).fold(vec![0], |starts, bytes| {
            starts.iter().flat_map(|start| bytes.iter().map(move |&byte| start << 8 | u32::from(byte))).collect()
        })
    }
}

/// A multiplicative hash of the three lowest bytes.
#[expect(clippy::inline_always, reason = "this runs for every byte, in unoptimised test builds too")]
#[inline(always)]
fn hash(bytes: u32) -> usize {
    ((bytes << 8).wrapping_mul(0x9E37_79B1) >> (32 - SLOT_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_overlapping_literals_at_both_ends_in_the_case_asked_for() {
        let literals = [("pass", true), ("password", true), ("SK", false), ("키", true)]
            .map(|(text, ignores_case)| Literal { text: text.to_owned(), ignores_case, meaning: text });
        let mut found = Vec::new();
        Prefilter::new(literals.into())
            .search("PassWord sk1 SK1 pas 키".as_bytes(), |span, text| found.push((span, *text)));
        assert_eq!(found, [(0..4, "pass"), (0..8, "password"), (13..15, "SK"), (21..24, "키")]);
    }
}
