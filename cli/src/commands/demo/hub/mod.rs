//! The part of the demo that runs on a real hub.

mod exchange;
mod market;
mod showroom;

use clawmark_client::hub::Client;
use clawmark_host::secret;
use clawmark_hub::{Options, Server};
use serde_json::json;

use super::bundles::Agent;
use super::{Demo, Stage};
use crate::Context;
use crate::error::Result;
use crate::service::shutdown_signal;

pub(super) async fn play(context: &Context, stage: &mut Stage, agent: &Agent, demo: &Demo) -> Result<()> {
    let admin_token = secret::generate("")?;
    let options = Options { admin_token: Some(admin_token.clone()), ..Options::new(stage.path("hub"), &demo.listen) };
    let server = Server::start(options).await?;
    let hub = Client::new(server.address().into(), None)?;

    let story = async {
        let (moderator, owner) = (hub.with_admin_token(admin_token.clone()), market::Owner::register(&hub).await?);
        exchange::play(stage, &hub, &moderator, &agent.owner).await?;
        market::play(stage, &owner, &moderator, agent).await?;

        let (mut page, mut shown) = stage.finish();
        if !demo.serve {
            return context.ui.show(&shown, |whole| *whole = page);
        }
        let (stop, url, owner_key) = (shutdown_signal()?, hub.address().route(&["market"]), &owner.given.owner_key);
        showroom::fill(stage, &owner, &moderator, &agent.owner).await?;
        shown["hub"] = json!({ "url": url.as_str(), "admin_token": admin_token, "owner_key": owner_key });
        page.line("");
        page.headline(true, "serving", format_args!("{url}, until Ctrl-C"));
        page.field("admin token", format_args!("{admin_token}, for /review"));
        page.field("owner key", format_args!("{owner_key}, for /owner"));
        context.ui.show(&shown, |whole| *whole = page)?;
        stop.await;
        Ok(())
    };
    let mut result = Ok(());
    server.serve(async { result = Box::pin(story).await }).await;
    result
}
