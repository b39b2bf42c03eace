//! From a signed bundle to a workspace.

use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

use super::contents::Contents;
use super::identity::{self, Identity};
use super::plan::{Plan, Wanted};
use super::record::Record;
use super::sorting::{OWN_FOLDER, Sort, Sorter};
use super::{Credential, Encryption, Framework, IfDifferent, MemoryKey, RestoredFile, Role, credentials, database};
use crate::bundle::{Archive, BundleDetails, HISTORY, Sealed, VerifiedBundle, Verifier};
use crate::fs::{self, Changes, Merge, Placement};
use crate::report::{Findings, Halt};
use crate::{Code, Digest, Error, Input, Reason, Report, Timestamp};

/// The verdict on a bundle that was to be restored. Its proof is of the bundle whose files were written.
pub type RestoreReport = Report<VerifiedBundle, RestoreDetails>;

/// What a restore found and did. After a dry run or a rejection, it is what would have been done.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "Restore")]
#[non_exhaustive]
pub struct RestoreDetails {
    /// What verifying found out.
    #[serde(flatten)]
    pub verified: BundleDetails,
    /// Whose agent it is.
    pub framework: Option<Framework>,
    /// What opens the memory, if it is encrypted.
    pub encryption: Option<Encryption>,
    /// Whether the folder now holds the agent. It does not after a dry run.
    pub restored: bool,
    /// Each file of the agent, by path.
    pub files: Vec<RestoredFile>,
    /// Where the replaced files are, from the top of the workspace.
    pub backup: Option<String>,
    /// What has to be set up again.
    pub credentials: Vec<Credential>,
}

/// Brings exported agents into workspaces.
#[derive(Debug, Clone)]
#[must_use]
pub struct Restorer<'a> {
    verifier: Verifier<'a>,
    now: Timestamp,
    key: Option<&'a MemoryKey>,
    if_different: IfDifferent,
    without_memory: bool,
    dry_run: bool,
    in_place: bool,
}

impl<'a> Restorer<'a> {
    /// A restorer of what `verifier` accepts, which replaces nothing. `now` names the backup.
    pub fn new(verifier: Verifier<'a>, now: Timestamp) -> Self {
        let if_different = IfDifferent::default();
        Self { verifier, now, key: None, if_different, without_memory: false, dry_run: false, in_place: false }
    }

    /// Opens encrypted memory with this.
    pub fn decrypt(self, key: &'a MemoryKey) -> Self {
        Self { key: Some(key), ..self }
    }

    /// What to do where the folder has something other than the bundle's file.
    pub fn if_different(self, if_different: IfDifferent) -> Self {
        Self { if_different, ..self }
    }

    /// Restores only the persona and the skills, which needs no key.
    pub fn without_memory(self, without_memory: bool) -> Self {
        Self { without_memory, ..self }
    }

    /// Gives the same report, and writes nothing.
    pub fn dry_run(self, dry_run: bool) -> Self {
        Self { dry_run, ..self }
    }

    /// Moves the files in one by one, for a folder that cannot be swapped whole, such as a mount point.
    ///
    /// An error still undoes everything. A kill may leave a part, which the same restore then completes.
    pub fn in_place(self, in_place: bool) -> Self {
        Self { in_place, ..self }
    }

