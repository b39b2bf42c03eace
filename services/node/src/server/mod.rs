//! The node itself.
//!
//! A bundle goes through [`intake`] into the [`store`], from there to the [`runner`], and perhaps on through
//! the [`outbox`]. Each step is on disk before the next begins, so a restart carries on from the last one.

mod backoff;
mod error;
mod http;
mod intake;
mod metrics;
mod outbox;
mod premises;
mod reachability;
mod runner;
mod settings;
mod shelf;
mod store;

use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use clawmark::bundle::Sender;
use clawmark::{PrivateKey, PublicKey, Timestamp};
use clawmark_sandbox::{Candidate, Kind, Limit, Sandbox};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub use error::Error;
pub use settings::Settings;

use crate::Layout;
use crate::wire::Phase;
use error::Attempt;

/// What stays as it is until the node starts again.
pub struct Options {
    /// The data folder.
    pub layout: Layout,
    /// Signs hops.
    pub key: PrivateKey,
    /// The node's name. Without one, it comes from the key.
    pub node_id: Option<String>,
    /// `host:port`
    pub listen: String,
    /// The operator's token. Without one, the data folder keeps a random one.
    pub token: Option<String>,
    /// Asks for the token before showing output even on loopback.
    pub private_output: bool,
    /// What agents run in.
    pub sandbox: Kind,
    /// The limits that the operator can do without.
    pub accepted_gaps: Vec<Limit>,
    /// How many agents run at once.
    pub workers: NonZeroUsize,
    /// How many more may wait.
    pub queue: usize,
    /// The bytes of refused bundles that are kept.
    pub quarantine_quota: u64,
    /// How long running agents have to finish when the node stops.
    pub grace: Duration,
}

/// A node that listens, and is ready to serve.
pub struct Server {
    node: Arc<Node>,
    listener: TcpListener,
    grace: Duration,
}

/// What all of the node's parts share.
struct Node {
    id: String,
    key: PrivateKey,
    sender: Sender,
    address: SocketAddr,
    started: Instant,
    premises: premises::Premises,
    access: http::Access,
    settings: settings::Source,
    store: store::Store,
    shelf: shelf::Shelf,
    sandbox: Sandbox,
    intake: intake::Intake,
    runner: runner::Runner,
    outbox: outbox::Outbox,
    scout: reachability::Scout,
    metrics: metrics::Metrics,
    tasks: TaskTracker,
    /// Nothing new begins.
    stopping: CancellationToken,
    /// What has not finished by now is left for the next start.
    stopped: CancellationToken,
}

impl Server {
    /// Takes the data folder and the address, and proves the sandbox. There is no node without all three.
    pub async fn start(options: Options) -> Result<Self, Error> {
        let Options { layout, key, .. } = options;
        let premises = premises::Premises::occupy(&layout).await?;
        let settings = settings::Source::open(layout.clone(), key.public_key())?;
        let images = settings.last_good().images();
        let sandbox = Candidate::probe(options.sandbox, &layout.work().join("sandbox"), &images).await?;
        let sandbox = sandbox.consent(&options.accepted_gaps)?;
        let store = store::Store::open(&layout.database()).await?;

        let listener = TcpListener::bind(&options.listen).await.map_err(|cause| {
            Error::new(format!("cannot listen on {}: {cause}", options.listen), "Name a free host:port with --listen.")
        })?;
        let address = listener.local_addr().or_cannot("learn the node's address")?;
        let id = options
            .node_id
            .unwrap_or_else(|| format!("node-{}", &key.public_key().to_string()["ed25519:".len()..][..8]));
        let sender = format!("{id}:{}", address.port()).parse().map_err(|_| {
            Error::new("the node's id is blank, too long, or has a control character", "Give it a short, plain name.")
        })?;
        let token = options.token.map_or_else(|| premises::token(&layout), Ok)?;

        let node = Arc::new(Node {
            access: http::Access::new(&token, address.ip().is_loopback() && !options.private_output)?,
            shelf: shelf::Shelf::new(&layout),
            intake: intake::Intake::new(&layout, options.quarantine_quota),
            runner: runner::Runner::new(options.workers, options.queue),
            outbox: outbox::Outbox::default(),
            scout: reachability::Scout::default(),
            metrics: metrics::Metrics::new(),
            started: Instant::now(),
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
            stopped: CancellationToken::new(),
            id,
            key,
            sender,
            address,
            premises,
            settings,
            store,
            sandbox,
        });
        node.premises.announce(address)?;
        node.introduce().await;
        node.resume().await?;
        Ok(Self { node, listener, grace: options.grace })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.node.address
    }

    /// Serves until `stop` ends. Runs that outlast the grace then start again with the next node.
    pub async fn serve(self, stop: impl Future<Output = ()>) {
        let Self { node, listener, grace } = self;
        node.tasks.spawn(http::serve(Arc::clone(&node), listener));
        stop.await;

        tracing::info!(running = node.metrics.running.get(), "stopping");
        node.stopping.cancel();
        node.tasks.close();
        let _ = tokio::time::timeout(grace, node.tasks.wait()).await;
        node.stopped.cancel();
        node.tasks.wait().await;
        node.sandbox.tidy().await;
        node.store.close().await;
        tracing::info!("stopped");
    }
}

impl Node {
    fn public_key(&self) -> PublicKey {
        self.key.public_key()
    }

    async fn introduce(&self) {
        let (node_id, sandbox) = (&self.id, self.sandbox.name());
        tracing::info!(node_id, address = %self.address, public_key = %self.public_key(), sandbox, "listening");
        for gap in self.sandbox.gaps() {
            tracing::warn!(limit = %gap.limit, cause = gap.cause, "a limit is not enforced");
        }
        let settings = self.settings.last_good();
        if settings.trust.owners().entries().next().is_none() {
            tracing::warn!("no owner is trusted, so every bundle is refused; add one with `clawmark trust add KEY`");
        }
        for lack in settings.lacking(&self.sandbox).await.unwrap_or_default() {
            tracing::warn!(cause = lack.message, "an allowed runtime is missing; see `clawmark doctor`");
        }
    }

    /// Takes up what the last node left unfinished.
    async fn resume(self: &Arc<Self>) -> Result<(), Error> {
        for run in self.store.unfinished().await? {
            tracing::info!(run_id = run.run_id, phase = run.phase.as_str(), "resuming");
            if run.phase == Phase::Queued { self.enqueue(run) } else { self.post(run) }
        }
        Ok(())
    }

    /// Runs `task` until it ends or the node has stopped.
    fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(self.stopped.clone().run_until_cancelled_owned(task));
    }
}

fn now() -> Result<Timestamp, Error> {
    Timestamp::from_system_time(SystemTime::now()).ok_or_else(|| Error::new("the clock is out of range", "Set it."))
}

/// Does work on files, or heavy work, away from the threads that serve.
async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T, Error> + Send + 'static) -> Result<T, Error> {
    tokio::task::spawn_blocking(work).await.or_cannot("finish a task")?
}

/// What these guard stays whole even if a holder panics.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
