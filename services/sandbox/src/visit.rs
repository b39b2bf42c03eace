//! One visit of an agent to a host, by the agent's contract: what it is told, and what it may leave.

use std::fmt::Write;
use std::os::fd::{AsFd, OwnedFd};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use clawmark::bundle::{Manifest, STATE, VerifiedTree};
use clawmark::{Code, Reason};
use clawmark_host::{Fault, off_thread};

use crate::Sandbox;
use crate::backend::no_interpreter;
use crate::copy::copy_state;
use crate::destination::take_destination;
use crate::egress::Proxy;
use crate::gate::{Launch, News};
use crate::history::History;
use crate::limits::{Allowance, MIB, PROCESSES};
use crate::output::Output;
use crate::plan::Plan;
use crate::room::Grant;
use crate::session::{Excess, Exit};

/// What an agent is told of its host.
#[derive(Debug, Clone, Default)]
pub struct Visit {
    /// `CLAWP2P_NODE_ID`
    pub node_id: String,
    /// `CLAWP2P_MIGRATE_TO`
    pub next_peer: Option<String>,
    /// Sets a repeated run apart in the history. Without it, two could make the same bundle, and count as one.
    pub again: Option<String>,
}

/// How a visit ended.
#[derive(Debug)]
pub struct Outcome {
    /// Why it failed. Empty exactly when the agent exited with 0, within its limits.
    pub faults: Vec<Reason>,
    /// What the agent tried and was refused, without that failing the run.
    pub warnings: Vec<Reason>,
    /// Its exit status, or 128 and the signal's number. Absent if it never started.
    pub exit_code: Option<i32>,
    /// From its start to its end.
    pub elapsed: Duration,
    /// Where it asks to go. This is the agent's own text: one printable word, with any credentials blanked.
    pub destination: Option<String>,
    /// The agent's folder with the state and history that it left, ready to pack, unless they were past saving.
    pub folder: Option<PathBuf>,
}

/// An agent that has ended. What it left is held in memory until this is dropped.
pub struct Ended(Result<Arc<Remains>, Reason>);

struct Remains {
    guest: Guest,
    plan: Plan,
    exit: Exit,
    /// Of the history, when the agent began.
    history_len: u64,
    warnings: Vec<Reason>,
}

impl Sandbox {
    /// Runs the agent. Dropping the future stops it.
    ///
    /// The tree is used up, since the run rewrites its `state/` and `history.log`.
    pub async fn run(&self, tree: VerifiedTree, visit: Visit, output: &Output) -> Result<Ended, Fault> {
        let (manifest, folder) = (tree.bundle().manifest().clone(), tree.path().to_owned());
        if let Some(reason) = self.lacks(manifest.runtime()).await? {
            return Ok(Ended(Err(reason)));
        }
        let proxy = Proxy::new(&manifest.permissions().network_egress);
        let shared = self.shared.clone();
        let prepared = off_thread(move || {
            let asked = Allowance::of(manifest.resources());
            let Some(grant) = Grant::for_agent(&tree, asked.disk_bytes, shared.folder())? else { return Ok(None) };
            let allowance = Allowance { disk_bytes: grant.disk_bytes, entries: grant.room.entries, ..asked };
            let guest = Guest { manifest, folder, visit, grant };
            guest.record_start().map_err(|cause| Fault::of_io("write the history", &cause))?;
            let plan = Plan::for_agent(&shared, &guest.folder, &guest.manifest.runtime().image, allowance)?;
            Ok(Some((guest, plan)))
        });
        let Some((guest, plan)) = prepared.await? else {
            let message = "The agent was not started, because its bundle has no room to keep what it would write.";
            return Ok(Ended(Err(Reason::new(Code::RunDisk, message))));
        };

        let history_len = plan.history_len();
        let exit = self.conduct(&plan, guest.launch(), &proxy, output).await?;
        let mut warnings = proxy.refusals();
        if output.stdout.has_overflowed() || output.stderr.has_overflowed() {
            warnings.push(Reason::new(Code::RunOutput, "Only the last 1 MiB of the agent's output was kept."));
        }
        Ok(Ended(Ok(Arc::new(Remains { guest, plan, exit, history_len, warnings }))))
    }
}

