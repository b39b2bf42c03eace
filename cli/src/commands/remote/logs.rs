//! `clawmark logs`

use clap::Args;
use clawmark_node_service::client::Error;
use clawmark_node_service::wire::{self, LogPosition};

use super::{NodeOptions, Polling, Remote};
use crate::failure::Result;
use crate::ui::size;
use crate::{Context, Status, system};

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
            let (mut position, mut polling) = (LogPosition::default(), Polling::new());
            loop {
                let logs = read(&node, &run_id, position).await.map_err(|error| node.failure(&error))?;
                if logs.dropped > 0 {
                    context.ui.note(format_args!("{} of earlier output was not kept", size(logs.dropped)));
                }
                context.ui.relay(&logs.stdout, &logs.stderr)?;
                if logs.ended || !self.follow {
                    return context.ui.show(&logs, |_| {}).map(|()| Status::Success);
                }
                position = logs.next;
                polling.pause().await;
            }
        })
    }
}

async fn read(node: &Remote, run_id: &str, position: LogPosition) -> Result<wire::Logs, Error> {
    match node.0.logs(run_id, position).await {
        // ClawP2P has no such route, but gives the end of the output with a run that has ended.
        Err(Error::Refused { status: 404, .. }) => node.0.run(run_id).await.map(|detail| wire::Logs {
            stdout: detail.stdout.unwrap_or_default(),
            stderr: String::new(),
            dropped: 0,
            next: position,
            ended: detail.run.phase().is_final(),
        }),
        logs => logs,
    }
}
