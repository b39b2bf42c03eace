//! From an upload to a run, a run that there was already, or the quarantine.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clawmark::DataFolder;
use clawmark::bundle::{BundleReport, Summary, Verifier};
use clawmark::request::VerifiedRequest;
use clawmark::text::excerpt;
use clawmark::{Digest, Reason};
use clawmark_host::upload::{Spool, Upload};
use clawmark_host::{Attempt, Fault, lock, now, off_thread};
use tokio::sync::Semaphore;

use super::Node;
use super::http::Refusal;
use super::store::Record;
use crate::paths;
use clawmark_client::node::NodeFolder;
use clawmark_client::node::quarantine::{self, Keeping, Quarantine};
use clawmark_client::node::wire::{self, Acceptance, Kept, short_id};

/// Each may hold an archive's directory in memory.
const VERIFIERS: usize = 2;
/// Without it, senders that have long hung up would queue behind a database that is stuck.
const DOOR_PATIENCE: Duration = Duration::from_secs(5);
const REASONS_KEPT: usize = 16;

pub(super) struct Intake {
    pub(super) spool: Spool,
    verifiers: Semaphore,
    /// Held from looking a bundle up to recording it, so that two copies in a race get one run.
    door: tokio::sync::Mutex<()>,
    quarantine: Mutex<Quarantine>,
    quota: u64,
}

impl Intake {
    pub(super) fn new(data: &DataFolder, quota: u64) -> Self {
        Self {
            spool: Spool::new(paths::work(data)),
            verifiers: Semaphore::new(VERIFIERS),
            door: tokio::sync::Mutex::default(),
            quarantine: Mutex::new(Quarantine::new(NodeFolder(data).quarantine())),
            quota,
        }
    }

    pub(super) fn quarantine_bytes(&self) -> u64 {
        lock(&self.quarantine).usage().map_or(0, |usage| usage.bundles)
    }
}

impl Node {
    /// An acceptance means that the bundle and its run are on disk. `again` is the owner's signed request.
    pub(super) async fn receive(
        self: Arc<Self>,
        upload: Upload,
        again: Option<Vec<u8>>,
        sender: SocketAddr,
    ) -> Result<Acceptance, Refusal> {
        let report = self.verify(&upload).await?;
        let details = report.details();
        let reasons = match report.proof() {
            Some(bundle) => self.sandbox.lacks(bundle.manifest().runtime()).await?.into_iter().collect(),
            None => report.reasons().to_vec(),
        };
        // Only now is the hash that it claims known to be its own.
        if let Some(bundle) = details.bundle.as_ref().filter(|_| details.intact && details.trusted) {
            if reasons.is_empty() {
                let (request, now) = (wire::again_request(bundle.bundle_hash, self.public_key()), now()?);
                let again = again.map(|signed| request.verify(&signed, bundle.owner, now).into_result());
                return self.admit(upload, bundle, again.transpose()?).await;
            }
            // The policy may have changed since the reply that the sender missed.
            if let Some(run) = self.store.first_run(bundle.bundle_hash).await?.filter(|_| again.is_none()) {
                return Ok(self.acceptance(&run, true));
            }
        }
        self.metrics.bundles.count("rejected");
        if let Err(error) = self.quarantine(upload, details.bundle.as_ref(), &reasons, sender).await {
            tracing::error!(%error, "a refused bundle was not kept");
        }
        Err(Refusal::bundle(reasons))
    }

    async fn verify(&self, upload: &Upload) -> Result<BundleReport, Fault> {
        let _turn = self.intake.verifiers.acquire().await;
        let (settings, file) = (self.settings.current()?, upload.path().to_owned());
        off_thread(move || {
            Ok(Verifier::new(&settings.trust).policy(&settings.policy).refuse_early(true).verify(&file)?)
        })
        .await
    }

