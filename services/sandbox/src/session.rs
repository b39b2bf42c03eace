//! The host's side of one sandbox: start it, watch it, stop it.

use std::fs::File;
use std::os::fd::{AsRawFd, OwnedFd};
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Interest, Lines};
use tokio::net::unix::{OwnedReadHalf, OwnedWriteHalf, pipe};
use tokio::net::{TcpListener, UnixListener, UnixStream};
use tokio::time::{Instant, MissedTickBehavior, timeout};
use tokio_util::task::{AbortOnDropHandle, TaskTracker};

use crate::Sandbox;
use crate::backend::Instance;
use crate::cgroup::{Groups, OutOfMemory};
use crate::egress::Proxy;
use crate::error::{Error, ResultExt};
use crate::gate::{Config, Event, Handles, Launch, line};
use crate::limits::{Limit, TMP_BYTES};
use crate::output::Output;
use crate::plan::{Plan, set_mode};

/// The timeout for setting up the sandbox, and separately for stopping it. Neither counts as the agent's time.
const TIMEOUT: Duration = Duration::from_mins(2);
const WATCH_INTERVAL: Duration = Duration::from_millis(10);

/// The limit for which the host stopped an agent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exceeded {
    Time,
    Memory,
    History,
    Entries,
}

/// How a run ended. None of the agent's processes is left.
pub(crate) struct Exit {
    pub(crate) report: Event,
    pub(crate) exceeded: Option<Exceeded>,
    pub(crate) elapsed: Duration,
    pub(crate) ran_out_of_processes: bool,
    pub(crate) ran_out_of_disk: bool,
    /// `None` if the gate itself died, because the agent's processes may then still be writing to it.
    pub(crate) state: Option<OwnedFd>,
}

/// A gate that is waiting for its configuration. Dropping it ends everything inside.
struct Session<'a> {
    socket: UnixStream,
    groups: Groups,
    instance: InstanceGuard<'a>,
}

/// Removes an instance in the background, however the run ends.
struct InstanceGuard<'a>(Option<Instance>, &'a TaskTracker);

impl Drop for InstanceGuard<'_> {
    fn drop(&mut self) {
        if let Some(instance) = self.0.take() {
            self.1.spawn(instance.remove());
        }
    }
}

impl Sandbox {
    /// Runs a sandbox without an agent, and returns the limits that were not enforced.
    pub(crate) async fn probe(&self) -> Result<Vec<Limit>, Error> {
        let plan = &Plan::empty(&self.shared, self.probe_image.clone())?;
        let session = self.open(plan).await?;
        let missing = session.groups.missing().collect();
        session.execute(plan, None, &Proxy::new(&[]), &Output::default()).await.map(|_| missing)
    }

    pub(crate) async fn execute(
        &self,
        plan: &Plan,
        launch: Launch,
        proxy: &Arc<Proxy>,
        output: &Output,
    ) -> Result<Exit, Error> {
        let session = self.open(plan).await?;
        if let Some(limit) = session.groups.missing().find(|limit| !self.accepts_gap(*limit)) {
            return Err(Error::msg(format!("the {limit} limit was not applied, so the agent was not started")));
        }
        session.execute(plan, Some(launch), proxy, output).await
    }

    async fn open(&self, plan: &Plan) -> Result<Session<'_>, Error> {
        let listener = listen(plan).or_cannot("make the gate's socket")?;
        let mut guard = InstanceGuard(None, &self.cleanups);
        self.backend.start(plan, &mut guard.0).await?;
        let instance = guard.0.as_mut().expect("a backend that started has an instance");
        let (socket, _) = tokio::select! {
            accepted = timeout(TIMEOUT, listener.accept()) => accepted.or_cannot("start a sandbox")?.or_cannot("accept the gate's connection")?,
            error = instance.startup_error() => return Err(error),
        };
        let gate = socket.peer_cred().or_cannot("identify the gate")?.pid().unwrap_or_default();
        instance.apply_limits(&plan.limits)?;
        let groups = Groups::enforcing(gate, &plan.limits);
        groups.tighten(&plan.limits);
        Ok(Session { socket, groups, instance: guard })
    }
}

/// Binds through the folder's descriptor, because a socket's path may be only 107 bytes long.
fn listen(plan: &Plan) -> std::io::Result<UnixListener> {
    let folder = File::open(plan.scratch())?;
    let listener = UnixListener::bind(format!("/proc/self/fd/{}/socket", folder.as_raw_fd()))?;
    set_mode(&plan.scratch().join("socket"), 0o666).map(|()| listener)
}

