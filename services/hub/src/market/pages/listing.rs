//! One listing, for a buyer. All that it says comes from the public projection, and from the agent's public name.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use clawmark::listing::PublicListing;
use maud::{Markup, html};

use super::preview::{absent, allow_preview, preview};
use super::{price_tag, rights};
use crate::api::{ApiError, HubState, PathId};
use crate::identity::OwnerOrAdmin;
use crate::market::listings::Listing;
use crate::market::search::{self, Found};
use crate::pages::{PageError, Plain, Reader};

pub(super) async fn show(
    State(hub): HubState,
    reader: Reader,
    named: Result<PathId, ApiError>,
) -> Result<Response, PageError> {
    let found = match named {
        Ok(PathId { id }) => search::public(&hub.database, &id).await?,
        Err(_) => None,
    };
    let back = html! { p { a href="/market" { (reader.say("← Marketplace", "← 市场")) } } };
    let Some(Found { listing, agent_name, .. }) = found else {
        let title = reader.say("This is not listed", "该项目未上架");
        return Ok(reader.page(StatusCode::NOT_FOUND, title, &html! { section.card.narrow { h1 { (title) } (back) } }));
    };
    let stored = Listing::find(hub.database.read(), &OwnerOrAdmin::Admin, &listing.listing_id).await?;
    let stage = match (stored.has_preview, stored.version.package.may_be_served()) {
        (true, true) => preview(reader.language, &format!("/api/avatar/versions/{}/model", listing.agent_version_id)),
        (_, false) => absent(reader.say(
            "The model's own file forbids passing it on, so it is not shown.",
            "模型文件本身禁止再分发，因此不予展示。",
        )),
        (false, _) => absent(reader.say("Its creator has chosen not to show the model.", "创作者选择不展示该模型。")),
    };
    let name = agent_name.as_deref().unwrap_or(listing.agent_id.as_str());
    let content = html! {
        (back)
        h1.message { span.theirs { (Plain(name)) } " " (price_tag(reader.language, listing.commercial)) }
        .pair {
            div { (stage) (facts(&reader, &listing)) }
            (chain(&reader, &listing))
        }
    };
    Ok(allow_preview(reader.page(StatusCode::OK, name, &content)))
}

fn facts(reader: &Reader, listing: &PublicListing) -> Markup {
    let package = &listing.avatar_package;
    html! {
        dl.card.facts {
            dt { (reader.say("Creator", "创作者")) } dd.theirs { (Plain(listing.creator_name.as_deref().unwrap_or_default())) }
            dt { (reader.say("Agent", "智能体")) } dd { a href={ "/agents/" (listing.agent_id) } { code { (listing.agent_id) } } }
            dt { (reader.say("Framework", "框架")) } dd.theirs { (Plain(listing.framework_id.as_deref().unwrap_or_default())) }
            dt { (reader.say("Avatar", "形象")) } dd { (package.package_id) " " span.faint.theirs { (Plain(&package.package_version)) } }
            (rights(reader.language, &listing.rights, listing.terms.as_ref()))
        }
    }
}

/// Explains the evidence. Every active listing has all four records, so these sentences are true of any that is shown.
fn chain(reader: &Reader, listing: &PublicListing) -> Markup {
    let code = match listing.core_hash {
        Some(_) => reader.say(
            "It also checked the agent's signed code, and that the creator holds the key that signed it.",
            "本站还核验了该智能体的签名代码，并确认创作者持有签名所用的密钥。",
        ),
        None => reader.say("This version is tied to no code.", "此版本未绑定任何代码。"),
    };
    let terms = match listing.commercial {
        true => reader.say(
            "The creator has put terms of sale on record with the hub, which does not publish them. You settle with the creator: no money passes through this hub.",
            "创作者已向本站登记销售条款，本站不予公开。请直接与创作者结算，本站不经手任何款项。",
        ),
        false => reader.say("It is not offered for money.", "它不收取费用。"),
    };
    let fingerprints = [
        (reader.say("Listing", "上架项"), Some(listing.listing_id.to_string())),
        (reader.say("Version", "版本"), Some(listing.agent_version_id.to_string())),
        (reader.say("Model", "模型"), Some(listing.avatar_package.artifact_hash.to_string())),
        (reader.say("Code", "代码"), listing.core_hash.map(|hash| hash.to_string())),
    ];
    html! {
        section.card {
            h2 { (reader.say("What stands behind this listing", "此上架项的依据")) }
            ol.chain {
                li { strong { (reader.say("Its owner agreed", "主人已同意")) } p { (reader.say(
                    "The person who owns this agent asked to list this very version. An agent cannot list itself.",
                    "该智能体的主人亲自申请上架此版本。智能体不能自行上架。",
                )) } }
                li { strong { (reader.say("The files were checked", "文件已核验")) } p { (reader.say(
                    "The hub read the model, found it sound, and saw that these rights do not go beyond what the file states. ",
                    "本站读取了模型，确认其结构完好，且所列权利未超出文件本身的声明。",
                )) (code) } }
                li { strong { (reader.say("A person approved it", "已通过人工审核")) } p { (reader.say("A moderator of this hub accepted the request.", "本站的审核员批准了该申请。")) } }
                li { strong { (reader.say("The terms are on record", "条款已登记")) } p { (terms) } }
            }
            p.faint { (reader.say(
                "None of this says that the agent is safe or good, or proves who made the model. Names are their bearers' own word. An avatar changes nothing about how an agent plays.",
                "以上内容并不表示该智能体安全或优秀，也不能证明模型出自谁手。名字均为当事人自填。形象不会影响智能体的比赛表现。",
            )) }
            details {
                summary { (reader.say("Fingerprints", "指纹")) }
                dl.facts { @for (label, value) in fingerprints { @if let Some(value) = value { dt { (label) } dd { code { (value) } } } } }
            }
        }
    }
}
