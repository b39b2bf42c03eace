//! What the sandbox and the services share, and the core may not have: clocks, threads and sockets.

pub mod backoff;
mod error;
pub mod http;
pub mod metrics;
pub mod migration;
pub mod secret;
mod tasks;
pub mod upload;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use clawmark::Timestamp;
pub use error::{Error, ResultExt};
pub use tasks::{Tasks, run_blocking};

/// What the system's clock shows.
pub fn now() -> Result<Timestamp, Error> {
    Timestamp::from_system_time(SystemTime::now()).ok_or_else(|| Error::new("the clock is out of range", "Set it."))
}

/// For a mutex whose value stays whole even if a holder panics.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