    /// Judges a bundle and, if it is accepted, makes `folder` hold its agent beside whatever else is there.
    ///
    /// The folder changes in one step or not at all, even if the process is killed. Nothing is ever deleted.
    pub fn restore<'i>(&self, bundle: impl Into<Input<'i>>, folder: impl AsRef<Path>) -> Result<RestoreReport, Error> {
        let mut details = RestoreDetails::default();
        let outcome = self.run(bundle.into(), folder.as_ref(), &mut details);
        Report::try_new(outcome, details)
    }

    fn run(&self, input: Input<'_>, folder: &Path, details: &mut RestoreDetails) -> Result<VerifiedBundle, Halt> {
        if !fs::is_absent(folder) {
            fs::require_folder(folder)?;
        }
        let merge = (!self.dry_run).then(|| Merge::new(folder, self.in_place)).transpose()?;
        let mut contents = Contents::staged_in(merge.as_ref().map(Merge::arrivals).transpose()?);
        let bundle = self.verifier.judge(input, Some(&mut contents), &mut details.verified)?;
        let (framework, record) = Record::read(bundle.manifest())?;
        (details.framework, details.encryption) = (Some(framework), contents.encryption());
        if self.dry_run {
            Merge::check(folder, self.in_place)?;
        }
        let sorter = Sorter::new(framework, &record.included);
        let mut wanted = self.wanted(&mut contents, &record, &sorter)?;
        wanted.extend(identity_file(
            &Identity::of(framework, bundle.manifest(), record.included),
            folder,
            &mut contents,
        )?);
        details.credentials = credentials::to_set_up(framework, contents.note.as_deref());

        let _guard = (merge.is_some() && !fs::is_absent(folder)).then(|| fs::lock(folder));
        let plan = Plan::new(folder, &wanted, self.if_different)?;
        details.files = plan.to_files();
        details.backup = (!plan.displaced.is_empty()).then(|| self.backup_in(folder));
        let changes = changes(&plan, details.backup.as_deref().unwrap_or_default());
        plan.faults.into_proof(|| ())?;

        if let Some((merge, arrivals)) = merge.zip(contents.staging) {
            arrivals.commit()?;
            // OpenClaw reads no persona or skill that has a second hard link. A database must keep its inode.
            let is_ours = |path: &Path| {
                path.to_str().is_some_and(|path| {
                    matches!(sorter.sort(path), Sort::Take(_)) && database::owner_of(path).is_none()
                })
            };
            merge.commit(&changes, &|path| is_ours(path) && !database::may_be_one(&folder.join(path)))?;
            details.restored = true;
        }
        Ok(bundle)
    }

    /// The owner does not sign `state/`, so whatever is there must be memory and nothing else.
    fn wanted(&self, contents: &mut Contents, record: &Record, sorter: &Sorter) -> Result<Vec<Wanted>, Halt> {
        let mut findings = Findings::default();
        let misplaced = |name: &str, fault| Reason::about_file(Code::RestoreMisplacedFile, name, fault);
        if contents.has_sealed_memory() {
            let plain = contents.files.keys().filter(|name| matches!(Role::of_name(name), Some((Role::Memory, _))));
            plain
                .map(|name| misplaced(name, "lies beside the encrypted memory"))
                .collect::<Findings>()
                .into_proof(|| ())?;
        }
        if !self.without_memory {
            contents.open_memory(self.key, self.verifier.work)?;
        }
        let mut wanted = Vec::new();
        for (name, content) in contents.files.iter().filter(|(name, _)| *name != HISTORY) {
            match Role::of_name(name).filter(|(role, path)| sorter.sort(path) == Sort::Take(*role)) {
                None => findings.push(misplaced(name, "is not where an export would put it")),
                Some((Role::Memory, _)) if self.without_memory => {}
                Some((role, path)) => wanted.push(Wanted {
                    name: name.clone(),
                    path: path.to_owned(),
                    role: Some(role),
                    digest: content.digest,
                    size: content.size,
                    is_executable: role != Role::Memory && record.executables.contains(name),
                }),
            }
        }
        Ok(findings.into_proof(|| wanted)?)
    }

    fn backup_in(&self, folder: &Path) -> String {
        let first = format!("{OWN_FOLDER}/backups/{}", self.now.whole().to_string().replace(':', ""));
        let mut names = std::iter::once(first.clone()).chain((2..u32::MAX).map(|number| format!("{first}-{number}")));
        names.find(|name| !fs::exists(&folder.join(name))).unwrap_or(first)
    }
}

/// The file that keeps the agent's id, unless the folder has one that says the same.
fn identity_file(identity: &Identity, folder: &Path, contents: &mut Contents) -> Result<Option<Wanted>, Error> {
    if Identity::load(folder).is_ok_and(|stored| stored.as_ref() == Some(identity)) {
        return Ok(None);
    }
    let (name, text) = (identity::FILE.to_owned(), identity.to_json());
    contents.staging.iter_mut().try_for_each(|staging| staging.add(&name, text.as_bytes()))?;
    let (digest, size) = (Digest::of(&text), text.len() as u64);
    Ok(Some(Wanted { path: name.clone(), name, role: None, digest, size, is_executable: false }))
}

fn changes(plan: &Plan<'_>, backup: &str) -> Changes {
    let place = |file: &Wanted| Placement {
        from: file.name.clone(),
        to: file.path.clone(),
        is_executable: file.is_executable,
        is_private: file.role == Some(Role::Memory),
    };
    Changes {
        displaced: plan.displaced.iter().map(|path| ((*path).to_owned(), format!("{backup}/{path}"))).collect(),
        placed: plan.written().map(place).collect(),
    }
}

/// The framework that a bundle claims to be for, to find its folder by. Nothing is verified.
pub fn framework_of<'i>(bundle: impl Into<Input<'i>>) -> Result<Option<Framework>, Error> {
    match Archive::open(bundle.into()).and_then(Sealed::read) {
        Ok(sealed) => Ok(Record::read(&sealed.manifest).ok().map(|(framework, _)| framework)),
        Err(Halt::Rejected(_)) => Ok(None),
        Err(Halt::Failed(error)) => Err(error),
    }
}
