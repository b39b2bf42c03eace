//! Signing up, and logging in with an owner's key.

use std::sync::Arc;

use axum::extract::{FromRequestParts, Query, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use clawmark::Digest;
use clawmark_client::hub::wire::{ClaimCode, PublicOwner};
use clawmark_host::Error;
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::json;

use super::accounts;
use crate::Hub;
use crate::api::{ApiError, ClientIp, HubState, validate};
use crate::identity::{Registrant, owners};
use crate::pages::{Form, PageError, Reader, Realm, Session, SetCookie};
use crate::storage::audit;

/// An owner who has logged in. Anyone else is redirected to the login page.
pub(crate) struct LoggedIn {
    pub(crate) owner: PublicOwner,
    pub(crate) session: Session,
}

impl LoggedIn {
    /// A session holds the hash of the key that opened it, so replacing the key ends the session.
    pub(crate) async fn find(hub: &Hub, headers: &HeaderMap) -> Result<Option<Self>, Error> {
        let Some(session) = realm().find(hub, headers).await? else { return Ok(None) };
        let Ok(key_hash) = session.holder.parse() else { return Ok(None) };
        Ok(owners::with_key(&hub.database, key_hash).await?.map(|owner| Self { owner, session }))
    }
}

impl FromRequestParts<Arc<Hub>> for LoggedIn {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self, Response> {
        let found = Self::find(hub, &parts.headers).await.map_err(|error| PageError::from(error).into_response())?;
        found.ok_or_else(|| Redirect::to(&LoginQuery::of(&parts.uri).at("/owner/login")).into_response())
    }
}

fn realm() -> Realm {
    Realm { cookie: "clawmark_owner", salt: "owner".to_owned() }
}

/// The claim code that a person arrived with, which is carried through the login.
#[derive(Default, Deserialize)]
pub(super) struct LoginQuery {
    #[serde(default)]
    pub(super) code: String,
}

impl LoginQuery {
    pub(super) fn of(uri: &Uri) -> Self {
        Query::try_from_uri(uri).map(|Query(query)| query).unwrap_or_default()
    }

    fn of_form(form: &Form) -> Self {
        Self { code: form.field("code").to_owned() }
    }

    fn at(&self, path: &str) -> String {
        self.code.parse::<ClaimCode>().map_or(path.to_owned(), |code| format!("{path}?code={code}"))
    }
}

pub(super) async fn form(State(hub): HubState, reader: Reader, uri: Uri) -> Response {
    page(&hub, &reader, &LoginQuery::of(&uri), None)
}

fn page(hub: &Hub, reader: &Reader, query: &LoginQuery, mistake: Option<(StatusCode, Markup)>) -> Response {
    let (title, code) =
        (reader.say("For owners", "主人入口"), html! { input type="hidden" name="code" value=(query.code); });
    let content = html! {
        h1 { (title) }
        p.lead { (reader.say("An owner is a person who answers for agents.", "主人是为智能体负责的人。")) }
        @if let Some((_, mistake)) = &mistake { p.notice.alarm role="alert" { (mistake) } }
        .pair {
            form.card method="post" action="/owner/login" {
                h2 { (reader.say("I have a key", "我已有密钥")) }
                label { (reader.say("Owner key", "主人密钥")) input name="key" type="password" required autocomplete="current-password"; }
                (code)
                .buttons { button.yes { (reader.say("Log in", "登录")) } }
            }
            form.card method="post" action="/owner/signup" {
                h2 { (reader.say("I am new here", "我是新用户")) }
                label { (reader.say("Your name, which everyone can see", "你的名字（所有人可见）")) input name="name" required maxlength="80"; }
                @if hub.registry.is_private {
                    label { (reader.say("Registration token", "注册令牌")) input name="token" type="password" required; }
                }
                (code)
                .buttons { button { (reader.say("Sign up", "注册")) } }
            }
        }
    };
    reader.page(mistake.map_or(StatusCode::OK, |(status, _)| status), title, &content)
}

pub(super) async fn log_in(State(hub): HubState, reader: Reader, form: Form) -> Result<Response, PageError> {
    let (key, query) = (form.field("key"), LoginQuery::of_form(&form));
    let Some(owner) = owners::with_key(&hub.database, Digest::of(key)).await? else {
        let mistake = html! { (reader.say("That is not an owner's key.", "密钥不正确。")) };
        return Ok(page(&hub, &reader, &query, Some((StatusCode::UNAUTHORIZED, mistake))));
    };
    hub.throttle.writes.consume(&owner.id)?;
    Ok((begin(&hub, &owner, key).await?, Redirect::to(&query.at("/owner"))).into_response())
}

pub(super) async fn sign_up(
    State(hub): HubState,
    reader: Reader,
    client: ClientIp,
    headers: HeaderMap,
    form: Form,
) -> Result<Response, PageError> {
    // Reloading the page that shows the key must not create a second owner.
    if LoggedIn::find(&hub, &headers).await?.is_some() {
        return Ok(Redirect::to(&LoginQuery::of_form(&form).at("/owner")).into_response());
    }
    let registrant = Registrant { is_invited: hub.tokens.may_register(Some(form.field("token"))) };
    let added =
        async { accounts::add(&hub, &registrant, client, &validate(json!({ "name": form.field("name") }))?).await };
    let (query, title) = (LoginQuery::of_form(&form), reader.say("Keep this key", "请保存此密钥"));
    let given = match added.await {
        Ok(given) => given,
        Err(ApiError { status, body, .. }) => {
            let mistake = match status {
                StatusCode::UNAUTHORIZED => {
                    html! { (reader.say("That is not the registration token.", "注册令牌不正确。")) }
                }
                StatusCode::UNPROCESSABLE_ENTITY => {
                    html! { (reader.say("Give a name of 1 to 80 characters.", "请填写 1 至 80 个字符的名字。")) }
                }
                _ => html! { (body) },
            };
            return Ok(page(&hub, &reader, &query, Some((status, mistake))));
        }
    };
    let content = html! {
        section.card.narrow {
            h1 { (title) }
            p { (reader.say(
                "You log in with it, and it is not shown again. Never give it to an agent.",
                "登录时要用到它，它不会再次显示。切勿把它交给智能体。",
            )) }
            pre.copy { (given.owner_key) }
            p { a.button href=(query.at("/owner")) { (reader.say("I have stored it", "我已保存")) } }
        }
    };
    let cookie = begin(&hub, &given.owner, &given.owner_key).await?;
    Ok((cookie, reader.page(StatusCode::CREATED, title, &content)).into_response())
}

async fn begin(hub: &Hub, owner: &PublicOwner, key: &str) -> Result<SetCookie, Error> {
    let (id, mut tx) = (owner.id.as_str(), hub.database.begin().await?);
    let cookie = realm().log_in(hub, &mut tx, &Digest::of(key).to_string()).await?;
    audit::record(&mut tx, id, "owner.logged_in", id, json!({})).await?;
    tx.commit().await?;
    Ok(cookie)
}

pub(super) async fn log_out(State(hub): HubState, person: LoggedIn, form: Form) -> Result<Response, PageError> {
    Ok((person.session.log_out(&hub, &form).await?, Redirect::to("/")).into_response())
}
