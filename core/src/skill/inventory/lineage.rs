//! Recognising a changed skill that has no approval at its place, because it was renamed, moved or copied.
//!
//! Such a skill would look new, and `approve --all` takes new skills unasked.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use super::{Entry, Scope};
use crate::skill::files::{Digests, name_of};
use crate::skill::folder::{content_if, declared_name, file_in};
use crate::skill::{INSTRUCTIONS, SkillDetails, State, Verifier};
use crate::text::excerpt;
use crate::workspace::{InstalledAgent, SkillFolder};
use crate::{Digest, fs};

const MAX_INSTRUCTIONS_BYTES: usize = 256 << 10;

/// A way in which two skills can be alike.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Kind {
    /// The folder's name, and the name in the front matter.
    Name,
    /// The content of its files.
    File,
    /// The lines of its instructions, below the front matter.
    Line,
}

type Marks = BTreeSet<(Kind, Digest)>;
/// A number of marks for each [`Kind`].
type Counts = [usize; 3];

/// What is at the place of an approval today. The more it is still in use, the more a skill must share with it.
#[derive(Clone, Copy)]
enum Fate {
    /// Nothing, so the skill may have been renamed.
    Gone,
    /// A folder that no agent loads, from which the skill may have been installed.
    Source,
    /// An installed skill. Another of its name is usually just a namesake.
    Installed,
}

impl Fate {
    fn is_related(self, shared: Counts, all: Counts) -> bool {
        let [name, files, lines] =
            [Kind::Name, Kind::File, Kind::Line].map(|kind| (shared[kind as usize], all[kind as usize]));
        // Half of the files is too few. Many skills are only their instructions, and a licence that a collection shares.
        let (name, files, lines) = (name.0 > 0, 2 * files.0 > files.1, lines.0 > 0 && 2 * lines.0 >= lines.1);
        match self {
            Self::Gone => name || files || lines,
            Self::Source => name || files,
            Self::Installed => name && (files || lines),
        }
    }
}

/// Marks each new skill that resembles an approved one as changed.
pub(super) fn trace(verifier: &Verifier<'_>, scope: &Scope, entries: &mut [Entry]) {
    let mut ancestors = None;
    for entry in entries.iter_mut().filter(|entry| entry.state() == State::New) {
        let Ok(skill) = entry.outcome.as_mut().map(crate::Report::details_mut) else { continue };
        entry.resembles =
            ancestors.get_or_insert_with(|| Ancestors::of(verifier, scope)).closest_to(&entry.path, skill);
        if entry.resembles.is_some() {
            skill.state = State::Changed;
        }
    }
}

impl Verifier<'_> {
    /// The place of the approval that a new skill at `place` seems to be a renamed or changed copy of.
    pub fn closest_approval(&self, place: &Path, skill: &SkillDetails, scope: &Scope) -> Option<String> {
        (skill.state == State::New).then(|| Ancestors::of(self, scope))?.closest_to(place, skill)
    }
}

struct Ancestor<'a> {
    key: &'a str,
    fate: Fate,
    files: &'a Digests,
    names: Marks,
}

/// The approvals, arranged so that those which could be related to a skill are found without reading them all.
struct Ancestors<'a> {
    verifier: Verifier<'a>,
    all: Vec<Ancestor<'a>>,
    /// Positions in `all`. An installed skill is listed only by its names, since it is related to no skill without one.
    by_mark: HashMap<(Kind, Digest), Vec<usize>>,
}

impl<'a> Ancestors<'a> {
    fn of(verifier: &Verifier<'a>, scope: &Scope) -> Self {
        let agents = scope.agents.iter().chain(&scope.all_agents);
        let roots: Vec<_> = agents.flat_map(InstalledAgent::searched_folders).chain(scope.folders.clone()).collect();
        let roots: Vec<_> = roots.iter().map(SkillFolder::path).flat_map(fs::spellings).collect();
        let mut ancestors = Self { verifier: *verifier, all: Vec::new(), by_mark: HashMap::new() };
        for (key, approval) in verifier.lock.approvals() {
            let fate = match verifier.lock.anchors.resolve(key).filter(|place| is_skill(place)) {
                None => Fate::Gone,
                Some(place) if roots.iter().any(|root| place.starts_with(root)) => Fate::Installed,
                Some(_) => Fate::Source,
            };
            let ancestor =
                Ancestor { key, fate, files: &approval.files, names: name_marks(name_of(key), approval.name.clone()) };
            let marks =
                if matches!(fate, Fate::Installed) { ancestor.names.clone() } else { ancestors.marks_of(&ancestor) };
            for mark in marks {
                ancestors.by_mark.entry(mark).or_default().push(ancestors.all.len());
            }
            ancestors.all.push(ancestor);
        }
        ancestors
    }

    fn marks_of(&self, ancestor: &Ancestor<'_>) -> Marks {
        &ancestor.names | &content_marks(ancestor.files, |_, digest| self.verifier.approvals?.copy_of(digest))
    }

    fn closest_to(&self, place: &Path, skill: &SkillDetails) -> Option<String> {
        let read = |path: &str, digest| content_if(&file_in(place, path), digest, MAX_INSTRUCTIONS_BYTES);
        let files = (!self.all.is_empty()).then_some(&skill.evidence.snapshot.files)?;
        let marks = &name_marks(&skill.name, None) | &content_marks(files, read);
        let candidates: BTreeSet<_> = marks.iter().filter_map(|mark| self.by_mark.get(mark)).flatten().collect();
        let likeness = |ancestor: &Ancestor<'a>| {
            let theirs = self.marks_of(ancestor);
            let shared = count(theirs.intersection(&marks));
            ancestor.fate.is_related(shared, count(theirs.iter())).then_some((shared, ancestor.key))
        };
        candidates.into_iter().filter_map(|index| likeness(&self.all[*index])).max().map(|(_, key)| key.to_owned())
    }
}

/// Whether something that can be approved is still at a place.
pub(in crate::skill) fn is_skill(place: &Path) -> bool {
    fs::is_file(place) || [INSTRUCTIONS, "skill.md"].iter().any(|name| !fs::is_absent(&place.join(name)))
}

fn count<'m>(marks: impl Iterator<Item = &'m (Kind, Digest)>) -> Counts {
    let mut counts = Counts::default();
    marks.for_each(|(kind, _)| counts[*kind as usize] += 1);
    counts
}

fn name_marks(folder: &str, declared: Option<String>) -> Marks {
    declared.into_iter().chain([folder.to_owned()]).map(|name| (Kind::Name, Digest::of(name))).collect()
}

/// `read` gives the content of one of `files`.
fn content_marks(files: &Digests, read: impl Fn(&str, Digest) -> Option<Vec<u8>>) -> Marks {
    let instructions =
        files.iter().find(|(path, _)| path.eq_ignore_ascii_case(INSTRUCTIONS)).or(files.first_key_value());
    let content = instructions.and_then(|(path, digest)| read(path, *digest)).unwrap_or_default();
    let text = String::from_utf8_lossy(&content);
    let body = text.strip_prefix("---").and_then(|rest| rest.split_once("\n---")).map_or(&*text, |(_, body)| body);
    let lines = body.lines().map(str::trim).filter(|line| line.contains(char::is_alphanumeric));
    (declared_name(&content).into_iter().map(|name| (Kind::Name, Digest::of(excerpt(&name)))))
        .chain(files.values().map(|digest| (Kind::File, *digest)))
        .chain(lines.map(|line| (Kind::Line, Digest::of(line))))
        .collect()
}
