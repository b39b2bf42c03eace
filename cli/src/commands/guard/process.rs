//! The running framework that called a hook. Its command line names folders that no event and no setting does.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::{Path, PathBuf};

use clawmark::workspace::Framework;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

use crate::system;

/// A shell and a launcher may stand between a framework and its hook.
const MAX_ANCESTORS: usize = 4;

pub(super) struct Process {
    pid: Pid,
    started: u64,
    arguments: Vec<OsString>,
    pub(super) program: Option<PathBuf>,
}

impl Process {
    pub(super) fn of(framework: Framework) -> Option<Self> {
        let named = system::variable("CLAUDE_PID").filter(|_| framework == Framework::ClaudeCode);
        let named = named.and_then(|pid| pid.to_str()?.parse().ok());
        let (mut system, mut pid) = (System::new().ok()?, named.or_else(|| sysinfo::get_current_pid().ok())?);
        let wanted =
            ProcessRefreshKind::nothing().without_tasks().with_cmd(UpdateKind::Always).with_exe(UpdateKind::Always);
        for _ in 0..=MAX_ANCESTORS {
            system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
            let process = system.process(pid)?;
            if named.is_some() || process.name().to_string_lossy().starts_with(framework.program()) {
                let (arguments, program) = (process.cmd().to_vec(), process.exe().map(Path::to_owned));
                return Some(Self { pid, started: process.start_time(), arguments, program });
            }
            pid = process.parent()?;
        }
        None
    }

    /// A name that a later process with the same number does not have.
    pub(super) fn identity(&self) -> String {
        format!("{}-{}", self.pid, self.started)
    }

    /// The values of an option that may be repeated. `--add-dir` also takes several at once.
    pub(super) fn values_of(&self, option: &str) -> Vec<&OsStr> {
        let most = if option == "--add-dir" { usize::MAX } else { 1 };
        let mut values = Vec::new();
        for (at, argument) in self.arguments.iter().enumerate() {
            let following =
                self.arguments[at + 1..].iter().take_while(|next| !next.as_encoded_bytes().starts_with(b"-"));
            match argument.to_str().and_then(|text| text.strip_prefix(option)) {
                Some("") => values.extend(following.take(most).map(OsString::as_os_str)),
                Some(rest) => values.extend(rest.strip_prefix('=').map(OsStr::new)),
                None => {}
            }
        }
        values
    }

    /// Whether its options add to its settings files, or leave some of them out.
    pub(super) fn overrides_settings(&self, framework: Framework) -> bool {
        let has = |option: &str| {
            self.arguments.iter().any(|argument| argument.to_string_lossy().split('=').next() == Some(option))
        };
        if framework == Framework::Codex {
            return ["--ignore-user-config", "--profile", "-p"].into_iter().any(has);
        }
        let is_partial = |sources: &&OsStr| sources.to_string_lossy().split(',').count() < 3;
        has("--settings") || self.values_of("--setting-sources").iter().any(is_partial)
    }

    /// Whether it runs without a screen of its own, as `claude --print` and `codex exec` do.
    pub(super) fn is_headless(&self, framework: Framework) -> bool {
        let signs: &[&str] = if framework == Framework::Codex { &["exec", "e", "review"] } else { &["-p", "--print"] };
        self.arguments.iter().any(|argument| signs.iter().any(|sign| argument == sign))
    }

    /// Adds to its standard error. Only Linux offers that, and the ruling does not depend on it.
    pub(super) fn tell(&self, notice: &str) {
        let stream = std::fs::OpenOptions::new().append(true).open(format!("/proc/{}/fd/2", self.pid));
        let _ = stream.and_then(|mut stream| stream.write_all(format!("{notice}\n").as_bytes()));
    }
}
