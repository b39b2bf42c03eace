//! Sources that have been fetched, and the skills that are taken out of them.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::fetcher::{Fetcher, Repository, Revision};
use super::location::{Source, without_credentials};
use super::repository::SkillTree;
use crate::fs::{self, Folder, FolderWriter, Kind};
use crate::limits::lowered;
use crate::report::{EarlyExit, Findings};
use crate::size::Size;
use crate::skill::discovery::{Artifact, ArtifactKind, Index, IndexEntry};
use crate::skill::envelope::Envelope;
use crate::skill::files::name_of;
use crate::skill::folder::signature_in;
use crate::skill::{INSTRUCTIONS, Origin, SourceKind, Upload, Verifier, signature_file, statement};
use crate::text::excerpt;
use crate::{Error, Input};

/// The most that is fetched of one repository.
const MAX_REPOSITORY_BYTES: u64 = 2 << 30;
const MAX_ARCHIVE_BYTES: u64 = 256 << 20;
/// The most that one command takes out of its sources. A small repository can describe a huge tree.
const MAX_UNPACKED_BYTES: u64 = 8 << 30;

/// One state of a source.
pub(super) struct Checkout {
    /// Its kind is known by now.
    pub(super) source: Source,
    pub(super) content: Content,
}

pub(super) enum Content {
    Repository(Box<dyn Repository>),
    /// The folder that it was unpacked to, and the paths of its files.
    Archive(PathBuf, Vec<String>),
    /// Each URL is absolute.
    Index(Vec<IndexEntry>),
}

/// A skill in a private folder.
pub(super) struct Download {
    /// The folder, or why the skill was not written to one.
    pub(super) folder: Result<PathBuf, Findings>,
    /// Its submodules, any `.git`, and the files that its signature leaves out.
    pub(super) left_out: Vec<String>,
}

/// Fetches each source once, however many skills come from it.
pub(super) struct Downloader<'a> {
    fetcher: &'a dyn Fetcher,
    verifier: Verifier<'a>,
    checkouts: BTreeMap<(Source, Option<String>), Rc<Checkout>>,
    names_used: Cell<u64>,
    folders: Vec<PathBuf>,
    unpacked_bytes: u64,
}

impl<'a> Downloader<'a> {
    pub(super) fn new(fetcher: &'a dyn Fetcher, verifier: Verifier<'a>) -> Self {
        Self {
            fetcher,
            verifier,
            checkouts: BTreeMap::new(),
            names_used: Cell::new(0),
            folders: Vec::new(),
            unpacked_bytes: 0,
        }
    }

    /// The source at `commit`, or else as it is now.
    pub(super) fn open(&mut self, source: &Source, commit: Option<&str>) -> Result<Rc<Checkout>, Error> {
        let key = (Source { within: String::new(), ..source.clone() }, commit.map(str::to_owned));
        if let Some(checkout) = self.checkouts.get(&key) {
            return Ok(Rc::clone(checkout));
        }
        let (kind, content) = self.fetch(source, commit).map_err(|error| source.blame(error))?;
        let location = if kind == SourceKind::Index { source.index_url() } else { source.location.clone() };
        let checkout = Rc::new(Checkout { source: Source { kind: Some(kind), location, ..key.0.clone() }, content });
        self.checkouts.insert(key, Rc::clone(&checkout));
        Ok(checkout)
    }

    /// The skill at `path` of a checkout, which must have one there.
    pub(super) fn take(&mut self, checkout: &Checkout, path: &str) -> Result<Download, Error> {
        let unpacked = match &checkout.content {
            _ if !checkout.has_skill(path) => {
                let hint = "It may have been moved. Add it again, or remove it with `clawmark skill remove`.";
                Err(Error::invalid(format!("it has no skill \"{}\" any more", excerpt(path)), hint).into())
            }
            Content::Repository(repository) => self.take_tree(&**repository, path),
            Content::Archive(folder, _) => Ok((folder.join(path), Vec::new())),
            Content::Index(_) => self.take_artifact(checkout.artifact(path).expect("it has the skill")),
        };
        Download::of(unpacked).map_err(|error| checkout.source.blame(error))
    }

