//! Runs jobs through stages on several threads, with the result that one thread would get.
//!
//! A thread carries one job through every stage in its own scratch space, so data stays in its
//! cache and memory is bounded by the number of threads. An ordered stage admits jobs one at a
//! time, by their number.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

type ParallelStep<'a, Job, Scratch, E> = Box<dyn Fn(&Job, &mut Scratch) -> Result<(), E> + Sync + 'a>;
type OrderedStep<'a, Job, Scratch, E> = Box<dyn FnMut(&Job, &mut Scratch) -> Result<(), E> + Send + 'a>;

enum Stage<'a, Job, Scratch, E> {
    Parallel(ParallelStep<'a, Job, Scratch, E>),
    Ordered(OrderedMutex<OrderedStep<'a, Job, Scratch, E>>),
}

pub(crate) struct Pipeline<'a, Job, Scratch, E> {
    stages: Vec<Stage<'a, Job, Scratch, E>>,
}

impl<'a, Job: Sync, Scratch: Default, E: Send> Pipeline<'a, Job, Scratch, E> {
    pub(crate) fn new() -> Self {
        Self { stages: Vec::new() }
    }

    pub(crate) fn in_parallel(mut self, step: impl Fn(&Job, &mut Scratch) -> Result<(), E> + Sync + 'a) -> Self {
        self.stages.push(Stage::Parallel(Box::new(step)));
        self
    }

    pub(crate) fn in_order(mut self, step: impl FnMut(&Job, &mut Scratch) -> Result<(), E> + Send + 'a) -> Self {
        self.stages.push(Stage::Ordered(OrderedMutex::new(Box::new(step))));
        self
    }

    /// Fails as the earliest failing job does, whichever thread failed first.
    pub(crate) fn run(self, threads: usize, jobs: &[Job]) -> Result<(), E> {
        let next_job = AtomicUsize::new(0);
        let failed_job = FirstError(Mutex::new(None));
        let work = || {
            let mut scratch = Scratch::default();
            while !failed_job.at_or_before(usize::MAX) {
                let number = next_job.fetch_add(1, SeqCst);
                let Some(job) = jobs.get(number) else { break };
                // Even a failed job passes through every ordered stage, so that the jobs behind it do not wait forever.
                for stage in &self.stages {
                    match stage {
                        Stage::Parallel(step) => failed_job.attempt(number, || step(job, &mut scratch)),
                        Stage::Ordered(mutex) => {
                            mutex.pass(number, |step| failed_job.attempt(number, || step(job, &mut scratch)));
                        }
                    }
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..threads.min(jobs.len()) {
                // If a thread cannot be started, the calling thread does its share.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        failed_job.into_result()
    }
}

/// A mutex that admits jobs in the order of their numbers.
struct OrderedMutex<T> {
    next_and_guarded: Mutex<(usize, T)>,
    advanced: Condvar,
}

impl<T> OrderedMutex<T> {
    fn new(guarded: T) -> Self {
        Self { next_and_guarded: Mutex::new((0, guarded)), advanced: Condvar::new() }
    }

    fn pass(&self, number: usize, action: impl FnOnce(&mut T)) {
        let waiting = self.advanced.wait_while(lock(&self.next_and_guarded), |(next, _)| *next != number);
        let mut turn = waiting.unwrap_or_else(PoisonError::into_inner);
        action(&mut turn.1);
        turn.0 += 1;
        drop(turn);
        self.advanced.notify_all();
    }
}

/// The lowest job number that failed, with its error or its panic.
struct FirstError<E>(Mutex<Option<(usize, thread::Result<E>)>>);

impl<E> FirstError<E> {
    fn at_or_before(&self, number: usize) -> bool {
        lock(&self.0).as_ref().is_some_and(|(failed, _)| *failed <= number)
    }

    fn attempt(&self, number: usize, step: impl FnOnce() -> Result<(), E>) {
        if self.at_or_before(number) {
            return;
        }
        // A caller's observer may panic. The panic must reach the caller without leaving the other threads waiting.
        let Some(failed_job) = panic::catch_unwind(AssertUnwindSafe(step)).map(Result::err).transpose() else { return };
        let mut first = lock(&self.0);
        if first.as_ref().is_none_or(|(failed, _)| number < *failed) {
            *first = Some((number, failed_job));
        }
    }

    fn into_result(self) -> Result<(), E> {
        match lock(&self.0).take() {
            None => Ok(()),
            Some((_, Ok(error))) => Err(error),
            Some((_, Err(panic))) => panic::resume_unwind(panic),
        }
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn squares_until(threads: usize, fails: impl Fn(usize) -> bool + Sync) -> (Vec<usize>, Result<(), usize>) {
        let mut seen = Vec::new();
        let result = Pipeline::new()
            .in_parallel(|&job: &usize, square: &mut usize| {
                *square = job * job;
                if fails(job) { Err(job) } else { Ok(()) }
            })
            .in_order(|_, square| {
                seen.push(*square);
                Ok(())
            })
            .run(threads, &(0..500).collect::<Vec<_>>());
        (seen, result)
    }

    #[test]
    fn ordered_stages_see_jobs_in_order_up_to_the_earliest_failure() {
        for threads in [1, 2, 8] {
            let squares = |count| (0..count).map(|n| n * n).collect::<Vec<_>>();
            assert_eq!(squares_until(threads, |_| false), (squares(500), Ok(())));
            assert_eq!(squares_until(threads, |job| job >= 321), (squares(321), Err(321)));
        }
    }

    #[test]
    #[should_panic(expected = "job 77")]
    fn a_panic_reaches_the_caller() {
        let _ = squares_until(4, |job| if job == 77 { panic!("job 77") } else { false });
    }
}
