//! A bundle's files, and what has changed in them.

use std::time::Duration;

use axum::extract::{Path, State};
use axum::response::{Html, Response};
use clawmark::exchange::FileRef;
use clawmark::{Id, text};
use clawmark_host::{Attempt, Fault, off_thread};
use futures_util::TryStreamExt;
use maud::{Markup, html};
use similar::{ChangeTag, TextDiff};

use super::session::Reviewer;
use crate::Hub;
use crate::api::{Refusal, Shared};
use crate::exchange::{Submission, bundles, content, submissions};
use crate::pages::{Plain, Sorry, count_hidden, markdown, size};

/// Of all files on a submission's page, and of one on its own.
const PAGE_BYTES: u64 = 1 << 20;
const INLINE_BYTES: u64 = 256 << 10;
const OWN_PAGE_BYTES: u64 = 2 << 20;
const DIFF_PATIENCE: Duration = Duration::from_millis(200);

/// The files of the version before, and whether the hub has their content.
pub(super) type Earlier<'a> = Option<(&'a [FileRef], bool)>;

/// A section of a page, and what a reviewer must be told of it first.
#[derive(Default)]
pub(super) struct Shown {
    pub(super) markup: Markup,
    pub(super) hidden_characters: usize,
    pub(super) unread_files: usize,
}

