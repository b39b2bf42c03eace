//! An owner's listings.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{Redirect, Response};
use maud::html;

use super::{allow_preview, dossier, entry, heading};
use crate::Hub;
use crate::api::{ApiError, HubState, Page, Params, PathId};
use crate::identity::OwnerOrAdmin;
use crate::market::listings::{self, Listing, ListingFilter};
use crate::market::offers;
use crate::owners::LoggedIn;
use crate::pages::{Form, PageError, Reader};

const BASE: &str = "/owner/listings";

pub(super) async fn list(
    State(hub): HubState,
    person: LoggedIn,
    reader: Reader,
    page: Result<Params<Page>, ApiError>,
) -> Result<Response, PageError> {
    let (listings, next_cursor) =
        listings::page(&hub.database, ListingFilter::Owners(&person.owner.id), &page?.0).await?;
    let title = reader.say("My listings", "我的上架项");
    let content = html! {
        h1 { (title) }
        ol.queue { @for listing in &listings { li { (entry(reader.language, listing, BASE)) } } }
        @if listings.is_empty() { p.card.faint { (reader.say("None yet. Begin with ", "暂无。请先运行 ")) code { "clawmark market --help" } } }
        @if let Some(cursor) = next_cursor { p { a href={ (BASE) "?cursor=" (cursor) } { (reader.say("Older", "更早")) } } }
    };
    Ok(reader.page(StatusCode::OK, title, &content))
}

async fn find(hub: &Hub, person: &LoggedIn, named: Result<PathId, ApiError>) -> Result<Listing, ApiError> {
    Listing::find(hub.database.read(), &OwnerOrAdmin::Owner(person.owner.id.clone()), &named?.id).await
}

pub(super) async fn show(
    State(hub): HubState,
    person: LoggedIn,
    reader: Reader,
    named: Result<PathId, ApiError>,
) -> Result<Response, PageError> {
    let (listing, title) = (find(&hub, &person, named).await?, reader.say("My listings", "我的上架项"));
    let content = html! {
        p { a href=(BASE) { "← " (title) } }
        h1.message { (heading(reader.language, &listing)) }
        (dossier(&hub, reader.language, &listing, BASE).await?)
        @if !listing.is_withdrawn {
            form.card method="post" {
                p { (reader.say("Withdrawing takes it off the marketplace. To come back, it is reviewed again.", "撤回后它将从市场下架。再次上架需要重新审核。")) }
                (person.session.csrf_field()) button.no { (reader.say("Withdraw", "撤回")) }
            }
        }
    };
    Ok(allow_preview(reader.page(StatusCode::OK, title, &content)))
}

pub(super) async fn model(
    State(hub): HubState,
    person: LoggedIn,
    named: Result<PathId, ApiError>,
) -> Result<Response, PageError> {
    Ok(super::model(&hub, &find(&hub, &person, named).await?).await?)
}

pub(super) async fn withdraw(
    State(hub): HubState,
    person: LoggedIn,
    named: Result<PathId, ApiError>,
    form: Form,
) -> Result<Redirect, PageError> {
    person.session.check_csrf(&form)?;
    let id = named?.id;
    offers::withdraw(&hub.database, &person.owner.id, &id).await?;
    Ok(Redirect::to(&format!("{BASE}/{id}")))
}
