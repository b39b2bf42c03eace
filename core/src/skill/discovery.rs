//! A site's index of skills, in version 0.2.0 of the Agent Skills discovery format.

use flate2::Compression;
use flate2::write::GzEncoder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::front_matter::Instructions;
use crate::json::parse_stored;
use crate::text::excerpt;
use crate::vocabulary::choices;
use crate::{Digest, Error};

const SCHEMA: &str = "https://schemas.agentskills.io/discovery/0.2.0/schema.json";
const MAX_NAME_CHARS: usize = 64;
const MAX_DESCRIPTION_CHARS: usize = 1024;

/// The skills that a site offers.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Index {
    #[serde(rename = "$schema")]
    schema: String,
    /// Each skill.
    pub skills: Vec<IndexEntry>,
}

/// One skill in an index.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct IndexEntry {
    /// Its name and description.
    #[serde(flatten)]
    pub summary: Summary,
    /// Where its files are.
    #[serde(flatten)]
    pub artifact: Artifact,
}

/// What the front matter of a `SKILL.md` says about its skill.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// The skill's name.
    pub name: String,
    /// What the skill is for.
    #[serde(default)]
    pub description: String,
}

/// A skill as one file to download.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "SkillArtifact")]
pub struct Artifact {
    /// What the file is.
    #[serde(rename = "type")]
    pub kind: ArtifactKind,
    /// Where it is. In an index, this may be relative to the index's own URL.
    pub url: String,
    /// The file's digest.
    pub digest: Digest,
}

choices! {
    /// What an index gives for a skill.
    #[schemars(rename = "SkillArtifactKind")]
    pub enum ArtifactKind {
        /// Its `SKILL.md` alone.
        Instructions = "skill-md",
        /// A zip or a tar of it.
        Archive = "archive",
    }
}

impl Index {
    /// Where a site has its index.
    pub const PATH: &str = "/.well-known/agent-skills/index.json";
    /// The largest index that is read.
    pub const MAX_FILE_BYTES: usize = 16 << 20;

    /// An index of these skills.
    pub fn new(skills: Vec<IndexEntry>) -> Self {
        Self { schema: SCHEMA.to_owned(), skills }
    }

    /// Reads an index. As the format asks, it passes over each skill whose `type` is of a later version.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let hint = "Ask the site for an index in version 0.2.0 of the format, which gives each skill's digest.";
        let mut index: serde_json::Value = parse_stored(bytes, Self::MAX_FILE_BYTES, "an index of skills", hint)?;
        if index["$schema"] != SCHEMA {
            return Err(Error::invalid("the index of skills is of another version", hint));
        }
        if let Some(skills) = index["skills"].as_array_mut() {
            skills.retain(|skill| skill["type"].as_str().is_none_or(|kind| kind.parse::<ArtifactKind>().is_ok()));
        }
        serde_json::from_value(index).map_err(|error| Error::invalid(excerpt(&error.to_string()), hint))
    }
}

impl Summary {
    /// Reads a `SKILL.md`. What its front matter lacks is left empty.
    pub fn of(instructions: &[u8]) -> Self {
        let parsed = Instructions::parse(instructions);
        let field = |name| parsed.as_ref().and_then(|parsed| parsed.field(name)).unwrap_or_default().trim().to_owned();
        Self { name: field("name"), description: field("description") }
    }

    /// Fails unless an index may list a skill with this name and description. Installers pass over any other.
    pub fn check_listable(&self) -> Result<(), Error> {
        let is_word =
            |word: &str| !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'));
        if self.name.len() > MAX_NAME_CHARS || !self.name.split('-').all(is_word) {
            let hint = "Give its front matter a `name` of up to 64 small letters, digits and single hyphens.";
            return Err(Error::invalid("the skill's SKILL.md has no name that an index can list", hint));
        }
        // JavaScript's installers count in UTF-16.
        let length = self.description.encode_utf16().count();
        if !(1..=MAX_DESCRIPTION_CHARS).contains(&length) {
            let hint = "Give its front matter a `description` of 1 to 1,024 characters.";
            return Err(Error::invalid(
                format!("the description in the skill's SKILL.md has {length} characters"),
                hint,
            ));
        }
        Ok(())
    }
}

/// A `.tar.gz` of a skill, for an index to list. Each file is its path, its content, and whether it is executable.
///
/// Installers read only the ustar header, so a path that does not fit there is an error.
pub fn archive<'f>(files: impl IntoIterator<Item = (&'f str, &'f [u8], bool)>) -> Result<Vec<u8>, Error> {
    let failed = |error: std::io::Error| {
        Error::invalid(
            format!("the skill cannot be put in a tar: {}", excerpt(&error.to_string())),
            "Shorten its paths.",
        )
    };
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    for (path, content, is_executable) in files {
        let mut header = tar::Header::new_ustar();
        header.set_path(path).map_err(failed)?;
        header.set_size(content.len() as u64);
        header.set_mode(if is_executable { 0o755 } else { 0o644 });
        header.set_uid(0);
        header.set_gid(0);
        header.set_cksum();
        tar.append(&header, content).map_err(failed)?;
    }
    tar.into_inner().and_then(GzEncoder::finish).map_err(failed)
}
