//! A node that runs signed `.claw` agents in a sandbox and passes them on. It speaks the protocol of ClawP2P.
//!
//! A bundle goes through `intake` into the `store`, from there to the `runner`, and perhaps on through
//! the `outbox`. Each step is on disk before the next begins, so a restart carries on from the last one.
#![cfg(target_os = "linux")]

mod folder_lock;
mod http;
mod intake;
mod metrics;
mod outbox;
mod paths;
mod reachability;
mod runner;
mod settings;
mod settle;
mod shelf;
mod store;

use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clawmark::DataFolder;
use clawmark::bundle::Sender;
use clawmark::{PrivateKey, PublicKey};
use clawmark_host::backoff::Backoff;
use clawmark_host::metrics::Counted;
use clawmark_host::{Fault, Tasks};
use clawmark_sandbox::{Candidate, Kind, Limit, Sandbox};
pub use settings::Settings;
use tokio::net::TcpListener;

use clawmark_client::node::wire::Phase;

const BACKOFF: Backoff = Backoff { first: Duration::from_millis(250), longest: Duration::from_secs(30) };
/// More wait in the kernel's backlog.
const CONNECTIONS: usize = 256;

/// What stays as it is until the node starts again.
pub struct Options {
    /// The data folder.
    pub data: DataFolder,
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
    lock: folder_lock::FolderLock,
    access: http::Access,
    senders: http::Senders,
    settings: settings::Source,
    store: store::Store,
    shelf: shelf::Shelf,
    sandbox: Sandbox,
    intake: intake::Intake,
    runner: runner::Runner,
    outbox: outbox::Outbox,
    peer_policies: reachability::PeerPolicies,
    metrics: metrics::Metrics,
    tasks: Tasks,
}

impl Server {
    /// Takes the data folder and the address, and proves the sandbox. There is no node without all three.
    pub async fn start(options: Options) -> Result<Self, Fault> {
        Self::assemble(options).await.map_err(with_remedy)
    }

    async fn assemble(options: Options) -> Result<Self, Fault> {
        let Options { data, key, .. } = options;
        let lock = folder_lock::FolderLock::occupy(&data).await?;
        let settings = settings::Source::open(data.clone(), key.public_key())?;
        let images = settings.last_good().images();
        let sandbox = Candidate::probe(options.sandbox, &paths::work(&data).join("sandbox"), &images).await?;
        let sandbox = sandbox.consent(&options.accepted_gaps)?;
        let shelf = shelf::Shelf::new(&data);
        let store = store::Store::open(&paths::database(&data), || shelf.has_bundles()).await?;

        let (listener, address) = clawmark_host::http::listen(&options.listen).await?;
        let id = options
            .node_id
            .unwrap_or_else(|| format!("node-{}", &key.public_key().to_string()["ed25519:".len()..][..8]));
        let sender = format!("{id}:{}", address.port()).parse().map_err(|_| {
            Fault::new("the node's id is blank, too long, or has a control character", "Give it a short, plain name.")
        })?;
        let token = options.token.map_or_else(|| folder_lock::token(&data), Ok)?;

        let node = Arc::new(Node {
            access: http::Access::new(
                &token,
                (address.ip().is_loopback() && !options.private_output).then_some(address.port()),
            )?,
            senders: http::Senders::default(),
            intake: intake::Intake::new(&data, options.quarantine_quota),
            runner: runner::Runner::new(options.workers, options.queue),
            outbox: outbox::Outbox::default(),
            peer_policies: reachability::PeerPolicies::default(),
            metrics: metrics::Metrics::new(),
            started: Instant::now(),
            tasks: Tasks::default(),
            id,
            key,
            sender,
            address,
            lock,
            settings,
            store,
            shelf,
            sandbox,
        });
        node.lock.announce(address)?;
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
        let routes = http::routes(Arc::clone(&node));
        node.tasks.spawn(clawmark_host::http::serve(listener, routes, CONNECTIONS, node.tasks.clone()));
        stop.await;

        tracing::info!(running = node.metrics.running.get(), "stopping");
        node.tasks.stop(grace).await;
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
    async fn resume(self: &Arc<Self>) -> Result<(), Fault> {
        for run in self.store.unfinished().await? {
            tracing::info!(run_id = run.run_id, phase = run.phase.as_str(), "resuming");
            self.take_up(run);
        }
        Ok(())
    }

    fn take_up(self: &Arc<Self>, run: store::Record) {
        if run.phase == Phase::Queued { self.enqueue(run) } else { self.post(run) }
    }

    /// Repeats a step that must not be skipped, such as recording what an agent has already done.
    async fn insist<T, Step: Future<Output = Result<T, Fault>>>(&self, run_id: &str, step: impl Fn() -> Step) -> T {
        let (mut failures, mut held_up) = (0, None);
        loop {
            match step().await.map_err(with_remedy) {
                Ok(value) => return value,
                Err(error) => {
                    tracing::error!(run_id, %error, hint = error.hint, "a run is held up, and will be tried again");
                }
            }
            held_up.get_or_insert_with(|| Counted::new(&self.metrics.held_up));
            failures += 1;
            tokio::time::sleep(BACKOFF.pause(failures)).await;
        }
    }

    /// The settings to decide a run by, once they have no mistake.
    async fn settings_for(&self, run_id: &str) -> Arc<Settings> {
        self.insist(run_id, || async { self.settings.current() }).await
    }

    /// The allowed peer that `text` names. A file that is just being saved does not count as a no.
    async fn allowed_peer(&self, run_id: &str, text: &str) -> Option<clawmark_client::Address> {
        loop {
            let settings = self.settings_for(run_id).await;
            match settings.peer(text) {
                None if !self.settings.has_lasted(&settings).await => {}
                peer => return peer.cloned(),
            }
        }
    }
}

fn with_remedy(fault: Fault) -> Fault {
    let remedy = "Make room on the data folder's disk, as with `clawmark quarantine --remove-all` or, while the \
                  node is up, `clawmark runs RUN --discard`.";
    Fault { hint: fault.is_disk_full.then(|| remedy.to_owned()).or(fault.hint), ..fault }
}
