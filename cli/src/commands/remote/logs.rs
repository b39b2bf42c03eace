//! `clawmark logs`

use clap::Args;
use clawmark_client::node::Error;
use clawmark_client::node::wire::{self, LogPosition};

use super::{NodeOptions, Polling, Remote};
use crate::error::Result;
use crate::{Context, Status, system};

const MAX_BYTES: usize = 8 << 20;

#[derive(Args)]
pub(crate) struct Logs {
    /// The run's id [default: the newest]
    run: Option<String>,
    #[command(flatten)]
    node: NodeOptions,
    /// Keep showing output until the agent ends
    #[arg(long, short, conflicts_with = "json")]
    follow: bool,
}

impl Logs {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let node = self.node.connect(context)?;
        system::block_on(async {
            let run_id = node.choose_run(self.run).await?;
            let (mut all, mut polling) = (wire::Logs::default(), Polling::new());
            loop {
                let logs = read(&node, &run_id, all.next).await.map_err(|error| node.error(&error))?;
                context.ui.relay(&logs.stdout, &logs.stderr, logs.dropped)?;
                if !logs.more && self.follow && !logs.ended {
                    polling.pause().await;
                }
                // With `--json` the output is collected into one object, whose size is limited however fast the agent
                // prints.
                let earlier = if self.follow { wire::Logs::default() } else { all };
                let (stdout, stderr) = (earlier.stdout + &logs.stdout, earlier.stderr + &logs.stderr);
                all = wire::Logs { stdout, stderr, dropped: earlier.dropped + logs.dropped, ..logs };
                if all.ended || (!self.follow && (!all.more || all.stdout.len() + all.stderr.len() > MAX_BYTES)) {
                    return context.ui.show(&all, |_| {}).map(|()| Status::Success);
                }
            }
        })
    }
}

async fn read(node: &Remote, run_id: &str, position: LogPosition) -> Result<wire::Logs, Error> {
    match node.client.logs(run_id, position).await {
        // ClawP2P has no route for logs, but includes the end of the output in a finished run.
        Err(Error::Status { status: 404, .. }) => node.client.run(run_id).await.map(|detail| wire::Logs {
            stdout: detail.stdout.unwrap_or_default(),
            next: position,
            ended: detail.run.phase().is_final(),
            ..wire::Logs::default()
        }),
        logs => logs,
    }
}
