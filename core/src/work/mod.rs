//! Options for long-running operations: how many threads to use, and where to report progress.

mod pipeline;

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

pub(crate) use pipeline::Pipeline;

use crate::Error;

/// How far an operation has come, in bytes of content.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The bytes processed so far.
    pub done: u64,
    /// The total number of bytes.
    pub total: u64,
}

impl Progress {
    /// `done` bytes out of `total`. Both are 0 while the total is not known.
    pub fn new(done: u64, total: u64) -> Self {
        Self { done, total }
    }
}

/// Is told of progress, and can stop the work.
pub type Observer<'a> = &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync);

/// The threads and the progress observer of an operation. They never change its result. The default is one thread.
#[derive(Clone, Copy)]
pub struct Work<'a> {
    threads: NonZeroUsize,
    observer: Option<Observer<'a>>,
}

impl<'a> Work<'a> {
    /// The most threads that work on one bundle. Each holds a buffer, and more would only wait their turn to hash.
    pub const MAX_THREADS: usize = 8;

    /// Uses up to `threads` threads, the calling one included. Small jobs start none.
    pub fn on_threads(threads: NonZeroUsize) -> Self {
        Self { threads, observer: None }
    }

    /// Calls `observer` as the work advances, from any of its threads.
    /// Breaking ends the operation with [`Error::Cancelled`].
    #[must_use]
    pub fn observed_by(self, observer: Observer<'a>) -> Self {
        Self { observer: Some(observer), ..self }
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads.get().min(Self::MAX_THREADS)
    }

    /// The thread count without [`Self::MAX_THREADS`], for jobs that are independent of each other.
    pub(crate) fn all_threads(&self) -> usize {
        self.threads.get()
    }

    /// This job's share of the threads, if it has `part` bytes out of `whole`.
    pub(crate) fn share(&self, part: u64, whole: u64) -> Self {
        let due = (self.threads.get() as u128 * u128::from(part)).div_ceil(whole.max(1).into());
        Self::on_threads(usize::try_from(due).ok().and_then(NonZeroUsize::new).unwrap_or(NonZeroUsize::MIN))
    }

    /// Runs independent jobs on all threads, and fails as the earliest failing job does. Later ones may have run too.
    ///
    /// The `Work` that a job gets has one thread. It can be cancelled, and reports no progress of its own.
    #[cfg(feature = "workspace")]
    pub(crate) fn for_each<Job: Send>(
        &self,
        jobs: &mut [Job],
        step: impl Fn(&mut Job, Work<'_>) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        use std::sync::Mutex;

        let check_cancelled = |_| self.report(0, 0).map_or(ControlFlow::Break(()), ControlFlow::Continue);
        let work = Work::default().observed_by(&check_cancelled);
        let jobs: Vec<_> = jobs.iter_mut().map(Mutex::new).collect();
        Pipeline::new()
            .in_parallel(|job: &Mutex<&mut Job>, (): &mut ()| step(&mut pipeline::lock(job), work))
            .run(self.all_threads(), &jobs)
    }

    pub(crate) fn report(&self, done: u64, total: u64) -> Result<(), Error> {
        let stop = self.observer.is_some_and(|observer| observer(Progress { done, total }).is_break());
        if stop { Err(Error::Cancelled) } else { Ok(()) }
    }
}

impl Default for Work<'_> {
    fn default() -> Self {
        Self::on_threads(NonZeroUsize::MIN)
    }
}

impl fmt::Debug for Work<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Work").field("threads", &self.threads).finish_non_exhaustive()
    }
}
