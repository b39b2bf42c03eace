//! One visit of an agent to a host, by the agent's contract: what it is told, and what it may leave.

use std::fmt::Write;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clawmark::bundle::{Manifest, STATE, VerifiedTree};
use clawmark::{Code, Reason, text};

use crate::Sandbox;
use crate::backend::no_interpreter;
use crate::copy::{CopyError, copy_state};
use crate::egress::Proxy;
use crate::fault::{Attempt, Fault};
use crate::gate::{Launch, Report};
use crate::history::History;
use crate::limits::{Allowance, PROCESSES};
use crate::output::Output;
use crate::plan::Plan;
use crate::session::{Ending, Excess};

const MIGRATE_TO: &str = "migrate_to.txt";
const MIGRATE_TO_BYTES: u64 = 2 << 10;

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
    /// Where it asks to go. This is the agent's own text: one printable word, and nothing more is known.
    pub destination: Option<String>,
    /// The agent's folder with the state and history that it left, ready to pack, unless they were past saving.
    pub folder: Option<PathBuf>,
}

impl Sandbox {
    /// Runs the agent. Dropping the future stops it.
    ///
    /// The tree is used up, since the run rewrites its `state/` and `history.log`.
    pub async fn run(&self, tree: VerifiedTree, visit: Visit, output: &Output) -> Result<Outcome, Fault> {
        let stay = Stay { manifest: tree.bundle().manifest().clone(), folder: tree.path().to_owned(), visit };
        if let Some(reason) = self.lacks(stay.manifest.runtime()).await? {
            return Ok(Outcome::of_failure(vec![reason]));
        }
        let proxy = Proxy::new(&stay.manifest.permissions().network_egress);
        let furniture = self.furniture.clone();
        let (stay, plan) = off_thread(move || {
            stay.record_start().or_cannot("write the history")?;
            let allowance = Allowance::of(stay.manifest.resources());
            let plan = Plan::for_agent(&furniture, &stay.folder, &stay.manifest.runtime().image, allowance)?;
            Ok((stay, plan))
        })
        .await?;

        let ending = self.conduct(&plan, stay.launch(), &proxy, output).await?;
        let concluded = off_thread(move || stay.conclude(&plan, ending).or_cannot("keep what the agent left")).await;
        // Not a fault, which would invite another run of an agent that has already acted.
        let mut outcome = concluded.unwrap_or_else(|fault| {
            tracing::error!(%fault, "a run's result is lost");
            Outcome::of_failure(vec![Reason::new(Code::RunHostFault, "The host could not keep what the agent left.")])
        });
        outcome.warnings.extend(proxy.refusals());
        if output.stdout.has_overflowed() || output.stderr.has_overflowed() {
            outcome.warnings.push(Reason::new(Code::RunOutput, "Only the last 1 MiB of the agent's output was kept."));
        }
        Ok(outcome)
    }
}

async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T, Fault> + Send + 'static) -> Result<T, Fault> {
    tokio::task::spawn_blocking(work).await.or_cannot("finish working on files")?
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

struct Stay {
    manifest: Manifest,
    folder: PathBuf,
    visit: Visit,
}

impl Stay {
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

    fn conclude(&self, plan: &Plan, ending: Ending) -> io::Result<Outcome> {
        let exit_code = match ending.report {
            Report::Exited(status) => status,
            Report::Signalled(signal) => 128 + signal,
            Report::StateDoesNotFit => return Ok(Outcome::of_failure(vec![self.over_disk("arrived with")])),
            Report::NoInterpreter => {
                return Ok(Outcome::of_failure(vec![no_interpreter(&self.manifest.runtime().interpreter)]));
            }
            Report::NotStarted(cause) => {
                let reason = Reason::new(Code::RunExit, format!("The agent could not be started: {cause}."));
                return Ok(Outcome::of_failure(vec![reason]));
            }
            Report::Started => unreachable!("that is no ending"),
        };
        let mut outcome = Outcome {
            faults: self.faults(&ending),
            warnings: Vec::new(),
            exit_code: Some(exit_code),
            elapsed: ending.elapsed,
            destination: None,
            folder: None,
        };
        if ending.ran_out_of_processes {
            let message = format!("The agent was kept from having more than {PROCESSES} processes and threads.");
            outcome.warnings.push(Reason::new(Code::RunProcesses, message));
        }
        let Some(state) = ending.state else { return Ok(outcome) };

        let mut history = History::open(&self.folder)?;
        match self.collect(plan, &state, &mut history, &mut outcome) {
            Ok(()) => outcome.folder = Some(self.folder.clone()),
            Err(CopyError::TooMuch) if outcome.faults.iter().any(|fault| fault.code == Code::RunDisk) => {}
            Err(CopyError::TooMuch) => outcome.faults.push(self.over_disk("left")),
            Err(CopyError::Io(error)) => return Err(error),
        }
        let mut event = match ending.excess {
            Some(Excess::Time) => {
                format!("timeout\t{}\telapsed={:.1}s", self.whereabouts(), ending.elapsed.as_secs_f64())
            }
            _ => format!("exit\tcode={exit_code}\t{}", self.whereabouts()),
        };
        outcome.destination.take_if(|_| !outcome.faults.is_empty());
        if let Some(destination) = &outcome.destination {
            let _ = write!(event, "\tmigrate_to={destination}");
        }
        history.record(event).map(|()| outcome)
    }

