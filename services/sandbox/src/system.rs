//! Small wrappers around the clock, mutexes and blocking threads.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use clawmark::Timestamp;

use crate::error::{Error, ResultExt};

pub(crate) fn now() -> Result<Timestamp, Error> {
    Timestamp::from_system_time(SystemTime::now())
        .ok_or_else(|| Error::new("the clock is out of range", "Set the system's clock."))
}

/// Locks a mutex whose value stays valid even if a thread panicked while holding it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) async fn run_blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    tokio::task::spawn_blocking(work).await.or_cannot("finish a task")?
}
