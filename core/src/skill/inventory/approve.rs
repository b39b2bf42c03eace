//! Approving many skills at once, with one change to the lock file.

use std::path::PathBuf;

use super::{Entry, Inventory, Scope};
use crate::Error;
use crate::skill::folder::Ledger;
use crate::skill::{Approvals, SkillDetails, State, Terms, Verifier};

/// What [`Verifier::approve_all`] takes beside the new skills. A change is what an approval is there to catch, so by
/// default it takes none.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sweep {
    /// The skills that have changed since they were approved.
    pub changed: bool,
    /// The skills that differ from their signatures, which become `edited`.
    pub edited: bool,
    /// Says what would be approved, and records nothing.
    pub dry_run: bool,
}

impl Verifier<'_> {
    /// Approves each of these skills. `is_installed` says which are copies in use.
    pub fn approve_each(
        &self,
        approvals: &Approvals,
        terms: Terms<'_>,
        skills: impl IntoIterator<Item = (PathBuf, bool)>,
    ) -> Result<Inventory, Error> {
        let (mut ledger, mut entries) = (approvals.open(terms.dry_run)?, Vec::new());
        for (path, is_installed) in skills {
            let verifier = Verifier { is_installed, ..self.approving_on(approvals, terms) };
            let mut entry = Entry::new(path, Err(Error::Cancelled));
            verifier.approve_entry(&mut ledger, &mut entry)?;
            entries.push(entry);
        }
        ledger.save().map(|()| Inventory { entries })
    }

    /// Approves every new skill in `scope`, and the others that `sweep` asks for.
    pub fn approve_all(&self, approvals: &Approvals, scope: &Scope, sweep: Sweep) -> Result<Inventory, Error> {
        let mut ledger = approvals.open(sweep.dry_run)?;
        let is_wanted = |skill: &SkillDetails| match skill.state {
            State::New => true,
            State::Changed => sweep.changed,
            // An edit that was approved before, and has changed again, needs both.
            State::Tampered => {
                sweep.edited && skill.may_be_approved_as_edited() && (sweep.changed || skill.since_approval.is_empty())
            }
            _ => false,
        };
        let verifier = Verifier { is_read_only: sweep.dry_run, ..self.stored_in(approvals) };
        let inventory = verifier.pin_inventory(&mut ledger, scope, is_wanted)?;
        ledger.save().map(|()| inventory)
    }

    /// Approves the skills that are wanted. Also gives an approval of its own to each that borrows another
    /// place's, so that a later change to it is known for one.
    pub(super) fn pin_inventory(
        &self,
        ledger: &mut Ledger<'_>,
        scope: &Scope,
        is_wanted: impl Fn(&SkillDetails) -> bool,
    ) -> Result<Inventory, Error> {
        let mut inventory = Verifier { lock: &ledger.lock, ..*self }.inventory(scope)?;
        for entry in &mut inventory.entries {
            let Ok(skill) = entry.outcome.as_ref().map(crate::Report::details) else { continue };
            let address = ledger.lock.anchors.address_of(&entry.path);
            let is_borrowing = skill.approval_counts() && ledger.lock.own_approval(&address).is_none();
            ledger.note_signer(&address, skill);
            if is_borrowing || is_wanted(skill) {
                let (edited, data_paths) = (skill.may_be_approved_as_edited(), &skill.data_paths.clone());
                let terms = Terms { edited, data_paths, digest: skill.digest, dry_run: false };
                Verifier { name: None, is_installed: true, terms: Some(terms), ..*self }
                    .approve_entry(ledger, entry)?;
            }
        }
        Ok(inventory)
    }

    /// One skill that cannot be read does not stop the others.
    fn approve_entry(&self, ledger: &mut Ledger<'_>, entry: &mut Entry) -> Result<(), Error> {
        (entry.outcome, entry.is_newly_approved) = match self.approve_in(ledger, &entry.path) {
            Ok((report, is_new)) => (Ok(report), is_new),
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            Err(error) => (Err(error), false),
        };
        Ok(())
    }
}
