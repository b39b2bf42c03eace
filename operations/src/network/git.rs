//! Fetching one commit with the user's own git, so that their credentials, proxies and URL rewrites apply.
//!
//! The commit goes into a new bare repository, and its objects are read from there. Nothing is checked out, so no hook,
//! filter, submodule or conversion of line ends ever runs.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use clawmark::Error;
use clawmark::skill::source::{EntryKind, Repository, Revision, TreeEntry};
use clawmark::text::{excerpt, printable};

use crate::Host;

/// What a hook of git's passes on about its own repository, and would send our commands there.
const REPOSITORY_VARIABLES: [&str; 10] = [
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_DIR",
    "GIT_GRAFT_FILE",
    "GIT_INDEX_FILE",
    "GIT_NAMESPACE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_QUARANTINE_PATH",
    "GIT_SHALLOW_FILE",
    "GIT_WORK_TREE",
];
const SETTINGS: [&str; 6] = [
    "core.hooksPath=/dev/null",
    "protocol.ext.allow=never",
    "gc.auto=0",
    "maintenance.auto=false",
    // The repository is thrown away afterwards, so nothing has to wait for the disk.
    "core.fsync=none",
    // One pack is quicker to write than a file for each object, and its size shows how much has come.
    "fetch.unpackLimit=1",
];
/// Git packs a local repository as if for a network. Its search for deltas can take longer than all the rest of a sync.
const PACK_LIGHTLY: &str = "--upload-pack=git -c pack.window=0 -c pack.compression=1 upload-pack";
const MAX_LISTING_BYTES: u64 = 64 << 20;
/// How long a fetch may bring nothing. A server can take minutes to pack, and a person to type a password.
const STALL: Duration = Duration::from_mins(5);
const TICK: Duration = Duration::from_millis(2);
const TICKS_PER_LOOK: u32 = 25;
const FETCHED: &str = "refs/fetched";

/// A bare repository of our own.
pub(super) struct Git<'h> {
    pub(super) folder: PathBuf,
    pub(super) host: Host<'h>,
    /// The most that it may grow to.
    pub(super) limit: u64,
}

