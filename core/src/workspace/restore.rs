//! Restoring an exported agent into a workspace.

use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

use super::classify::{Class, Classifier, is_memory};
use super::contents::Contents;
use super::identity::{self, Identity};
use super::plan::{Plan, Wanted};
use super::record::Record;
use super::{
    Credential, Encryption, Framework, IfDifferent, MemoryKey, RestoredFile, Role, credentials, database, leftovers,
};
use crate::bundle::{Archive, BundleDetails, HISTORY, ParsedBundle, VerifiedBundle, Verifier};
use crate::fs::{self, Changes, GIT_IGNORE_ALL, Merge, Placement, RESTORE_BACKUPS};
use crate::report::{EarlyExit, Findings};
use crate::{Code, Digest, Error, Input, Reason, Report, Timestamp};

/// The result of restoring a bundle. Its proof is the bundle whose files were written.
pub type RestoreReport = Report<VerifiedBundle, RestoreDetails>;

/// The result of restoring a bundle. After a dry run or a rejection, it describes what would have been done.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "Restore")]
#[non_exhaustive]
pub struct RestoreDetails {
    /// The result of verifying the bundle.
    #[serde(flatten)]
    pub verified: BundleDetails,
    /// The agent's framework.
    pub framework: Option<Framework>,
    /// How the memory is encrypted, if it is.
    pub encryption: Option<Encryption>,
    /// Whether the folder now holds the agent. False after a dry run.
    pub restored: bool,
    /// What happened to each of the agent's files, sorted by path.
    pub files: Vec<RestoredFile>,
    /// The folder with the backups of replaced files, relative to the workspace.
    pub backup: Option<String>,
    /// The credentials that have to be set up again.
    pub credentials: Vec<Credential>,
}

