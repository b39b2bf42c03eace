//! Marketplace listings, for a moderator.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};
use clawmark::avatar::Lifecycle;
use clawmark::listing::{Moderation, ServerState};
use clawmark::{Code, Id};
use maud::{Markup, html};
use serde_json::json;

use super::login::Reviewer;
use crate::Hub;
use crate::api::{ApiError, HubState, Page, Params, PathId, validate};
use crate::identity::OwnerOrAdmin;
use crate::market::listings::{self, Listing, ListingFilter};
use crate::market::moderation::{self, Filter};
use crate::market::pages::{self, allow_preview, dossier, heading};
use crate::pages::{Form, Language, PageError};

const BASE: &str = "/review/listings";
const TABS: [(ServerState, &str); 3] =
    [(ServerState::Review, "Waiting"), (ServerState::Active, "Active"), (ServerState::Rejected, "Rejected")];

pub(super) async fn list(
    State(hub): HubState,
    reviewer: Reviewer,
    page: Result<Params<Page>, ApiError>,
    filter: Result<Params<Filter>, ApiError>,
) -> Result<Html<String>, PageError> {
    let state = filter?.0.state();
    let content = html! {
        h1 { "Listings" }
        nav.tabs aria-label="Listings" {
            @for (tab, label) in TABS { a href={ (BASE) "?state=" (tab) } aria-current=[(tab == state).then_some("page")] { (label) } }
        }
        (entries(&hub, state, &page?.0).await?.unwrap_or_else(|| html! { p.card.faint { "None." } }))
    };
    Ok(reviewer.page("Listings", &content))
}

/// A page of the listings in one state, or `None` if there are none.
pub(super) async fn entries(hub: &Hub, state: ServerState, page: &Page) -> Result<Option<Markup>, ApiError> {
    let (listings, next_cursor) = listings::page(&hub.database, ListingFilter::State(state), page).await?;
    Ok((!listings.is_empty()).then(|| {
        html! {
            ol.queue { @for listing in &listings { li { (pages::entry(Language::English, listing, BASE)) } } }
            @if let Some(cursor) = next_cursor { p { a href={ (BASE) "?state=" (state) "&cursor=" (cursor) } { "Older listings" } } }
        }
    }))
}

pub(super) async fn show(
    State(hub): HubState,
    reviewer: Reviewer,
    named: Result<PathId, ApiError>,
) -> Result<Response, PageError> {
    page(&hub, &reviewer, &named?.id, "", None).await
}

pub(super) async fn model(
    State(hub): HubState,
    _: Reviewer,
    named: Result<PathId, ApiError>,
) -> Result<Response, PageError> {
    Ok(pages::model(&hub, &Listing::find(hub.database.read(), &OwnerOrAdmin::Admin, &named?.id).await?).await?)
}

pub(super) async fn act(
    State(hub): HubState,
    reviewer: Reviewer,
    named: Result<PathId, ApiError>,
    form: Form,
) -> Result<Response, PageError> {
    reviewer.session.check_csrf(&form)?;
    let (id, summary, name) = (named?.id, form.field("summary"), reviewer.name());
    let acted = async {
        match form.field("decision") {
            "block" => {
                moderation::set_block(&hub.database, &id, Some(validate(json!({ "reason": summary }))?), Some(name))
                    .await
            }
            "unblock" => moderation::set_block(&hub.database, &id, None, Some(name)).await,
            decision => {
                let said = json!({
                    "decision": decision,
                    "summary": summary,
                    "reviewer": name,
                    "approve_package": !form.field("package").is_empty(),
                    "consent_evidence_ref": form.field("consent"),
                });
                moderation::decide(&hub.database, &id, validate(said)?).await
            }
        }
    };
    match acted.await {
        Ok(()) => Ok(Redirect::to(&format!("{BASE}/{id}")).into_response()),
        Err(error) => page(&hub, &reviewer, &id, summary, Some(error)).await,
    }
}

async fn page(
    hub: &Hub,
    reviewer: &Reviewer,
    id: &Id,
    summary: &str,
    error: Option<ApiError>,
) -> Result<Response, PageError> {
    let listing = Listing::find(hub.database.read(), &OwnerOrAdmin::Admin, id).await?;
    let content = html! {
        p { a href="/review" { "← Queue" } }
        h1.message { (heading(Language::English, &listing)) }
        @if let Some(error) = &error { p.notice.alarm role="alert" { (super::not_recorded(error)) } }
        p.to-decision { a href="#decision" { "Go to the decision" } }
        .columns {
            div { (dossier(hub, Language::English, &listing, BASE).await?) }
            aside {
                section.card #decision { h2 { "Decision" } (decision(reviewer, &listing, summary)) }
                section.card { h2 { "Record" } (super::steps(hub, id).await?) }
            }
        }
    };
    Ok(allow_preview((error.map_or(StatusCode::OK, |error| error.status), reviewer.page("Listing", &content))))
}

fn decision(reviewer: &Reviewer, listing: &Listing, summary: &str) -> Markup {
    let needs_package = listing.is_commercial && listing.version.package.lifecycle_status == Lifecycle::Verified;
    let is_open = !listing.is_withdrawn;
    html! {
        form method="post" {
            @if listing.is_public() { p { a href={ "/market/" (listing.id) } { "Its public page" } } }
            p {
                "Approving shows it to everyone. Blocking hides it, and leaves its state alone."
                @if needs_package { " It is for sale, so approving also approves its package for commerce." input type="hidden" name="package" value="approve"; }
                @if listing.gate().has(&Code::ListingTermsUnconfirmed) { " " strong { "Approving also confirms the model's terms that are flagged on this page." } }
            }
            label { "Reason " span.faint { "(the owner sees it)" } textarea name="summary" rows="3" required minlength="5" maxlength="4000" { (summary) } }
            input type="hidden" name="consent" value=(listing.consent_ref);
            (reviewer.session.csrf_field())
            .buttons {
                @if is_open && (listing.moderation != Moderation::Approved || needs_package) { button.yes name="decision" value="approve" { "Approve" } }
                @if is_open && listing.moderation != Moderation::Rejected { button.no name="decision" value="reject" { "Reject" } }
                @if listing.version.block_reason.is_some() { button name="decision" value="unblock" formnovalidate { "Unblock" } }
                @else { button name="decision" value="block" { "Block" } }
            }
        }
    }
}
