//! From a queued run to what its agent left.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::{Arc, Mutex};

use clawmark::bundle::{Packer, Verifier};
use clawmark::fs::IfExists;
use clawmark::text::excerpt;
use clawmark::{Code, Reason, Rejection};
use clawmark_sandbox::{Outcome, Output, Visit};
use sqlx::types::Json;
use tempfile::TempDir;
use tokio::sync::Semaphore;

use super::backoff::{self, insist};
use super::error::{Attempt, Error};
use super::metrics::{Counted, Metrics};
use super::settings::Settings;
use super::store::{Ending, Record};
use super::{Node, lock, now, off_thread};
use crate::wire::{Delivery, Kept, Phase};

/// How often a run is begun when the host fails it: for about a minute, so an engine can restart.
const ATTEMPTS: u32 = 9;

pub(super) struct Runner {
    workers: Semaphore,
    capacity: usize,
    /// The output of each agent that is running.
    live: Mutex<HashMap<String, Arc<Output>>>,
}

impl Runner {
    pub(super) fn new(workers: NonZeroUsize, queue: usize) -> Self {
        let workers = workers.get().min(Semaphore::MAX_PERMITS);
        Self { workers: Semaphore::new(workers), capacity: workers.saturating_add(queue), live: Mutex::default() }
    }

    pub(super) fn is_full(&self, metrics: &Metrics) -> bool {
        usize::try_from(metrics.unfinished.get()).is_ok_and(|unfinished| unfinished >= self.capacity)
    }

    pub(super) fn live_output(&self, run_id: &str) -> Option<Arc<Output>> {
        lock(&self.live).get(run_id).cloned()
    }
}

/// An agent that has been in the sandbox, and the folder that holds what it left.
struct Visited {
    outcome: Outcome,
    work: Option<TempDir>,
}

impl Node {
    pub(super) fn enqueue(self: &Arc<Self>, run: Record) {
        let (node, place) = (Arc::clone(self), Counted::new(&self.metrics.unfinished));
        self.spawn(async move {
            let turn = tokio::select! {
                biased;
                () = node.stopping.cancelled() => return,
                turn = node.runner.workers.acquire() => turn,
            };
            let Some((run, work)) = node.perform(run).await else { return };
            drop((turn, place));
            if run.phase == Phase::Delivering {
                node.post(run);
            }
            tokio::task::spawn_blocking(|| drop(work));
        });
    }

    /// `None` if the run is left for the next start.
    async fn perform(self: &Arc<Self>, mut run: Record) -> Option<(Record, Option<TempDir>)> {
        let _running = Counted::new(&self.metrics.running);
        let (Visited { outcome, work }, output) = self.visit_until_it_counts(&run).await;
        // A service manager that stops the node may signal its agents too. That is not their failure.
        if self.stopping.is_cancelled() && outcome.was_signalled() {
            return None;
        }
        self.metrics.run_seconds.observe(outcome.elapsed.as_secs_f64());

        // The agent has acted. From here on a failure of the host's is waited out, and never runs it twice.
        let (phase, ending, delivery) = insist(&run.run_id, || self.settle(&run.run_id, &outcome)).await;
        (run.phase, run.ending, run.delivery) = (phase, Some(Json(ending)), delivery.map(Json));
        insist(&run.run_id, || self.store.end(&run, &output)).await;
        lock(&self.runner.live).remove(&run.run_id);

        self.metrics.runs.count(run.phase.as_str());
        let code = run.reasons_mut().first().map(|reason| reason.code.to_string());
        tracing::info!(run_id = run.run_id, phase = run.phase.as_str(), exit_code = outcome.exit_code, code, "ended");
        Some((run, work))
    }

    async fn visit_until_it_counts(&self, run: &Record) -> (Visited, Arc<Output>) {
        let mut failures = 0;
        loop {
            let settings = insist(&run.run_id, || async { self.settings.current() }).await;
            let output = Arc::new(Output::default());
            lock(&self.runner.live).insert(run.run_id.clone(), Arc::clone(&output));
            let error = match self.visit(run, settings, &output).await {
                Ok(visited) => return (visited, output),
                Err(error) => error,
            };
            failures += 1;
            tracing::error!(run_id = run.run_id, %error, hint = error.hint, attempt = failures, "the host failed a run");
            if failures == ATTEMPTS {
                let reason =
                    Reason::new(Code::RunHostFault, "The node could not run the agent. Its log has the cause.");
                return (Visited { outcome: Outcome::of_failure(vec![reason]), work: None }, output);
            }
            tokio::time::sleep(backoff::pause(failures)).await;
        }
    }

