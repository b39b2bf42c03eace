//! From a publisher's folder to the bundle that names its files.

use std::path::Path;

use super::bundle::{Bundle, ExchangeReport, FileRef};
use super::{MAX_FILE_BYTES, MAX_FILES};
use crate::bundle::{IGNORE_FILE, Selector};
use crate::fs::Folder;
use crate::json::Object;
use crate::report::Halt;
use crate::secrets::{Allowance, Depth, Search};
use crate::size::Size;
use crate::{Code, Error, Reason};

/// The bundle that `draft` describes, with the files of `folder` in place of any that it names.
///
/// As in a first pack, litter and what `.clawignore` names are left out, and links and likely secrets are refused.
/// A [`Describer`] can allow secrets.
pub fn describe(folder: impl AsRef<Path>, draft: &[u8]) -> Result<ExchangeReport, Error> {
    Describer::new().describe(folder, draft)
}

/// [`describe`], with options.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Describer<'a> {
    allowance: Allowance<'a>,
}

impl<'a> Describer<'a> {
    /// A describer that allows only the secrets that were allowed in a folder before.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes every likely secret in place of refusing it.
    pub fn allow_secrets(self, allow_secrets: bool) -> Self {
        Self { allowance: Allowance { everywhere: allow_secrets, ..self.allowance } }
    }

    /// Takes the likely secrets at these places, each a file, a folder or `file:line`.
    ///
    /// Each line stays allowed while it is unchanged. It is remembered in `.clawmark/allowed-secrets/`, which is inside
    /// the folder, or beside it if the folder is a skill.
    pub fn allow_secrets_at(self, places: &'a [String]) -> Self {
        Self { allowance: Allowance { places, ..self.allowance } }
    }

    /// The bundle that `draft` describes, with the files of `folder` in place of any that it names.
    pub fn describe(&self, folder: impl AsRef<Path>, draft: &[u8]) -> Result<ExchangeReport, Error> {
        let outcome = Bundle::read(draft).map_err(Halt::from).and_then(|mut bundle| {
            (bundle.manifest.files, bundle.signature) = (list(&Folder::open(folder.as_ref())?, self.allowance)?, None);
            Ok(super::read::bundle(&Object::of(&bundle))?)
        });
        match outcome {
            Ok(bundle) => Ok(Bundle::report(Ok(bundle))),
            Err(Halt::Rejected(findings)) => Ok(Bundle::report(Err(findings))),
            Err(Halt::Failed(error)) => Err(error),
        }
    }
}

fn list(folder: &Folder, allowance: Allowance<'_>) -> Result<Vec<FileRef>, Halt> {
    let found = Selector::new(folder)?.into_files(IGNORE_FILE)?;
    if found.len() > MAX_FILES || found.iter().any(|(_, stamp)| stamp.size > MAX_FILE_BYTES) {
        let message = format!("A bundle has at most {MAX_FILES} files, each of at most {}.", Size(MAX_FILE_BYTES));
        return Err(Reason::new(Code::ExchangeTooLarge, message)
            .hint("Name what need not travel in .clawignore.")
            .into());
    }
    let (mut files, mut search) = (Vec::new(), Search::new(folder, allowance, Code::PackSecret, Depth::Full)?);
    for (path, stamp) in &found {
        let sha256 = folder.digest(path, *stamp, |offset, piece| {
            search.update(path, offset, stamp.size, piece);
            Ok(())
        })?;
        files.push(FileRef::new(path.clone(), sha256, stamp.size, stamp.is_executable));
    }
    search.conclude()?;
    Ok(files)
}
