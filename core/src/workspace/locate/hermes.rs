//! Hermes's profiles, and the folders that each loads skills from.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_saphyr::DuplicateKeyPolicy;

use super::skills::Search;
use super::variables::{Variables, expand_home, read_dotenv, substitute};
use super::{DEFAULT_PROFILE, Environment, Guard, InstalledAgent, MAX_SETTINGS_BYTES, SkillFolder};
use super::{file_name, is_profile_name};
use crate::size::check_size;
use crate::text::{self, excerpt};
use crate::workspace::Framework;
use crate::{Error, fs};

const PROFILES: &str = "profiles";
/// Where a trusted project keeps its skills.
const PROJECT_SKILLS: [&str; 2] = [".hermes/skills", ".agents/skills"];

/// `$NAME` or `${NAME}` in a setting, as Python's `os.path.expandvars` reads them.
static SETTING_VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$(?:([[:word:]]+)|\{([^}]*)\})").expect("the pattern is valid"));
/// `${NAME}` or `${NAME:-default}` in `.env`, as python-dotenv reads them.
static DOTENV_VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$\{([^}:]*)(?::-([^}]*))?\}").expect("the pattern is valid"));

/// The profile that `hermes` starts with.
pub(super) fn active_agent(environment: &Environment) -> Result<InstalledAgent, Error> {
    let homes = Homes::find(environment)?;
    homes.agent(&homes.active, environment)
}

pub(super) fn all_agents(environment: &Environment) -> Result<Vec<InstalledAgent>, Error> {
    let homes = Homes::find(environment)?;
    let mut all = fs::subfolders(&homes.root.join(PROFILES))?;
    all.retain(|home| is_profile_name(file_name(home)) && file_name(home) != DEFAULT_PROFILE);
    all.insert(0, homes.root.clone());
    if !all.contains(&homes.active) {
        all.push(homes.active.clone());
    }
    all.iter().map(|home| homes.agent(home, environment)).collect()
}

impl InstalledAgent {
    /// The profile that a Hermes process is running, as that process describes it. `None` if it names no folder.
    ///
    /// The profile's own folder is the first of `skill_folders`. `plugin_skills` are the folders of the skills that
    /// plugins have registered, which no setting lists.
    pub fn running_hermes<P: AsRef<Path>>(
        skill_folders: &[P],
        plugin_skills: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Option<Self> {
        let home = skill_folders.first()?.as_ref().parent()?;
        let is_named = home.parent().is_some_and(|parent| file_name(parent) == PROFILES);
        let searched = skill_folders.iter().map(|path| SkillFolder::searched(path.as_ref(), Search::Hermes));
        let registered = plugin_skills.into_iter().map(|path| SkillFolder::searched(path.as_ref(), Search::Itself));
        Some(Self {
            framework: Framework::Hermes,
            name: if is_named { file_name(home) } else { DEFAULT_PROFILE }.to_owned(),
            is_default: true,
            workspace: home.to_owned(),
            skill_folders: searched.chain(registered).collect(),
            is_present: true,
            guard: Guard::Load,
            guard_settings: None,
        })
    }
}

/// Each profile has a home folder of its own.
struct Homes {
    /// The default profile's home, which holds the others.
    root: PathBuf,
    active: PathBuf,
}

impl Homes {
    fn find(environment: &Environment) -> Result<Self, Error> {
        let usual = match environment.variables.get("LOCALAPPDATA") {
            _ if !cfg!(windows) => environment.home.join(".hermes"),
            Some(folder) => Path::new(folder).join("hermes"),
            None => environment.home.join("AppData/Local/hermes"),
        };
        let chosen = environment.variables.literal_path("HERMES_HOME")?.unwrap_or_else(|| usual.clone());
        if let Some(root) = chosen.parent().filter(|parent| file_name(parent) == PROFILES).and_then(Path::parent) {
            return Ok(Self { root: root.to_owned(), active: chosen });
        }
        let root = if chosen.starts_with(&usual) { usual } else { chosen.clone() };
        Ok(Self { active: sticky_profile(&root)?.unwrap_or(chosen), root })
    }

