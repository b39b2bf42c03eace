//! The pages on which a person decides.

mod files;
mod login;
mod needs;
mod queue;
mod reading;
mod square;
mod submission;
mod warnings;

use std::sync::Arc;

use axum::Router;

use axum::routing::{get, post};

use crate::Hub;

pub(crate) fn routes() -> Router<Arc<Hub>> {
    Router::new()
        .route("/login", get(login::form).post(login::log_in))
        .route("/logout", post(login::log_out))
        .route("/review", get(queue::show))
        .route("/review/square", get(square::show).post(square::remove))
        .route("/review/{id}", get(submission::show).post(submission::decide))
        .route("/review/{id}/files/{index}", get(files::show_one))
        .route("/review/{id}/files/{index}/raw", get(files::download))
}