    /// The skill that a lock file's entry names. An index is not asked, since it may have moved on.
    pub(super) fn take_locked(&mut self, name: &str, origin: &Origin) -> Result<Download, Error> {
        let source = Source::of_origin(origin, &self.verifier.lock.anchors)?;
        if let Some(artifact) = &origin.artifact {
            let url = self.fetcher.resolve(&source.location, &artifact.url);
            let unpacked =
                url.map_err(EarlyExit::from).and_then(|url| self.take_artifact(&Artifact { url, ..artifact.clone() }));
            return Download::of(unpacked).map_err(|mut error| {
                // An artifact's URL may be nothing but a digest.
                if let Error::Invalid(invalid) = &mut error {
                    invalid.problem = format!("for \"{}\", {}", excerpt(name), invalid.problem);
                }
                source.blame(error)
            });
        }
        let checkout = self.open(&source, origin.commit.as_deref())?;
        self.take(&checkout, &origin.path)
    }

    fn fetch(&mut self, source: &Source, commit: Option<&str>) -> Result<(SourceKind, Content), Error> {
        let repository = || {
            let limit = lowered(MAX_REPOSITORY_BYTES, self.verifier.limits.file_bytes);
            let revision = commit.map_or(source.revision(), Revision::Commit);
            Ok((SourceKind::Git, Content::Repository(self.fetcher.repository(&source.location, revision, limit)?)))
        };
        let index = |entries| (SourceKind::Index, Content::Index(entries));
        match source.kind {
            Some(SourceKind::Git) => repository(),
            Some(SourceKind::Index) => {
                let hint = "Check the URL. A hub serves its index only with --share-skills.";
                self.fetch_index(source)?.map(index).ok_or_else(|| Error::invalid("it has no index of skills", hint))
            }
            Some(SourceKind::Archive) => {
                let file =
                    if source.is_local() { source.location.clone().into() } else { self.fetch_file(&source.location)? };
                let (folder, paths) = EarlyExit::split(self.unpack(&file))?.map_err(refused_archive)?;
                Ok((SourceKind::Archive, Content::Archive(folder, paths)))
            }
            None => self.fetch_index(source)?.map(index).map_or_else(repository, Ok).map_err(|error| match error {
                Error::Invalid(invalid) => {
                    Error::invalid(format!("it has no index of skills, and {}", invalid.problem), invalid.hint)
                }
                other => other,
            }),
        }
    }

    /// `None` if the site has no index. Many answer any path with a page, which is none either.
    fn fetch_index(&self, source: &Source) -> Result<Option<Vec<IndexEntry>>, Error> {
        let (url, file) = (source.index_url(), self.new_path()?);
        if !self.fetcher.download(&url, &file, Index::MAX_FILE_BYTES as u64)? {
            return Ok(None);
        }
        let bytes = fs::read(&file, Index::MAX_FILE_BYTES)?;
        if bytes.trim_ascii_start().starts_with(b"<") {
            return Ok(None);
        }
        let mut entries = Index::parse(&bytes)?.skills;
        for IndexEntry { artifact, .. } in &mut entries {
            artifact.url = self.fetcher.resolve(&url, &artifact.url)?;
        }
        Ok(Some(entries))
    }

    fn fetch_file(&self, url: &str) -> Result<PathBuf, Error> {
        let file = self.new_path()?;
        if self.fetcher.download(url, &file, lowered(MAX_ARCHIVE_BYTES, self.verifier.limits.file_bytes))? {
            return Ok(file);
        }
        let hint = "Check the URL. If that version has been withdrawn, `clawmark skill update` looks for another, and `clawmark skill remove` drops the skill.";
        Err(Error::invalid(format!("the server will not give {}", excerpt(&without_credentials(url))), hint))
    }

    fn take_tree(&mut self, repository: &dyn Repository, path: &str) -> Result<(PathBuf, Vec<String>), EarlyExit> {
        let tree = SkillTree::of(repository, path, &self.verifier)?;
        self.count(tree.size())?;
        let mut folder = self.new_folder()?;
        tree.write(repository, &mut folder)?;
        Ok((folder.path().to_owned(), tree.submodules))
    }

    fn take_artifact(&mut self, artifact: &Artifact) -> Result<(PathBuf, Vec<String>), EarlyExit> {
        let file = self.fetch_file(&artifact.url)?;
        let (parent, name) = (Folder::open(&file.with_file_name("."))?, file.file_name().unwrap_or_default());
        let Some(Kind::File(stamp)) = parent.kind_of(name)? else { return Err(Error::Changed(file).into()) };
        if parent.digest(name, stamp, |_, _| Ok(()))? != artifact.digest {
            let message = format!("{} is not the file that was listed", excerpt(&without_credentials(&artifact.url)));
            return Err(Error::invalid(message, REWRITTEN).into());
        }
        self.count(stamp.size)?;
        if artifact.kind == ArtifactKind::Archive {
            return Ok((self.unpack(&file)?.0, Vec::new()));
        }
        let mut folder = self.new_folder()?;
        folder.create(INSTRUCTIONS)?;
        parent.read_pieces(name, stamp, |_, piece| folder.append(piece))?;
        Ok((folder.path().to_owned(), Vec::new()))
    }

