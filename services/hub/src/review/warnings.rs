//! What a reviewer must know before reading on.

use clawmark::exchange::{Bundle, SubmissionStatus};
use clawmark_client::hub::wire::Submission;
use clawmark_host::Error;
use maud::{Markup, html};
use serde_json::{Value, json};

use super::files::Shown;
use super::versions::Approved;
use crate::exchange::submissions;
use crate::pages::{Plain, count_hidden};
use crate::storage::Database;

pub(super) async fn show(
    database: &Database,
    submission: &Submission,
    bundle: &Bundle,
    baseline: Option<&Approved>,
    latest: Option<&Approved>,
    files: &Shown,
) -> Result<Markup, Error> {
    let has_hidden = !files.with_hidden_text.is_empty() || hides_something(&json!([bundle, submission.cover.message]));
    let mut earlier_keys = baseline.into_iter().chain(latest).filter_map(|earlier| earlier.bundle.signed_by());
    let has_lost_key = earlier_keys.any(|key| Some(key) != bundle.signed_by());
    let approved_for_less =
        latest.map(|latest| &latest.submission).filter(|latest| !submissions::vouches_for(latest, submission));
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
                @for (index, path) in files.with_hidden_text.iter().enumerate() {
                    (if index == 0 { " Look in " } else { ", " }) code.theirs { (Plain(path)) }
                }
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
        @if has_lost_key {
            p.notice.alarm { strong { "The key that signed the last version has not signed this one." } }
        }
        @if let Some(before) = approved_for_less {
            p.notice {
                strong { "Changes are not shown against the version before. " } "It was approved only "
                @if before.has_content { "to " (before.requested_action) "." } @else { "as metadata." }
            }
        }
        @if !submission.has_content {
            p.notice {
                strong { "Metadata only." }
                " The hub has no file of this bundle, so you cannot read any, and none will be delivered."
            }
        }
        @if files.damaged_files > 0 {
            p.notice.alarm {
                strong { "The hub's copy of a file is damaged or missing." }
                " It could not be checked. Have the sender publish the bundle again before you approve."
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
