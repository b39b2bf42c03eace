//! From a queued run to an agent that has ended.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use clawmark::bundle::Verifier;
use clawmark::fs::IfExists;
use clawmark::{Code, Reason};
use clawmark_host::metrics::Counted;
use clawmark_host::{Fault, lock, off_thread};
use clawmark_sandbox::{Ended, Outcome, Output, Visit};
use tempfile::TempDir;
use tokio::sync::Semaphore;

use super::store::Record;
use super::{BACKOFF, Node};
use clawmark_client::node::wire::{Kept, Phase};

/// How often a run is begun while the host fails it and no other. When the host fails all, it is waited for.
const ATTEMPTS: u32 = 3;

pub(super) struct Runner {
    workers: Semaphore,
    capacity: usize,
    /// Each run that is queued or running, and the output of those that are running.
    unfinished: Mutex<HashMap<String, Option<Arc<Output>>>>,
}

impl Runner {
    pub(super) fn new(workers: NonZeroUsize, queue: usize) -> Self {
        let workers = workers.get().min(Semaphore::MAX_PERMITS);
        Self { workers: Semaphore::new(workers), capacity: workers.saturating_add(queue), unfinished: Mutex::default() }
    }

    pub(super) fn unfinished(&self) -> usize {
        lock(&self.unfinished).len()
    }

    pub(super) fn is_full(&self) -> bool {
        self.unfinished() >= self.capacity
    }

    pub(super) fn live_output(&self, run_id: &str) -> Option<Arc<Output>> {
        lock(&self.unfinished).get(run_id)?.clone()
    }
}

/// An agent that has been in the sandbox.
struct Visited {
    outcome: Outcome,
    output: Arc<Output>,
    /// Holds what it left.
    work: Option<TempDir>,
}

impl Visited {
    fn never(reasons: Vec<Reason>) -> Self {
        Self { outcome: Outcome::of_failure(reasons), output: Arc::default(), work: None }
    }
}

impl Node {
    pub(super) fn enqueue(self: &Arc<Self>, mut run: Record) {
        lock(&self.runner.unfinished).insert(run.run_id.clone(), None);
        let node = Arc::clone(self);
        self.tasks.spawn(async move {
            let Some(_turn) = node.tasks.unless_stopping(node.runner.workers.acquire()).await else { return };
            let running = Counted::new(&node.metrics.running);
            let Visited { outcome, output, work } = node.visit_until_it_counts(&run).await;
            // A service manager that stops the node may signal its agents too. That is not their failure.
            if node.tasks.is_stopping() && outcome.was_signalled() {
                return;
            }
            node.settle(&mut run, &outcome, &output).await;
            lock(&node.runner.unfinished).remove(&run.run_id);
            drop(running);
            if run.phase == Phase::Delivering {
                node.post(run);
            }
            tokio::task::spawn_blocking(|| drop(work));
        });
    }

    async fn visit_until_it_counts(&self, run: &Record) -> Visited {
        let attempt = || async {
            match self.visit(run).await {
                Err(fault) if fault.is_disk_full || !self.sandbox.works().await => Err(fault),
                visited => Ok(visited),
            }
        };
        for failures in 1..=ATTEMPTS {
            match self.insist(&run.run_id, attempt).await {
                Ok(visited) => return visited,
                Err(error) => tracing::error!(run_id = run.run_id, %error, attempt = failures, "the host failed a run"),
            }
            tokio::time::sleep(BACKOFF.pause(failures)).await;
        }
        Visited::never(host_fault("The node could not run the agent."))
    }

    /// Verifies the bundle once more as it unpacks it, so a key that was revoked meanwhile runs nothing.
    async fn visit(&self, run: &Record) -> Result<Visited, Fault> {
        let (tree, work, settings) = loop {
            let settings = self.settings_for(&run.run_id).await;
            let (bundle, beside) = (self.shelf.file(&run.run_id, Kept::Received), self.shelf.work().to_owned());
            let standards = Arc::clone(&settings);
            let (report, work) = off_thread(move || {
                let work = tempfile::tempdir_in(beside).map_err(|cause| Fault::of_io("make a run's folder", &cause))?;
                let verifier = Verifier::new(&standards.trust).policy(&standards.policy).refuse_early(true);
                Ok((verifier.unpack(&bundle, work.path().join("agent"), IfExists::Fail)?, work))
            })
            .await?;
            match report.into_result() {
                Ok(tree) => break (tree, work, settings),
                Err(rejection) if self.settings.has_lasted(&settings).await => {
                    return Ok(Visited::never(rejection.reasons().to_vec()));
                }
                Err(_) => {}
            }
        };
        let visit = Visit {
            node_id: self.id.clone(),
            next_peer: settings.peers.first().map(ToString::to_string),
            again: run.is_repeat.then(|| run.run_id.clone()),
        };
        let output = Arc::new(Output::default());
        lock(&self.runner.unfinished).insert(run.run_id.clone(), Some(Arc::clone(&output)));
        let ended = self.sandbox.run(tree, visit, &output).await?;
        Ok(Visited { outcome: self.keep(&run.run_id, &ended).await, output, work: Some(work) })
    }

    /// The agent has acted. From here on a failure of the host's never runs it again, and a full disk is waited out.
    async fn keep(&self, run_id: &str, ended: &Ended) -> Outcome {
        let attempt = || async {
            match ended.keep().await {
                Err(fault) if fault.is_disk_full => Err(fault),
                kept => Ok(kept),
            }
        };
        self.insist(run_id, attempt).await.unwrap_or_else(|error| {
            tracing::error!(run_id, %error, "a run's result is lost");
            Outcome::of_failure(host_fault("The node could not keep what the agent left."))
        })
    }
}

fn host_fault(what: &str) -> Vec<Reason> {
    vec![Reason::new(Code::RunHostFault, format!("{what} Its log has the cause."))]
}
