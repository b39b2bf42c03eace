//! Giving up on a database or file store that has gone silent, but not on one that is only slow.

use std::time::Duration;

use clawmark_client::watchdog::Watchdog;
use clawmark_host::Fault;

/// Well below every limit that is given to [`within`].
const HEARTBEAT: Duration = Duration::from_secs(1);

tokio::task_local! {
    /// The timer of the innermost [`within`] that this task is running.
    static WATCHDOG: Watchdog;
}

/// Gives up on `work` once it has waited for `limit` with no file content arriving.
pub(crate) async fn within<T>(limit: Duration, work: impl Future<Output = T>) -> Result<T, Fault> {
    let watchdog = Watchdog::new(limit);
    watchdog.watch(WATCHDOG.scope(watchdog.clone(), work)).await.map_err(|_| {
        let message = format!("the database or the file store gave no answer in {} s", limit.as_secs());
        Fault::new(message, "Check that both can be reached.")
    })
}

/// Restarts the timer of the surrounding [`within`], if there is one.
pub(super) fn note_progress() {
    let _ = WATCHDOG.try_with(Watchdog::reset);
}

/// Keeps the surrounding [`within`] from giving up during `work`, which must notice a silence by itself.
pub(crate) async fn untimed<T>(work: impl Future<Output = T>) -> T {
    let mut work = std::pin::pin!(work);
    loop {
        note_progress();
        if let Ok(done) = tokio::time::timeout(HEARTBEAT, &mut work).await {
            return done;
        }
    }
}