impl Git<'_> {
    pub(super) fn fetch(&self, url: &str, revision: Revision<'_>) -> Result<Commit, Error> {
        let (Revision::Ref(name) | Revision::Commit(name)) = revision;
        let (one, mut wanted) = (format!("{name}:{FETCHED}"), FETCHED);
        let mut fetched = self.init("sha1").and_then(|()| self.run_fetch(url, &["--depth=1"], &[&one]))?;
        if name.len() == 64 && fetched.is_err()
            || fetched.as_ref().is_err_and(|said| said.contains("mismatched algorithms"))
        {
            fetched = self.init("sha256").and_then(|()| self.run_fetch(url, &["--depth=1"], &[&one]))?;
        }
        // Some servers give out no commit by its id, and the simplest give no shallow history. An abbreviated id, too,
        // can be found only among all the commits.
        let may_be_an_id = name.len() >= 7 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
        if may_be_an_id && fetched.is_err() {
            (fetched, wanted) =
                (self.run_fetch(url, &[], &["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"])?, name);
        } else if fetched.as_ref().is_err_and(|said| said.contains("shallow")) {
            fetched = self.run_fetch(url, &[], &[&one])?;
        }
        let hint = "Check the source and its ref, and that `git ls-remote` can read it.";
        fetched.map_err(|said| Error::invalid(format!("git cannot fetch it: {}", summary(&said, url)), hint))?;

        let id =
            self.output(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{wanted}^{{commit}}")])?;
        let id = id.and_then(|id| String::from_utf8(id).ok()).map(|id| id.trim().to_owned());
        let id = id.filter(|id| !matches!(revision, Revision::Commit(_)) || id.eq_ignore_ascii_case(name)).ok_or_else(
            || {
                let hint = "Its history may have been rewritten. `clawmark skill update` shows what it has now.";
                Error::invalid(format!("it does not have the commit {}", excerpt(name)), hint)
            },
        )?;
        let listing = self.output(&["ls-tree", "-r", "-z", "--long", "--full-tree", &id])?.ok_or_else(damaged)?;
        let entries =
            listing.split_inclusive(|byte| *byte == 0).map(parse_entry).collect::<Option<_>>().ok_or_else(damaged)?;
        Ok(Commit { id, entries, reader: RefCell::new(Piped::start(self.command().args(["cat-file", "--batch"]))?) })
    }

    fn command(&self) -> Command {
        let mut git = Command::new("git");
        for name in REPOSITORY_VARIABLES {
            git.env_remove(name);
        }
        if !io::stdin().is_terminal() {
            git.env("GIT_TERMINAL_PROMPT", "0");
        }
        // The messages are read here, so they must be in English.
        git.env("LANGUAGE", "en")
            .env("GIT_NO_LAZY_FETCH", "1")
            .arg("--no-replace-objects")
            .arg("--git-dir")
            .arg(&self.folder);
        git.args(SETTINGS.iter().flat_map(|setting| ["-c", setting])).stdin(Stdio::null()).stderr(Stdio::null());
        git
    }

    fn init(&self, object_format: &str) -> Result<(), Error> {
        let _ = fs::remove_dir_all(&self.folder);
        let made = self.output(&["init", "--quiet", "--bare", "--template=", "--object-format", object_format])?;
        made.map(drop).ok_or_else(|| {
            Error::invalid("git cannot make a repository", "Check that `git init` works, with 2.29 or newer.")
        })
    }

    /// The inner error is what git said.
    fn run_fetch(&self, url: &str, options: &[&str], refspecs: &[&str]) -> Result<Result<(), String>, Error> {
        let log = self.folder.join("fetch.log");
        let (mut git, is_local) = (self.command(), url.starts_with("file://") || Path::new(url).is_absolute());
        git.args(["fetch", "--quiet", "--no-tags", "--no-recurse-submodules"])
            .args(is_local.then_some(PACK_LIGHTLY))
            .args(options)
            .arg("--")
            .arg(url)
            .args(refspecs);
        git.stdout(Stdio::null()).stderr(File::create(&log).map_err(Error::io("write", &log))?);
        let mut child = Running::start(&mut git)?;
        let (mut size, mut grew_at) = (0, Instant::now());
        for tick in 0.. {
            let status = child.0.try_wait().map_err(cannot_run)?;
            if status.is_some() || tick % TICKS_PER_LOOK == 0 {
                let now = size_of(&self.folder);
                (size, grew_at) = (now, if now > size { Instant::now() } else { grew_at });
                self.check(size, grew_at)?;
            }
            match status {
                Some(status) if status.success() => return Ok(Ok(())),
                Some(_) => break,
                None => std::thread::sleep(TICK),
            }
        }
        Ok(Err(String::from_utf8_lossy(&clawmark::Input::File(&log).read(64 << 10)?).into_owned()))
    }

    fn check(&self, size: u64, grew_at: Instant) -> Result<(), Error> {
        if size > self.limit {
            Err(super::web::too_large(self.limit))
        } else if grew_at.elapsed() > STALL {
            Err(Error::invalid("it stopped answering", "Try again later."))
        } else if self.host.observe(size, 0).is_break() {
            Err(Error::Cancelled)
        } else {
            Ok(())
        }
    }

    /// What a command prints, or `None` if it fails.
    fn output(&self, arguments: &[&str]) -> Result<Option<Vec<u8>>, Error> {
        let (mut git, mut printed) = (Piped::start(self.command().args(arguments))?, Vec::new());
        (&mut git.stdout).take(MAX_LISTING_BYTES + 1).read_to_end(&mut printed).map_err(cannot_run)?;
        if printed.len() as u64 > MAX_LISTING_BYTES {
            let hint = "Ask its publisher for an archive of the skills.";
            return Err(Error::invalid("it has too many files: their list is past the limit of 64 MiB", hint));
        }
        Ok(git.child.0.wait().map_err(cannot_run)?.success().then_some(printed))
    }
}

