//! The marketplace for people: buyers, and owners. Moderators' pages are built from the same parts.

mod browse;
mod dossier;
mod listing;
mod own;
mod preview;

use std::sync::Arc;

use axum::Router;
use axum::routing::get;
use clawmark::avatar::Rights;
use maud::{Markup, html};

pub(crate) use dossier::{dossier, entry, heading, model};
pub(crate) use preview::{allow_preview, has_preview};

use crate::Hub;
use crate::pages::{Language, Plain};

pub(crate) fn routes() -> Router<Arc<Hub>> {
    Router::new()
        .route("/market", get(browse::show))
        .route("/market/{id}", get(listing::show))
        .route("/owner/listings", get(own::list))
        .route("/owner/listings/{id}", get(own::show).post(own::withdraw))
        .route("/owner/listings/{id}/model", get(own::model))
        .merge(preview::routes())
}

fn price_tag(language: Language, is_commercial: bool) -> Markup {
    html! {
        @if is_commercial { span.tag.caution { (language.pick("for sale", "出售")) } }
        @else { span.tag.approved { (language.pick("free", "免费")) } }
    }
}

fn rights(language: Language, rights: &Rights) -> Markup {
    let say = |english, chinese| language.pick(english, chinese);
    let allowed = |is_allowed| if is_allowed { say("Allowed", "允许") } else { say("Not allowed", "不允许") };
    html! {
        dt { (say("Licence", "许可协议")) } dd.theirs { (Plain(&rights.license)) }
        dt { (say("Use for profit", "商业使用")) } dd { (allowed(rights.commercial_use)) }
        dt { (say("Passing it on", "再分发")) } dd { (allowed(rights.redistribution)) }
    }
}
