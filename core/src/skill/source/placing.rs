//! Putting downloads in place, once all of them have been judged.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Outcome, SourcedSkill, Version, half_done};
use crate::fs::{self, IfExists};
use crate::skill::{Origin, Verifier};
use crate::{Error, Work};

/// An accepted download, and the skill that it is to become.
pub(super) struct Placement<'s> {
    pub(super) download: &'s Path,
    pub(super) skill: &'s mut SourcedSkill,
}

/// The version that has been put in each folder, by the folder's path with its links resolved.
type Filled = BTreeMap<PathBuf, Option<Version>>;

impl Verifier<'_> {
    /// Puts each download in place, and says so in its skill. The lock file is left alone.
    ///
    /// This cannot be cancelled, because a cancelled call promises to have written nothing. A target that fails does not
    /// hold up the others.
    pub(super) fn place_all(&self, mut placements: Vec<Placement<'_>>) -> Result<(), Error> {
        placements.sort_by(|one, other| one.skill.folder.cmp(&other.skill.folder));
        let (mut filled, mut result) = (Filled::new(), Ok(()));
        // One target may be a link to another, so only the skills of one target are placed at the same time.
        for target in placements.chunk_by_mut(|one, other| one.skill.folder.parent() == other.skill.folder.parent()) {
            result = result.and(self.fill_target(target, &mut filled));
        }
        let placed = placements.iter().filter(|placement| placement.skill.outcome.is_newly_placed()).count();
        let done = format!("{placed} of {} skills had been put in place", placements.len());
        let next_step = "The lock file has them all, so `clawmark skill sync` on it brings the rest.";
        result.map_err(|error| if placed == 0 { error } else { half_done(&error, &done, next_step) })
    }

    fn fill_target(&self, placements: &mut [Placement<'_>], filled: &mut Filled) -> Result<(), Error> {
        let real_parent = fs::resolved(&placements[0].skill.folder.with_file_name("."));
        let version = |skill: &SourcedSkill| skill.origin.as_ref().map(Origin::version);
        let result = self.work.for_each(placements, |Placement { download, skill }, _| {
            let Some(earlier) = filled.get(&real_parent.join(&skill.name)) else { return self.place(download, skill) };
            skill.outcome = if *earlier == version(skill) { Outcome::Current } else { Outcome::Occupied };
            Ok(())
        });
        let placed = placements.iter().filter(|placement| placement.skill.outcome.is_newly_placed());
        filled.extend(placed.map(|Placement { skill, .. }| (real_parent.join(&skill.name), version(skill))));
        result
    }

    fn place(&self, download: &Path, skill: &mut SourcedSkill) -> Result<(), Error> {
        let verifier = Verifier { approvals: None, ..self.work(Work::default()) };
        let report = verifier.install(download, &skill.folder, IfExists::Replace)?;
        skill.backup.clone_from(&report.details().backup);
        skill.outcome = match skill.backup {
            _ if !report.is_accepted() => Outcome::Rejected,
            Some(_) => Outcome::Replaced,
            None => Outcome::Installed,
        };
        skill.report = Some(report);
        Ok(())
    }
}
