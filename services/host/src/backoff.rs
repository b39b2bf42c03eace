//! Trying again, less and less often.

use std::time::Duration;

/// Pauses that double from the first to the longest.
#[derive(Debug, Clone, Copy)]
pub struct Backoff {
    /// After one failure.
    pub first: Duration,
    /// After very many.
    pub max: Duration,
}

impl Backoff {
    /// The pause after so many failures in a row. It is a little random, so that those who wait do not all come at once.
    pub fn pause(self, failures: u32) -> Duration {
        let full = self.first.saturating_mul(1 << failures.saturating_sub(1).min(24)).min(self.max);
        full.mul_f64(1.0 - f64::from(getrandom::u32().unwrap_or(0) % 256) / 1024.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_double_up_to_the_longest() {
        let (first, max) = (Duration::from_secs(1), Duration::from_secs(100));
        for (failures, full) in [(1, first), (3, 4 * first), (8, max), (u32::MAX, max)] {
            assert!((full * 3 / 4..=full).contains(&Backoff { first, max }.pause(failures)), "{failures}");
        }
    }
}
