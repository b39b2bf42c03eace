//! Verifying, approving and installing the skill in a folder.

use std::collections::BTreeSet;
use std::path::{Component, Path};

use super::approvals::Ledger;
use super::diagnose::diagnose;
use super::listing::{Source, Walker};
use super::{Approvals, read};
use crate::bundle::layout::{is_within, typed_name};
use crate::fs::{self, Folder, FolderWriter, IfExists, Kind, StagedFolder};
use crate::skill::address::Address;
use crate::skill::content::Content;
use crate::skill::signature::Signature;
use crate::skill::signer::CheckedSignature;
use crate::skill::size::{OWN_LIMIT, check_lowered, too_large};
use crate::skill::{Action, INSTRUCTIONS, SkillDetails, SkillReport, Terms, Verifier, revocation};
use crate::text::excerpt;
use crate::{Code, Error};

/// The kinds of file that a framework loads by themselves: Markdown, and Hermes's bundles of skills.
const LOOSE_EXTENSIONS: [&str; 3] = ["md", "yaml", "yml"];

impl<'a> Verifier<'a> {
    /// Approves the files that are found, and records their digests in `approvals`.
    ///
    /// A skill is still rejected if it differs from its own signature, or is revoked.
    pub fn approving(self, approvals: &'a Approvals) -> Self {
        self.approving_on(approvals, Terms::default())
    }

    /// Like [`Self::approving`], on further terms.
    pub fn approving_on(self, approvals: &'a Approvals, terms: Terms<'a>) -> Self {
        Self { terms: Some(terms), is_read_only: terms.dry_run, ..self.stored_in(approvals) }
    }

    /// Says where the policy's approvals are stored. Their copies then help to explain a change, and installing an
    /// approved skill pins it at its new place.
    pub fn stored_in(self, approvals: &'a Approvals) -> Self {
        Self { approvals: Some(approvals), ..self }
    }

    /// Verifies the skill in `folder`, reading each file once. It may also be a Markdown or YAML file that a framework
    /// loads by itself.
    pub fn verify(&self, folder: impl AsRef<Path>) -> Result<SkillReport, Error> {
        let Some((approvals, terms)) = self.approvals.zip(self.terms) else {
            return self.read(folder.as_ref(), &self.address_of(folder.as_ref()), None);
        };
        let mut ledger = approvals.open(terms.dry_run)?;
        let (report, _) = self.approve_in(&mut ledger, folder.as_ref())?;
        ledger.save().map(|()| report)
    }

    /// Verifies a skill and copies it to `out`, unless the action is `block`. The copy has exactly the bytes that were
    /// verified.
    ///
    /// The copy appears atomically. It replaces only a link or another skill, which is kept as the report's `backup`.
    /// The skill is held to the approval at `out`. One without a digest, or rejected with a link, is never installed, in
    /// any mode.
    pub fn install(
        &self,
        folder: impl AsRef<Path>,
        out: impl AsRef<Path>,
        if_exists: IfExists,
    ) -> Result<SkillReport, Error> {
        let (folder, out) = (folder.as_ref(), out.as_ref());
        // The lock file stays locked until the files are in place, so that a pin and its files always change together.
        let approvals = self.approvals.filter(|approvals| self.terms.is_some() || approvals.is_personal());
        let mut ledger = approvals.map(|approvals| approvals.open(false)).transpose()?;
        let mut staged = StagedFolder::for_skill(out, if_exists, |earlier| fs::is_file(&earlier.join(INSTRUCTIONS)))?;
        if staged.would_displace(&Folder::open(folder)?.path_of("")) {
            return Err(Error::invalid(
                "the skill would be installed over itself",
                "It is already installed there. Verify it instead.",
            ));
        }
        let verifier = Verifier { lock: ledger.as_ref().map_or(self.lock, |ledger| &ledger.lock), ..*self };
        let address = verifier.name.map_or_else(|| verifier.lock.anchors.address_of_destination(out), Address::named);
        let mut report = verifier.read(folder, &address, Some(&mut staged.tree))?;
        // A link that nobody has vouched for could lead to a private file.
        let is_linked = matches!(Folder::open(folder)?.kind_of(INSTRUCTIONS)?, Some(Kind::Link));
        let has_links = report.has(&Code::SkillLink) || is_linked && !report.is_accepted();
        let skill = report.details_mut();
        skill.name =
            self.name.map_or_else(|| out.file_name().unwrap_or_default().to_string_lossy().into(), str::to_owned);
        if skill.digest.is_none() || has_links {
            skill.action = Action::Block;
        }
        if skill.action == Action::Block {
            return Ok(report);
        }
        verifier.carry_over_data(out, &address, skill, &mut staged.tree)?;

        // Record the approval first, so that nothing is installed if the lock file cannot be written.
        if let Some(ledger) = ledger.as_mut().filter(|_| skill.approval_counts()) {
            ledger.record(&address, folder, skill, self.now)?;
            ledger.save()?;
        } else if let Some(ledger) = &mut ledger {
            // Read-only settings must not stop a signed skill from being installed.
            ledger.note_signer(&address, skill);
            let _ = ledger.save();
        }
        let placed = staged.commit().inspect_err(|_| drop(ledger.as_ref().map(Ledger::undo)))?;
        skill.backup = placed.backup.map(|path| path.to_string_lossy().into_owned());
        Ok(report)
    }

