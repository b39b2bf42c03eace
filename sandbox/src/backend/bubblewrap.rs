//! Namespaces by bubblewrap, and limits by cgroups of our own.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use tokio::io::AsyncReadExt;
use tokio::process::{Child, ChildStdout, Command};

use super::Cell;
use crate::cgroup::{Nest, Nursery};
use crate::fault::{Attempt, Fault};
use crate::gate;
use crate::limits::{Allowance, Gap, Limit};
use crate::plan::{AGENT, HOSTNAME, Plan};

/// What an interpreter needs of the host: the distribution's programs, and the public certificate authorities.
const SYSTEM: [&str; 16] = [
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/bin",
    "/lib",
    "/lib64",
    "/etc/alternatives",
    "/etc/ssl/certs",
    "/etc/ssl/cert.pem",
    "/etc/ca-certificates/extracted",
    "/etc/pki/ca-trust/extracted",
    "/etc/pki/tls/certs",
    "/etc/pki/tls/cert.pem",
    "/etc/crypto-policies",
];
const NAMESPACES: [&str; 5] =
    ["--unshare-ipc", "--unshare-pid", "--unshare-net", "--unshare-uts", "--unshare-cgroup-try"];
const INSTALL: &str = "Install the package bubblewrap, 0.7 or newer, or use --sandbox container.";

pub(crate) struct Bubblewrap {
    program: PathBuf,
    gate: PathBuf,
    /// The host's paths that show inside, under their own names.
    shown: Vec<PathBuf>,
    search_path: Vec<PathBuf>,
    nursery: Nursery,
}

pub(crate) struct Jail {
    process: Child,
    nest: Nest,
}

impl Bubblewrap {
    pub(super) fn open(toolchains: &[PathBuf], private: &Path) -> Result<Self, Fault> {
        let on_path = std::env::var_os("PATH").unwrap_or_default();
        let program = std::env::split_paths(&on_path).map(|folder| folder.join("bwrap")).find(|file| file.is_file());
        let program = program.ok_or_else(|| Fault::new("there is no sandbox: bwrap is not on the PATH", INSTALL))?;

        let resolve = |folder: &PathBuf| folder.canonicalize().or_cannot(&format!("use {}", folder.display()));
        let toolchains = toolchains.iter().map(resolve).collect::<Result<Vec<_>, _>>()?;
        let search_path = toolchains.iter().map(|folder| folder.join("bin")).chain(["/usr/bin".into(), "/bin".into()]);
        let search_path = search_path.collect();
        let shown: Vec<_> = SYSTEM.iter().map(PathBuf::from).filter(|path| path.exists()).chain(toolchains).collect();
        if let Some(folder) = shown.iter().find(|folder| private.starts_with(folder)) {
            let message = format!("agents can read {}, and the data folder is inside it", folder.display());
            return Err(Fault::new(message, "Keep the data somewhere else."));
        }
        Ok(Self { program, gate: gate::program()?, shown, search_path, nursery: Nursery::open() })
    }

    /// A link that leads out of what is shown would dangle inside.
    pub(super) fn has(&self, interpreter: &str) -> bool {
        let mut files = self.search_path.iter().filter_map(|folder| folder.join(interpreter).canonicalize().ok());
        files.any(|file| file.is_file() && self.shown.iter().any(|folder| file.starts_with(folder)))
    }

    pub(super) fn explain(&self, limit: Limit) -> Gap {
        Gap {
            limit,
            cause: self.nursery.obstacle(limit).unwrap_or("its cgroup did not take the limit").to_owned(),
            remedy: "Give the command a cgroup of its own: put `systemd-run --user --scope -p Delegate=yes` before it, \
                     or `Delegate=yes` in its unit.",
        }
    }

