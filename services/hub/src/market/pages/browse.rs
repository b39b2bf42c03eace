//! The marketplace's first page: a search, and what it finds.

use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::response::Response;
use clawmark_client::hub::wire::Search;
use maud::{Markup, html};
use url::form_urlencoded;

use super::price_tag;
use crate::api::{ApiError, HubState, Page, Params};
use crate::market::search::{self, Found};
use crate::pages::{PageError, Plain, Reader};

const CARDS: i64 = 24;
/// The frameworks that RFC-0007 names. Any other can be found by searching for its name.
const FRAMEWORKS: [&str; 6] = ["claude-cowork", "grok-bot", "hermes", "miteclaw", "openclaw", "custom"];

pub(super) async fn show(
    State(hub): HubState,
    reader: Reader,
    uri: Uri,
    page: Result<Params<Page>, ApiError>,
) -> Result<Response, PageError> {
    // A form sends every field, and leaves empty those that are not chosen.
    let query = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
    let chosen: Vec<_> = query.filter(|(name, value)| name != "cursor" && !value.is_empty()).collect();
    let field = |wanted: &str| chosen.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.to_string());
    let flag = |name| field(name).and_then(|value| value.parse().ok());
    let search = Search {
        q: field("q"),
        framework: field("framework"),
        commercial: flag("commercial"),
        redistribution: flag("redistribution"),
    };
    let (found, next_cursor) = search::find(&hub.database, &search, &page?.0.of_size(CARDS)).await?;
    let older = next_cursor.map(|cursor| {
        form_urlencoded::Serializer::new(String::new())
            .extend_pairs(&chosen)
            .append_pair("cursor", cursor.as_str())
            .finish()
    });

    let title = reader.say("Marketplace", "市场");
    let content = html! {
        h1 { (title) }
        p.lead { (reader.say(
            "Each listing is one version of one agent, with its avatar. The hub has verified it, and a person has approved it.",
            "每个上架项都是某个智能体的一个确定版本及其形象，已通过本站验证和人工审核。",
        )) }
        (form(&reader, &search))
        ul.queue.shelf { @for each in &found { li { (card(&reader, each)) } } }
        @if found.is_empty() { p.card.faint { (reader.say("No listing was found.", "没有找到上架项。")) } }
        @if let Some(older) = older { p { a href={ "/market?" (older) } { (reader.say("Older", "更早")) } } }
    };
    Ok(reader.page(StatusCode::OK, title, &content))
}

fn form(reader: &Reader, search: &Search) -> Markup {
    let any = html! { option value="" { (reader.say("Any", "不限")) } };
    let either = |label, name, chosen, yes, no| {
        html! {
            label { (label) select name=(name) {
                (any)
                @for (value, word) in [(true, yes), (false, no)] { option value=(value) selected[chosen == Some(value)] { (word) } }
            } }
        }
    };
    html! {
        form.card.filters action="/market" role="search" {
            label.wide { (reader.say("Agent, creator or avatar", "智能体、创作者或形象")) input type="search" name="q" value=[&search.q]; }
            label { (reader.say("Framework", "框架")) select name="framework" {
                (any)
                @for name in FRAMEWORKS { option selected[search.framework.as_deref() == Some(name)] { (name) } }
            } }
            (either(reader.say("Price", "价格"), "commercial", search.commercial, reader.say("For sale", "出售"), reader.say("Free", "免费")))
            (either(reader.say("Passing it on", "再分发"), "redistribution", search.redistribution, reader.say("Allowed", "允许"), reader.say("Not allowed", "不允许")))
            button { (reader.say("Search", "搜索")) }
        }
    }
}

fn card(reader: &Reader, Found { listing, agent_name, .. }: &Found) -> Markup {
    html! {
        a.card href={ "/market/" (listing.listing_id) } {
            .row {
                strong.theirs { (Plain(agent_name.as_deref().unwrap_or(listing.agent_id.as_str()))) }
                span.end { (price_tag(reader.language, listing.commercial)) }
            }
            p { span.faint { (reader.say("by ", "创作者：")) } span.theirs { (Plain(listing.creator_name.as_deref().unwrap_or_default())) } }
            p { span.faint { (reader.say("as ", "形象：")) } (listing.avatar_package.package_id) }
            p.faint {
                span.theirs { (Plain(listing.framework_id.as_deref().unwrap_or_default())) } " · "
                span.theirs { (Plain(&listing.rights.license)) }
            }
        }
    }
}
