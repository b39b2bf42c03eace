//! A listing with its evidence, for its owner and for moderators.

use axum::response::Response;
use clawmark::exchange::{Decision, Sha256Hex};
use clawmark::listing::ServerState;
use maud::{Markup, html};

use super::preview::preview;
use super::{price_tag, rights};
use crate::api::ApiError;
use crate::market::evidence::{self, Evidence, Record};
use crate::market::listings::Listing;
use crate::market::packages;
use crate::pages::{Language, Plain, size, time};
use crate::{Hub, content};

/// A listing's agent name and state.
pub(crate) fn heading(language: Language, listing: &Listing) -> Markup {
    let (class, state) = match listing.state {
        _ if listing.is_withdrawn => ("", language.pick("withdrawn", "已撤回")),
        ServerState::Review => ("", language.pick("in review", "审核中")),
        ServerState::Active => ("approved", language.pick("active", "已上架")),
        ServerState::Rejected => ("rejected", language.pick("rejected", "未通过")),
    };
    html! {
        strong.theirs { (Plain(listing.agent_name.as_deref().unwrap_or(listing.version.document.agent_id().as_str()))) } " "
        span.tag.(class) { (state) } " " (price_tag(language, listing.is_commercial))
        @if listing.version.block_reason.is_some() { " " span.tag.alarm { (language.pick("blocked", "已屏蔽")) } }
    }
}

/// A listing's entry in a list whose pages are under `base`.
pub(crate) fn entry(language: Language, listing: &Listing, base: &str) -> Markup {
    let package = &listing.version.package.reference;
    html! {
        a.card href={ (base) "/" (listing.id) } {
            .row { (heading(language, listing)) span.faint.end { (time(listing.requested_at)) } }
            p { span.theirs { (Plain(&listing.creator)) } span.faint { " · " (package.package_id) " " span.theirs { (Plain(&package.package_version)) } } }
        }
    }
}

/// Serves a listing's model, whatever the listing's state.
pub(crate) async fn model(hub: &Hub, listing: &Listing) -> Result<Response, ApiError> {
    content::attachment(hub, Sha256Hex(listing.version.package.reference.artifact_hash)).await
}

/// A listing's details and evidence, for a page under `base` that also serves the [`model`].
pub(crate) async fn dossier(hub: &Hub, language: Language, listing: &Listing, base: &str) -> Result<Markup, ApiError> {
    let say = |english, chinese| language.pick(english, chinese);
    let (version, package) = (&listing.version.document, &listing.version.package);
    let references = [
        Some(&listing.consent_ref),
        Some(&listing.version.outcome_ref),
        Some(&listing.settlement_ref),
        listing.review_ref.as_ref(),
    ];
    let mut records = Vec::new();
    for id in references.into_iter().flatten() {
        records.push(evidence::find(hub.database.read(), id).await?);
    }
    let is_a_copy = packages::earlier_uploaders(&hub.database, package).await? > 0;
    let stated = |field: &str| package.avatar[field].as_str().map(str::to_owned);
    let authors =
        package.avatar["authors"].as_array().into_iter().flatten().filter_map(|name| name.as_str().map(str::to_owned));
    let stated: Vec<_> =
        ["title", "license", "commercial_usage"].into_iter().filter_map(stated).chain(authors).collect();
    Ok(html! {
        @if let Some(reason) = &listing.version.block_reason { p.notice.alarm { (say("Blocked: ", "屏蔽原因：")) span.theirs { (Plain(reason)) } } }
        @if !listing.is_withdrawn { @for reason in listing.gate().reasons() { p.notice { (reason.message) " " code { (reason.code) } } } }
        @if is_a_copy { p.notice.alarm { (say("Another owner uploaded this very model earlier.", "另一位主人更早上传过完全相同的模型。")) } }
        (preview(language, &format!("{base}/{}/model", listing.id)))
        dl.card.facts {
            dt { (say("Creator", "创作者")) } dd { span.theirs { (Plain(&listing.creator)) } " " code.faint { (package.owner_id) } }
            dt { (say("Agent", "智能体")) } dd { a href={ "/agents/" (version.agent_id()) } { code { (version.agent_id()) } } }
            dt { (say("Version", "版本")) } dd { span.theirs { (Plain(version.version().unwrap_or_default())) } " " code.faint { (version.id()) } }
            dt { (say("Framework", "框架")) } dd.theirs { (Plain(version.framework_id())) }
            dt { (say("Avatar", "形象")) } dd {
                (package.reference.package_id) " " span.theirs { (Plain(&package.reference.package_version)) } " "
                span.tag.(package.lifecycle_status) { (package.lifecycle_status) }
            }
            @if let Some(effective) = package.record().effective_rights() { (rights(language, &effective, package.terms().as_ref())) }
            dt { (say("The file says", "文件声明")) }
            dd.theirs { @if stated.is_empty() { (say("Nothing of its rights", "未声明任何权利")) } @else { (Plain(&stated.join(" · "))) } }
        }
        section.card { h2 { (say("Evidence", "证据")) } ol.chain { @for each in &records { li { (record(language, each)) } } } }
    })
}

fn record(language: Language, evidence: &Evidence) -> Markup {
    let say = |english, chinese| language.pick(english, chinese);
    let (title, body) = match &evidence.record {
        Record::Consent { preview: true, .. } => (
            say("The owner's consent", "主人的同意"),
            html! { p { (say("To list this version, and to show its model to anyone.", "同意上架此版本，并向所有人展示其模型。")) } },
        ),
        Record::Consent { .. } => (
            say("The owner's consent", "主人的同意"),
            html! { p { (say("To list this version, without showing its model.", "同意上架此版本，但不展示其模型。")) } },
        ),
        Record::Outcome { avatar, pin, .. } => (
            say("Verification", "核验结果"),
            html! {
                p {
                    (say("The model is sound: ", "模型完好：")) (avatar["format"].as_str().unwrap_or_default()) ", "
                    (size(avatar["bytes"].as_u64().unwrap_or_default())) ", " (avatar["triangles"]) (say(" triangles.", " 个三角形。"))
                }
                p { @match pin {
                    Some(pin) => { (say("The bundle is intact, and the owner proved its key: ", "代码包完好，主人已证明持有其密钥：")) code { (pin.owner_key) } },
                    None => (say("It pins no code.", "未绑定代码。")),
                } }
            },
        ),
        Record::Settlement { settlement, .. } => (
            say("Terms", "结算条款"),
            html! {
                blockquote.theirs { (Plain(&settlement.terms)) }
                @if let Some(reference) = &settlement.payment_reference { p { (say("Payment reference: ", "支付参考号：")) code.theirs { (Plain(reference)) } } }
            },
        ),
        Record::Approval { decision, reviewer, summary, .. } => (
            if *decision == Decision::Approve {
                say("Approved", "审核通过")
            } else {
                say("Rejected", "审核未通过")
            },
            html! { blockquote.theirs { (Plain(summary)) } p.theirs { (Plain(reviewer)) } },
        ),
    };
    html! { strong { (title) } " " span.faint { (time(evidence.created_at)) } (body) p { code.faint { (evidence.id) } } }
}