    fn agent(&self, home: &Path, environment: &Environment) -> Result<InstalledAgent, Error> {
        let file = home.join("config.yaml");
        let Config { skills, plugins } = fs::load_or_default(&file, MAX_SETTINGS_BYTES, Config::parse)?;
        let paths =
            skill_folders(skills.unwrap_or_default(), home, environment).map_err(|error| error.or_in_file(&file))?;
        Ok(InstalledAgent {
            framework: Framework::Hermes,
            name: if home == self.root { DEFAULT_PROFILE } else { file_name(home) }.to_owned(),
            is_default: home == self.active,
            workspace: home.to_owned(),
            skill_folders: paths.into_iter().map(|path| SkillFolder::searched(path, Search::Hermes)).collect(),
            is_present: fs::is_folder(home),
            guard: if plugins.is_some_and(|plugins| plugins.has_ours()) { Guard::Load } else { Guard::Absent },
            guard_settings: None,
        })
    }
}

/// The home of the profile that `hermes profile use` chose.
fn sticky_profile(root: &Path) -> Result<Option<PathBuf>, Error> {
    fs::load_or_default(&root.join("active_profile"), 1 << 10, |bytes| {
        let name = text::decode(bytes)?.trim().to_lowercase();
        if name.is_empty() || name == DEFAULT_PROFILE {
            return Ok(None);
        }
        let home = root.join(PROFILES).join(&name);
        if is_profile_name(&name) && fs::is_folder(&home) {
            return Ok(Some(home));
        }
        let message = format!("Hermes's active profile, {}, does not exist", excerpt(&name));
        Err(Error::invalid(message, "Delete this file to use the default profile, or name the folder."))
    })
}

/// The parts of `config.yaml` that we need.
#[derive(Default, Deserialize)]
struct Config {
    skills: Option<SkillSettings>,
    plugins: Option<Plugins>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Plugins {
    Listed {
        enabled: Vec<Value>,
        disabled: Option<Vec<Value>>,
    },
    /// Hermes then enables none.
    Other(IgnoredAny),
}

impl Plugins {
    fn has_ours(&self) -> bool {
        let Self::Listed { enabled, disabled } = self else { return false };
        let is_ours = |name: &Value| name == "clawmark";
        enabled.iter().any(is_ours) && !disabled.iter().flatten().any(is_ours)
    }
}

#[derive(Default, Deserialize)]
struct SkillSettings {
    external_dirs: Option<Paths>,
    // Versions after 0.19.0 have the rest.
    create_dir: Option<Paths>,
    trusted_project_dirs: Option<Paths>,
    project_discovery: Option<bool>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Paths {
    One(String),
    Several(Vec<Option<String>>),
}

impl Config {
    fn parse(bytes: &[u8]) -> Result<Self, Error> {
        check_size(bytes.len(), MAX_SETTINGS_BYTES, "a framework's settings")?;
        let options = serde_saphyr::options! { duplicate_keys: DuplicateKeyPolicy::LastWins };
        let config = serde_saphyr::from_str_with_options::<Option<Self>>(&text::decode(bytes)?, options);
        // The parser's own message can quote the file, which holds secrets.
        config.map(Option::unwrap_or_default).map_err(|cause| {
            let message = "this is not YAML, or `skills` in it does not have the form that Hermes reads";
            let line = cause.location().and_then(|location| usize::try_from(location.line()).ok());
            line.into_iter().fold(Error::invalid(message, "Fix it, or name the folder."), Error::at_line)
        })
    }
}

fn skill_folders(settings: SkillSettings, home: &Path, environment: &Environment) -> Result<Vec<PathBuf>, Error> {
    let resolve = |paths| resolve_paths(paths, home, environment);
    let mut folders = vec![home.join("skills")];
    folders.extend(resolve(settings.create_dir)?);
    folders.extend(resolve(settings.external_dirs)?);
    if settings.project_discovery != Some(false) {
        let projects = resolve(settings.trusted_project_dirs)?;
        folders.extend(projects.iter().flat_map(|project| PROJECT_SKILLS.map(|skills| project.join(skills))));
    }
    Ok(folders)
}

/// Expands variables and `~`. A relative path starts at the profile's home.
fn resolve_paths(paths: Option<Paths>, home: &Path, environment: &Environment) -> Result<Vec<PathBuf>, Error> {
    let paths = match paths {
        None => Vec::new(),
        Some(Paths::One(path)) => vec![path],
        Some(Paths::Several(paths)) => paths.into_iter().flatten().collect(),
    };
    let resolve = |path: &str| {
        let path = substitute(path, &SETTING_VARIABLE, |found| {
            let (_, [name]) = found.extract();
            variables(home, environment)?.require(name)
        })?;
        let expanded = expand_home(path.as_ref(), &environment.home);
        if expanded.to_string_lossy().starts_with('~') {
            let message = format!("{} is in another user's home, which we cannot look up", excerpt(&path));
            return Err(Error::invalid(message, "Write it as an absolute path, or name the folder."));
        }
        Ok(home.join(expanded))
    };
    paths.iter().map(|path| path.trim()).filter(|path| !path.is_empty()).map(resolve).collect()
}

/// What Hermes sees when it runs a profile. The profile's `.env` overrides the environment.
fn variables(home: &Path, environment: &Environment) -> Result<Variables, Error> {
    let mut variables = environment.variables.clone();
    variables.set("HERMES_HOME", home);
    for (name, value) in read_dotenv(&home.join(".env"))? {
        let value = substitute(&value, &DOTENV_VARIABLE, |found| {
            variables
                .require(&found[1])
                .or_else(|error| found.get(2).map(|default| default.as_str().into()).ok_or(error))
        });
        // A value that cannot be worked out counts as not set, and is an error only if a folder depends on it.
        variables.set(&name, value.unwrap_or_default());
    }
    Ok(variables)
}
