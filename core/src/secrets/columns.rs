//! Corrects a search of a database's raw bytes, in which each column runs into the next.

use std::ops::Range;

use super::detect::{self, Secret};

/// Merges the `raw` secrets of a window with those in its `texts`, each searched alone. The result is in order.
///
/// The raw search still counts, since it also sees blobs, deleted rows and the rest of long rows.
pub(super) fn merge(mut raw: Vec<Secret>, window: &[u8], mut texts: Vec<Range<usize>>) -> Vec<Secret> {
    texts.sort_by_key(|text| text.start);
    let alone: Vec<_> = texts.iter().flat_map(|text| secrets_in(window, text.clone())).collect();
    // A word can look like a password only because the next column follows it, as "green." does before a date. A value
    // at the very start of a text is not doubted, since its label may be in the column before.
    let runs_into_next_column = |Secret { span, .. }: &Secret| {
        let text = texts[..texts.partition_point(|text| text.start < span.start)].last();
        text.is_some_and(|text| span.start < text.end && text.end < span.end)
    };
    raw.retain(|secret| !runs_into_next_column(secret) || has_same_start(&alone, secret));
    // An exception is remembered by the bytes around a secret, so one that both searches find keeps its raw extent.
    let mut merged: Vec<_> = alone.into_iter().filter(|secret| !has_same_start(&raw, secret)).collect();
    merged.append(&mut raw);
    merged.sort_by_key(|secret| secret.span.start);
    merged
}

fn secrets_in(window: &[u8], text: Range<usize>) -> impl Iterator<Item = Secret> {
    let secrets = detect::secrets(&window[text.clone()]).into_iter();
    secrets.map(move |Secret { span, what }| Secret { span: text.start + span.start..text.start + span.end, what })
}

fn has_same_start(sorted: &[Secret], secret: &Secret) -> bool {
    sorted.binary_search_by_key(&secret.span.start, |other| other.span.start).is_ok()
}
