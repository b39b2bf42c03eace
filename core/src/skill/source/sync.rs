//! Making a machine match a lock file.

use super::checkout::{Download, Downloader, REWRITTEN};
use super::placed::{Placed, is_replaceable, is_vacant};
use super::placing::Placement;
use super::remove::{after_removing, retire};
use super::target::Slot;
use super::{Installer, Outcome, Source, SourcedSkill, Target, Version};
use crate::skill::{Origin, SkillReport, Terms, Verifier};
use crate::text::excerpt;
use crate::{Error, Work, fs};

/// An empty folder among the settings, which a sync locks.
const SYNC_LOCK: &str = "sync";

/// How far a sync goes.
#[derive(Debug, Clone, Copy, Default)]
pub struct SyncMode {
    /// Only compares. Nothing is fetched, installed or removed.
    pub check: bool,
    /// Replaces a skill that was edited or came from elsewhere, and keeps it as a backup.
    pub replace: bool,
    /// Also approves the skills in the user's own settings, which are what a guard goes by.
    pub approve: bool,
}

impl Installer<'_> {
    /// Installs the locked version of each skill that is missing or outdated, and removes each that has left the lock file.
    ///
    /// With `targets`, all of the lock file's skills go to each of those, whichever they were added for.
    pub fn sync(&self, targets: &[Target], mode: SyncMode) -> Result<Vec<SourcedSkill>, Error> {
        let Some(settings) = self.approvals.settings().filter(|_| !mode.check) else {
            return self.reconcile(targets, mode);
        };
        // Agents that start together may each sync, and their projects may share skills. So one user's syncs take turns.
        let mut has_waited = false;
        let _guard = fs::lock_for_job(&settings.join(SYNC_LOCK), || {
            has_waited = true;
            self.verifier.work.report(0, 1)
        })?;
        // The lock file may have changed during the wait.
        let fresh = has_waited.then(|| self.approvals.open(true)).transpose()?;
        let lock = fresh.as_ref().map_or(self.verifier.lock, |ledger| &ledger.lock);
        Installer { verifier: Verifier { lock, ..self.verifier }, ..*self }.reconcile(targets, mode)
    }

    fn reconcile(&self, targets: &[Target], mode: SyncMode) -> Result<Vec<SourcedSkill>, Error> {
        let mut placed = Placed::load(self.approvals)?;
        let mut slots = if targets.is_empty() { self.slots(&placed, |_, _| true)? } else { Vec::new() };
        targets.iter().try_for_each(|target| self.slots_in(target).map(|more| slots.extend(more)))?;
        slots.sort_by(|(one, _), (other, _)| one.folder.cmp(&other.folder));
        slots.dedup_by(|(one, _), (other, _)| one.folder == other.folder);
        let extras = self.extras(&placed, &slots, targets)?;

        // 1. Compare what is installed with the lock file.
        let folders = slots.iter().map(|(slot, _)| slot).chain(&extras).map(|slot| slot.folder.clone());
        let installed = self.judge_installed(folders)?;
        let compare = |(slot, origin): &(Slot, &Origin)| {
            compare(slot, origin, installed.get(&slot.folder).cloned(), &placed, mode.replace)
        };
        let mut skills: Vec<_> = slots.iter().map(compare).collect();
        // One that the lock file still approves in its place has lost only its source.
        let is_kept =
            |report: &SkillReport| report.details().approval_counts() && report.details().compared_with().is_some();
        let (kept, extras): (Vec<_>, Vec<_>) =
            extras.into_iter().partition(|slot| installed.get(&slot.folder).is_some_and(is_kept));
        if mode.check {
            let extras = extras.iter().filter(|slot| installed.contains_key(&slot.folder));
            skills.extend(extras.map(|slot| SourcedSkill::new(slot, Outcome::Extra, None)));
            return Ok(skills);
        }

        // 2. Fetch all that is needed, and hold each download to the lock file before anything is changed.
        let (mut downloader, mut arrivals) = (Downloader::new(self.fetcher, self.verifier), Vec::new());
        for ((slot, origin), skill) in slots.iter().zip(&mut skills) {
            if matches!(skill.outcome, Outcome::Missing | Outcome::Outdated) {
                arrivals.push(Arrival { slot, origin, download: downloader.take_locked(&slot.name, origin)?, skill });
            }
        }
        let verifier = self.verifier;
        verifier.work.for_each(&mut arrivals, |arrival, work| arrival.judge(verifier.work(work)))?;
        arrivals.retain(|arrival| arrival.skill.outcome != Outcome::Rejected);
        if !mode.replace {
            self.require_unchanged(arrivals.iter().map(|arrival| arrival.slot).chain(&extras), &installed)?;
        }

        // 3. Put them in place, and take away what has left the lock file.
        for Arrival { slot, origin, .. } in &arrivals {
            placed.announce(slot, origin.version(), installed.get(&slot.folder));
        }
        placed.save()?;
        let placing = verifier.place_all(arrivals.iter_mut().filter_map(Arrival::placement).collect());
        for ((slot, origin), skill) in slots.iter().zip(&skills) {
            placed.note(slot, origin.version(), skill.outcome);
        }
        for slot in &kept {
            placed.forget(&slot.folder);
            skills.push(SourcedSkill::new(slot, Outcome::Kept, None));
        }
        let mut retire_extras = || {
            for slot in &extras {
                let skill = retire(slot, None, installed.get(&slot.folder), &mut placed, mode.replace)?;
                skills.extend(Some(skill).filter(|skill| skill.outcome != Outcome::Removed || skill.backup.is_some()));
            }
            Ok::<_, Error>(())
        };
        let outcome = placing.and_then(|()| retire_extras());
        outcome.and(placed.save()).map_err(|error| after_removing(error, &skills))?;
        if mode.approve {
            self.approve_personally(&skills)?;
        }
        Ok(skills)
    }

    /// The skills that were put in place from this lock file, which has since lost their entries.
    pub(super) fn extras(
        &self,
        placed: &Placed,
        wanted: &[(Slot, &Origin)],
        targets: &[Target],
    ) -> Result<Vec<Slot>, Error> {
        let parents = targets.iter().map(|target| Ok(self.locate(target)?.1)).collect::<Result<Vec<_>, Error>>()?;
        // One target may be a link to another, which still wants the skill.
        let is_same = |one: &Slot, other: &Slot| {
            one.folder == other.folder || one.name == other.name && fs::is_same_file(&one.folder, &other.folder)
        };
        let is_extra = |slot: &Slot| {
            self.locked(slot).is_none()
                && !wanted.iter().any(|(other, _)| is_same(slot, other))
                && (parents.is_empty() || parents.iter().any(|parent| slot.folder.parent() == Some(parent)))
        };
        // A lock file that is missing must not pass for one from which everything was removed.
        Ok(if fs::is_file(self.approvals.lock_file()) { placed.own(is_extra) } else { Vec::new() })
    }

    fn approve_personally(&self, skills: &[SourcedSkill]) -> Result<(), Error> {
        let Some(own) = self.approvals.personal() else { return Ok(()) };
        // The skills are in place by now, so it is too late to cancel.
        let (verifier, mut ledger) = (self.verifier.work(Work::default()), own.open(false)?);
        for skill in skills.iter().filter(|skill| skill.outcome.is_good()) {
            let Some(details) = skill.report.as_ref().map(SkillReport::details) else { continue };
            let terms = Terms { digest: details.digest, data_paths: &details.data_paths, ..Terms::default() };
            let _ = verifier.approving_on(&own, terms).approve_in(&mut ledger, &skill.folder)?;
        }
        ledger.save()
    }
}

