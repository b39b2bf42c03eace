//! What an operation needs from the machine: the time, randomness and threads.

use std::num::NonZeroUsize;
use std::time::SystemTime;

use clawmark::{Timestamp, Work};

use crate::{Error, Request, Result};

/// The front end's clock, entropy and threads. No operation gets these from anywhere else.
#[derive(Debug, Clone, Copy)]
pub struct Host<'h> {
    /// Tells the time, or `None` if it is out of range.
    pub clock: fn() -> Option<Timestamp>,
    /// Fills a buffer with secret random bytes, or says why it cannot.
    pub entropy: fn(&mut [u8]) -> Result<(), String>,
    /// How long work is done, and who observes its progress. With `None`, each operation has its own default.
    pub work: Option<Work<'h>>,
}

impl Host<'_> {
    /// The operating system's clock and entropy.
    #[cfg(feature = "system")]
    pub const SYSTEM: Self = Self {
        clock: || Timestamp::from_system_time(SystemTime::now()),
        entropy: |buffer| getrandom::fill(buffer).map_err(|error| error.to_string()),
        work: None,
    };

    /// Secret random bytes.
    pub fn random<const N: usize>(&self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        let filled = (self.entropy)(&mut bytes);
        filled.map_err(|error| Error::unexpected(format_args!("the system gave no random bytes: {error}")))?;
        Ok(bytes)
    }
}

/// The time that an operation judges by, or records.
#[derive(Debug, Clone, Copy, Default, Request)]
#[request(interface = "Clock")]
pub struct Clock {
    /// The time to act at, if it is not the present.
    #[param(last, cli)]
    pub now: Option<Timestamp>,
}

impl Clock {
    /// The time that was given, or else the host's.
    pub fn now(self, host: &Host<'_>) -> Result<Timestamp> {
        self.now.or_else(host.clock).ok_or_else(|| Error::unexpected("the system's clock is out of range"))
    }
}

/// How much of the machine a large input may use.
#[derive(Debug, Clone, Copy, Default, Request)]
#[request(interface = "Threads")]
pub struct Threads {
    /// How many threads may do the work. By default only the calling one does.
    #[param(last)]
    pub threads: Option<NonZeroUsize>,
}

impl Threads {
    pub(crate) fn work<'h>(self, host: &Host<'h>) -> Work<'h> {
        self.threads.map(Work::on_threads).or(host.work).unwrap_or_default()
    }
}
