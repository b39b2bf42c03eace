//! Logging in with the admin token, and making sure that a form came from our own page.

use std::sync::Arc;

use axum::extract::{FromRequest, FromRequestParts, Query, Request, State};
use axum::http::header::{COOKIE, HOST, ORIGIN, SET_COOKIE};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Redirect, Response};
use clawmark::{Digest, Id};
use clawmark_host::{Fault, now, secret};
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::json;

use crate::api::{Refusal, Shared, read_body};
use crate::pages::{self, Plain, Sorry};
use crate::storage::{Columns, json};
use crate::{Hub, audit};

const COOKIE_NAME: &str = "clawmark_session";
const LIFETIME_SECONDS: i64 = 12 * 60 * 60;
const FORM_BYTES: usize = 64 << 10;

/// A person who has logged in. Anyone else is sent to do so.
pub(super) struct Reviewer {
    pub(super) name: String,
    token: String,
}

impl FromRequestParts<Arc<Hub>> for Reviewer {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self, Response> {
        let found = Self::find(hub, &parts.headers).await.map_err(|fault| Sorry::from(fault).into_response())?;
        let wanted = parts.uri.path().split('/').nth(2).and_then(|id| id.parse::<Id>().ok());
        found.ok_or_else(|| {
            Redirect::to(&wanted.map_or("/login".to_owned(), |id| format!("/login?then={id}"))).into_response()
        })
    }
}

impl Reviewer {
    async fn find(hub: &Hub, headers: &HeaderMap) -> Result<Option<Self>, Fault> {
        let mut cookies =
            headers.get_all(COOKIE).iter().filter_map(|line| line.to_str().ok()).flat_map(|line| line.split(';'));
        let Some(token) = cookies.find_map(|cookie| cookie.trim().strip_prefix(COOKIE_NAME)?.strip_prefix('=')) else {
            return Ok(None);
        };
        let query = sqlx::query("SELECT reviewer FROM sessions WHERE token_hash = $1 AND expires_at > $2");
        let row = query
            .bind(stored_hash(hub, token).await?)
            .bind(now()?.unix_seconds())
            .fetch_optional(hub.database.read())
            .await?;
        Ok(row.map(|row| row.json("reviewer")).transpose()?.map(|name| Self { name, token: token.to_owned() }))
    }

    /// Goes into every form. Another site cannot know it, since it cannot read the cookie.
    pub(super) fn proof(&self) -> Markup {
        html! { input type="hidden" name="csrf" value=(self.csrf_token()); }
    }

    pub(super) fn require_own(&self, form: &Form) -> Result<(), Refusal> {
        let is_own = secret::matches(form.field("csrf"), Digest::of(self.csrf_token()));
        is_own.then_some(()).ok_or_else(|| Refusal::forbidden("That form is not from this login. Open the page again."))
    }

    pub(super) fn page(&self, title: &str, content: &Markup) -> Html<String> {
        let account = html! {
            form method="post" action="/logout" { span.faint { (Plain(&self.name)) } (self.proof()) button { "Log out" } }
        };
        pages::page(title, &account, content)
    }

    fn csrf_token(&self) -> String {
        Digest::of(format!("csrf {}", self.token)).to_string()
    }
}

/// It takes in the admin token, so that a new one ends every login.
async fn stored_hash(hub: &Hub, token: &str) -> Result<String, Fault> {
    Ok(Digest::of(format!("{} {token}", hub.gatekeeper.admin_token_hash(&hub.database).await?)).to_string())
}

/// A form that no other site has sent, as far as the browser says.
pub(super) struct Form(Vec<(String, String)>);

impl Form {
    /// Empty if it is absent.
    pub(super) fn field(&self, name: &str) -> &str {
        self.0.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value.trim())
    }
}

impl FromRequest<Arc<Hub>> for Form {
    type Rejection = Sorry;

    async fn from_request(request: Request, hub: &Arc<Hub>) -> Result<Self, Sorry> {
        let (parts, body) = request.into_parts();
        let header = |name: &str| parts.headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let is_ours = |origin: &str| {
            origin.split_once("://").map(|(_, host)| host) == header(HOST.as_str())
                || origin.parse().ok().is_some_and(|origin| Some(origin) == hub.public_url)
        };
        let is_foreign = match header("sec-fetch-site") {
            Some(site) => !["same-origin", "none"].contains(&site),
            None => header(ORIGIN.as_str()).is_some_and(|origin| !is_ours(origin)),
        };
        if is_foreign {
            return Err(Refusal::forbidden("That form came from another site.").into());
        }
        let body = read_body(body, FORM_BYTES).await?;
        Ok(Self(
            url::form_urlencoded::parse(&body).map(|(key, value)| (key.into(), value.replace("\r\n", "\n"))).collect(),
        ))
    }
}

#[derive(Deserialize)]
pub(super) struct Errand {
    #[serde(default)]
    then: String,
}

pub(super) async fn form(Query(Errand { then }): Query<Errand>) -> Html<String> {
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
    pages::page("Log in", &html! {}, &content)
}

pub(super) async fn log_in(State(hub): Shared, form: Form) -> Result<Response, Sorry> {
    let (name, then) = (form.field("reviewer"), form.field("then"));
    let again = |status, mistake| Ok((status, login_page(name, then, Some(mistake))).into_response());
    if !hub.gatekeeper.is_admin_token(&hub.database, form.field("token")).await? {
        return again(StatusCode::UNAUTHORIZED, "That is not the admin token.");
    }
    if !(2..=120).contains(&name.chars().count()) {
        return again(StatusCode::UNPROCESSABLE_ENTITY, "Give your name, which goes on each decision.");
    }
    let (token, now) = (secret::generate("")?, now()?.unix_seconds());
    let (hash, mut change) = (stored_hash(&hub, &token).await?, hub.database.begin().await?);
    sqlx::query("DELETE FROM sessions WHERE expires_at <= $1").bind(now).execute(&mut *change).await?;
    let insert = sqlx::query("INSERT INTO sessions (token_hash, reviewer, expires_at) VALUES ($1, $2, $3)")
        .bind(hash)
        .bind(json(&name));
    insert.bind(now + LIFETIME_SECONDS).execute(&mut *change).await?;
    audit::record(&mut change, audit::ADMIN, "admin.logged_in", audit::ADMIN, json!({ "reviewer": name })).await?;
    change.commit().await?;
    let place = then.parse::<Id>().map_or("/review".to_owned(), |id| format!("/review/{id}"));
    Ok((cookie(&hub, &token, LIFETIME_SECONDS), Redirect::to(&place)).into_response())
}

pub(super) async fn log_out(State(hub): Shared, reviewer: Reviewer, form: Form) -> Result<Response, Sorry> {
    reviewer.require_own(&form)?;
    let (hash, mut change) = (stored_hash(&hub, &reviewer.token).await?, hub.database.begin().await?);
    sqlx::query("DELETE FROM sessions WHERE token_hash = $1").bind(hash).execute(&mut *change).await?;
    change.commit().await?;
    Ok((cookie(&hub, "", 0), Redirect::to("/login")).into_response())
}

fn cookie(hub: &Hub, token: &str, seconds: i64) -> [(axum::http::HeaderName, String); 1] {
    let secure = if hub.public_url.as_ref().is_some_and(clawmark_host::Address::is_https) { "; Secure" } else { "" };
    [(SET_COOKIE, format!("{COOKIE_NAME}={token}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}"))]
}