impl Session<'_> {
    async fn execute(
        mut self,
        plan: &Plan,
        launch: Option<Launch>,
        proxy: &Arc<Proxy>,
        output: &Output,
    ) -> Result<Exit, Error> {
        let history_bytes = plan.history_len();
        let config = Config {
            user: plan.user,
            file_bytes: history_bytes + plan.limits.disk_bytes.max(TMP_BYTES) + (1 << 20),
            has_egress: proxy.is_needed(),
            proxies_loopback: proxy.reaches_loopback(),
            launch,
        };
        let Ok(Ok(handles)) = timeout(TIMEOUT, exchange(&mut self.socket, &config)).await else {
            drop(self.socket);
            return Err(self.instance.exit_error().await);
        };
        let _proxy = handles.proxy.map(|socket| serve(proxy, socket)).transpose().or_cannot("start the proxy")?;
        let [stdout, stderr] = [handles.stdout, handles.stderr].map(pipe::Receiver::from_owned_fd);
        let (stdout, stderr) = (stdout.or_cannot("read the output")?, stderr.or_cannot("read the output")?);

        let (from_gate, to_gate) = self.socket.into_split();
        let watch = Watch { plan, groups: &self.groups, state: handles.state, history_bytes };
        let mut watching = std::pin::pin!(watch.wait_for_exit(BufReader::new(from_gate).lines(), to_gate));
        let mut reading =
            std::pin::pin!(async { tokio::join!(output.stdout.fill(stdout), output.stderr.fill(stderr)) });
        let ending = tokio::select! {
            ending = &mut watching => {
                let _ = timeout(Duration::from_secs(5), reading).await;
                ending
            }
            _ = &mut reading => watching.await,
        };
        let was_stopped = ending.as_ref().is_some_and(|exit| exit.exceeded.is_some());
        if !was_stopped && self.groups.out_of_memory() == Some(OutOfMemory::Host) {
            return Err(Error::new(
                "this host ran out of memory, and the kernel killed an agent that was within its own limit",
                "Give it more memory, or lower --workers or the policy's max_memory_mb and max_disk_mb.",
            ));
        }
        match ending {
            Some(ending) => Ok(ending),
            None => Err(self.instance.exit_error().await),
        }
    }
}

impl InstanceGuard<'_> {
    async fn exit_error(&mut self) -> Error {
        let instance = self.0.as_mut().expect("a session has an instance");
        let error = timeout(Duration::from_secs(10), instance.startup_error()).await;
        error.unwrap_or_else(|_| Error::msg("the sandbox stopped answering"))
    }
}

async fn exchange(socket: &mut UnixStream, config: &Config) -> std::io::Result<Handles> {
    socket.write_all(&line(config)).await?;
    socket.async_io(Interest::READABLE, || Handles::receive(&*socket)).await
}

fn serve(proxy: &Arc<Proxy>, socket: OwnedFd) -> std::io::Result<AbortOnDropHandle<()>> {
    let listener = std::net::TcpListener::from(socket);
    listener.set_nonblocking(true)?;
    Ok(AbortOnDropHandle::new(tokio::spawn(Arc::clone(proxy).serve(TcpListener::from_std(listener)?))))
}

struct Watch<'a> {
    plan: &'a Plan,
    groups: &'a Groups,
    state: OwnedFd,
    history_bytes: u64,
}

impl Watch<'_> {
    /// Returns `None` if the gate failed for a reason other than the agent's behaviour.
    async fn wait_for_exit(
        self,
        mut reports: Lines<BufReader<OwnedReadHalf>>,
        mut gate: OwnedWriteHalf,
    ) -> Option<Exit> {
        let mut ticks = tokio::time::interval(WATCH_INTERVAL);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let (mut started, mut exceeded) = (None, None);
        let mut deadline = Some(Instant::now() + TIMEOUT);
        let report = loop {
            tokio::select! {
                next = reports.next_line() => match next.ok().flatten().and_then(|line| serde_json::from_str(&line).ok()) {
                    Some(Event::Started) => (started, deadline) = (Some(Instant::now()), deadline.filter(|_| exceeded.is_some())),
                    last => break last,
                },
                now = ticks.tick() => {
                    if deadline.is_some_and(|deadline| now > deadline) {
                        break None;
                    }
                    if let Some(found) = started.filter(|_| exceeded.is_none()).and_then(|started| self.exceeded(started)) {
                        (exceeded, deadline) = (Some(found), Some(now + TIMEOUT));
                        let _ = gate.write_all(&[0]).await;
                    }
                }
            }
        };
        let exceeded = exceeded.or((self.groups.out_of_memory() == Some(OutOfMemory::Run)).then_some(Exceeded::Memory));
        Some(Exit {
            exceeded,
            elapsed: started.map_or(Duration::ZERO, |started| started.elapsed()),
            ran_out_of_processes: self.groups.ran_out_of_processes(),
            ran_out_of_disk: rustix::fs::fstatvfs(&self.state).is_ok_and(|disk| disk.f_bavail == 0),
            state: report.is_some().then_some(self.state),
            report: report.or(exceeded.map(|_| Event::Signalled(libc::SIGKILL)))?,
        })
    }

    fn exceeded(&self, started: Instant) -> Option<Exceeded> {
        let limits = &self.plan.limits;
        if started.elapsed() >= limits.time {
            Some(Exceeded::Time)
        } else if self.memory().is_some_and(|bytes| bytes > limits.memory_bytes) {
            Some(Exceeded::Memory)
        } else if self.entries() > limits.entries {
            Some(Exceeded::Entries)
        } else {
            (self.plan.history_len() > self.history_bytes + limits.disk_bytes).then_some(Exceeded::History)
        }
    }

    /// The files and folders in `state/`. Bubblewrap cannot limit their number, so the host watches it.
    fn entries(&self) -> u64 {
        // One inode is `state/` itself.
        rustix::fs::fstatvfs(&self.state).map_or(0, |disk| (disk.f_files - disk.f_ffree).saturating_sub(1))
    }

    /// The agent's memory use, without `state/`. That is measured before and after, in case a file is deleted
    /// meanwhile.
    fn memory(&self) -> Option<u64> {
        let state =
            || rustix::fs::fstatvfs(&self.state).map_or(0, |disk| (disk.f_blocks - disk.f_bfree) * disk.f_frsize);
        let (before, (private, shared), after) = (state(), self.groups.memory()?, state());
        Some(private + shared.saturating_sub(before.max(after)))
    }
}
