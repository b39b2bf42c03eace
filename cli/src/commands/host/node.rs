//! `clawmark node`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use clawmark::PrivateKey;
use clawmark::fs::{self, IfExists};
use clawmark_client::node::{DEFAULT_PORT, read_token};
use clawmark_node_service::{Options, Server, Settings};
use tokio::signal::unix::{SignalKind, signal};

use zeroize::Zeroizing;

use super::SandboxOptions;
use crate::commands::remote::TOKEN_VARIABLE;
use crate::error::Result;
use crate::keys::KeyOptions;
use crate::service::{Logging, shutdown_signal};
use crate::{Context, Status, system};

/// Variables that configure ClawP2P's sandbox. They have no effect here, where the policy sets the limits.
const UNREAD_VARIABLES: [&str; 6] = [
    "CLAWP2P_MAX_MEMORY_MB",
    "CLAWP2P_MAX_CPU",
    "CLAWP2P_MAX_RUNTIME_SECONDS",
    "CLAWP2P_MAX_PIDS",
    "CLAWP2P_AGENT_IMAGE",
    "CLAWP2P_CONTAINER_USER",
];

#[derive(Args)]
pub(crate) struct Node {
    /// host:port [default: CLAWP2P_HOST and CLAWP2P_PORT, else 127.0.0.1:7777]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// The node's name [default: CLAWP2P_NODE_ID, else one from its key]
    #[arg(long, value_name = "NAME")]
    id: Option<String>,
    /// How many agents run at once
    #[arg(long, value_name = "N", default_value = "4")]
    workers: NonZeroUsize,
    /// How many more agents may wait. When the queue is full, senders are told to retry later
    #[arg(long, value_name = "N", default_value_t = 64)]
    queue: usize,
    /// How much disk rejected bundles may use. Beyond that, only their reports are kept
    #[arg(long, value_name = "MB", default_value_t = 256)]
    quarantine_mb: u32,
    /// How long running agents have to finish when the node stops
    #[arg(long, value_name = "TIME", default_value = "5s")]
    grace: humantime::Duration,
    /// The operator's token [default: CLAWMARK_NODE_TOKEN, else keys/operator.token, which is made if need be]
    #[arg(long, value_name = "FILE")]
    token_file: Option<PathBuf>,
    /// Ask for the token before showing agents' output even to your own user, such as a proxy that runs as you
    #[arg(long)]
    private_output: bool,
    #[command(flatten)]
    logging: Logging,
    #[command(flatten)]
    key: KeyOptions,
    #[command(flatten)]
    sandbox: SandboxOptions,
}

impl Node {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        self.start_logging();
        let options = self.options(context)?;
        system::block_on(async {
            // Ignore SIGHUP, since the node already reloads its settings whenever they change.
            let _hangup = signal(SignalKind::hangup());
            let stop = shutdown_signal()?;
            Server::start(options).await?.serve(stop).await;
            Ok(Status::Success)
        })
    }

    fn start_logging(&self) {
        self.logging.start();
        for name in UNREAD_VARIABLES.into_iter().filter(|name| system::variable(name).is_some()) {
            tracing::warn!(variable = name, "this has no effect here");
        }
    }

    /// An option overrides the environment, which overrides `node_config.json`.
    fn options(self, context: &Context) -> Result<Options> {
        let data = context.data.folder()?;
        let Settings { node_id, host, port, .. } = Settings::load(&data, None)?;
        let host = system::setting("CLAWP2P_HOST", "text")?.or(host).unwrap_or_else(|| "127.0.0.1".to_owned());
        let host = if host.contains(':') && !host.starts_with('[') { format!("[{host}]") } else { host };
        let port = system::setting("CLAWP2P_PORT", "a port number")?.or(port).unwrap_or(DEFAULT_PORT);

        if self.key.key.is_none() && clawmark::fs::is_absent(&data.key()) {
            let key = PrivateKey::generate(&Zeroizing::new(system::entropy()?));
            fs::write_private(data.key(), key.to_pem(), IfExists::Fail)?;
            tracing::info!(public_key = %key.public_key(), "made the node's key");
        }
        Ok(Options {
            key: self.key.private_key(&context.data)?,
            node_id: self.id.or(system::setting("CLAWP2P_NODE_ID", "text")?).or(node_id),
            listen: self.listen.unwrap_or_else(|| format!("{host}:{port}")),
            token: self.token_file.as_deref().map(read_token).transpose()?.or(system::setting(TOKEN_VARIABLE, "text")?),
            private_output: self.private_output,
            sandbox: self.sandbox.kind()?,
            accepted_gaps: self.sandbox.allow_unenforced,
            workers: self.workers,
            queue: self.queue,
            quarantine_quota: u64::from(self.quarantine_mb) << 20,
            grace: self.grace.into(),
            data,
        })
    }
}
