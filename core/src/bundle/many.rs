//! Verifying many bundles in parallel.

use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use schemars::JsonSchema;
use serde::Serialize;

use super::verify::{BundleReport, Verifier};
use crate::report::Findings;
use crate::work::Pipeline;
use crate::{Error, Input, Report};

/// The verdict on several bundles. It is accepted only if each one is, and has the reasons of all of them.
pub type BatchReport = Report<(), BatchDetails>;

/// The result of verifying several bundles.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "Batch")]
#[non_exhaustive]
pub struct BatchDetails {
    /// One report for each bundle, in the order given.
    pub reports: Vec<BundleReport>,
}

struct Job<'a> {
    input: Input<'a>,
    size: u64,
    report: OnceLock<BundleReport>,
}

impl Verifier<'_> {
    /// Gives each bundle the report that [`Self::verify`] would, on all the threads of [`Self::work`].
    ///
    /// A file that cannot be read is an error. So is an empty list, which must not look like an acceptance.
    /// Progress counts the bytes of whole archives.
    pub fn verify_all<'i>(&self, bundles: impl IntoIterator<Item: Into<Input<'i>>>) -> Result<BatchReport, Error> {
        let job = |input: Input<'i>| Ok(Job { input, size: input.size()?, report: OnceLock::new() });
        let jobs = bundles.into_iter().map(Into::into).map(job).collect::<Result<Vec<_>, Error>>()?;
        if jobs.is_empty() {
            return Err(Error::invalid("there is no bundle to verify", "Give at least one."));
        }
        self.run_all(&jobs)?;

        let reports: Vec<_> = jobs.into_iter().filter_map(|job| job.report.into_inner()).collect();
        let outcome = Findings::reject_any(reports.iter().flat_map(Report::reasons).cloned());
        Ok(Report::new(outcome, BatchDetails { reports }))
    }

    fn run_all(&self, jobs: &[Job<'_>]) -> Result<(), Error> {
        let (done, total) = (AtomicU64::new(0), jobs.iter().fold(0, |sum, job| job.size.saturating_add(sum)));
        let check_cancelled =
            |_| self.work.report(done.load(Relaxed), total).map_or(ControlFlow::Break(()), ControlFlow::Continue);
        // Start with the largest bundles, so that no large one is left to run alone at the end.
        let mut largest_first = Vec::from_iter(jobs);
        largest_first.sort_by_key(|job| Reverse(job.size));

        Pipeline::<&Job<'_>, (), Error>::new()
            .in_parallel(|job, ()| {
                let work = self.work.share(job.size, total).observed_by(&check_cancelled);
                let _ = job.report.set(self.clone().work(work).verify(job.input)?);
                self.work.report(done.fetch_add(job.size, Relaxed).saturating_add(job.size), total)
            })
            .run(self.work.all_threads(), &largest_first)
    }
}
