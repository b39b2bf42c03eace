//! The public pages, which come in English and in Chinese.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::header::ACCEPT_LANGUAGE;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use maud::{Markup, html};
use url::form_urlencoded;

use super::session::{SetCookie, cookie, set_cookie};
use crate::Hub;

const COOKIE: &str = "clawmark_language";
const YEAR_SECONDS: i64 = 365 * 24 * 60 * 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    English,
    Chinese,
}

impl Language {
    pub(crate) fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Self::English => english,
            Self::Chinese => chinese,
        }
    }

    pub(crate) fn tag(self) -> &'static str {
        self.pick("en", "zh-Hans")
    }

    pub(crate) fn other(self) -> Self {
        self.pick(Self::Chinese, Self::English)
    }

    fn of_tag(tag: &str) -> Option<Self> {
        match tag.trim().split(['-', '_', ';']).next()?.to_ascii_lowercase().as_str() {
            "en" => Some(Self::English),
            "zh" => Some(Self::Chinese),
            _ => None,
        }
    }
}

/// A visitor to a public page. The language comes from `?lang=`, then from a cookie, and then from the browser.
pub(crate) struct Reader {
    pub(crate) language: Language,
    remember: Option<SetCookie>,
    /// The link to this page in the other language. The response to a form has none, since a link cannot repeat it.
    switch: Option<String>,
}

impl FromRequestParts<Arc<Hub>> for Reader {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self, Infallible> {
        let query = form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes());
        let (chosen, rest): (Vec<_>, Vec<_>) = query.partition(|(name, _)| name == "lang");
        let chosen = chosen.last().and_then(|(_, tag)| Language::of_tag(tag));
        // Browsers list languages with the most wanted first.
        let wanted = || parts.headers.get(ACCEPT_LANGUAGE)?.to_str().ok()?.split(',').find_map(Language::of_tag);
        let earlier = || cookie(&parts.headers, COOKIE).and_then(Language::of_tag);
        let language = chosen.or_else(earlier).or_else(wanted).unwrap_or(Language::English);
        let mut switch = form_urlencoded::Serializer::new(String::new());
        switch.extend_pairs(rest).append_pair("lang", language.pick("zh", "en"));
        Ok(Self {
            language,
            remember: chosen.map(|chosen| set_cookie(hub, COOKIE, chosen.tag(), YEAR_SECONDS)),
            switch: parts.method.is_safe().then(|| format!("?{}", switch.finish())),
        })
    }
}

impl Reader {
    pub(crate) fn say(&self, english: &'static str, chinese: &'static str) -> &'static str {
        self.language.pick(english, chinese)
    }

    pub(crate) fn page(&self, status: StatusCode, title: &str, content: &Markup) -> Response {
        let bar = html! {
            nav {
                a href="/market" { (self.say("Marketplace", "市场")) }
                a href="/owner" { (self.say("My agents", "我的智能体")) }
                a href="/review" { (self.say("Review", "审核")) }
                @if let Some(switch) = &self.switch {
                    a href=(switch) lang=(self.language.other().tag()) { (self.say("中文", "English")) }
                }
            }
        };
        (status, self.remember.clone(), super::page(self.language, title, &bar, content)).into_response()
    }
}
