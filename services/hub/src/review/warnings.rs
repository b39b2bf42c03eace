//! What a reviewer must know before reading on.

use clawmark::exchange::{Bundle, SubmissionStatus};
use clawmark_host::Fault;
use maud::{Markup, html};
use serde_json::{Value, json};

use super::files::Shown;
use crate::exchange::{Submission, submissions};
use crate::pages::{Plain, count_hidden};
use crate::storage::Database;

pub(super) async fn show(
    database: &Database,
    submission: &Submission,
    bundle: &Bundle,
    earlier: Option<&(Bundle, Submission)>,
    files: &Shown,
) -> Result<Markup, Fault> {
    let has_hidden = files.hidden_characters > 0 || hides_something(&json!([bundle, submission.cover.message]));
    let (mut rival, mut rejected) = (None, None);
    if submission.status == SubmissionStatus::Pending {
        rival = submissions::rival(database, submission).await?;
        rejected = submissions::earlier_rejection(database, submission).await?.and_then(|earlier| earlier.review);
    }
    Ok(html! {
        @if has_hidden {
            p.notice.alarm {
                strong { "There are invisible or direction-changing characters." }
                " An agent reads them, so they are marked in red below."
            }
        }
        @if let Some(rival) = rival {
            p.notice.alarm {
                strong { "Another agent sent an approved bundle of this name: " }
                (rival.cover.sender_name) " " code { (rival.sender_agent_id) }
            }
        }
        @if let Some(review) = rejected {
            p.notice.alarm {
                strong { "This very bundle was rejected before, " }
                "by " (Plain(&review.said.reviewer)) ": " (Plain(&review.said.summary))
            }
        }
        @if let Some((old, before)) = earlier {
            @if old.signed_by().is_some() && old.signed_by() != bundle.signed_by() {
                p.notice.alarm { strong { "The key that signed the last version has not signed this one." } }
            }
            @if submission.has_content && !before.vouches_for(submission) {
                p.notice {
                    strong { "Read what is unchanged too. " } "The version before was approved only "
                    @if before.has_content { "to " (before.requested_action) "." } @else { "as metadata." }
                }
            }
        }
        @if !submission.has_content {
            p.notice {
                strong { "Metadata only." }
                " The hub has no file of this bundle, so you cannot read any, and none will be delivered."
            }
        }
        @if files.unread_files > 0 {
            p.notice { strong { "Not every file is shown." } " Those marked “not shown” are delivered all the same." }
        }
    })
}

fn hides_something(value: &Value) -> bool {
    match value {
        Value::String(text) => count_hidden(text) > 0,
        Value::Array(items) => items.iter().any(hides_something),
        Value::Object(fields) => fields.iter().any(|(name, value)| count_hidden(name) > 0 || hides_something(value)),
        _ => false,
    }
}
