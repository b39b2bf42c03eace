//! `clawmark pack` and `clawmark repack`

use std::path::{Path, PathBuf};

use clap::Args;
use clawmark::bundle::{PackReport, Packer, Sender};
use clawmark::{Code, Timestamp};

use super::{folder_name, replace_if};
use crate::failure::{Failure, Result};
use crate::keys::KeyOptions;
use crate::secrets::{self, SecretOptions};
use crate::ui::{Page, size};
use crate::{Context, Status, system};

#[derive(Args)]
pub(crate) struct Pack {
    /// The agent's folder
    dir: PathBuf,
    /// The bundle to write [default: the folder's name, with .claw]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    signer: KeyOptions,
    /// Replace the bundle if it is already there
    #[arg(long, short)]
    force: bool,
    #[command(flatten)]
    secrets: SecretOptions,
    /// As the owner, sign an unpacked folder's core again after changing it
    #[arg(long)]
    resign: bool,
    /// The time of signing, in RFC 3339 [default: SOURCE_DATE_EPOCH, else the clock]
    #[arg(long, value_name = "TIME")]
    now: Option<Timestamp>,
}

#[derive(Args)]
pub(crate) struct Repack {
    /// The node that sends the agent on
    #[arg(long, value_name = "NODE:PORT")]
    sender: Sender,
    #[command(flatten)]
    pack: Pack,
}

impl Repack {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        self.pack.run(context, Some(&self.sender))
    }
}

impl Pack {
    pub(crate) fn run(self, context: &Context, sender: Option<&Sender>) -> Result<Status> {
        let key = self.signer.private_key(&context.data)?;
        let out = self.out.unwrap_or_else(|| PathBuf::from(folder_name(&self.dir)).with_added_extension("claw"));
        refuse_standard_output(&out)?;
        let packer = Packer::new(&key, self.now.map_or_else(signing_time, Ok)?)
            .if_exists(replace_if(self.force))
            .allow_secrets(self.secrets.allow_secrets)
            .allow_secrets_at(&self.secrets.allow_secrets_at)
            .resign(self.resign);

        system::defer_interruptions();
        let report = context.with_progress("packing", |work| match sender {
            Some(sender) => packer.work(work).repack(&self.dir, &out, sender),
            None => packer.work(work).pack(&self.dir, &out),
        });
        let report = report.map_err(Failure::offering_force)?;
        context.ui.show(&report, |page| describe(page, &report, &self.dir, &out))?;
        Ok(Status::success_if(report.is_accepted()))
    }
}

pub(super) fn refuse_standard_output(out: &Path) -> Result<()> {
    let refusal = || Failure::new("a bundle cannot be written to standard output", "Name a file with --out.");
    if out == Path::new("-") { Err(refusal()) } else { Ok(()) }
}

/// Follows the convention of reproducible builds.
pub(super) fn signing_time() -> Result<Timestamp> {
    let Some(seconds) = system::variable("SOURCE_DATE_EPOCH") else {
        return system::now();
    };
    let time = seconds.to_str().and_then(|text| text.parse().ok()).and_then(Timestamp::from_unix_seconds);
    time.ok_or_else(|| {
        Failure::new("SOURCE_DATE_EPOCH is not a time", "Set it to whole seconds since 1970, or unset it.")
    })
}

pub(super) fn describe(page: &mut Page, report: &PackReport, folder: &Path, out: &Path) {
    let details = report.details();
    if let (Some(packed), Some(bundle)) = (report.proof(), &details.bundle) {
        page.headline(true, "packed", format_args!("{} ({})", out.display(), size(packed.size())));
        page.bundle(bundle);
        for place in &details.secrets {
            page.notice("secret", format_args!("{place} is readable by anyone with the bundle"));
        }
        let litter = details.litter.iter();
        page.notices("litter", litter.map(|path| format!("{path} was packed too; remove it if it should not travel")));
    } else {
        page.verdict(report, folder.display());
    }
    page.notices("left out", details.left_out.iter().map(|left| format!("{} ({})", left.path, left.why.describe())));
    secrets::advise(page, report.reasons());
    if report.has(&Code::PackCoreChanged) {
        page.next_step("If you are the owner and meant the change, pass --resign.");
    }
}
