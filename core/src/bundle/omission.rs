//! What a pack or an export leaves out.

use schemars::JsonSchema;
use serde::Serialize;

use crate::vocabulary::choices;

/// A file or folder that was not packed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LeftOut {
    /// From the top of the agent's folder. A folder ends in `/`.
    pub path: String,
    /// Why.
    pub why: Omission,
}

choices! {
    /// Why something was not packed. Only the last three apply to a pack.
    pub enum Omission {
        /// Keys and logins. Never exported.
        Credential = "credential",
        /// Conversations, and what may hold them. Never exported.
        ChatLog = "chat_log",
        /// The framework's settings, which may hold keys. Exported only if included.
        Settings = "settings",
        /// Installed packages, which are built for one machine. Exported only if included.
        Dependencies = "dependencies",
        /// The framework's caches, locks and programs. Exported only if included.
        Runtime = "runtime",
        /// Neither persona, skills nor memory. Exported only if included.
        Other = "other",
        /// What a tool left, such as `.git`, `.DS_Store` or `__pycache__`.
        Litter = "litter",
        /// `.clawignore` or the caller excludes it.
        Excluded = "excluded",
        /// The output of this pack or of an earlier one.
        Output = "output",
    }
}

impl Omission {
    /// The reason, for people.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Credential => "credentials, which never travel",
            Self::ChatLog => "chat logs or what may hold them, which never travel",
            Self::Settings => "settings, which may hold keys",
            Self::Dependencies => "installed packages, to be installed again",
            Self::Runtime => "the framework's caches, locks and programs",
            Self::Other => "neither persona, skills nor memory",
            Self::Litter => "left by a tool",
            Self::Excluded => "excluded by you, or by .clawignore",
            Self::Output => "the output of a pack",
        }
    }
}
