//! `clawmark skill list`

use std::collections::BTreeMap;

use clap::Args;
use clawmark::Digest;
use clawmark::skill::{Approval, Entry, Inventory, ListedSigner, Lock};
use clawmark::text::printable;
use clawmark_operations::Clock;
use clawmark_operations::skill_inventory::SkillList;
use clawmark_operations::skills::SkillOptions;
use serde::Serialize;

use super::row::{Row, rows};
use super::{LockFile, Scope};
use crate::error::Result;
use crate::flags::Flags;
use crate::ui::place;
use crate::{Context, Status};

#[derive(Args)]
pub(crate) struct List {
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    lock: LockFile,
    #[command(flatten)]
    clock: Flags<Clock>,
}

#[derive(Serialize)]
struct Listed<'a> {
    skills: Vec<Row<'a>>,
    approvals: BTreeMap<&'a str, &'a Approval>,
    signers: Vec<ListedSigner>,
    revoked: Vec<Digest>,
}

impl List {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let settings = context.data.folder()?.skill_settings();
        let options = SkillOptions { policy: self.lock.within(&settings), ..SkillOptions::at(*self.clock) };
        let SkillList { inventory, policy } = self.scope.list(context, &options)?;
        let (signers, revoked) = (policy.trust.signers(), policy.trust.revocations().collect());
        let listed =
            Listed { skills: rows(&inventory), approvals: policy.lock.approvals().collect(), signers, revoked };

        context.ui.show(&listed, |page| {
            match &table(&inventory, &policy.lock)[..] {
                [] => page.line("There are no skills, and no approvals."),
                rows => page.table(["STATE", "LOADED BY", "APPROVED", "PLACE"], rows),
            }
            for signer in &listed.signers {
                page.signer(if signer.revoked { "revoked" } else { "trusted" }, signer);
            }
            let is_signer = |digest: &Digest| listed.signers.iter().any(|signer| signer.fingerprint == *digest);
            for digest in listed.revoked.iter().filter(|digest| !is_signer(digest)) {
                page.headline(false, "revoked", digest);
            }
        })?;
        Ok(Status::Success)
    }
}

/// A row for each installed skill, and then for each approval that none of them goes by.
fn table(inventory: &Inventory, lock: &Lock) -> Vec<[String; 4]> {
    let (mut rows, mut others) = (Vec::new(), lock.approvals().collect::<BTreeMap<_, _>>());
    for entry in &inventory.entries {
        let pin = entry.outcome.as_ref().ok().and_then(|report| report.details().compared_with()).unwrap_or_default();
        others.remove(pin);
        rows.push([entry.state().to_string(), loaded_by(entry), date(lock.get(pin)), place(&entry.path)]);
    }
    rows.extend(others.into_iter().map(|(key, approval)| ["-".into(), "-".into(), date(Some(approval)), key.into()]));
    rows.into_iter().map(|row| row.map(|cell| printable(&cell).into_owned())).collect()
}

fn loaded_by(entry: &Entry) -> String {
    entry.framework.map_or_else(|| "-".into(), |framework| format!("{framework} {}", entry.agents.join(",")))
}

fn date(approval: Option<&Approval>) -> String {
    approval.map_or_else(
        || "-".into(),
        |approval| approval.approved_at.to_string().chars().take("2026-01-01".len()).collect(),
    )
}