    fn unpack(&mut self, archive: &Path) -> Result<(PathBuf, Vec<String>), EarlyExit> {
        let mut folder = self.new_folder()?;
        let files = self.verifier.unpack(Upload::Archive(Input::File(archive)), &mut folder)?;
        self.count(files.iter().map(|(_, size)| size).sum())?;
        Ok((folder.path().to_owned(), files.into_iter().map(|(path, _)| path).collect()))
    }

    fn count(&mut self, bytes: u64) -> Result<(), Error> {
        self.unpacked_bytes = self.unpacked_bytes.saturating_add(bytes);
        if self.unpacked_bytes > MAX_UNPACKED_BYTES {
            let message = format!("its skills are past the limit of {} for one command", Size(MAX_UNPACKED_BYTES));
            return Err(Error::invalid(message, "Pick fewer with --skill."));
        }
        self.verifier.work.report(0, 0)
    }

    fn new_path(&self) -> Result<PathBuf, Error> {
        self.names_used.update(|count| count + 1);
        Ok(self.fetcher.scratch()?.join(format!("download-{}", self.names_used.get())))
    }

    fn new_folder(&mut self) -> Result<FolderWriter, Error> {
        let path = self.new_path()?;
        self.folders.push(path.clone());
        FolderWriter::new(path.clone(), &path)
    }
}

/// The fetcher would remove the folders with the rest of its scratch, but on one thread.
impl Drop for Downloader<'_> {
    fn drop(&mut self) {
        let _ = self.verifier.work.for_each(&mut self.folders, |folder, _| fs::remove_all(folder));
    }
}

/// The next step when a source no longer has the bytes that it had.
pub(super) const REWRITTEN: &str =
    "The source has been rewritten. Read the change with `clawmark skill update`, or ask its publisher.";

fn refused_archive(findings: Findings) -> Error {
    let reasons: Vec<_> = findings.into_iter().take(3).map(|reason| reason.to_string()).collect();
    Error::invalid(
        format!("the archive is refused: {}", reasons.join(" ")),
        "If it is of a repository, give that instead.",
    )
}

impl Source {
    /// Says which source an error is about.
    pub(super) fn blame(&self, mut error: Error) -> Error {
        if let Error::Invalid(invalid) = &mut error {
            (invalid.file, invalid.line) = (Some(self.public().into()), None);
        }
        error
    }
}

impl Checkout {
    pub(super) fn commit(&self) -> Option<&str> {
        match &self.content {
            Content::Repository(repository) => Some(repository.commit()),
            _ => None,
        }
    }

    pub(super) fn artifact(&self, name: &str) -> Option<&Artifact> {
        let Content::Index(entries) = &self.content else { return None };
        entries.iter().find(|entry| entry.summary.name == name).map(|entry| &entry.artifact)
    }
}

impl Download {
    fn of(unpacked: Result<(PathBuf, Vec<String>), EarlyExit>) -> Result<Self, Error> {
        match EarlyExit::split(unpacked)? {
            Ok((folder, mut left_out)) => {
                left_out.extend(drop_unwanted(&folder)?);
                Ok(Self { folder: Ok(folder), left_out })
            }
            Err(findings) => Ok(Self { folder: Err(findings), left_out: Vec::new() }),
        }
    }
}

/// Removes what the skill's signature leaves out, and any `.git`, whose settings could run programs. Returns their paths.
///
/// Installing drops the first only for a trusted signer. Doing it for every signer gives the skill one digest on all machines.
fn drop_unwanted(skill: &Path) -> Result<Vec<String>, Error> {
    let read = |bytes: Vec<u8>| statement::read(&Envelope::read(&bytes).ok()?.payload).ok();
    let manifest = signature_in(skill)?.and_then(read);
    let (folder, mut dropped) = (Folder::open(skill)?, Vec::new());
    let mut waiting = folder.list("")?;
    let signature = signature_file(|name| waiting.iter().any(|entry| entry.path == name));
    while let Some(entry) = waiting.pop() {
        let is_left_out = manifest.as_ref().is_some_and(|manifest| manifest.ignores(&entry.path));
        if is_left_out && signature != Some(&entry.path) || name_of(&entry.path).eq_ignore_ascii_case(".git") {
            fs::remove_all(&folder.path_of(&entry.path))?;
            dropped.push(entry.path);
        } else if entry.kind == Kind::Folder {
            waiting.extend(folder.list(&entry.path)?);
        }
    }
    dropped.sort();
    Ok(dropped)
}
