//! What a pack or an export leaves out.

use schemars::JsonSchema;
use serde::Serialize;

use crate::vocabulary::choices;

/// A file or folder that was not packed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LeftOut {
    /// The path relative to the agent's folder. A folder's path ends in `/`.
    pub path: String,
    /// Why it was left out.
    pub why: Omission,
}

choices! {
    /// Why a file or folder was not packed. Packing gives only `litter`, `excluded` and `output`; the others come from
    /// exports.
    pub enum Omission {
        /// Keys and logins. Never exported.
        Credential = "credential",
        /// Conversations, and files that may contain them. Never exported.
        ChatLog = "chat_log",
        /// The framework's settings, which may hold keys. Exported only if included.
        Settings = "settings",
        /// Installed packages, which are built for one machine. Exported only if included.
        Dependencies = "dependencies",
        /// The framework's caches, locks and programs. Exported only if included.
        Runtime = "runtime",
        /// Neither persona, skills nor memory. Exported only if included.
        Other = "other",
        /// Files that a tool left behind, such as `.git`, `.DS_Store` or `__pycache__`.
        Litter = "litter",
        /// Excluded by `.clawignore` or by the caller.
        Excluded = "excluded",
        /// The output of this pack or of an earlier one.
        Output = "output",
    }
}

impl Omission {
    /// The reason as a phrase to show to people.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Credential => "credentials, which are never exported",
            Self::ChatLog => "chat logs or files that may hold them, which are never exported",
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