    /// Like [`Self::verify_listed`], for files that lie in `folder`. They are read only if the signature asks for that.
    #[cfg(feature = "exchange")]
    pub(crate) fn verify_listed_in(
        &self,
        folder: &Path,
        files: &crate::skill::files::Digests,
        signature: Option<&[u8]>,
    ) -> Result<SkillReport, Error> {
        use crate::bundle::{FileEntry, Sink};
        use crate::skill::manifest::{Matched, Matching};

        let (checked, mut matched) = (self.check_signature_among(files, signature), Matched::new());
        if let Some(manifest) = checked.manifest.as_ref().filter(|manifest| manifest.needs_content()) {
            let (folder, mut matching) = (Folder::open(folder)?, Matching::new(manifest, files));
            for path in files.keys() {
                let Some(Kind::File(stamp)) = folder.kind_of(path)? else { continue };
                matching.start(&FileEntry { path: path.clone(), size: stamp.size })?;
                folder.read_pieces(path, stamp, |_, piece| matching.append(piece))?;
            }
            matched = matching.finish();
        }
        Ok(self.verify_digests(files, checked, matched, &crate::skill::litter::is_likely))
    }

    /// An update keeps the data of the version that it replaces, except at paths where it brings files.
    fn carry_over_data(
        &self,
        out: &Path,
        address: &Address,
        skill: &mut SkillDetails,
        copy: &mut FolderWriter,
    ) -> Result<(), Error> {
        let kept = self.data_paths_kept_by(skill, address);
        if !kept.is_empty() && fs::is_folder(out) {
            let (folder, unsigned) = (&Folder::open(out)?, CheckedSignature::default());
            read::copy_data(
                &Walker { classifier: self.classifier(&unsigned), folder, data_paths: &kept, is_copying: true },
                copy,
            )?;
        }
        skill.data_paths.extend(kept);
        skill.data_paths.sort();
        Ok(())
    }

    /// The data paths at `address` in which `update` brings nothing of its own.
    pub(in crate::skill) fn data_paths_kept_by(&self, update: &SkillDetails, address: &Address) -> BTreeSet<String> {
        let mut kept = self.data_paths_at(address);
        let brought: Vec<_> =
            update.evidence.snapshot.paths().into_iter().chain(update.data_paths.iter().map(String::as_str)).collect();
        kept.retain(|data| !brought.iter().any(|path| is_within(data, path) || is_within(path, data)));
        kept
    }

    /// Approves one skill in an open lock file. Also returns whether that changed its approval.
    pub(in crate::skill) fn approve_in(
        &self,
        ledger: &mut Ledger<'_>,
        place: &Path,
    ) -> Result<(SkillReport, bool), Error> {
        let verifier = Verifier { lock: &ledger.lock, ..*self };
        let address = verifier.address_of(place);
        let report = verifier.read(place, &address, None)?;
        let is_new = report.is_accepted() && ledger.record(&address, place, report.details(), self.now)?;
        Ok((report, is_new))
    }

    pub(in crate::skill) fn address_of(&self, place: &Path) -> Address {
        self.name.map_or_else(|| self.lock.anchors.address_of(place), Address::named)
    }

    pub(in crate::skill) fn read(
        &self,
        place: &Path,
        address: &Address,
        mut copy: Option<&mut FolderWriter>,
    ) -> Result<SkillReport, Error> {
        if copy.is_none() && is_loose_file(place) {
            return self.read_loose_file(place, address);
        }
        let folder = &Folder::open(place)?;
        let top = folder.list("")?;
        let candidate = read::signature(folder, &top)?;
        if let Some(Err(reason)) = candidate.as_ref().map(|(_, bytes)| self.check_signature_size(bytes.len() as u64)) {
            return Ok(self.unread(reason.into()));
        }
        let signature = candidate.as_ref().and_then(|(file, bytes)| Signature::new(file, bytes));
        copy.iter_mut().zip(signature).try_for_each(|(copy, signature)| copy.add(signature.file, signature.bytes))?;
        let checked = CheckedSignature::of(signature, self);

        // What is data where the copy goes must still be checked in what arrives.
        let is_copying = copy.is_some();
        let approved_data = if address.is_destination {
            self.data_paths_at(&self.lock.anchors.address_of(place))
        } else {
            self.data_paths_at(address)
        };
        let declared = self.declared_data_paths()?;
        let walker = Walker {
            classifier: self.classifier(&checked),
            folder,
            data_paths: &(&approved_data | &declared),
            is_copying,
        };

        let (mut content, sources) = read::content(self, &walker, top, copy)?;
        check_only_data(&declared - &approved_data, &content)?;
        if self.needs_digest_as_unsigned(&checked) {
            let unsigned = CheckedSignature::default();
            let walker = Walker { classifier: self.classifier(&unsigned), ..walker };
            content.earlier_digests =
                revocation::known_digests(&read::content(self, &walker, folder.list("")?, None)?.0, None);
        }
        let diagnose = |path: &str, before| diagnose(folder, path, sources.get(path)?, before, self.approvals);
        Ok(self.judge(self.name.unwrap_or(&folder.name()), address, checked, content, &diagnose))
    }

