//! A bundle's files, and what has changed in them.

use axum::extract::{Path, State};
use axum::response::{Html, Response};
use clawmark::Id;
use clawmark::exchange::FileRef;
use clawmark_host::{Fault, off_thread};
use maud::{Markup, html};

use super::login::Reviewer;
use super::reading::{Budget, Content};
use crate::Hub;
use crate::api::{Refusal, Shared};
use crate::content;
use crate::exchange::{Submission, bundles, submissions};
use crate::pages::listing::{diff, lines};
use crate::pages::{Plain, Sorry, count_hidden, markdown, size};

const SUBMISSION_PAGE: Budget = Budget { each: 256 << 10, left: 2 << 20 };
const OWN_PAGE: Budget = Budget { each: 2 << 20, left: 6 << 20 };

/// The files of the version before, and its submission.
pub(super) type Earlier<'a> = Option<(&'a [FileRef], &'a Submission)>;

/// A section of a page, and what a reviewer must be told of it first.
#[derive(Default)]
pub(super) struct Shown {
    pub(super) markup: Markup,
    pub(super) hidden_characters: usize,
    pub(super) unread_files: usize,
}

pub(super) async fn show(
    hub: &Hub,
    submission: &Submission,
    files: &[FileRef],
    earlier: Earlier<'_>,
) -> Result<Shown, Fault> {
    let (mut all, mut budget, mut entries) = (Shown::default(), SUBMISSION_PAGE, Vec::new());
    for (index, file) in files.iter().enumerate() {
        let shown = entry(hub, submission, index, file, earlier, &mut budget).await?;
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
    budget: &mut Budget,
) -> Result<Shown, Fault> {
    let old = earlier.map(|(files, _)| files.iter().find(|old| old.path == file.path));
    // A hash that was approved as metadata alone has been read by nobody.
    let was_readable = earlier.is_some_and(|(_, before)| before.has_content);
    let was_vetted = earlier.is_some_and(|(_, before)| before.vouches_for(submission));
    let change =
        old.map(|old| old.map_or("added", |old| if old.sha256 == file.sha256 { "unchanged" } else { "changed" }));
    let new = if submission.has_content { budget.read(&hub.files, file).await? } else { Content::Absent };
    let old = match (&new, old.flatten().filter(|old| was_readable && old.sha256 != file.sha256)) {
        (Content::Text(_), Some(old)) => Some(budget.read(&hub.files, old).await?),
        _ => None,
    };

    let (file, has_content, link) =
        (file.clone(), submission.has_content, format!("/review/{}/files/{index}", submission.id));
    off_thread(move || {
        let hidden = if let Content::Text(text) = &new { count_hidden(text) } else { 0 };
        let is_unread = has_content && !matches!(new, Content::Text(_));
        let is_markdown = [".md", ".markdown"].iter().any(|end| file.path.to_ascii_lowercase().ends_with(end));
        let markup = html! {
            details.file open[has_content && (change != Some("unchanged") || !was_vetted || hidden > 0)] {
                summary {
                    code.theirs { (Plain(&file.path)) } " " span.faint { (size(file.size)) } " "
                    @if let Some(change) = change { span.tag.(change) { (change) } " " }
                    @if hidden > 0 { span.tag.alarm { (hidden) " hidden" } }
                    @if is_unread { span.tag.caution { "not shown" } }
                }
                @match (&new, &old) {
                    (Content::Absent, _) => p.faint { "The hub does not have its content. " code { (file.sha256) } },
                    (Content::NotText, _) => p.faint { "It is not text. " a href={ (link) "/raw" } { "Download" } },
                    (Content::TooLarge, _) => p.faint {
                        "It is too large for this page. "
                        @if file.size <= OWN_PAGE.each { a href=(link) { "Open it" } " " }
                        a href={ (link) "/raw" } { "Download" }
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

pub(super) async fn show_one(
    State(hub): Shared,
    reviewer: Reviewer,
    Path((id, index)): Path<(Id, usize)>,
) -> Result<Html<String>, Sorry> {
    let (submission, file) = find(&hub, &id, index).await?;
    let mut budget = OWN_PAGE;
    let shown = entry(&hub, &submission, index, &file, None, &mut budget).await?;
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
