//! How a skill is looked up in a lock file.
//!
//! An approval belongs to a place: the path of the skill's folder. So that a lock file can move between machines, a place
//! is written from the lock file's own folder (`./skills/notes`) or from the home folder (`~/.hermes/skills/notes`) where
//! it can be. Any other key that is not an absolute path is a name, which a caller chose or release 0.1.0 wrote.

#[cfg(feature = "fs")]
use std::path::Path;
use std::path::PathBuf;

/// The keys under which a lock file may have an entry for one skill.
#[derive(Debug, Clone, Default)]
pub(super) struct Address {
    /// Each spelling of its place, or else its one name. A new entry goes under the first.
    pub(super) keys: Vec<String>,
    /// Each spelling of the place that its links lead to. An approval there is this place's too, until it has its own.
    pub(super) targets: Vec<String>,
    /// The names whose approval counts after those. The closest comes first.
    pub(super) names: Vec<String>,
    /// The skill is about to be put there, so an approval of its files at any place counts.
    pub(super) is_destination: bool,
}

impl Address {
    pub(super) fn named(name: &str) -> Self {
        Self { keys: vec![name.to_owned()], ..Self::default() }
    }

    pub(super) fn key(&self) -> &str {
        &self.keys[0]
    }
}

pub(super) fn is_place(key: &str) -> bool {
    ["./", "~/", "/"].iter().any(|start| key.starts_with(start)) || key.get(1..3) == Some(":/")
}

/// The folders that places are written from, each as it was given and with its links resolved.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Anchors {
    pub(super) lock_folder: Vec<PathBuf>,
    pub(super) home: Vec<PathBuf>,
}

#[cfg(feature = "fs")]
impl Anchors {
    /// The path as it was given comes before the real one, so that pointing a link elsewhere does not escape a pin.
    pub(super) fn address_of(&self, path: &Path) -> Address {
        // A loose file is pinned under its own name, which the target of a link need not have.
        if crate::fs::is_file(path) {
            return Address { is_destination: false, ..self.address_of_destination(path) };
        }
        self.address_among(&crate::fs::spellings(path))
    }

    /// The address of a skill that is about to be put at `path`. A link there is replaced, so its target does not count.
    pub(super) fn address_of_destination(&self, path: &Path) -> Address {
        let (folders, name) = (crate::fs::spellings(&path.with_file_name(".")), path.file_name().unwrap_or_default());
        let paths: Vec<_> = folders.iter().map(|folder| folder.join(name)).collect();
        Address { is_destination: true, ..self.address_among(&paths) }
    }

    fn address_among(&self, paths: &[PathBuf]) -> Address {
        let spell = |path: &PathBuf| {
            let mut keys = Vec::new();
            for (sign, anchors) in [(".", &self.lock_folder), ("~", &self.home)] {
                let below = anchors.iter().filter_map(|anchor| path.strip_prefix(anchor).ok());
                keys.extend(below.map(|below| format!("{sign}/{}", with_slashes(below))));
            }
            keys.into_iter().chain([with_slashes(path)])
        };
        let (keys, targets) =
            (paths[..1].iter().flat_map(spell).collect(), paths[1..].iter().flat_map(spell).collect());
        let whole = with_slashes(&paths[0]);
        let endings = whole.match_indices('/').map(|(slash, _)| &whole[slash + 1..]);
        // While the home folder is unknown, any folder above the skill may be the one that `~` means.
        let from_any_home = endings.clone().filter(|_| self.home.is_empty()).map(|ending| format!("~/{ending}"));
        Address {
            keys,
            targets,
            names: from_any_home.chain(endings.map(str::to_owned)).collect(),
            is_destination: false,
        }
    }

    /// The path that a key means on this machine, if it is a place.
    pub(super) fn resolve(&self, key: &str) -> Option<PathBuf> {
        match key.split_at_checked(2) {
            Some(("./", below)) => Some(self.lock_folder.first()?.join(below)),
            Some(("~/", below)) => Some(self.home.first()?.join(below)),
            _ => is_place(key).then(|| key.into()),
        }
    }
}

#[cfg(feature = "fs")]
fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
