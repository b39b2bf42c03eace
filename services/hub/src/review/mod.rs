//! The review pages, on which a person approves or rejects submissions and listings.

mod files;
mod listings;
mod login;
mod needs;
mod queue;
mod reading;
mod scan;
mod skill;
mod square;
mod submission;
mod versions;
mod warnings;

use std::sync::Arc;

use axum::Router;
use axum::http::StatusCode;

use axum::routing::{get, post};
use clawmark::Id;
use maud::{Markup, html};

use crate::api::{ApiError, Page};
use crate::pages::time;
use crate::{Hub, audit_log};

pub(crate) fn routes() -> Router<Arc<Hub>> {
    Router::new()
        .route("/login", get(login::form).post(login::log_in))
        .route("/logout", post(login::log_out))
        .route("/review", get(queue::show))
        .route("/review/listings", get(listings::list))
        .route("/review/listings/{id}", get(listings::show).post(listings::act))
        .route("/review/listings/{id}/model", get(listings::model))
        .route("/review/square", get(square::show).post(square::remove))
        .route("/review/{id}", get(submission::show).post(submission::decide))
        .route("/review/{id}/files/{index}", get(files::show_one))
        .route("/review/{id}/files/{index}/raw", get(files::download))
}

/// The message for a decision that could not be recorded.
fn not_recorded(error: &ApiError) -> String {
    match error.status {
        StatusCode::UNPROCESSABLE_ENTITY => "Give a reason of 5 to 4,000 characters.".to_owned(),
        _ => format!("Your decision was not recorded. {}", error.body),
    }
}

/// The audit entries of a submission or a listing, oldest first.
async fn steps(hub: &Hub, id: &Id) -> Result<Markup, ApiError> {
    let steps = audit_log::entries(&hub.database, Some(id), &Page::default()).await?;
    Ok(html! {
        ol.steps { @for step in steps.iter().rev() { li { (step.event.replace(['.', '_'], " ")) " " span.faint { (time(step.at)) } } } }
    })
}