    async fn admit(
        self: &Arc<Self>,
        upload: Upload,
        bundle: &Summary,
        again: Option<VerifiedRequest>,
    ) -> Result<Acceptance, Refusal> {
        if let Some(run) = self.store.first_run(bundle.bundle_hash).await?.filter(|_| again.is_none()) {
            return Ok(self.acceptance(&run, true));
        }
        let upload = flushed_if_large(upload).await?;
        let door = tokio::time::timeout(DOOR_PATIENCE, self.intake.door.lock()).await;
        let _door = door.map_err(|_| Refusal::busy("The node is behind with recording bundles."))?;
        let first = self.store.first_run(bundle.bundle_hash).await?;
        match (&first, &again) {
            (Some(run), None) => return Ok(self.acceptance(run, true)),
            (_, Some(request)) if self.store.has_seen(request).await? => return Err(Refusal::replayed()),
            _ if self.runner.is_full() => return Err(Refusal::busy("The node's queue is full.")),
            _ => {}
        }

        // Derived, so that a sender who tries again after a crash overwrites what that left.
        let nonce = again.as_ref().map_or("", |request| request.nonce().as_str());
        let run_id = short_id(Digest::of(format!("{} {} {nonce}", self.public_key(), bundle.bundle_hash)));
        let run = Record::new(run_id.clone(), bundle, first.is_some(), now()?);
        let (draft, node) = (self.store.draft(&run, again.as_ref(), now()?).await?, Arc::clone(self));
        off_thread(move || node.shelf.put(upload.path(), &run_id, Kept::Received)).await?;
        if let Err(fault) = self.store.commit(draft).await {
            // After any other failure the run may be there at the next start, and need its bundle.
            if fault.is_disk_full {
                self.shelf.discard(&run.run_id)?;
            }
            return Err(fault.into());
        }

        let acceptance = self.acceptance(&run, false);
        self.enqueue(run);
        Ok(acceptance)
    }

    fn acceptance(&self, run: &Record, duplicate: bool) -> Acceptance {
        self.metrics.bundles.count(if duplicate { "duplicate" } else { "accepted" });
        tracing::info!(run_id = run.run_id, agent_id = excerpt(&run.agent_id), hop = run.hop, duplicate, "accepted");
        Acceptance {
            run_id: run.run_id.clone(),
            agent_id: run.agent_id.clone(),
            agent_name: run.agent_name.clone(),
            hop: run.hop.unsigned_abs(),
            status: "accepted".to_owned(),
            poll_url: format!("/agents/{}", run.run_id),
            duplicate,
        }
    }

    async fn quarantine(
        self: &Arc<Self>,
        upload: Upload,
        claims: Option<&Summary>,
        reasons: &[Reason],
        sender: SocketAddr,
    ) -> Result<(), Fault> {
        let (agent_name, owner) = claims.map(|bundle| (excerpt(&bundle.name), bundle.owner)).unzip();
        let (node, reasons) = (Arc::clone(self), reasons.iter().take(REASONS_KEPT).cloned().collect());
        off_thread(move || {
            let sha256 = clawmark_client::digest_of(upload.path()).or_cannot("read an upload")?;
            let (id, size, sender) = (short_id(sha256), upload.size(), sender.ip().to_string());
            let report =
                quarantine::Report { id, sha256, size, received_at: now()?, sender, agent_name, owner, reasons };
            let kept = lock(&node.intake.quarantine).keep(&report, upload.path(), node.intake.quota);
            let kept = match kept.or_cannot("write to the quarantine")? {
                Keeping::Everything => "the bundle and its report",
                Keeping::Report => "only its report: the quarantine is full",
                Keeping::Nothing => "nothing: the quarantine is full even of reports",
            };
            let codes = report.reasons.iter().map(|reason| reason.code.as_str()).collect::<Vec<_>>().join(",");
            tracing::warn!(quarantine_id = report.id, sender = report.sender, codes, kept, "rejected");
            Ok(())
        })
        .await
    }
}

/// Gets a long wait for the disk over with, before others have to wait behind it.
async fn flushed_if_large(upload: Upload) -> Result<Upload, Fault> {
    if upload.size() < 1 << 20 {
        return Ok(upload);
    }
    off_thread(|| {
        std::fs::File::open(upload.path())
            .and_then(|file| file.sync_data())
            .or_cannot("flush an upload")
            .map(|()| upload)
    })
    .await
}
