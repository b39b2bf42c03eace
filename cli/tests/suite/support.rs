use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const CLAWMARK: &str = env!("CARGO_BIN_EXE_clawmark");

/// A working folder that is also the home folder, with a data folder of its own inside.
pub(crate) struct Home(TempDir);

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Home {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a key, the agent `tally`, and `tally.claw`.
    pub(crate) fn with_bundle() -> Self {
        let home = Self::new();
        for arguments in ["key new", "init tally", "pack tally"] {
            home.run(arguments).exits(0);
        }
        home
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Writes a skill whose front matter has its folder's name.
    pub(crate) fn skill(&self, folder: &str, body: &str) {
        let name = folder.rsplit('/').next().unwrap();
        self.write(
            &format!("{folder}/SKILL.md"),
            format!("---\nname: {name}\ndescription: Does {name}.\n---\n{body}\n"),
        );
    }

    /// The state of the skill in `folder`, as a copy in use.
    pub(crate) fn state(&self, folder: &str) -> String {
        self.run(&format!("skill verify {folder} --installed --json")).json()["state"].as_str().unwrap().to_owned()
    }

    /// The places and names that skills are approved at.
    pub(crate) fn approved(&self) -> Vec<String> {
        let lock: Value = serde_json::from_slice(&self.read("data/skills/skills.lock")).unwrap();
        lock["skills"].as_object().unwrap().keys().cloned().collect()
    }

    pub(crate) fn has_staging(&self) -> bool {
        self.0
            .path()
            .read_dir()
            .unwrap()
            .any(|entry| entry.unwrap().file_name().to_string_lossy().starts_with(".clawmark"))
    }

    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .stdin(Stdio::null())
            // The command finds agents through these, and must never reach those of whoever runs the tests.
            .env_clear()
            .envs(std::env::vars_os().filter(|(name, _)| name == "PATH" || name == "TMPDIR"))
            .env("HOME", self.0.path())
            .envs([("LANG", "C.UTF-8"), ("TERM", "xterm")])
            .env("CLAWP2P_DATA_DIR", self.path("data"))
            .env("CLAWMARK", CLAWMARK);
        command
    }

    /// Runs `clawmark` with arguments that are split at spaces.
    pub(crate) fn run(&self, arguments: &str) -> Run {
        // `status` asks each framework on the `PATH` for its version.
        Run::of(self.command(CLAWMARK).env_remove("PATH").args(arguments.split(' ')))
    }

    /// Runs a shell script, in which `$CLAWMARK` is the command.
    pub(crate) fn shell(&self, script: &str) -> Run {
        Run::of(self.command("sh").args(["-ec", script]))
    }
}

impl Run {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    #[track_caller]
    pub(crate) fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, Some(status), "{self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn says(&self, words: &str) -> &Self {
        let stream = if self.status == Some(2) { &self.stderr } else { &self.stdout };
        assert!(stream.contains(words), "{words:?} is not in {self:#?}");
        self
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

pub(crate) fn cases(kind: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../conformance/cases").join(kind)
}

/// Whether a test can use `what`. If not, says that it is skipped, or in CI fails.
pub(crate) fn is_available(what: &str, available: bool) -> bool {
    if !available {
        assert!(std::env::var_os("CI").is_none(), "CI needs {what}");
        // Unlike `eprintln!`, this is shown for a test that passes.
        let _ = writeln!(std::io::stderr(), "skipped: a test that needs {what}");
    }
    available
}

pub(crate) fn has_tool(name: &str) -> bool {
    let found =
        Command::new("sh").args(["-c", "command -v \"$0\"", name]).output().is_ok_and(|output| output.status.success());
    is_available(name, found)
}
