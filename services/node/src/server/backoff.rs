//! Trying again, less and less often.

use std::time::Duration;

use super::Error;

const FIRST: Duration = Duration::from_millis(250);
const LONGEST: Duration = Duration::from_secs(30);

/// The pause after so many failures in a row. It is a little random, so that an outbox does not call all at once.
pub(super) fn pause(failures: u32) -> Duration {
    let full = FIRST.saturating_mul(1 << failures.saturating_sub(1).min(16)).min(LONGEST);
    full.mul_f64(1.0 - f64::from(getrandom::u32().unwrap_or(0) % 256) / 1024.0)
}

/// For a step that must not be skipped, such as recording what an agent has already done.
pub(super) async fn insist<T, Step: Future<Output = Result<T, Error>>>(run_id: &str, step: impl Fn() -> Step) -> T {
    let mut failures = 0;
    loop {
        match step().await {
            Ok(value) => return value,
            Err(error) => tracing::error!(run_id, %error, "a run is held up, and will be tried again"),
        }
        failures += 1;
        tokio::time::sleep(pause(failures)).await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_double_up_to_half_a_minute() {
        for (failures, full) in [(1, FIRST), (3, 4 * FIRST), (8, LONGEST), (u32::MAX, LONGEST)] {
            assert!((full * 3 / 4..=full).contains(&pause(failures)), "{failures}");
        }
    }
}