/// Restores exported agents into workspaces.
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
    /// A restorer that accepts what `verifier` accepts, and replaces no file. `now` is used to name a backup.
    pub fn new(verifier: Verifier<'a>, now: Timestamp) -> Self {
        let if_different = IfDifferent::default();
        Self { verifier, now, key: None, if_different, without_memory: false, dry_run: false, in_place: false }
    }

    /// Decrypts encrypted memory with this key.
    pub fn decrypt(self, key: &'a MemoryKey) -> Self {
        Self { key: Some(key), ..self }
    }

    /// What to do when an existing file differs from the bundle's.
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
    /// An error still undoes everything. If the process is killed, running the same restore again completes it.
    pub fn in_place(self, in_place: bool) -> Self {
        Self { in_place, ..self }
    }

    /// Verifies a bundle and, if it is accepted, writes its agent into `folder`. Other files there are left alone.
    ///
    /// The folder changes in one step or not at all, even if the process is killed. Nothing is ever deleted.
    pub fn restore<'i>(&self, bundle: impl Into<Input<'i>>, folder: impl AsRef<Path>) -> Result<RestoreReport, Error> {
        let mut details = RestoreDetails::default();
        let outcome = self.run(bundle.into(), folder.as_ref(), &mut details);
        Report::try_new(outcome, details)
    }

    fn run(&self, input: Input<'_>, folder: &Path, details: &mut RestoreDetails) -> Result<VerifiedBundle, EarlyExit> {
        if !fs::is_absent(folder) {
            fs::require_folder(folder)?;
        }
        let merge = (!self.dry_run).then(|| Merge::new(folder, self.in_place)).transpose()?;
        let mut contents = Contents::staged_in(merge.as_ref().map(Merge::incoming).transpose()?);
        let bundle = self.verifier.judge(input, Some(&mut contents), &mut details.verified)?;
        let (framework, record) = Record::read(bundle.manifest())?;
        (details.framework, details.encryption) = (Some(framework), contents.encryption());
        if self.dry_run {
            Merge::check(folder, self.in_place)?;
        }
        let classifier = Classifier::new(framework, &record.included);
        let mut wanted = self.wanted(&mut contents, &record, &classifier)?;
        let identity = Identity::of(framework, bundle.manifest(), record.included);
        wanted.extend(identity_file(&identity, folder, &mut contents)?);
        details.credentials = credentials::to_set_up(framework, contents.note.as_deref());

        let _lock = (merge.is_some() && !fs::is_absent(folder)).then(|| fs::lock(folder));
        let leftovers = leftovers::find(folder, &wanted, &classifier)?;
        let plan = Plan::new(folder, &wanted, &leftovers, self.if_different)?;
        details.backup = (!plan.displaced.is_empty()).then(|| self.backup_in(folder));
        let mut changes = changes(&plan, details.backup.as_deref().unwrap_or_default());
        details.files = plan.files;
        details.files.sort_unstable_by(|one, other| one.path.cmp(&other.path));
        Findings::reject_any(plan.findings)?;

        if let Some((merge, mut incoming)) = merge.zip(contents.staging) {
            let (name, patterns) = GIT_IGNORE_ALL;
            let path = format!("{RESTORE_BACKUPS}/{name}");
            if details.backup.is_some() && fs::is_absent(&folder.join(&path)) {
                incoming.add(&path, patterns.as_bytes())?;
                changes.placed.push(Placement {
                    from: path.clone(),
                    to: path,
                    is_executable: false,
                    is_private: false,
                });
            }
            incoming.commit()?;
            // Copy the agent's files into the replica, because OpenClaw ignores a persona or skill that has a second
            // hard link. Link databases, which must keep their inode.
            let is_ours = |path: &Path| {
                path.to_str().is_some_and(|path| {
                    matches!(classifier.classify(path), Class::Take(_)) && database::owner_of(path).is_none()
                })
            };
            merge.commit(&changes, &|path| is_ours(path) && !database::may_be_one(&folder.join(path)))?;
            details.restored = true;
        }
        Ok(bundle)
    }

    /// The files to restore. The owner does not sign `state/`, so only memory is accepted from there.
    fn wanted(
        &self,
        contents: &mut Contents,
        record: &Record,
        classifier: &Classifier,
    ) -> Result<Vec<Wanted>, EarlyExit> {
        let mut findings = Findings::default();
        let misplaced = |name: &str, description| Reason::about_file(Code::RestoreMisplacedFile, name, description);
        if contents.sealed_memory.is_some() {
            let plain = contents.files.keys().filter(|name| is_memory(name));
            Findings::reject_any(plain.map(|name| misplaced(name, "lies beside the encrypted memory")))?;
        }
        if !self.without_memory {
            contents.open_memory(self.key, self.verifier.work)?;
        }
        let mut wanted = Vec::new();
        for (name, content) in contents.files.iter().filter(|(name, _)| *name != HISTORY) {
            match Role::of_name(name).filter(|(role, path)| classifier.classify(path) == Class::Take(*role)) {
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
        let first = format!("{RESTORE_BACKUPS}/{}", self.now.whole().to_string().replace(':', ""));
        let mut names = std::iter::once(first.clone()).chain((2..u32::MAX).map(|number| format!("{first}-{number}")));
        names.find(|name| !fs::exists(&folder.join(name))).unwrap_or(first)
    }
}

/// The identity file to write, unless the folder already has the same one.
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
    let place = |file: &&Wanted| Placement {
        from: file.name.clone(),
        to: file.path.clone(),
        is_executable: file.is_executable,
        is_private: file.role == Some(Role::Memory),
    };
    Changes {
        displaced: plan.displaced.iter().map(|path| ((*path).to_owned(), format!("{backup}/{path}"))).collect(),
        placed: plan.written.iter().map(place).collect(),
    }
}

/// The framework that a bundle claims to be for, which tells where to restore it. Nothing is verified.
pub fn framework_of<'i>(bundle: impl Into<Input<'i>>) -> Result<Option<Framework>, Error> {
    let parsed = EarlyExit::split(Archive::open(bundle.into()).and_then(ParsedBundle::read))?;
    Ok(parsed.ok().and_then(|parsed| Record::read(&parsed.manifest).ok()).map(|(framework, _)| framework))
}
