//! Undoing an add.

use super::placed::Placed;
use super::target::Slot;
use super::{Installer, Outcome, SourcedSkill, Target, half_done};
use crate::skill::files::name_of;
use crate::skill::{Lock, Origin, SkillReport};
use crate::text::excerpt;
use crate::{Error, fs};

impl Installer<'_> {
    /// Takes these skills out of the lock file with their approvals, and moves their folders to backups.
    ///
    /// With `targets`, only theirs are meant. A skill that was edited stays whole, in both, unless `force` is set.
    pub fn remove(&self, names: &[String], targets: &[Target], force: bool) -> Result<Vec<SourcedSkill>, Error> {
        let mut placed = Placed::load(self.approvals)?;
        let slots = self.slots_to_remove(&placed, names, targets)?;
        let installed = self.judge_installed(slots.iter().map(|(slot, _)| slot.folder.clone()))?;
        let (mut ledger, mut skills) = (self.approvals.open(false)?, Vec::new());
        // The files go first. If this is interrupted, the lock file still says how to get them back.
        let outcome = slots.iter().try_for_each(|(slot, origin)| {
            let skill = retire(slot, Some(origin), installed.get(&slot.folder), &mut placed, force)?;
            if skill.outcome == Outcome::Removed {
                ledger.lock.forget_origin(slot, origin, skill.backup.is_some());
            }
            skills.push(skill);
            Ok(())
        });
        let outcome = outcome.and(ledger.save());
        drop(ledger);
        outcome.and(placed.save()).map_err(|error| after_removing(error, &skills))?;
        Ok(skills)
    }

    /// Takes only the sources of these skills out of the lock file. They stay in place as the user's own, with their approvals.
    pub fn detach(&self, names: &[String], targets: &[Target]) -> Result<Vec<SourcedSkill>, Error> {
        let mut placed = Placed::load(self.approvals)?;
        let (slots, mut ledger) = (self.slots_to_detach(&placed, names, targets)?, self.approvals.open(false)?);
        for (slot, _) in &slots {
            ledger.lock.remove_source(slot);
            placed.forget(&slot.folder);
        }
        ledger.save()?;
        drop(ledger);
        placed.save()?;
        Ok(slots.iter().map(|(slot, origin)| SourcedSkill::new(slot, Outcome::Kept, *origin)).collect())
    }

    /// A skill that was edited here stays when the project drops it. It then has no entry, and only `placed` knows of it.
    fn slots_to_detach(
        &self,
        placed: &Placed,
        names: &[String],
        targets: &[Target],
    ) -> Result<Vec<(Slot, Option<&Origin>)>, Error> {
        let is_dropped = |name: &String| self.verifier.lock.origins().all(|(_, locked, _)| locked != name);
        let mut dropped = self.extras(placed, &[], targets)?;
        dropped.retain(|slot| names.contains(&slot.name) && is_dropped(&slot.name));
        let others: Vec<_> =
            names.iter().filter(|name| dropped.iter().all(|slot| slot.name != **name)).cloned().collect();
        let are_all_dropped = others.is_empty() && !dropped.is_empty();
        let locked = if are_all_dropped { Vec::new() } else { self.slots_to_remove(placed, &others, targets)? };
        let locked = locked.into_iter().map(|(slot, origin)| (slot, Some(origin)));
        Ok(locked.chain(dropped.into_iter().map(|slot| (slot, None))).collect())
    }

    fn slots_to_remove(
        &self,
        placed: &Placed,
        names: &[String],
        targets: &[Target],
    ) -> Result<Vec<(Slot, &Origin)>, Error> {
        if names.is_empty() {
            return Err(Error::invalid("no skill is named", "Name the skills to remove."));
        }
        self.named_slots(placed, names, targets)
    }
}

/// Moves the skill in a slot to a backup, unless it was edited. What did not come from this lock file is left alone.
pub(super) fn retire(
    slot: &Slot,
    origin: Option<&Origin>,
    found: Option<&SkillReport>,
    placed: &mut Placed,
    force: bool,
) -> Result<SourcedSkill, Error> {
    let mut skill = SourcedSkill::new(slot, Outcome::Removed, origin);
    // One target may be a link to another, from which the skill has just been removed.
    let found = found.filter(|_| fs::has_entry(&slot.folder));
    match placed.obstacle(&slot.folder, found, origin.map(Origin::version)) {
        Some(Outcome::Edited) if !force => return Ok(SourcedSkill { outcome: Outcome::Edited, ..skill }),
        None | Some(Outcome::Edited) if found.is_some() => {
            skill.backup = Some(fs::retire_skill(&slot.folder)?.to_string_lossy().into_owned());
        }
        _ => {}
    }
    placed.forget(&slot.folder);
    Ok(skill)
}

/// Tells the user which skills had gone before the failure, if any had.
pub(super) fn after_removing(error: Error, skills: &[SourcedSkill]) -> Error {
    let moves = skills
        .iter()
        .filter(|skill| skill.outcome == Outcome::Removed)
        .filter_map(|skill| Some(format!("\"{}\" to {}", excerpt(&skill.name), skill.backup.as_ref()?)));
    match moves.collect::<Vec<_>>().join(", ") {
        moves if moves.is_empty() => error,
        moves => half_done(&error, &format!("moving {moves}"), "Then do the same for the skills that are left."),
    }
}

impl Lock {
    fn remove_source(&mut self, slot: &Slot) {
        self.sources.get_mut(&slot.key).map(|skills| skills.remove(&slot.name));
        self.sources.retain(|_, skills| !skills.is_empty());
    }

    /// Removes an entry, with the approval that was made for it. `was_moved` says that the slot's folder has just gone.
    fn forget_origin(&mut self, slot: &Slot, origin: &Origin, was_moved: bool) {
        self.remove_source(slot);
        let mut keys = self.anchors.address_of_destination(&slot.folder).keys;
        keys.retain(|key| {
            was_moved || !fs::has_entry(&slot.folder) || self.get(key).is_some_and(|it| it.digest == origin.digest)
        });
        // Whoever added the skill may have their agent at another place, under which its approval then is.
        if self.origins().all(|(_, _, other)| other.digest != origin.digest) {
            let is_gone = |key| self.anchors.resolve(key).is_some_and(|place| !fs::has_entry(&place));
            let orphans = self
                .approvals()
                .filter(|(key, it)| it.digest == origin.digest && name_of(key) == slot.name && is_gone(key));
            keys.extend(orphans.map(|(key, _)| key.to_owned()));
        }
        for key in &keys {
            self.remove(key);
        }
    }
}
