//! Undoing an approval, and declining or revoking a skill.

use std::path::Path;

use super::Approvals;
use crate::skill::address::{self, Address};
use crate::skill::{Verifier, revocation};
use crate::{Digest, Error, fs};

impl Approvals {
    /// Declines each approved skill that has one of these revoked digests, so that no machine imports its approval.
    pub fn decline_revoked(&self, digests: &[Digest]) -> Result<(), Error> {
        let mut ledger = self.open(false)?;
        let revoked = ledger.lock.approvals().filter(|(_, approval)| digests.contains(&approval.digest));
        for (address, digest) in
            revoked.map(|(key, approval)| (Address::named(key), approval.digest)).collect::<Vec<_>>()
        {
            ledger.lock.decline(&address, digest);
        }
        ledger.save()
    }
}

impl Verifier<'_> {
    /// Undoes the approval of the skill at `place`, which need not exist any more. Returns false if it had none.
    ///
    /// The same files stay approved at other places. A skill with a trusted signature follows its signer again.
    pub fn unapprove(&self, approvals: &Approvals, place: impl AsRef<Path>) -> Result<bool, Error> {
        let (place, mut ledger) = (place.as_ref(), approvals.open(false)?);
        let address = Verifier { lock: &ledger.lock, ..*self }.address_of(place);
        let own: Vec<_> = address.keys.iter().filter(|key| ledger.lock.get(key).is_some()).collect();
        let removed: Vec<_> = own.into_iter().filter_map(|key| ledger.lock.remove(key)).collect();
        if !address::is_place(address.key()) || fs::is_absent(place) {
            return ledger.save().map(|()| !removed.is_empty());
        }
        // Another entry may count here too: one under its name, or one of the files that are or were here. Those are
        // other skills' as well, and stay.
        let verifier = Verifier { lock: &ledger.lock, terms: None, is_installed: true, is_read_only: true, ..*self };
        let is_shared = ledger.lock.pin_at(&address).is_some()
            || removed.iter().any(|old| ledger.lock.approvals_of(&old.snapshot(), None).next().is_some())
            || verifier.verify(place).map_or(!removed.is_empty(), |report| report.details().approved);
        if is_shared {
            ledger.lock.mark_unapproved(&address);
        }
        ledger.save().map(|()| is_shared || !removed.is_empty())
    }

    /// The digests by which every copy of the skill at `place` can be revoked, whatever has run in it since.
    pub fn digests_to_revoke(&self, place: impl AsRef<Path>) -> Result<Vec<Digest>, Error> {
        let report = Verifier { terms: None, is_installed: true, is_read_only: true, ..*self }.verify(&place)?;
        let no_digest = || {
            Error::invalid("the skill has no digest, so it is rejected already", "Verify it to see why.")
                .in_file(place.as_ref())
        };
        report.details().digest.ok_or_else(no_digest)?;
        Ok(revocation::digests_to_revoke(&report.details().evidence.snapshot).into_iter().collect())
    }

    /// Records that the user turns down the skill at `place` while it has this digest, so that it is not offered for
    /// approval again. An earlier approval there stays, and counts again if its files come back.
    pub fn decline(&self, approvals: &Approvals, place: impl AsRef<Path>, digest: Digest) -> Result<(), Error> {
        let (place, mut ledger) = (place.as_ref(), approvals.open(false)?);
        if fs::is_absent(place) {
            return Err(Error::invalid("there is no skill here", "Check the spelling of the path.").in_file(place));
        }
        let address = Verifier { lock: &ledger.lock, ..*self }.address_of(place);
        ledger.lock.decline(&address, digest);
        ledger.save()
    }
}