/// A skill that has been fetched for a slot.
struct Arrival<'s> {
    slot: &'s Slot,
    origin: &'s Origin,
    download: Download,
    skill: &'s mut SourcedSkill,
}

impl Arrival<'_> {
    /// Gives the skill its verdict. Fails unless it has the locked bytes.
    fn judge(&mut self, verifier: Verifier<'_>) -> Result<(), Error> {
        let Self { slot, origin, download, skill } = self;
        let report = download.folder.as_ref().ok().map(|folder| verifier.judge_download(folder, &slot.folder));
        let is_locked = |report: &SkillReport| Version::of(report.details()) == Some(origin.version());
        let Some(report) = report.transpose()?.filter(is_locked) else {
            let mut message = format!("\"{}\" does not have the bytes that the lock file names", excerpt(&slot.name));
            let first_reason = download.folder.clone().err().into_iter().flatten().next();
            message.extend(first_reason.map(|reason| format!(": {reason}")));
            return Err(Source::of_origin(origin, &verifier.lock.anchors)?.blame(Error::invalid(message, REWRITTEN)));
        };
        if !report.is_accepted() {
            skill.outcome = Outcome::Rejected;
        }
        (skill.report, skill.left_out) = (Some(report), download.left_out.clone());
        Ok(())
    }

    fn placement(&mut self) -> Option<Placement<'_>> {
        Some(Placement { download: self.download.folder.as_ref().ok()?, skill: self.skill })
    }
}

/// How what is in a slot stands to the slot's entry.
pub(super) fn compare(
    slot: &Slot,
    origin: &Origin,
    found: Option<SkillReport>,
    placed: &Placed,
    replace: bool,
) -> SourcedSkill {
    let outcome = match &found {
        Some(found) if origin.version().is(found) && found.is_accepted() => Outcome::Current,
        Some(found) if origin.version().is(found) => Outcome::Rejected,
        None if is_vacant(&slot.folder) => Outcome::Missing,
        _ if replace && is_replaceable(&slot.folder, found.as_ref()) => Outcome::Outdated,
        _ => placed.obstacle(&slot.folder, found.as_ref(), Some(origin.version())).unwrap_or(Outcome::Outdated),
    };
    SourcedSkill { report: found, ..SourcedSkill::new(slot, outcome, Some(origin)) }
}
