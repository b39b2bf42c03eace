//! What each framework keeps where within a workspace. The module `framework` finds the workspaces themselves.
//!
//! A restore accepts only what an export would have taken. So a path that one release exports must keep its role in
//! every later release.

use super::classify::Class::{self, Leave, Take};
use super::classify::Role::{Memory, Persona, Skill};
use crate::bundle::Omission::{ChatLog, Credential, Dependencies, Litter, Other, Runtime, Settings};
use crate::framework::Framework;

impl Framework {
    /// The frameworks whose agents can be exported and restored.
    pub const EXPORTED: &[Self] = &[Self::OpenClaw, Self::Hermes];

    pub(super) fn layout(self) -> &'static Layout {
        match self {
            Self::OpenClaw => &OPENCLAW,
            Self::Hermes => &HERMES,
            Self::ClaudeCode | Self::Codex => {
                &Layout { signs: &[], entrypoints: &[], rules: &[], chat_log: None, credentials: &[] }
            }
        }
    }
}

/// Globs for paths within a workspace, in lower case. A folder stands for all that is in it, and the first match counts.
pub(super) type Rules = &'static [(Class, &'static [&'static str])];

pub(super) struct Layout {
    /// Any of these names marks a workspace as this framework's.
    pub(super) signs: &'static [&'static str],
    /// The first of these that is there is the entrypoint.
    pub(super) entrypoints: &'static [&'static str],
    /// The framework's own rules, which apply after [`COMMON`].
    pub(super) rules: Rules,
    /// A memory file is a chat log if it begins with the first text, and has the second near its start.
    pub(super) chat_log: Option<(&'static str, &'static str)>,
    /// What every restored agent lacks, and how to set that up.
    pub(super) credentials: &'static [(&'static str, &'static str)],
}

/// The rules for every framework. `.env` files are left out too. Within a skill, a credential is judged by its content too.
#[rustfmt::skip]
pub(super) const COMMON: Rules = &[
    (Leave(Credential), &[
        "**/.aws", "**/.docker/config.json", "**/.envrc", "**/.git-credentials", "**/.gnupg", "**/.kube", "**/.netrc",
        "**/.npmrc", "**/.pgpass", "**/.pypirc", "**/.secrets", "**/.ssh", "**/.token", "**/api-key.txt", "**/api_key.txt",
        "**/auth.json", "**/auth-profiles.json", "**/credentials", "**/credentials.json", "**/credentials.yaml",
        "**/credentials.yml", "**/creds.json", "**/*client_secret*.json", "**/google_token.json",
        "**/oauth.json", "**/secrets.json", "**/secrets.toml", "**/secrets.yaml", "**/secrets.yml",
        "**/token.json", "**/token.pickle", "**/token.txt", "**/id_ecdsa", "**/id_ed25519", "**/id_rsa", "**/*.p12", "**/*.pfx",
    ]),
    (Leave(ChatLog), &["sessions", "**/sessions/*.jsonl*", "**/sessions/sessions.json", "**/transcripts/*.jsonl*"]),
    (Leave(Litter), &["**/.git", "**/.ds_store", "**/__pycache__", "**/.clawmark-*", "memory.age"]),
    (Leave(Dependencies), &["**/node_modules", "**/.venv"]),
    (Take(Memory), &[".clawignore"]),
];

/// Folders of code that frameworks run. Like settings, they are signed by the owner when they are included.
pub(super) const PROGRAMS: &[&str] = &["hooks", "plugins", "scripts"];

#[rustfmt::skip]
static OPENCLAW: Layout = Layout {
    signs: &["AGENTS.md", "IDENTITY.md", "MEMORY.md", "USER.md", "memory"],
    entrypoints: &["AGENTS.md", "SOUL.md", "IDENTITY.md"],
    rules: &[
        (Leave(ChatLog), &["memory/.dreams", ".openclaw/trajectory-exports"]),
        (Leave(Settings), &["openclaw.json*"]),
        (Leave(Runtime), &[".openclaw*", "openclaw-workspace-state.json", "skills/.*"]),
        (Take(Persona), &[
            "agents.md", "soul.md", "identity.md", "tools.md", "heartbeat.md", "boot.md", "bootstrap.md", "avatars",
        ]),
        (Take(Skill), &["skills", ".agents/skills"]),
        (Take(Memory), &["user.md", "users", "memory.md", "memory", "dreams.md", ".clawhub/lock.json"]),
    ],
    chat_log: Some(("# Session: ", "**Session Key**:")),
    credentials: &[
        ("your model provider's key or login", "Run `openclaw models auth login`."),
        ("each chat channel", "Run `openclaw channels add`."),
        ("the gateway's token, and the keys of tools and skills", "Run `openclaw configure`."),
    ],
};

#[rustfmt::skip]
static HERMES: Layout = Layout {
    signs: &["memories", "config.yaml", "state.db"],
    entrypoints: &["SOUL.md"],
    rules: &[
        (Leave(Credential), &[
            ".anthropic_oauth.json", "auth", "google_chat_user_*", "matrix", "mcp-tokens", "pairing", "platforms",
            "slack_tokens.json", "webhook_subscriptions.json", "whatsapp",
        ]),
        (Leave(ChatLog), &[
            ".hermes_history", "logs", "moa-traces", "pastes", "response_store.db*", "session-exports", "state.db*",
            // Each of these holds whole copies of a home.
            "backups", "checkpoints", "profiles", "state-snapshots",
        ]),
        (Leave(Settings), &["config.yaml", "honcho.json", "mem0.json"]),
        // These files change as skills are used, so they cannot be in the signed core.
        (Take(Memory), &["skills/.bundled_manifest", "skills/.curator_suppressed", "skills/.hub/lock.json", "skills/.usage.json"]),
        (Leave(Other), &["skills/.archive"]),
        (Leave(Runtime), &[
            "*cache*", "*.lock", ".skills_prompt_snapshot.json", "bin", "gateway*", "hermes-agent", "node", "processes.json",
            "sandboxes", "tmp", "skills/.*", "memories/*.lock", "memories/*.bak.*", "memories/.mem_*",
        ]),
        (Take(Persona), &["soul.md"]),
        (Take(Skill), &["skills", "skill-bundles"]),
        (Take(Memory), &["memories", "memory_store.db"]),
    ],
    chat_log: None,
    credentials: &[
        ("your model provider's key or login", "Run `hermes setup`, or `hermes auth add PROVIDER`."),
        ("each chat platform's token and pairing", "Run `hermes gateway setup`."),
    ],
};