    pub(super) async fn start(&self, plan: &Plan, cell: &mut Option<Cell>) -> Result<(), Fault> {
        let mut process = self.spawn(plan)?;
        let info = process.stdout.take().expect("it was piped");
        let nest = self.nursery.nest();
        *cell = Some(Cell::Bubblewrap(Jail { process, nest: nest.clone() }));
        nest.create().or_cannot("make the run's cgroups")?;

        // Moving a process waits some 10 ms for the kernel, so that is done while bubblewrap mounts.
        // If there is no such process, bubblewrap has failed, and will say why.
        let Some(gate) = first_process(info).await else { return Ok(()) };
        match tokio::task::spawn_blocking(move || nest.adopt(gate)).await.or_cannot("finish a task")? {
            Err(error) if error.raw_os_error() == Some(libc::ESRCH) => Ok(()),
            adopted => adopted.or_cannot("put the run into its cgroups"),
        }
    }

    fn spawn(&self, plan: &Plan) -> Result<Child, Fault> {
        let search_path = std::env::join_paths(&self.search_path).or_cannot("name the toolchains")?;
        let mut command = Command::new(&self.program);
        command.args(self.arguments(plan)).env_clear().env("PATH", search_path).current_dir("/");
        // Its own group, so that Ctrl-C reaches the host alone, which then stops runs in order.
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
        command.spawn().map_err(|error| match error.kind() {
            ErrorKind::NotFound => Fault::new("there is no sandbox: bwrap is gone", INSTALL),
            _ => Fault::plain(format!("cannot start bwrap: {error}")),
        })
    }

    fn arguments(&self, plan: &Plan) -> Vec<OsString> {
        let mut all = Vec::new();
        macro_rules! add {
            ($($argument:expr),+) => { all.extend([$(OsString::from($argument)),+]) };
        }
        all.extend(NAMESPACES.map(OsString::from));
        add!("--as-pid-1", "--info-fd", "1", "--new-session", "--hostname", HOSTNAME, "--cap-drop", "ALL");
        if rustix::process::geteuid().is_root() {
            // In a user namespace of root's the agent would still own root's files. So the gate becomes nobody.
            add!("--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID");
        } else {
            add!("--unshare-user");
        }
        // Left to itself, bubblewrap would make these for its own user alone.
        add!("--dir", "/etc", "--dir", AGENT, "--dir", gate::FOLDER);
        add!("--proc", "/proc", "--dev", "/dev");
        for (target, bytes) in plan.tmpfs() {
            add!("--perms", "1777", "--size", bytes.to_string(), "--tmpfs", target);
        }
        for path in &self.shown {
            path.ancestors().skip(1).collect::<Vec<_>>().iter().rev().for_each(|above| add!("--dir", above));
            match path.read_link() {
                Ok(target) => add!("--symlink", target, path),
                Err(_) => add!("--ro-bind", path, path),
            }
        }
        for bind in &plan.binds {
            add!(if bind.is_writable { "--bind" } else { "--ro-bind" }, &bind.source, &bind.target);
        }
        add!("--ro-bind", &self.gate, gate::PROGRAM, "--remount-ro", "/dev", "--remount-ro", "/");
        add!("--", gate::PROGRAM, gate::ARGUMENT);
        all
    }
}

impl Jail {
    /// Only now, so that building the walls is not charged to the agent's share of the processor.
    pub(super) fn confine(&self, allowance: &Allowance) -> Result<(), Fault> {
        self.nest.limit(allowance).or_cannot("set the run's limits")
    }

    pub(super) async fn collapse(&mut self) -> Fault {
        let mut said = String::new();
        if let Some(stderr) = &mut self.process.stderr {
            let _ = stderr.take(4 << 10).read_to_string(&mut said).await;
        }
        Fault::new(
            format!("bubblewrap could not make a sandbox: {}", said.trim()),
            "It must be 0.7 or newer, and needs user namespaces unless it runs as root: see the sysctls \
             user.max_user_namespaces and kernel.apparmor_restrict_unprivileged_userns.",
        )
    }

    /// The gate ends once the host hangs up, and the kernel then ends all that is inside.
    pub(super) async fn remove(mut self) {
        let _ = self.process.kill().await;
        self.nest.remove().await;
    }
}

/// Reads the JSON that `--info-fd` gives, after which bubblewrap closes the pipe.
async fn first_process(info: ChildStdout) -> Option<u64> {
    let mut text = Vec::new();
    info.take(4 << 10).read_to_end(&mut text).await.ok()?;
    serde_json::from_slice::<serde_json::Value>(&text).ok()?["child-pid"].as_u64()
}