enum Content {
    Text(String),
    /// Why there is none to show.
    Unread(&'static str),
}

pub(super) async fn show(
    hub: &Hub,
    submission: &Submission,
    files: &[FileRef],
    earlier: Earlier<'_>,
) -> Result<Shown, Fault> {
    let (mut all, mut room, mut entries) = (Shown::default(), PAGE_BYTES, Vec::new());
    for (index, file) in files.iter().enumerate() {
        let limit = room.min(INLINE_BYTES);
        let shown = entry(hub, submission, index, file, earlier, limit).await?;
        room -= if file.size <= limit { file.size } else { 0 };
        all.hidden_characters += shown.hidden_characters;
        all.unread_files += shown.unread_files;
        entries.push(shown.markup);
    }
    let gone = earlier.iter().flat_map(|(old, _)| *old).filter(|old| files.iter().all(|file| file.path != old.path));
    all.markup = html! {
        section.card {
            h2 { "Files " span.faint { "(" (files.len()) ") " (size(files.iter().map(|file| file.size).sum())) } }
            @for entry in entries { (entry) }
            @for old in gone { .file { p { code.theirs { (Plain(&old.path)) } " " span.tag.removed { "removed" } } } }
        }
    };
    Ok(all)
}

async fn entry(
    hub: &Hub,
    submission: &Submission,
    index: usize,
    file: &FileRef,
    earlier: Earlier<'_>,
    limit: u64,
) -> Result<Shown, Fault> {
    let old = earlier.map(|(files, _)| files.iter().find(|old| old.path == file.path));
    // A hash that was approved as metadata alone has been read by nobody.
    let was_readable = earlier.is_some_and(|(_, has_content)| has_content);
    let change =
        old.map(|old| old.map_or("added", |old| if old.sha256 == file.sha256 { "unchanged" } else { "changed" }));
    let new = if submission.has_content {
        read(hub, file, limit).await?
    } else {
        Content::Unread("The hub does not have its content.")
    };
    let old = match (&new, old.flatten().filter(|old| was_readable && old.sha256 != file.sha256)) {
        (Content::Text(_), Some(old)) => Some(read(hub, old, limit).await?),
        _ => None,
    };

    let (file, has_content, link) =
        (file.clone(), submission.has_content, format!("/review/{}/files/{index}", submission.id));
    off_thread(move || {
        let hidden = if let Content::Text(text) = &new { count_hidden(text) } else { 0 };
        let is_unread = has_content && matches!(new, Content::Unread(_));
        let is_markdown = [".md", ".markdown"].iter().any(|end| file.path.to_ascii_lowercase().ends_with(end));
        let markup = html! {
            details.file open[has_content && (change != Some("unchanged") || !was_readable || hidden > 0)] {
                summary {
                    code.theirs { (Plain(&file.path)) } " " span.faint { (size(file.size)) } " "
                    @if let Some(change) = change { span.tag.(change) { (change) } " " }
                    @if hidden > 0 { span.tag.alarm { (hidden) " hidden" } }
                    @if is_unread { span.tag.caution { "not shown" } }
                }
                @match (&new, &old) {
                    (Content::Unread(why), _) => p.faint {
                        (why) " "
                        @if has_content && (limit + 1..=OWN_PAGE_BYTES).contains(&file.size) { a href=(link) { "Open it" } " " }
                        @if has_content { a href={ (link) "/raw" } { "Download" } } @else { code { (file.sha256) } }
                    },
                    (Content::Text(text), Some(Content::Text(old))) => {
                        (diff(old, text))
                        details { summary { "Whole file" } (lines(text)) }
                    },
                    (Content::Text(text), _) => (lines(text)),
                }
                @if let (Content::Text(text), true) = (&new, is_markdown) {
                    details { summary { "Preview " span.faint { "(an agent reads the source, which can hold more)" } } .preview.theirs { (markdown::preview(text)) } }
                }
            }
        };
        Ok(Shown { markup, hidden_characters: hidden + count_hidden(&file.path), unread_files: is_unread.into() })
    })
    .await
}

async fn read(hub: &Hub, file: &FileRef, limit: u64) -> Result<Content, Fault> {
    if file.size > limit {
        return Ok(Content::Unread("It is too large for this page."));
    }
    let pieces = hub.files.expect(file.sha256).await?.1;
    let bytes = pieces.map_ok(|piece| piece.to_vec()).try_concat().await.or_cannot("read a stored file")?;
    // One stray byte must not be a way to keep a script from being read. Nor must a mark that claims UTF-16.
    let lossy = String::from_utf8_lossy(&bytes);
    let is_mostly_text =
        |text: &str| 10 * text.matches(['\0', char::REPLACEMENT_CHARACTER]).count() <= text.chars().count();
    Ok(match text::decode(&bytes) {
        _ if is_mostly_text(&lossy) => Content::Text(lossy.strip_prefix('\u{FEFF}').unwrap_or(&lossy).to_owned()),
        Ok(text) if is_mostly_text(&text) => Content::Text(text.into_owned()),
        _ => Content::Unread("It is not text."),
    })
}

fn lines(text: &str) -> Markup {
    html! { pre.lines { @for (index, line) in text.lines().enumerate() { span data-n=(index + 1) { (Plain(line)) } } } }
}

fn diff(old: &str, new: &str) -> Markup {
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let diff = TextDiff::configure().timeout(DIFF_PATIENCE).diff_slices(&old, &new);
    let groups = diff.grouped_ops(3);
    html! {
        @if groups.is_empty() { p.faint { "Only its line ends or its encoding differ." } }
        pre.lines {
            @for (index, group) in groups.iter().enumerate() {
                @if index > 0 { span.gap { "⋯" } }
                @for change in group.iter().flat_map(|op| diff.iter_changes(op)) {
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

pub(super) async fn show_one(
    State(hub): Shared,
    reviewer: Reviewer,
    Path((id, index)): Path<(Id, usize)>,
) -> Result<Html<String>, Sorry> {
    let (submission, file) = find(&hub, &id, index).await?;
    let shown = entry(&hub, &submission, index, &file, None, OWN_PAGE_BYTES).await?;
    Ok(reviewer
        .page(&file.path, &html! { a href={ "/review/" (id) } { "Back to the submission" } .card { (shown.markup) } }))
}

pub(super) async fn download(
    State(hub): Shared,
    _: Reviewer,
    Path((id, index)): Path<(Id, usize)>,
) -> Result<Response, Sorry> {
    Ok(content::attachment(hub.files.expect(find(&hub, &id, index).await?.1.sha256).await?))
}

async fn find(hub: &Hub, id: &Id, index: usize) -> Result<(Submission, FileRef), Refusal> {
    let submission = submissions::find(&hub.database, id).await?;
    let file = bundles::expect(&hub.database, &submission.bundle_id).await?.manifest().files.get(index).cloned();
    file.filter(|_| submission.has_content).map(|file| (submission, file)).ok_or_else(|| Refusal::not_found("file"))
}
