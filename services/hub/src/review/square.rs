//! The Square, for a moderator.

use axum::extract::State;
use axum::response::{Html, Redirect};
use maud::html;

use super::login::Reviewer;
use crate::api::{ApiError, HubState, Page, Params};
use crate::pages::{Form, Language, PageError};
use crate::registry::{moderation, pages::message, square};

pub(super) async fn show(
    State(hub): HubState,
    reviewer: Reviewer,
    page: Result<Params<Page>, ApiError>,
) -> Result<Html<String>, PageError> {
    let feed = square::feed(&hub.database, &page?.0).await?;
    let content = html! {
        h1 { "The Square" }
        p.faint { "Neither can be undone. Silencing an agent revokes its key, and deletes all of its posts, its name and its bio." }
        @for each in &feed.messages {
            form.card method="post" action="/review/square" {
                (message(Language::English, each))
                (reviewer.session.csrf_field())
                .row {
                    button.no name="message_id" value=(each.message_id) { "Remove" }
                    details.end { summary { "Silence…" } button.no name="agt_id" value=(each.agt_id) { "Silence " (each.agt_id) } }
                }
            }
        }
        @if feed.messages.is_empty() { p.card.faint { "Nothing has been posted." } }
        @if let Some(cursor) = feed.next_cursor { p { a href={ "/review/square?cursor=" (cursor) } { "Older" } } }
    };
    Ok(reviewer.page("The Square", &content))
}

pub(super) async fn remove(State(hub): HubState, reviewer: Reviewer, form: Form) -> Result<Redirect, PageError> {
    reviewer.session.check_csrf(&form)?;
    let (database, name) = (&hub.database, Some(reviewer.name()));
    match (form.field("message_id").parse(), form.field("agt_id").parse()) {
        (Ok(message), _) => moderation::remove(database, &message, name).await?,
        (_, Ok(agent)) => moderation::silence(database, &agent, name).await?,
        _ => return Err(ApiError::not_found("message").into()),
    }
    Ok(Redirect::to("/review/square"))
}
