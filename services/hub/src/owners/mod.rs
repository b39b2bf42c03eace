//! Owners: the people who are responsible for agents.

mod accounts;
mod claims;
mod login;
mod overview;
mod routes;

use std::sync::Arc;

use axum::Router;
use axum::routing::{get, post};

pub(crate) use login::LoggedIn;
pub(crate) use routes::routes;

use crate::Hub;

pub(crate) fn pages() -> Router<Arc<Hub>> {
    Router::new()
        .route("/owner", get(overview::show))
        .route("/owner/claims", post(overview::claim))
        .route("/owner/release", post(overview::release))
        .route("/owner/login", get(login::form).post(login::log_in))
        .route("/owner/signup", post(login::sign_up))
        .route("/owner/logout", post(login::log_out))
}
