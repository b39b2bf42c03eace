//! `clawmark skill sign`

use std::path::PathBuf;

use clap::Args;
use clawmark::fs;
use clawmark::skill::{SIGNATURE_FILE, Trust};
use clawmark_operations::Clock;
use clawmark_operations::skills::{SignSkill, SigningOptions};

use crate::commands::run;
use crate::error::Result;
use crate::flags::Flags;
use crate::keys::SkillKeyOptions;
use crate::{Context, Status, secrets};

#[derive(Args)]
pub(crate) struct Sign {
    folder: PathBuf,
    #[command(flatten)]
    key: SkillKeyOptions,
    /// The key's certificate, and then those above it
    #[arg(long, value_name = "PEM")]
    certificates: Option<PathBuf>,
    #[command(flatten)]
    options: Flags<SigningOptions>,
    #[command(flatten)]
    clock: Flags<Clock>,
}

impl Sign {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let certificates =
            self.certificates.map(|file| fs::read(file, Trust::MAX_FILE_BYTES)).transpose()?.map(Into::into);
        let (folder, key) = (&self.folder, self.key.signing_key(&context.data)?);
        let report = run(SignSkill { folder, key, certificates, options: self.options.0, clock: *self.clock })?;
        context.conclude(&report, folder, |page, skill| {
            if !report.is_accepted() {
                return secrets::advise(page, report.reasons());
            }
            page.field("signed", folder.join(SIGNATURE_FILE).display());
            page.skill(skill);
            page.notices("may be lost", &skill.often_dropped);
            if !skill.often_dropped.is_empty() {
                page.next_step(
                    "common installers drop those, which makes a user's copy tampered. Rename them, or pass --exclude",
                );
            }
        })
    }
}
