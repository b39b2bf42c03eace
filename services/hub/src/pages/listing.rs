//! A file's lines, and the difference between two.

use std::time::{Duration, Instant};

use maud::{Markup, html};
use similar::ChangeTag;
use similar::algorithms::{Capture, Compact, Replace, myers};

use super::Plain;

/// After this long, the diff becomes coarser. It still shows every change.
const DIFF_TIMEOUT: Duration = Duration::from_millis(50);

pub(crate) fn lines(text: &str) -> Markup {
    html! { pre.lines { @for (index, line) in text.lines().enumerate() { span data-n=(index + 1) { (Plain(line)) } } } }
}

pub(crate) fn diff(old: &str, new: &str) -> Markup {
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    // `TextDiff` would compile every algorithm, which makes the build noticeably longer.
    let (mut steps, deadline) = (Compact::new(Replace::new(Capture::new()), &old, &new), Instant::now() + DIFF_TIMEOUT);
    let Ok(()) = myers::diff_deadline(&mut steps, &old, 0..old.len(), &new, 0..new.len(), Some(deadline));
    let groups = steps.into_inner().into_inner().into_grouped_ops(3);
    html! {
        @if groups.is_empty() { p.faint { "Only its line ends or its encoding differ." } }
        pre.lines {
            @for (index, group) in groups.iter().enumerate() {
                @if index > 0 { span.gap { "⋯" } }
                @for change in group.iter().flat_map(|op| op.iter_changes(&old, &new)) {
                    @let (number, line) = (change.new_index().or(change.old_index()).unwrap_or_default() + 1, Plain(change.value()));
                    @match change.tag() {
                        ChangeTag::Equal => span data-n=(number) { (line) },
                        ChangeTag::Delete => del data-n=(number) { (line) },
                        ChangeTag::Insert => ins data-n=(number) { (line) },
                    }
                }
            }
        }
    }
}
