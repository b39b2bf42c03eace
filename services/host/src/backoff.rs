//! Exponential backoff for retries.

use std::time::Duration;

/// Delays that double after each failure, up to a maximum.
#[derive(Debug, Clone, Copy)]
pub struct Backoff {
    /// The delay after the first failure.
    pub first: Duration,
    /// The longest delay.
    pub max: Duration,
}

impl Backoff {
    /// The delay after `failures` consecutive failures. It has jitter, so that waiting tasks do not all retry at once.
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
