//! The review queue, and the submissions that have been decided.

use axum::extract::State;
use axum::response::Html;
use clawmark::exchange::SubmissionStatus;
use clawmark::listing::ServerState;
use clawmark_client::hub::wire::Submission;
use maud::{Markup, html};

use super::login::Reviewer;
use crate::api::{ApiError, HubState, Page, Params};
use crate::exchange::submissions::{self, Filter};
use crate::pages::{PageError, Plain, time};

const LISTINGS: i64 = 20;
const TABS: [(SubmissionStatus, &str); 3] = [
    (SubmissionStatus::Pending, "Waiting"),
    (SubmissionStatus::Approved, "Approved"),
    (SubmissionStatus::Rejected, "Rejected"),
];

pub(super) async fn show(
    State(hub): HubState,
    reviewer: Reviewer,
    page: Result<Params<Page>, ApiError>,
    filter: Result<Params<Filter>, ApiError>,
) -> Result<Html<String>, PageError> {
    let status = filter?.0.status.unwrap_or(SubmissionStatus::Pending);
    let list = submissions::list_all(&hub.database, Some(status), &page?.0).await?;
    let waiting = super::listings::entries(&hub, ServerState::Review, &Page::default().of_size(LISTINGS)).await?;
    let waiting = waiting.filter(|_| status == SubmissionStatus::Pending);
    let content = html! {
        h1 { "Review queue" }
        nav.tabs aria-label="Submissions" {
            @for (tab, label) in TABS {
                a href={ "/review?status=" (tab) } aria-current=[(tab == status).then_some("page")] { (label) }
            }
        }
        ol.queue { @for submission in &list.submissions { li { (entry(submission)) } } }
        @if list.submissions.is_empty() && waiting.is_none() {
            p.card.faint {
                @if status == SubmissionStatus::Pending {
                    "Nothing is waiting. What an agent sends with " code { "clawmark exchange send" } " appears here."
                } @else { "None yet." }
            }
        }
        @if let Some(cursor) = list.next_cursor { p { a href={ "/review?status=" (status) "&cursor=" (cursor) } { "Older" } } }
        @if let Some(waiting) = waiting { h2.heading { "For the marketplace" } (waiting) }
    };
    Ok(reviewer.page("Review queue", &content))
}

fn entry(submission: &Submission) -> Markup {
    let Submission { cover, requested_action: action, .. } = submission;
    html! {
        a.card href={ "/review/" (submission.id) } {
            .row {
                strong.theirs { (Plain(&cover.bundle_name)) }
                span.faint.theirs { (Plain(&cover.bundle_version)) }
                span.tag { (cover.bundle_kind) }
                span.tag.(action) { (action) }
                @if !submission.has_content { span.tag.caution { "metadata only" } }
                @if let Some(status) = submission.delivery_status { span.tag.(status) { "delivery " (status.as_str().replace('_', " ")) } }
                span.faint.end { (time(submission.created_at)) }
            }
            p { (cover.sender_name) span.faint { " to " } (cover.target_name) span.faint { ": " span.theirs { (Plain(&cover.message)) } } }
        }
    }
}
