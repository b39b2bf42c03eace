//! The pages on which a person decides.

mod files;
mod needs;
mod queue;
mod reading;
mod session;
mod submission;
mod warnings;

use std::sync::Arc;

use axum::Router;
use axum::response::Redirect;
use axum::routing::{get, post};

use crate::Hub;

pub(crate) fn routes() -> Router<Arc<Hub>> {
    Router::new()
        .route("/", get(async || Redirect::to("/review")))
        .route("/login", get(session::form).post(session::log_in))
        .route("/logout", post(session::log_out))
        .route("/review", get(queue::show))
        .route("/review/{id}", get(submission::show).post(submission::decide))
        .route("/review/{id}/files/{index}", get(files::show_one))
        .route("/review/{id}/files/{index}/raw", get(files::download))
}
