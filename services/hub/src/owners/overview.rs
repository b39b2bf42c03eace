//! An owner's own page: their agents, and their claims that are still open.

use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use clawmark_client::hub::wire::Claim;
use maud::{Markup, html};

use super::claims;
use super::login::{LoggedIn, LoginQuery};
use crate::Hub;
use crate::api::{ApiError, ClientIp, HubState, Origin, Page, Params};
use crate::pages::{Form, PageError, Plain, Reader, time};
use crate::registry::pages::{code_field, code_mistake, name_link};

pub(super) async fn show(
    State(hub): HubState,
    person: LoggedIn,
    reader: Reader,
    origin: Origin,
    uri: Uri,
    page: Result<Params<Page>, ApiError>,
) -> Result<Response, PageError> {
    Overview { hub: &hub, person, reader, origin }.show(&page?.0, &LoginQuery::of(&uri).code, None).await
}

pub(super) async fn claim(
    State(hub): HubState,
    person: LoggedIn,
    reader: Reader,
    origin: Origin,
    client: ClientIp,
    form: Form,
) -> Result<Response, PageError> {
    person.session.check_csrf(&form)?;
    hub.throttle.writes.consume(&person.owner.id)?;
    let code = form.field("code");
    match claims::make(&hub, &person.owner.id, client, code).await {
        Ok(_) => Ok(Redirect::to("/owner").into_response()),
        Err(error) => Overview { hub: &hub, person, reader, origin }.show(&Page::default(), code, Some(error)).await,
    }
}

pub(super) async fn release(State(hub): HubState, person: LoggedIn, form: Form) -> Result<Redirect, PageError> {
    person.session.check_csrf(&form)?;
    let agent = form.field("agent").parse().map_err(|_| ApiError::not_found("agent"))?;
    claims::release(&hub.database, &agent, Some(&person.owner.id)).await?;
    Ok(Redirect::to("/owner"))
}

struct Overview<'a> {
    hub: &'a Hub,
    person: LoggedIn,
    reader: Reader,
    origin: Origin,
}

impl Overview<'_> {
    async fn show(&self, page: &Page, code: &str, error: Option<ApiError>) -> Result<Response, PageError> {
        let Self { hub, person: LoggedIn { owner, session }, reader, .. } = self;
        let owned = claims::agents_of(&hub.database, &owner.id, page).await?;
        let (open, title) = (claims::open_of(&hub.database, &owner.id).await?, reader.say("My agents", "我的智能体"));
        let content = html! {
            form.row method="post" action="/owner/logout" {
                h1 { (title) }
                span.faint.end.theirs { (Plain(&owner.name)) }
                (session.csrf_field()) button { (reader.say("Log out", "退出")) }
            }
            @if let Some(error) = &error { (code_mistake(reader, error)) }
            @for claim in &open { (self.open_claim(claim)) }
            @for agent in &owned.agents {
                form.card.row method="post" action="/owner/release" {
                    (name_link(&agent.agt_id.clone().into(), agent.agent_name.as_deref()))
                    (session.csrf_field())
                    details.end {
                        summary { (reader.say("Release…", "解除认领…")) }
                        p { (reader.say("That also revokes its versions and ends their listings.", "这也会撤销它的各个版本并将其下架。")) }
                        button.no name="agent" value=(agent.id) { (reader.say("It is no longer mine", "它不再属于我")) }
                    }
                }
            }
            @if let Some(cursor) = owned.next_cursor { p { a href={ "/owner?cursor=" (cursor) } { (reader.say("Older", "更早")) } } }
            p { a href="/owner/listings" { (reader.say("My listings", "我的上架项")) } }
            form.card method="post" action="/owner/claims" {
                h2 { (reader.say("Claim an agent", "认领智能体")) }
                (session.csrf_field())
                .inline { (code_field(reader, code)) button.yes { (reader.say("Claim", "认领")) } }
            }
        };
        Ok(reader.page(error.map_or(StatusCode::OK, |error| error.status), title, &content))
    }

    fn open_claim(&self, claim: &Claim) -> Markup {
        let (reader, url) = (&self.reader, self.origin.url(&format!("/v1/agents/me/claims/{}", claim.id)));
        html! {
            section.card {
                h2 { (claim.agt_id) " " span.tag.caution { (reader.say("waiting for the agent", "等待智能体确认")) } }
                p { (reader.say("It is yours once it confirms. Tell it:", "它确认之后才归你所有。请告诉它：")) }
                pre.copy { (reader.language.pick(
                    format!("To confirm that I own you, POST with your API key to {url}"),
                    format!("请用你的 API 密钥向此地址发送 POST 请求，确认我是你的主人：{url}"),
                )) }
                p.faint { (reader.say("Open until ", "有效期至 ")) (time(claim.expires_at)) }
            }
        }
    }
}
