//! Where a version stands: the hub's answer, verified here as any client would, and kept beside the binding.

use std::path::PathBuf;

use clap::Args;
use clawmark::arena::Admission;
use clawmark::binding::{self, ArenaState, Profile, Projector};
use clawmark::fs::{self, IfExists};
use clawmark::listing::Marketplace;
use clawmark::receipt::Destination;
use clawmark::{Id, Reason};
use clawmark_hub::client::Client;
use clawmark_hub::market::Standing;
use serde::Serialize;
use serde_json::value::RawValue;

use super::account::Account;
use super::{Stop, call};
use crate::builder::Builder;
use crate::failure::{Failure, Result};
use crate::keys::is_absent;
use crate::ui::Page;
use crate::{Context, options, system};

#[derive(Args)]
pub(crate) struct Files {
    /// The version's binding. Its receipts and the hub's keys are kept beside it
    #[arg(default_value = "binding.json")]
    binding: PathBuf,
    /// The version, where that file is not there yet
    #[arg(long, value_name = "ID")]
    version_id: Option<Id>,
}

#[derive(Serialize)]
struct Shown<'a> {
    verdict: &'static str,
    reasons: [Reason; 0],
    marketplace: &'a Marketplace,
    arena_global: Option<&'a ArenaState>,
    binding: &'a Profile,
    /// The hub's answer, as it came.
    standing: &'a Standing,
}

impl Files {
    pub(super) fn at(binding: PathBuf) -> Self {
        Self { binding, version_id: None }
    }

    /// Takes one `step` with the version as it stands, and then shows and keeps what has come of it.
    pub(super) async fn after(
        &self,
        context: &Context,
        step: impl AsyncFnOnce(&Client, &Standing) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (hub, id) = (&Account::load(context)?.hub, self.version()?);
        step(hub, &call(hub, hub.standing(&id)).await?).await?;
        self.keep(context, hub, &call(hub, hub.standing(&id)).await?).await
    }

    fn version(&self) -> Result<Id, Stop> {
        if is_absent(&self.binding) {
            let absent =
                Failure::new("there is no such binding", "Make one with `clawmark market bind`, or pass --version-id.");
            return Ok(self.version_id.clone().ok_or_else(|| absent.in_file(&self.binding))?);
        }
        let id = Profile::parse(&system::document(&self.binding, binding::MAX_BYTES)?)
            .into_result()?
            .agent()
            .agent_version_id
            .clone();
        match &self.version_id {
            Some(named) if *named != id => {
                Err(Failure::new("it is another version's", "Name another file.").in_file(&self.binding).into())
            }
            _ => Ok(id),
        }
    }

    /// The receipts are kept first, so that none outlives a revocation here even if the binding has expired.
    pub(super) async fn keep(&self, context: &Context, hub: &Client, standing: &Standing) -> Result<(), Stop> {
        let keys = call(hub, hub.keys()).await?;
        self.keep_receipt("listing.json", standing.listing_receipt.as_deref())?;
        self.keep_receipt("admission.json", standing.admission_receipt.as_deref())?;
        fs::write(self.binding.with_extension("keys.txt"), keys.to_list().to_string(), IfExists::Replace)?;

        let (destination, now) = (Destination::new(keys.to_list()).named(keys.destination), system::now()?);
        let projector = Projector::new(now).destination(&destination).blocked(standing.blocked);
        let projector = projector
            .maybe(standing.listing_receipt.as_deref().map(|receipt| receipt.get().as_bytes()), Projector::receipt);
        let projected = projector.project(standing.binding.get().as_bytes()).into_result()?;
        let mut profile = Profile::clone(&projected);
        if let Some(receipt) = &standing.admission_receipt {
            let admitted =
                Admission::project(profile.to_json().as_bytes(), receipt.get().as_bytes(), &destination, now);
            profile = admitted.details().binding.clone().ok_or_else(|| Stop::Rejected(admitted.reasons().to_vec()))?;
        }
        options::save(&self.binding, profile.to_json(), true)?;

        let (marketplace, arena_global) = (projected.marketplace(), profile.destinations().arena_global.as_ref());
        let shown = Shown { verdict: "accepted", reasons: [], marketplace, arena_global, binding: &profile, standing };
        Ok(context.ui.show(&shown, |page| self.describe(page, hub, &shown))?)
    }

    fn keep_receipt(&self, ending: &str, receipt: Option<&RawValue>) -> Result<()> {
        let file = self.binding.with_extension(ending);
        match receipt {
            Some(receipt) => options::save(&file, format!("{}\n", receipt.get()), true),
            None if is_absent(&file) => Ok(()),
            None => {
                std::fs::remove_file(&file).map_err(|error| Failure::because("cannot remove it", error).in_file(&file))
            }
        }
    }

    fn describe(&self, page: &mut Page, hub: &Client, shown: &Shown<'_>) {
        let Shown { marketplace, binding, standing, .. } = *shown;
        let is_current = standing.reasons.is_empty();
        page.headline(is_current, if is_current { "bound" } else { "ended" }, self.binding.display());
        page.reasons(&standing.reasons);
        page.binding(Some(binding));
        page.field("marketplace", marketplace);
        shown.arena_global.into_iter().for_each(|state| page.field("arena", state));
        let listing = binding.marketplace_listing().and_then(|fields| fields.listing_id.as_ref());
        let at = |folder: &[&str], id: &Id| hub.address().route(&[folder, &[id.as_str()]].concat());
        match (marketplace, listing) {
            (Marketplace::Listed(_), Some(id)) => page.field("page", at(&["market"], id)),
            (Marketplace::Review, Some(id)) => {
                page.next_step(format_args!("a moderator decides at {}", at(&["review", "listings"], id)));
            }
            (_, Some(id)) => page.next_step(format_args!("read why at {}", at(&["owner", "listings"], id))),
            (_, None) if is_current => page.next_step("clawmark market list"),
            (_, None) => {}
        }
    }
}
