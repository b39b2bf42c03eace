//! A description of one sandbox that either backend can build.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use clawmark::bundle::{CODE, HISTORY, INSTRUCTIONS, MANIFEST, STATE};
use tempfile::TempDir;

use crate::error::{Error, ResultExt};
use crate::gate::{self, User};
use crate::limits::{ResourceLimits, TMP_BYTES};

/// The agent's folder inside the sandbox.
pub(crate) const AGENT: &str = "/agent";
pub(crate) const HOSTNAME: &str = "agent";

/// What all of a sandbox's runs share.
#[derive(Clone)]
pub(crate) struct SharedFiles {
    folder: PathBuf,
    pub(crate) user: User,
}

impl SharedFiles {
    pub(crate) fn create(folder: &Path) -> Result<Self, Error> {
        let user = User::for_agents();
        let files = [
            ("passwd", format!("agent:x:{}:{}::/tmp:/bin/false\n", user.uid, user.gid)),
            ("hosts", format!("127.0.0.1 localhost {HOSTNAME}\n::1 localhost\n")),
        ];
        let create = || {
            fs::create_dir_all(folder)?;
            for (name, content) in &files {
                fs::write(folder.join(name), content)?;
                set_mode(&folder.join(name), 0o644)?;
            }
            folder.canonicalize()
        };
        Ok(Self { folder: create().map_err(|cause| Error::io("prepare the sandbox's folder", &cause))?, user })
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }
}

/// A file or folder of the host that is mounted inside.
pub(crate) struct Bind {
    pub(crate) source: PathBuf,
    pub(crate) target: String,
    pub(crate) is_writable: bool,
}

impl Bind {
    pub(crate) fn read_only(source: PathBuf, target: impl Into<String>) -> Self {
        Self { source, target: target.into(), is_writable: false }
    }
}

pub(crate) struct Plan {
    pub(crate) image: String,
    pub(crate) limits: ResourceLimits,
    pub(crate) user: User,
    pub(crate) binds: Vec<Bind>,
    /// The agent's copy of `history.log`. It is opened in advance, since the agent may remove its permissions.
    pub(crate) history: File,
    /// Holds that file, and the gate's socket.
    scratch: TempDir,
}

impl Plan {
    /// Mounts only what the owner signed, and `state/` for the gate to copy. A relay could have added any other file.
    pub(crate) fn for_agent(
        shared: &SharedFiles,
        tree: &Path,
        image: &str,
        limits: ResourceLimits,
    ) -> Result<Self, Error> {
        let mut plan = Self { limits, ..Self::empty(shared, image.to_owned())? };
        plan.admit(tree).map_err(|cause| Error::io("prepare the agent's files", &cause))?;
        Ok(plan)
    }

    pub(crate) fn empty(shared: &SharedFiles, image: String) -> Result<Self, Error> {
        let scratch = tempfile::tempdir_in(&shared.folder).or_cannot("make the run's folder")?;
        let history = File::create_new(scratch.path().join(HISTORY)).or_cannot("make the agent's history")?;
        let binds = vec![
            Bind::read_only(shared.folder.join("passwd"), "/etc/passwd"),
            Bind::read_only(shared.folder.join("hosts"), "/etc/hosts"),
            Bind::read_only(scratch.path().join("socket"), gate::SOCKET),
            Bind::read_only(gate::program(&shared.folder).or_cannot("find this program's file")?, gate::PROGRAM),
        ];
        Ok(Self { image, limits: ResourceLimits::PROBE, user: shared.user, binds, history, scratch })
    }

    pub(crate) fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    pub(crate) fn history_len(&self) -> u64 {
        self.history.metadata().map_or(0, |history| history.len())
    }

    /// The writable folders, each with the size of its tmpfs.
    pub(crate) fn tmpfs(&self) -> [(&'static str, u64); 3] {
        [(gate::STATE, self.limits.disk_bytes), ("/tmp", TMP_BYTES), ("/dev/shm", TMP_BYTES)]
    }

    fn admit(&mut self, tree: &Path) -> io::Result<()> {
        for folder in [CODE, INSTRUCTIONS, STATE] {
            fs::create_dir_all(tree.join(folder))?;
        }
        // The agent may run as another user, so it needs read access whatever the host's umask is.
        if fs::metadata(tree.join(CODE))?.permissions().mode() & 0o005 != 0o005 {
            open_to_all(tree)?;
        }
        let history = self.scratch().join(HISTORY);
        fs::copy(tree.join(HISTORY), &history)?;
        set_mode(&history, 0o666)?;

        for name in [CODE, INSTRUCTIONS, MANIFEST] {
            self.binds.push(Bind::read_only(tree.join(name), format!("{AGENT}/{name}")));
        }
        self.binds.push(Bind::read_only(tree.join(STATE), gate::RECEIVED_STATE));
        self.binds.push(Bind { source: history, target: format!("{AGENT}/{HISTORY}"), is_writable: true });
        Ok(())
    }
}

/// Makes a tree readable by everyone. It must be verified, so that it has only files and folders.
fn open_to_all(tree: &Path) -> io::Result<()> {
    let mut pending = vec![tree.to_owned()];
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let is_folder = entry.file_type()?.is_dir();
            set_mode(&entry.path(), if is_folder { 0o755 } else { 0o644 })?;
            pending.extend(is_folder.then(|| entry.path()));
        }
    }
    Ok(())
}

pub(crate) fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(mode))
}
