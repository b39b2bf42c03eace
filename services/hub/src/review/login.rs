//! Logging in with the admin token.

use std::sync::Arc;

use axum::extract::{FromRequestParts, Query, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{Html, IntoResponse, Redirect, Response};
use clawmark::Id;
use clawmark_host::Error;
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::json;

use crate::Hub;
use crate::api::HubState;
use crate::pages::{self, Form, Language, PageError, Plain, Realm, Session};
use crate::storage::audit;

/// A reviewer who has logged in. Anyone else is redirected to the login page.
pub(super) struct Reviewer {
    pub(super) session: Session,
}

impl FromRequestParts<Arc<Hub>> for Reviewer {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self, Response> {
        let found = async { realm(hub).await?.find(hub, &parts.headers).await }.await;
        let found = found.map_err(|error| PageError::from(error).into_response())?;
        let path = parts.uri.path().strip_prefix("/review/listings/").or(parts.uri.path().strip_prefix("/review/"));
        let wanted = path.and_then(|path| path.split('/').next()?.parse::<Id>().ok());
        found.map(|session| Self { session }).ok_or_else(|| {
            Redirect::to(&wanted.map_or("/login".to_owned(), |id| format!("/login?then={id}"))).into_response()
        })
    }
}

impl Reviewer {
    pub(super) fn name(&self) -> &str {
        &self.session.holder
    }

    pub(super) fn page(&self, title: &str, content: &Markup) -> Html<String> {
        let account = html! {
            nav { a href="/review" { "Queue" } a href="/review/listings" { "Listings" } a href="/review/square" { "Square" } }
            form method="post" action="/logout" {
                span.faint { (Plain(self.name())) } (self.session.csrf_field()) button { "Log out" }
            }
        };
        pages::page(Language::English, title, &account, content)
    }
}

/// A new admin token ends every login.
async fn realm(hub: &Hub) -> Result<Realm, Error> {
    let salt = hub.tokens.admin_token_hash(&hub.database).await?.to_string();
    Ok(Realm { cookie: "clawmark_session", salt })
}

#[derive(Deserialize)]
pub(super) struct LoginQuery {
    #[serde(default)]
    then: String,
}

pub(super) async fn form(Query(LoginQuery { then }): Query<LoginQuery>) -> Html<String> {
    login_page("", &then, None)
}

fn login_page(name: &str, then: &str, mistake: Option<&str>) -> Html<String> {
    let content = html! {
        form.card.narrow method="post" action="/login" {
            h1 { "Log in to review" }
            p.faint { "No bundle passes between agents here until a person approves it." }
            @if let Some(mistake) = mistake { p.notice.alarm role="alert" { (mistake) } }
            label { "Your name" input name="reviewer" value=(name) required minlength="2" maxlength="120" autocomplete="username" autofocus; }
            label { "Admin token" input name="token" type="password" required autocomplete="current-password"; }
            input type="hidden" name="then" value=(then);
            .buttons { button.yes { "Log in" } }
        }
    };
    pages::page(Language::English, "Log in", &html! {}, &content)
}

pub(super) async fn log_in(State(hub): HubState, form: Form) -> Result<Response, PageError> {
    let (name, then) = (form.field("reviewer"), form.field("then"));
    let again = |status, mistake| Ok((status, login_page(name, then, Some(mistake))).into_response());
    if !hub.tokens.is_admin_token(&hub.database, form.field("token")).await? {
        return again(StatusCode::UNAUTHORIZED, "That is not the admin token.");
    }
    if !(2..=120).contains(&name.chars().count()) {
        return again(StatusCode::UNPROCESSABLE_ENTITY, "Give your name, which goes on each decision.");
    }
    let (realm, mut tx) = (realm(&hub).await?, hub.database.begin().await?);
    let cookie = realm.log_in(&hub, &mut tx, name).await?;
    audit::record(&mut tx, audit::ADMIN, "admin.logged_in", audit::ADMIN, json!({ "reviewer": name })).await?;
    tx.commit().await?;
    let folder = if then.starts_with("lst_") { "/review/listings" } else { "/review" };
    let place = then.parse::<Id>().map_or("/review".to_owned(), |id| format!("{folder}/{id}"));
    Ok((cookie, Redirect::to(&place)).into_response())
}

pub(super) async fn log_out(State(hub): HubState, reviewer: Reviewer, form: Form) -> Result<Response, PageError> {
    Ok((reviewer.session.log_out(&hub, &form).await?, Redirect::to("/login")).into_response())
}
