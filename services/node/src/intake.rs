//! Receiving a bundle. It becomes a new run, matches an earlier run, or goes to the quarantine.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clawmark::DataFolder;
use clawmark::bundle::{BundleReport, Summary, Verifier};
use clawmark::request::VerifiedRequest;
use clawmark::text::excerpt;
use clawmark::{Digest, Reason};
use clawmark_host::upload::{Spool, Upload};
use clawmark_host::{Error, ResultExt, lock, now, run_blocking};
use tokio::sync::Semaphore;

use crate::error::from_sandbox;
use crate::http::ApiError;
use crate::node::Node;
use crate::paths;
use crate::runner::Runner;
use crate::store::Record;
use clawmark_client::node::NodeFolder;
use clawmark_client::node::quarantine::{self, Quarantine, Stored};
use clawmark_client::node::wire::{self, Acceptance, Kept, short_id};

/// How many bundles are verified at once. Each may hold an archive's directory in memory.
const VERIFIERS: usize = 2;
/// Without a timeout, requests whose senders have long disconnected would pile up behind a stuck database.
const ADMISSION_TIMEOUT: Duration = Duration::from_secs(5);
const REASONS_KEPT: usize = 16;

pub(super) struct Intake {
    node: Arc<Node>,
    runner: Arc<Runner>,
    pub(super) spool: Spool,
    verifiers: Semaphore,
    /// Held from looking a bundle up until it is recorded, so that two copies that race get one run.
    admission_lock: tokio::sync::Mutex<()>,
    quarantine: Mutex<Quarantine>,
    quota: u64,
}

impl Intake {
    pub(super) fn new(node: Arc<Node>, runner: Arc<Runner>, data: &DataFolder, quota: u64) -> Self {
        Self {
            node,
            runner,
            spool: Spool::new(paths::work(data)),
            verifiers: Semaphore::new(VERIFIERS),
            admission_lock: tokio::sync::Mutex::default(),
            quarantine: Mutex::new(Quarantine::new(NodeFolder(data).quarantine())),
            quota,
        }
    }

    pub(super) fn quarantine_bytes(&self) -> u64 {
        lock(&self.quarantine).usage().map_or(0, |usage| usage.bundles)
    }

    /// Returns an acceptance only once the bundle and its run are on disk. `again` is the owner's signed request.
    pub(super) async fn receive(
        self: Arc<Self>,
        upload: Upload,
        again: Option<Vec<u8>>,
        sender: SocketAddr,
    ) -> Result<Acceptance, ApiError> {
        let report = self.verify(&upload).await?;
        let details = report.details();
        let reasons = match report.proof() {
            Some(bundle) => self
                .node
                .sandbox
                .missing_runtime(bundle.manifest().runtime())
                .await
                .map_err(from_sandbox)?
                .into_iter()
                .collect(),
            None => report.reasons().to_vec(),
        };
        // The bundle's hash can be used to find duplicates only once the bundle is known to be intact and trusted.
        if let Some(bundle) = details.bundle.as_ref().filter(|_| details.intact && details.trusted) {
            if reasons.is_empty() {
                let (request, now) = (wire::again_request(bundle.bundle_hash, self.node.public_key()), now()?);
                let again = again.map(|signed| request.verify(&signed, bundle.owner, now).into_result());
                return self.admit(upload, bundle, again.transpose()?).await;
            }
            // The sender may be retrying a bundle that was accepted before the policy changed.
            if let Some(run) = self.node.store.first_run(bundle.bundle_hash).await?.filter(|_| again.is_none()) {
                return Ok(self.acceptance(&run, true));
            }
        }
        self.node.metrics.bundles.count("rejected");
        if let Err(error) = self.quarantine(upload, details.bundle.as_ref(), &reasons, sender).await {
            tracing::error!(%error, "a refused bundle was not kept");
        }
        Err(ApiError::bundle(reasons))
    }