impl Ended {
    /// Writes what the agent left into its folder. If that fails, as on a full disk, it can be tried again.
    pub async fn keep(&self) -> Result<Outcome, Fault> {
        let remains = match &self.0 {
            Ok(remains) => Arc::clone(remains),
            Err(reason) => return Ok(Outcome::of_failure(vec![reason.clone()])),
        };
        off_thread(move || {
            remains.guest.conclude(&remains).map_err(|cause| Fault::of_io("keep what the agent left", &cause))
        })
        .await
    }
}

impl Outcome {
    /// Whether a signal ended the agent, and no limit did.
    pub fn was_signalled(&self) -> bool {
        self.exit_code.is_some_and(|code| code > 128) && self.faults.iter().all(|fault| fault.code == Code::RunExit)
    }

    /// Of a visit that left nothing.
    pub fn of_failure(faults: Vec<Reason>) -> Self {
        Self { faults, warnings: Vec::new(), exit_code: None, elapsed: Duration::ZERO, destination: None, folder: None }
    }
}

struct Guest {
    manifest: Manifest,
    folder: PathBuf,
    visit: Visit,
    grant: Grant,
}

impl Guest {
    fn launch(&self) -> Launch {
        let environment = [
            ("CLAWP2P_NODE_ID", self.visit.node_id.clone()),
            ("CLAWP2P_HOP", self.manifest.migration().hop_count.to_string()),
            ("CLAWP2P_AGENT_ID", self.manifest.agent().id.clone()),
            ("CLAWP2P_MIGRATE_TO", self.visit.next_peer.clone().unwrap_or_default()),
        ];
        Launch {
            interpreter: self.manifest.runtime().interpreter.clone(),
            entrypoint: self.manifest.runtime().entrypoint_file(),
            environment: environment.map(|(name, value)| (name.to_owned(), value)).into(),
        }
    }

    /// The fields that every line of the host's has.
    fn whereabouts(&self) -> String {
        format!("node={}\thop={}", self.visit.node_id, self.manifest.migration().hop_count)
    }

    fn record_start(&self) -> io::Result<()> {
        let again = self.visit.again.as_ref().map(|run| format!("\tagain={run}")).unwrap_or_default();
        History::open(&self.folder)?.record(format_args!("start\t{}{again}", self.whereabouts()))
    }

    fn conclude(&self, remains: &Remains) -> io::Result<Outcome> {
        let Remains { plan, exit, .. } = remains;
        let exit_code = match &exit.report {
            News::Exited(status) => *status,
            News::Signalled(signal) => 128 + signal,
            News::StateDoesNotFit => return Ok(Outcome::of_failure(vec![self.over_disk("arrived with")])),
            News::NoInterpreter => {
                return Ok(Outcome::of_failure(vec![no_interpreter(&self.manifest.runtime().interpreter)]));
            }
            News::NotStarted(cause) => {
                let reason = Reason::new(Code::RunExit, format!("The agent could not be started: {cause}."));
                return Ok(Outcome::of_failure(vec![reason]));
            }
            News::Started => unreachable!("that is no ending"),
        };
        let mut outcome = Outcome {
            faults: self.faults(exit),
            warnings: remains.warnings.clone(),
            exit_code: Some(exit_code),
            elapsed: exit.elapsed,
            destination: None,
            folder: None,
        };
        if exit.ran_out_of_processes {
            let message = format!("The agent was kept from having more than {PROCESSES} processes and threads.");
            outcome.warnings.push(Reason::new(Code::RunProcesses, message));
        }
        // Programs often miss a failed write, and what they keep is then cut short.
        if exit.ran_out_of_disk && outcome.faults.is_empty() {
            let message = "state/ was full when the agent ended, so some of its writes may have failed.";
            outcome.warnings.push(Reason::new(Code::RunDisk, message));
        }
        let Some(state) = &exit.state else { return Ok(outcome) };

        let mut history = History::open(&self.folder)?;
        history.cut_back_to(remains.history_len)?;
        self.collect(plan, state, &mut history, &mut outcome)?;
        outcome.folder = Some(self.folder.clone());
        let mut event = match exit.excess {
            Some(Excess::Time) => {
                format!("timeout\t{}\telapsed={:.1}s", self.whereabouts(), exit.elapsed.as_secs_f64())
            }
            _ => format!("exit\tcode={exit_code}\t{}", self.whereabouts()),
        };
        outcome.destination.take_if(|_| !outcome.faults.is_empty());
        if let Some(destination) = &outcome.destination {
            let _ = write!(event, "\tmigrate_to={destination}");
        }
        history.record(event).map(|()| outcome)
    }