    /// Judges a single file as an unsigned skill that has only that file.
    fn read_loose_file(&self, file: &Path, address: &Address) -> Result<SkillReport, Error> {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        if name.eq_ignore_ascii_case(INSTRUCTIONS) {
            return Err(Error::invalid("this is one file of a skill", "Name the folder that holds it.").in_file(file));
        }
        let folder = Folder::open(&file.with_file_name("."))?;
        let (path, kind) = folder.follow(&*name).map_err(Error::io("read", file))?;
        let Kind::File(stamp) = kind else { return Err(Error::Changed(file.to_owned())) };
        let mut content = Content { is_loose_file: true, ..Content::default() };
        if stamp.size > OWN_LIMIT.bytes {
            content.findings.push(too_large());
        } else if let Err(reason) = check_lowered(self.limits, &[&name], stamp.size) {
            content.findings.push(reason);
        } else {
            content.digests.insert(name.to_string(), folder.digest(&path, stamp, |_, _| Ok(()))?);
        }
        let source = Source { path, stamp, is_linked: false };
        let diagnose = |path: &str, before| diagnose(&folder, path, &source, before, self.approvals);
        Ok(self.judge(self.name.unwrap_or(&name), address, CheckedSignature::of(None, self), content, &diagnose))
    }

    /// The data paths of the skill's own approval. A namesake's do not count.
    fn data_paths_at(&self, address: &Address) -> BTreeSet<String> {
        let pin = self
            .lock
            .pin_at(address)
            .filter(|pin| address.keys.iter().chain(&address.targets).any(|key| key == pin.key));
        pin.map(|pin| pin.approval.data.clone()).unwrap_or_default()
    }

    fn declared_data_paths(&self) -> Result<BTreeSet<String>, Error> {
        let parse = |typed: &String| {
            typed_name(typed).filter(|path| !path.contains(['*', '?'])).ok_or_else(|| {
                let message = format!("the data path \"{}\" is not a path within the skill", excerpt(typed));
                Error::invalid(
                    message,
                    "Name a file or a folder from the skill's top, as in cache or state.json. It takes no patterns.",
                )
            })
        };
        self.terms.iter().flat_map(|terms| terms.data_paths).map(parse).collect()
    }
}

/// Whether `path` is a file of a kind that is judged by itself, as a skill of one file.
pub fn is_loose_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let is_manifest = path.ends_with(".claude-plugin/plugin.json");
    (is_manifest || LOOSE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))) && fs::is_file(path)
}

/// Refuses a new data path under which the verdict still covers something, since that is code or instructions.
fn check_only_data(new_paths: BTreeSet<String>, content: &Content) -> Result<(), Error> {
    for data in new_paths {
        if let Some(path) = content.digests.keys().chain(content.links.keys()).find(|path| is_within(&data, path)) {
            let message =
                format!("\"{}\" cannot be a data path, because it would cover \"{}\"", excerpt(&data), excerpt(path));
            return Err(Error::invalid(
                message,
                "Instructions, scripts, programs, packages and links are never data. Name only what the skill writes.",
            ));
        }
    }
    Ok(())
}

impl SkillDetails {
    /// Whether this verdict on `folder` says nothing about `file`, which is absolute or relative to the folder.
    ///
    /// That holds at and below the [unchecked paths](Self::unchecked_paths), and for a file that
    /// [is outside](Self::is_outside). Files are compared and not their names, because a file system may accept several
    /// spellings of a name.
    pub fn is_unchecked(&self, folder: impl AsRef<Path>, file: impl AsRef<Path>) -> bool {
        let (folder, file) = (folder.as_ref(), file.as_ref());
        let is_listed = |path: &Path| {
            self.unchecked_paths().any(|unchecked| fs::is_same_file(&folder.join(unchecked), &folder.join(path)))
        };
        Self::is_outside(folder, file) || file.strip_prefix(folder).unwrap_or(file).ancestors().any(is_listed)
    }

    /// Whether `file`, which is absolute or relative to `folder`, lies outside it or has a `..` part.
    pub fn is_outside(folder: &Path, file: &Path) -> bool {
        let relative = if file.is_absolute() { file.strip_prefix(folder).unwrap_or(file) } else { file };
        !relative.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
    }
}
