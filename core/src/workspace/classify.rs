//! Classifies a path within a workspace: whether it is exported, and as which part of the agent.

use globset::{GlobBuilder, GlobSet};

use super::Framework;
use super::layout::{COMMON, PROGRAMS};
use crate::Error;
use crate::bundle::layout::{folders_above, is_within, typed_name, within};
use crate::bundle::{CODE, INSTRUCTIONS, Omission, STATE};
use crate::secrets::{is_credential_file, is_env};
use crate::text::excerpt;
use crate::vocabulary::choices;

/// Where Clawmark keeps the agent's identity and a restore's backups.
pub(super) const OWN_FOLDER: &str = ".clawmark";

choices! {
    /// The part of an agent that a file belongs to.
    #[schemars(rename = "FileRole")]
    pub enum Role {
        /// The agent's persona. It is packed in `instructions/`, which the owner signs.
        Persona = "persona",
        /// The agent's skills. They are packed in `code/`, which the owner signs.
        Skill = "skill",
        /// The agent's memory. It is packed in `state/`.
        Memory = "memory",
    }
}

impl Role {
    /// A file's name in the bundle is its path in the workspace, within this folder.
    pub(super) fn folder(self) -> &'static str {
        match self {
            Self::Persona => INSTRUCTIONS,
            Self::Skill => CODE,
            Self::Memory => STATE,
        }
    }

    pub(super) fn name_in_bundle(self, path: &str) -> String {
        [self.folder(), "/", path].concat()
    }

    /// Splits a name in the bundle into its role and its path in the workspace.
    pub(super) fn of_name(name: &str) -> Option<(Self, &str)> {
        [Self::Persona, Self::Skill, Self::Memory]
            .into_iter()
            .find_map(|role| Some((role, within(role.folder(), name)?)))
    }
}

impl Omission {
    pub(super) fn is_private(self) -> bool {
        matches!(self, Self::Credential | Self::ChatLog)
    }

    fn is_final(self) -> bool {
        self.is_private() || self == Self::Litter
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Take(Role),
    Leave(Omission),
}

pub(super) const CREDENTIAL: Class = Class::Leave(Omission::Credential);

/// A framework's rules, and the paths that the owner adds to them.
pub(super) struct Classifier {
    globs: GlobSet,
    rules: Vec<(Class, &'static str)>,
    /// In lower case.
    included: Vec<String>,
}

impl Classifier {
    pub(super) fn new(framework: Framework, included: &[String]) -> Self {
        let groups = COMMON.iter().chain(framework.layout().rules);
        let rules: Vec<_> = groups.flat_map(|(class, globs)| globs.iter().map(|glob| (*class, *glob))).collect();
        let compile = |(_, glob): &(_, &str)| GlobBuilder::new(glob).literal_separator(true).build();
        let globs = rules.iter().map(compile).collect::<Result<Vec<_>, _>>().and_then(GlobSet::new);
        let included = included.iter().map(|path| path.to_ascii_lowercase()).collect();
        Self { globs: globs.expect("the globs are valid"), rules, included }
    }

    /// Ignores letter case, because on many systems `soul.md` is `SOUL.md`.
    pub(super) fn classify(&self, path: &str) -> Class {
        let path = path.to_ascii_lowercase();
        if is_within(OWN_FOLDER, &path) {
            return Class::Leave(Omission::Litter);
        }
        let mut matches: Vec<_> = self.matches(&path).collect();
        matches.sort_unstable();
        // Including a folder overrides the rule that left it out, but not the rules for things inside it.
        let is_lifted =
            |part: &str| self.included.iter().any(|included| is_within(included, &path) && is_within(part, included));
        let mut binding = matches.iter().filter_map(|&(rule, part)| match self.rules[rule].0 {
            Class::Leave(why) if !why.is_final() && is_lifted(part) => None,
            class => Some(class),
        });
        // A skill may need a file of any name, so there the survey looks at what the file holds.
        if binding.clone().find(|class| *class != CREDENTIAL) == Some(Class::Take(Role::Skill)) {
            return Class::Take(Role::Skill);
        }
        if is_env(&path) {
            return CREDENTIAL;
        }
        let is_included = || self.included.iter().any(|included| is_within(included, &path));
        let is_program = || !matches.is_empty() || PROGRAMS.iter().any(|folder| is_within(folder, &path));
        match binding.next() {
            Some(class) => class,
            None if !is_included() => Class::Leave(Omission::Other),
            None if is_program() => Class::Take(Role::Skill),
            None => Class::Take(Role::Memory),
        }
    }

    /// Whether the name of a file, or of a folder above it, suggests credentials.
    pub(super) fn suggests_credentials(&self, path: &str) -> bool {
        is_env(path)
            || is_credential_file(path)
            || self.matches(&path.to_ascii_lowercase()).any(|(rule, _)| {
                let (class, glob) = self.rules[rule];
                // The other globs speak of a workspace's top, and `path` may start at a skill's.
                class == CREDENTIAL && glob.starts_with("**/")
            })
    }

    /// Each rule that matches `path` or a folder above it, with what it matches.
    fn matches<'p>(&self, path: &'p str) -> impl Iterator<Item = (usize, &'p str)> {
        folders_above(path)
            .chain([path])
            .flat_map(|part| self.globs.matches(part).into_iter().map(move |rule| (rule, part)))
    }

    /// Whether a folder that is left out for `why` may still contain something to export.
    pub(super) fn may_contain_exports(&self, folder: &str, why: Omission) -> bool {
        let folder = folder.to_ascii_lowercase();
        let taken = self.rules.iter().filter(|(class, _)| matches!(class, Class::Take(_))).map(|(_, glob)| *glob);
        let mut wanted = taken.chain(self.included.iter().map(String::as_str));
        !why.is_final() && wanted.any(|path| within(&folder, path).is_some())
    }
}

/// Whether a name in the bundle belongs to the agent's memory.
pub(super) fn is_memory(name: &str) -> bool {
    within(STATE, name).is_some()
}

/// Normalises a path within a workspace that a person typed.
pub(super) fn normalise_path(typed: &str) -> Result<String, Error> {
    typed_name(typed.trim()).ok_or_else(|| {
        let message = format!("\"{}\" is not a path within the workspace", excerpt(typed));
        Error::invalid(message, "Write it from the workspace's top, as in memory/notes.md.")
    })
}