    async fn verify(&self, upload: &Upload) -> Result<BundleReport, Error> {
        let _permit = self.verifiers.acquire().await;
        let (settings, file) = (self.node.settings.current()?, upload.path().to_owned());
        run_blocking(move || {
            Ok(Verifier::new(&settings.trust).policy(&settings.policy).refuse_early(true).verify(&file)?)
        })
        .await
    }

    async fn admit(
        &self,
        upload: Upload,
        bundle: &Summary,
        again: Option<VerifiedRequest>,
    ) -> Result<Acceptance, ApiError> {
        if let Some(run) = self.node.store.first_run(bundle.bundle_hash).await?.filter(|_| again.is_none()) {
            return Ok(self.acceptance(&run, true));
        }
        let upload = flushed_if_large(upload).await?;
        let admission_lock = tokio::time::timeout(ADMISSION_TIMEOUT, self.admission_lock.lock()).await;
        let _guard = admission_lock.map_err(|_| ApiError::busy("The node is too busy to record the bundle."))?;
        let first = self.node.store.first_run(bundle.bundle_hash).await?;
        match (&first, &again) {
            (Some(run), None) => return Ok(self.acceptance(run, true)),
            (_, Some(request)) if self.node.store.has_seen(request).await? => return Err(ApiError::replayed()),
            _ if self.runner.is_full() => return Err(ApiError::busy("The node's queue is full.")),
            _ => {}
        }

        // The id is deterministic, so a retry after a crash overwrites the file that the crash left.
        let nonce = again.as_ref().map_or("", |request| request.nonce().as_str());
        let run_id = short_id(Digest::of(format!("{} {} {nonce}", self.node.public_key(), bundle.bundle_hash)));
        let run = Record::new(run_id.clone(), bundle, first.is_some(), now()?);
        let (draft, node) = (self.node.store.draft(&run, again.as_ref(), now()?).await?, Arc::clone(&self.node));
        run_blocking(move || node.bundle_files.put(upload.path(), &run_id, Kept::Received)).await?;
        if let Err(error) = self.node.store.commit(draft).await {
            // After any other error the commit may have succeeded, and the run would then need its bundle.
            if error.is_disk_full {
                self.node.bundle_files.discard(&run.run_id)?;
            }
            return Err(error.into());
        }

        let acceptance = self.acceptance(&run, false);
        self.runner.enqueue(run);
        Ok(acceptance)
    }

    fn acceptance(&self, run: &Record, duplicate: bool) -> Acceptance {
        self.node.metrics.bundles.count(if duplicate { "duplicate" } else { "accepted" });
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
    ) -> Result<(), Error> {
        let (agent_name, owner) = claims.map(|bundle| (excerpt(&bundle.name), bundle.owner)).unzip();
        let (intake, reasons) = (Arc::clone(self), reasons.iter().take(REASONS_KEPT).cloned().collect());
        run_blocking(move || {
            let sha256 = clawmark_client::digest_of(upload.path()).or_cannot("read an upload")?;
            let (id, size, sender) = (short_id(sha256), upload.size(), sender.ip().to_string());
            let report =
                quarantine::Report { id, sha256, size, received_at: now()?, sender, agent_name, owner, reasons };
            let kept = lock(&intake.quarantine).keep(&report, upload.path(), intake.quota);
            let kept = match kept.or_cannot("write to the quarantine")? {
                Stored::Everything => "the bundle and its report",
                Stored::Report => "only its report: the quarantine is full",
                Stored::Nothing => "nothing: the quota for reports is used up",
            };
            let codes = report.reasons.iter().map(|reason| reason.code.as_str()).collect::<Vec<_>>().join(",");
            tracing::warn!(quarantine_id = report.id, sender = report.sender, codes, kept, "rejected");
            Ok(())
        })
        .await
    }
}

/// Syncs a large upload before the admission lock is taken, so that other senders do not wait for the disk.
async fn flushed_if_large(upload: Upload) -> Result<Upload, Error> {
    if upload.size() < 1 << 20 {
        return Ok(upload);
    }
    run_blocking(|| {
        std::fs::File::open(upload.path())
            .and_then(|file| file.sync_data())
            .or_cannot("flush an upload")
            .map(|()| upload)
    })
    .await
}