    /// Verifies the bundle once more as it unpacks it, so a key that was revoked meanwhile runs nothing.
    async fn visit(&self, run: &Record, settings: Arc<Settings>, output: &Output) -> Result<Visited, Error> {
        let visit = Visit {
            node_id: self.id.clone(),
            next_peer: settings.peers.first().map(ToString::to_string),
            again: run.is_repeat.then(|| run.run_id.clone()),
        };
        let (bundle, beside) = (self.shelf.file(&run.run_id, Kept::Received), self.shelf.work().to_owned());
        let (report, work) = off_thread(move || {
            let work = tempfile::tempdir_in(beside).or_cannot("make a run's folder")?;
            let verifier = Verifier::new(&settings.trust).policy(&settings.policy).refuse_early(true);
            Ok((verifier.unpack(&bundle, work.path().join("agent"), IfExists::Fail)?, work))
        })
        .await?;
        let outcome = match report.into_result() {
            Ok(tree) => self.sandbox.run(tree, visit, output).await?,
            Err(rejection) => Outcome::of_failure(rejection.reasons().to_vec()),
        };
        Ok(Visited { outcome, work: Some(work) })
    }

    /// Shelves what the agent left, as a hop if it may go where it asks, and says how the run then stands.
    async fn settle(
        self: &Arc<Self>,
        run_id: &str,
        outcome: &Outcome,
    ) -> Result<(Phase, Ending, Option<Delivery>), Error> {
        let ended_well = outcome.faults.is_empty();
        let mut ending = Ending {
            exit_code: outcome.exit_code,
            runtime_seconds: outcome.exit_code.map(|_| outcome.elapsed.as_secs_f64()),
            reasons: outcome.faults.clone(),
            warnings: outcome.warnings.clone(),
            ..Ending::default()
        };
        let Some(folder) = &outcome.folder else { return Ok((Phase::Failed, ending, None)) };

        let mut phase = if ended_well { Phase::Completed } else { Phase::Failed };
        if let Some(asked) = &outcome.destination {
            match self.settings.current()?.peer(asked) {
                None => ending.reasons.push(not_allowed(asked)),
                Some(peer) => match self.shelve(run_id, folder, true).await? {
                    Ok(()) => {
                        let delivery = Delivery { to: peer.to_string(), attempts: 0, last_error: None, run_id: None };
                        return Ok((
                            Phase::Delivering,
                            Ending { has_left: true, left_is_good: true, ..ending },
                            Some(delivery),
                        ));
                    }
                    Err(rejection) => (phase, ending.reasons) = (Phase::Failed, rejection.reasons().to_vec()),
                },
            }
        }
        match self.shelve(run_id, folder, false).await? {
            Ok(()) => (ending.has_left, ending.left_is_good) = (true, ended_well),
            Err(rejection) if phase == Phase::Completed => {
                (phase, ending.reasons) = (Phase::Failed, rejection.reasons().to_vec());
            }
            Err(_) => {}
        }
        Ok((phase, ending, None))
    }

    async fn shelve(
        self: &Arc<Self>,
        run_id: &str,
        folder: &Path,
        is_hop: bool,
    ) -> Result<Result<(), Rejection>, Error> {
        let (node, run_id, folder) = (Arc::clone(self), run_id.to_owned(), folder.to_owned());
        off_thread(move || {
            // What an agent keeps in its own memory is its business. To refuse it would lose the agent.
            let packer = Packer::new(&node.key, now()?).allow_secrets(true).if_exists(IfExists::Replace);
            let out = folder.with_extension("claw");
            let report = if is_hop { packer.repack(&folder, &out, &node.sender) } else { packer.pack(&folder, &out) }?;
            match report.into_result() {
                Ok(_) => node.shelf.put(&out, &run_id, Kept::Left).map(Ok),
                Err(rejection) => Ok(Err(rejection)),
            }
        })
        .await
    }
}

pub(super) fn not_allowed(asked: &str) -> Reason {
    let message = format!("The agent stays here: {} is not in this node's allowed_peers.", excerpt(asked));
    Reason::new(Code::MigrationNotAllowed, message)
}
