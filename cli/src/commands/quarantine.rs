//! `clawmark quarantine`

use clap::Args;
use clawmark::text::printable;
use clawmark_client::node::NodeFolder;
use clawmark_client::node::quarantine::{self, Report};
use serde::Serialize;
use serde_json::json;

use crate::error::{Error, Result};
use crate::ui::{Page, count, shell_word, size};
use crate::{Context, Status, keys};

#[derive(Args)]
pub(crate) struct Quarantine {
    /// An entry's id, or its beginning [default: every entry]
    id: Option<String>,
    /// Delete the entry, bytes and report
    #[arg(long, group = "removal", requires = "id")]
    remove: bool,
    /// Delete every entry
    #[arg(long, group = "removal", conflicts_with = "id")]
    remove_all: bool,
    /// List at most this many, newest first
    #[arg(long, short = 'n', value_name = "N", default_value_t = 20)]
    limit: usize,
}

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    report: &'a Report,
    /// Null if the quarantine was too full to keep the bundle.
    file: Option<String>,
}

impl Quarantine {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        keys::require_present(context.data.chosen())?;
        let mut folder = quarantine::Quarantine::new(NodeFolder(&context.data.folder()?).quarantine());
        let failed = |error| Error::because("cannot use the quarantine", error);
        let (usage, mut reports) = (folder.usage().map_err(failed)?, folder.reports().map_err(failed)?);
        if let Some(id) = &self.id {
            reports.retain(|report| report.id.starts_with(&id.to_ascii_lowercase()));
            if reports.len() != 1 {
                let how_many = if reports.is_empty() { "no" } else { "more than one" };
                let message = format!("{how_many} entry's id begins with `{}`", printable(id));
                return Err(Error::new(message, "`clawmark quarantine` lists them."));
            }
        }
        if self.remove || self.remove_all {
            reports.iter().try_for_each(|report| folder.remove(report)).map_err(failed)?;
            let removed = count(reports.len() as u64, "refusal");
            context.ui.show(&json!({ "removed": reports.len() }), |page| page.headline(true, "removed", removed))?;
            return Ok(Status::Success);
        }

        let entry =
            |report| Entry { report, file: folder.bundle(report).map(|file| file.to_string_lossy().into_owned()) };
        let entries: Vec<_> = reports.iter().take(self.limit.max(1)).map(entry).collect();
        match self.id {
            Some(_) => context.ui.show(&entries[0], |page| entries[0].describe(page)),
            None => context.ui.show(&json!({ "entries": entries, "total": reports.len(), "bytes": usage }), |page| {
                for entry in &entries {
                    entry.summarise(page);
                }
                page.line(format_args!(
                    "{}, and {} of bundles.",
                    count(reports.len() as u64, "refusal"),
                    size(usage.bundles)
                ));
            }),
        }?;
        Ok(Status::Success)
    }
}

impl Entry<'_> {
    fn summarise(&self, page: &mut Page) {
        let Report { id, received_at, sender, reasons, .. } = self.report;
        let code = reasons.first().map_or("", |reason| reason.code.as_str());
        let kept = self.file.as_ref().map_or_else(|| "report only".to_owned(), |_| size(self.report.size).to_string());
        page.line(format_args!("{id}  {}  {kept:>11}  {code}  from {sender}", received_at.isoformat()));
    }

    fn describe(&self, page: &mut Page) {
        let report = self.report;
        page.headline(false, "rejected", &report.id);
        page.reasons(&report.reasons);
        page.field("received", format_args!("{}, from {}", report.received_at.isoformat(), report.sender));
        if let (Some(name), Some(owner)) = (&report.agent_name, report.owner) {
            page.field("claims", format_args!("to be {name}, of {owner}"));
        }
        match &self.file {
            Some(file) => page.next_step(format_args!("clawmark inspect {}", shell_word(file.as_ref()))),
            None => page.notice("not kept", format_args!("the quarantine had no room for its {}", size(report.size))),
        }
    }
}
