//! Login sessions, and their protection against cross-site request forgery.

use axum::http::header::{COOKIE, SET_COOKIE};
use axum::http::{HeaderMap, HeaderName};
use clawmark::Digest;
use clawmark_client::Address;
use clawmark_host::{Error, now, secret};
use maud::{Markup, html};

use super::Form;
use crate::Hub;
use crate::api::ApiError;
use crate::storage::{Queries, Row, Transaction, json};

const LIFETIME_SECONDS: i64 = 12 * 60 * 60;

pub(crate) type SetCookie = [(HeaderName, String); 1];

/// One kind of login.
pub(crate) struct Realm {
    pub(crate) cookie: &'static str,
    /// Part of each token's hash, so that a token is invalid in any other realm, and once the salt changes.
    pub(crate) salt: String,
}

pub(crate) struct Session {
    /// Who is logged in.
    pub(crate) holder: String,
    realm: Realm,
    token: String,
}

impl Realm {
    pub(crate) async fn find(self, hub: &Hub, headers: &HeaderMap) -> Result<Option<Session>, Error> {
        let Some(token) = cookie(headers, self.cookie) else { return Ok(None) };
        let sql = "SELECT holder FROM sessions WHERE token_hash = $1 AND expires_at > $2";
        let row = hub.database.read().query_opt::<Row>(sql, &[&self.hash(token), &now()?.unix_seconds()]).await?;
        let holder = row.map(|row| row.json("holder")).transpose()?;
        Ok(holder.map(|holder| Session { holder, realm: self, token: token.to_owned() }))
    }

    pub(crate) async fn log_in(&self, hub: &Hub, tx: &mut Transaction, holder: &str) -> Result<SetCookie, Error> {
        let (token, now) = (secret::generate("")?, now()?.unix_seconds());
        tx.exec("DELETE FROM sessions WHERE expires_at <= $1", &[&now]).await?;
        let insert = "INSERT INTO sessions (token_hash, holder, expires_at) VALUES ($1, $2, $3)";
        tx.exec(insert, &[&self.hash(&token), &json(&holder), &(now + LIFETIME_SECONDS)]).await?;
        Ok(set_cookie(hub, self.cookie, &token, LIFETIME_SECONDS))
    }

    fn hash(&self, token: &str) -> String {
        Digest::of(format!("{} {token}", self.salt)).to_string()
    }
}

impl Session {
    /// The hidden field that every form needs. Another site cannot know its value, since it cannot read the cookie.
    pub(crate) fn csrf_field(&self) -> Markup {
        html! { input type="hidden" name="csrf" value=(self.csrf_token()); }
    }

    pub(crate) fn check_csrf(&self, form: &Form) -> Result<(), ApiError> {
        let is_own = secret::matches(form.field("csrf"), Digest::of(self.csrf_token()));
        is_own
            .then_some(())
            .ok_or_else(|| ApiError::forbidden("That form belongs to another login session. Open the page again."))
    }

    pub(crate) async fn log_out(self, hub: &Hub, form: &Form) -> Result<SetCookie, ApiError> {
        self.check_csrf(form)?;
        hub.database
            .write()
            .exec("DELETE FROM sessions WHERE token_hash = $1", &[&self.realm.hash(&self.token)])
            .await?;
        Ok(set_cookie(hub, self.realm.cookie, "", 0))
    }

    fn csrf_token(&self) -> String {
        Digest::of(format!("csrf {}", self.token)).to_string()
    }
}

pub(super) fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let lines = headers.get_all(COOKIE).iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(';')).find_map(|cookie| cookie.trim().strip_prefix(name)?.strip_prefix('='))
}

pub(super) fn set_cookie(hub: &Hub, name: &str, value: &str, seconds: i64) -> SetCookie {
    let secure = if hub.public_url.as_ref().is_some_and(Address::is_https) { "; Secure" } else { "" };
    [(SET_COOKIE, format!("{name}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}"))]
}