/// A commit that has been fetched.
pub(super) struct Commit {
    id: String,
    entries: Vec<TreeEntry>,
    reader: RefCell<Piped>,
}

impl Repository for Commit {
    fn commit(&self) -> &str {
        &self.id
    }

    fn entries(&self) -> &[TreeEntry] {
        &self.entries
    }

    fn read(&self, entry: &TreeEntry, write: &mut dyn FnMut(&[u8]) -> Result<(), Error>) -> Result<(), Error> {
        let Piped { child, stdout } = &mut *self.reader.borrow_mut();
        let (stdin, mut header) = (child.0.stdin.as_mut().expect("it is piped"), String::new());
        stdin
            .write_all(format!("{}\n", entry.id).as_bytes())
            .and_then(|()| stdout.read_line(&mut header))
            .map_err(cannot_run)?;
        if header != format!("{} blob {}\n", entry.id, entry.size) {
            return Err(damaged());
        }
        let mut content = stdout.take(entry.size);
        while content.limit() > 0 {
            let piece =
                Some(content.fill_buf().map_err(cannot_run)?).filter(|piece| !piece.is_empty()).ok_or_else(damaged)?;
            let len = write(piece).map(|()| piece.len())?;
            content.consume(len);
        }
        // A line break follows each object.
        stdout.read_exact(&mut [0]).map_err(cannot_run)
    }
}

/// A process that does not outlive its use.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> Result<Self, Error> {
        command.spawn().map(Self).map_err(cannot_run)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Piped {
    child: Running,
    stdout: BufReader<ChildStdout>,
}

impl Piped {
    fn start(command: &mut Command) -> Result<Self, Error> {
        let mut child = Running::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let stdout = BufReader::with_capacity(64 << 10, child.0.stdout.take().expect("it is piped"));
        Ok(Self { child, stdout })
    }
}

/// Reads `MODE TYPE ID SIZE`, a tab, the path, and a zero byte.
fn parse_entry(line: &[u8]) -> Option<TreeEntry> {
    let line = String::from_utf8_lossy(line.strip_suffix(b"\0")?);
    let (fields, path) = line.split_once('\t')?;
    let [mode, _, id, size] = fields.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let kind = match mode {
        "160000" => EntryKind::Submodule,
        "120000" => EntryKind::Link,
        "100755" => EntryKind::Executable,
        _ => EntryKind::File,
    };
    let size = if kind == EntryKind::Submodule { 0 } else { size.parse().ok()? };
    Some(TreeEntry { path: path.to_owned(), kind, size, id: id.to_owned() })
}

fn size_of(folder: &Path) -> u64 {
    let size = |entry: fs::DirEntry| match entry.metadata() {
        Ok(found) if found.is_dir() => size_of(&entry.path()),
        found => found.map_or(0, |found| found.len()),
    };
    fs::read_dir(folder).into_iter().flatten().flatten().map(size).sum()
}

/// The lines of git's that name the cause, without any credentials that `url` has.
fn summary(said: &str, url: &str) -> String {
    let authority = url.split_once("://").and_then(|(_, rest)| rest.split('/').next());
    let user = authority.and_then(|authority| authority.rsplit_once('@')).map(|(user, _)| format!("{user}@"));
    let said = user.map_or_else(|| said.to_owned(), |user| said.replace(&user, ""));
    let lines: Vec<_> =
        said.lines().map(|line| line.trim().trim_start_matches("fatal: ")).filter(|line| !line.is_empty()).collect();
    // A line that ends in a colon announces a command, which follows it.
    let count = if lines.get(1).is_some_and(|line| line.ends_with(':')) { 3 } else { 2 };
    printable(&lines[..lines.len().min(count)].join(" ").chars().take(400).collect::<String>()).into_owned()
}

fn damaged() -> Error {
    Error::invalid("git cannot read the commit that it fetched", "Check the source with `git fsck`.")
}

#[expect(clippy::needless_pass_by_value, reason = "it is passed to `map_err`")]
fn cannot_run(error: io::Error) -> Error {
    Error::invalid(format!("cannot run git: {error}"), "Check that git is installed, and is on the PATH.")
}