    fn faults(&self, exit: &Exit) -> Vec<Reason> {
        let resources = self.manifest.resources();
        let stopped = |code, limit: String| vec![Reason::new(code, format!("The agent was stopped at {limit}."))];
        let how = match (exit.excess, &exit.report) {
            (Some(Excess::Time), _) => {
                return stopped(Code::RunTimeout, format!("its time limit of {} s", resources.max_runtime_seconds));
            }
            (Some(Excess::Memory), _) => {
                return stopped(Code::RunMemory, format!("its memory limit of {} MB", resources.memory_mb));
            }
            (Some(Excess::History), _) => return vec![self.over_disk("wrote")],
            (Some(Excess::Entries), _) => {
                let entries = self.grant.room.entries;
                return stopped(Code::RunDisk, format!("the {entries} files and folders that its bundle has room for"));
            }
            (None, News::Exited(status @ 1..)) => format!("The agent exited with status {status}."),
            (None, News::Signalled(signal)) => format!("The agent died of signal {signal}."),
            (None, _) => return Vec::new(),
        };
        let full = exit.ran_out_of_disk.then(|| self.over_disk("tried to write"));
        full.into_iter().chain([Reason::new(Code::RunExit, how)]).collect()
    }

    fn over_disk(&self, verb: &str) -> Reason {
        let asked = self.manifest.resources().disk_mb;
        let limit = match self.grant.disk_bytes < Allowance::of(self.manifest.resources()).disk_bytes {
            true => format!("the {} MB of disk that its bundle has room for", self.grant.disk_bytes / MIB),
            false => format!("its {asked} MB of disk, or a bundle, can hold"),
        };
        Reason::new(Code::RunDisk, format!("The agent {verb} more than {limit}."))
    }

    /// Replaces the folder's state by the agent's, and adds to its history. What does not fit fails the run.
    fn collect(&self, plan: &Plan, state: &OwnedFd, history: &mut History, outcome: &mut Outcome) -> io::Result<()> {
        let kept = self.folder.join(STATE);
        if kept.exists() {
            fs::remove_dir_all(&kept)?;
        }
        fs::create_dir(&kept)?;
        let copied = copy_state(state.as_fd(), &kept, self.grant.room)?;
        for reason in copied.skipped {
            // Going on without a link loses nothing. Going on without a file would.
            let list = if reason.code == Code::RunBadName { &mut outcome.faults } else { &mut outcome.warnings };
            list.push(reason);
        }
        let history_fits = copied.room.holds_history(plan.history_len().saturating_sub(history.len()?));
        if history_fits && !history.adopt(&plan.history)? {
            let message = "The agent changed what was in history.log. Its writes to that file were dropped.";
            outcome.warnings.push(Reason::new(Code::RunHistory, message));
        }
        if (copied.has_overflowed || !history_fits) && !outcome.faults.iter().any(|fault| fault.code == Code::RunDisk) {
            outcome.faults.push(self.over_disk("left"));
        }
        match take_destination(&kept)? {
            Ok(destination) => outcome.destination = destination,
            Err(reason) => outcome.warnings.push(reason),
        }
        Ok(())
    }
}
