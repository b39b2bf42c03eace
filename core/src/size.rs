//! Size limits: checking them, and writing them in messages.

use std::fmt;

use crate::Error;

/// A limit in bytes, shown in the largest binary unit that divides it.
pub(crate) struct Size(pub(crate) u64);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = [(30, "GiB"), (20, "MiB"), (10, "KiB")];
        let (shift, unit) =
            units.into_iter().find(|(shift, _)| self.0.trailing_zeros() >= *shift).unwrap_or((0, "bytes"));
        write!(f, "{} {unit}", self.0 >> shift)
    }
}

/// Fails if the caller supplied more than `limit` bytes. `what` names the input, as in "a key list".
pub(crate) fn check_size(len: usize, limit: usize, what: &str) -> Result<(), Error> {
    if len <= limit {
        return Ok(());
    }
    let message = format!("it is past the limit of {} for {what}", Size(limit as u64));
    Err(Error::invalid(message, "Check that this is the right file."))
}
