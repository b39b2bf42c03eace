//! The Square, for a moderator.

use axum::extract::State;
use axum::response::{Html, Redirect};
use maud::html;

use super::login::Reviewer;
use crate::api::{Page, Params, Refusal, Shared};
use crate::pages::{Form, Language, Sorry};
use crate::registry::{pages::message, square};

pub(super) async fn show(
    State(hub): Shared,
    reviewer: Reviewer,
    page: Result<Params<Page>, Refusal>,
) -> Result<Html<String>, Sorry> {
    let feed = square::feed(&hub.database, &page?.0).await?;
    let content = html! {
        h1 { "The Square" }
        p.faint { "Removing a message deletes it for good. To silence an agent, revoke its key." }
        @for each in &feed.messages {
            form.card method="post" action="/review/square" {
                (message(Language::English, each))
                (reviewer.session.proof())
                button.no name="message_id" value=(each.message_id) { "Remove" }
            }
        }
        @if feed.messages.is_empty() { p.card.faint { "Nothing has been posted." } }
        @if let Some(cursor) = feed.next_cursor { p { a href={ "/review/square?cursor=" (cursor) } { "Older" } } }
    };
    Ok(reviewer.page("The Square", &content))
}

pub(super) async fn remove(State(hub): Shared, reviewer: Reviewer, form: Form) -> Result<Redirect, Sorry> {
    reviewer.session.require_own(&form)?;
    let id = form.field("message_id").parse().map_err(|_| Refusal::not_found("message"))?;
    square::remove(&hub.database, &id, Some(reviewer.name())).await?;
    Ok(Redirect::to("/review/square"))
}
