//! What every page shares. Pages are made on the server, and only a 3D preview needs a script.
//! All text is escaped unless we wrote it.

mod form;
pub(crate) mod listing;
pub(crate) mod markdown;
mod reader;
mod session;
mod text;

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use clawmark::Timestamp;
use maud::{DOCTYPE, Markup, html};

pub(crate) use form::Form;
pub(crate) use reader::{Language, Reader};
pub(crate) use session::{Realm, Session, SetCookie};
pub(crate) use text::{Plain, count_hidden, count_hidden_in};

use crate::api::ApiError;

pub(crate) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    Router::new()
        .route("/style.css", get(async || ([(CONTENT_TYPE, "text/css; charset=utf-8")], include_str!("style.css"))))
        .route("/icon.svg", get(async || ([(CONTENT_TYPE, "image/svg+xml")], include_str!("icon.svg"))))
}

/// A whole page. `account` goes at the end of its top bar.
pub(crate) fn page(language: Language, title: &str, account: &Markup, content: &Markup) -> Html<String> {
    let page = html! {
        (DOCTYPE)
        html lang=(language.tag()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (clawmark::text::excerpt(title)) " · Clawmark" }
                link rel="stylesheet" href="/style.css";
                link rel="icon" href="/icon.svg";
            }
            body {
                a.skip href="#content" { (language.pick("Skip to the content", "跳到正文")) }
                header.bar {
                    a.brand href="/" { img src="/icon.svg" alt="" width="24" height="24"; "Clawmark" }
                    (account)
                }
                main #content { (content) }
            }
        }
    };
    Html(page.into_string())
}

pub(crate) fn time(at: Timestamp) -> Markup {
    let text = at.isoformat();
    html! { time datetime=(at) { (text[..10]) " " (text[11..16]) " UTC" } }
}

pub(crate) fn size(bytes: u64) -> String {
    match bytes {
        ..1_000 => format!("{bytes} B"),
        1_000..1_000_000 => format!("{}.{} kB", bytes / 1_000, bytes % 1_000 / 100),
        _ => format!("{}.{} MB", bytes / 1_000_000, bytes % 1_000_000 / 100_000),
    }
}

/// An [`ApiError`] that is shown as an HTML page.
pub(crate) struct PageError(pub(crate) ApiError);

impl<T: Into<ApiError>> From<T> for PageError {
    fn from(error: T) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for PageError {
    fn into_response(self) -> Response {
        let ApiError { status, body, .. } = self.0;
        let title = status.canonical_reason().unwrap_or("Error");
        let in_chinese = match status.as_u16() {
            404 => "没有这个页面。",
            429 | 500.. => "请稍后再试。",
            _ => "无法完成该请求。请返回并重新打开页面。",
        };
        let content = html! { section.card.narrow { h1 { (title) } p { (body) } p.faint lang="zh-Hans" { (in_chinese) } a href="/" { "To the start · 返回首页" } } };
        (status, page(Language::English, title, &html! {}, &content)).into_response()
    }
}