    fn faults(&self, ending: &Ending) -> Vec<Reason> {
        let resources = self.manifest.resources();
        let stopped = |code, limit: String| vec![Reason::new(code, format!("The agent was stopped at {limit}."))];
        let exit = match (ending.excess, &ending.report) {
            (Some(Excess::Time), _) => {
                return stopped(Code::RunTimeout, format!("its time limit of {} s", resources.max_runtime_seconds));
            }
            (Some(Excess::Memory), _) => {
                return stopped(Code::RunMemory, format!("its memory limit of {} MB", resources.memory_mb));
            }
            (Some(Excess::History), _) => return vec![self.over_disk("wrote")],
            (None, Report::Exited(status @ 1..)) => format!("The agent exited with status {status}."),
            (None, Report::Signalled(signal)) => format!("The agent died of signal {signal}."),
            (None, _) => return Vec::new(),
        };
        let full = ending.ran_out_of_disk.then(|| self.over_disk("tried to write"));
        full.into_iter().chain([Reason::new(Code::RunExit, exit)]).collect()
    }

    fn over_disk(&self, verb: &str) -> Reason {
        let limit = self.manifest.resources().disk_mb;
        Reason::new(Code::RunDisk, format!("The agent {verb} more than its {limit} MB of disk, or a bundle, can hold."))
    }

    /// Replaces the folder's state by the agent's, and adds to its history.
    fn collect(
        &self,
        plan: &Plan,
        state: &OwnedFd,
        history: &mut History,
        outcome: &mut Outcome,
    ) -> Result<(), CopyError> {
        let appended = plan.history_len().saturating_sub(history.len()?);
        let budget = plan.allowance.disk_bytes.checked_sub(appended).ok_or(CopyError::TooMuch)?;

        let kept = self.folder.join(STATE);
        fs::remove_dir_all(&kept).and_then(|()| fs::create_dir(&kept))?;
        for reason in copy_state(state.as_fd(), &kept, budget)?.skipped {
            // Going on without a link loses nothing. Going on without a file would.
            let list = if reason.code == Code::RunBadName { &mut outcome.faults } else { &mut outcome.warnings };
            list.push(reason);
        }
        if !history.adopt(&plan.history)? {
            let message = "The agent changed what was in history.log. Its writes to that file were dropped.";
            outcome.warnings.push(Reason::new(Code::RunHistory, message));
        }
        match take_destination(&kept.join(MIGRATE_TO))? {
            Ok(destination) => outcome.destination = destination,
            Err(reason) => outcome.warnings.push(reason),
        }
        Ok(())
    }
}

/// Reads the request and removes it. It is in the host's own copy, so it is no link.
fn take_destination(file: &Path) -> io::Result<Result<Option<String>, Reason>> {
    if !file.is_file() {
        return Ok(Ok(None));
    }
    let mut bytes = Vec::new();
    File::open(file)?.take(MIGRATE_TO_BYTES + 1).read_to_end(&mut bytes)?;
    fs::remove_file(file)?;
    let request = text::decode(&bytes).ok().filter(|_| bytes.len() as u64 <= MIGRATE_TO_BYTES);
    Ok(match request.as_deref().map(str::trim) {
        Some("") => Ok(None),
        Some(word) if word.bytes().all(|byte| byte.is_ascii_graphic()) => Ok(Some(word.to_owned())),
        _ => Err(Reason::new(Code::MigrationNotAllowed, "state/migrate_to.txt does not hold one address.")),
    })
}
