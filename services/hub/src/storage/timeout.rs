//! Timeouts that end work on a stalled database or file store, but not on one that is only slow.

use std::time::Duration;

use clawmark_client::watchdog::Watchdog;
use clawmark_host::Error;

/// Well below every limit that is given to [`with_timeout`].
const HEARTBEAT: Duration = Duration::from_secs(1);

tokio::task_local! {
    /// The timer of the innermost [`with_timeout`] that this task is running.
    static WATCHDOG: Watchdog;
}

/// Fails once `work` has run for `limit` without any file content arriving.
pub(crate) async fn with_timeout<T>(limit: Duration, work: impl Future<Output = T>) -> Result<T, Error> {
    let watchdog = Watchdog::new(limit);
    watchdog.watch(WATCHDOG.scope(watchdog.clone(), work)).await.map_err(|_| {
        let message = format!("the database or the file store gave no answer in {} s", limit.as_secs());
        Error::new(message, "Check that both can be reached.")
    })
}

/// Restarts the timer of the surrounding [`with_timeout`], if there is one.
pub(super) fn note_progress() {
    let _ = WATCHDOG.try_with(Watchdog::reset);
}

/// Suspends the surrounding [`with_timeout`] during `work`, which must have a timeout of its own.
pub(crate) async fn without_timeout<T>(work: impl Future<Output = T>) -> T {
    let mut work = std::pin::pin!(work);
    loop {
        note_progress();
        if let Ok(done) = tokio::time::timeout(HEARTBEAT, &mut work).await {
            return done;
        }
    }
}
