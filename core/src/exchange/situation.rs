//! What a receiver has, and what it allows.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::bundle::{Bundle, Dependency, DependencyKind};
use super::{Action, version};
use crate::json::{self, Fields, read_all};
use crate::size::check_size;
use crate::text::excerpt;
use crate::{Code, Error, PublicKey, Reason};

/// A receiver's environment and policy, which a delivery is checked against. The default has nothing installed, and
/// allows no capability.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Situation {
    /// Facts such as `runtime`, `version` and `os`, which a bundle's `compatibility` must match.
    pub facts: BTreeMap<String, String>,
    /// What is installed, which must meet a bundle's `dependencies`.
    pub installed: Vec<Installed>,
    /// The capabilities that a bundle may ask for.
    pub allowed_capabilities: Vec<String>,
    /// The furthest action that this receiver takes, whatever was approved.
    pub max_action: Action,
    /// The accepted publishers. If the list is not empty, a bundle must be signed by one of them.
    pub publishers: Vec<PublicKey>,
}

/// A dependency that is installed at the receiver.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Installed {
    /// The kind of dependency.
    pub kind: DependencyKind,
    /// The dependency's name.
    pub name: String,
    /// The installed version. Without one, only the constraint `*` is met.
    pub version: Option<String>,
}

impl Installed {
    /// An installed dependency whose version is unknown.
    pub fn new(kind: DependencyKind, name: impl Into<String>) -> Self {
        Self { kind, name: name.into(), version: None }
    }
}

impl Default for Situation {
    fn default() -> Self {
        Self {
            facts: BTreeMap::new(),
            installed: Vec::new(),
            allowed_capabilities: Vec::new(),
            max_action: Action::Install,
            publishers: Vec::new(),
        }
    }
}

impl Situation {
    /// The largest file that is read.
    pub const MAX_FILE_BYTES: usize = 1 << 20;

    /// Reads a JSON object of these fields. Absent fields keep their defaults; unknown ones are errors.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        check_size(bytes.len(), Self::MAX_FILE_BYTES, "a receiver's situation")?;
        let installed = |entry: &Fields<'_, '_>| {
            entry.only(&["kind", "name", "version"])?;
            read_all!(Installed {
                kind: entry.required("kind"),
                name: entry.non_blank("name"),
                version: entry.optional("version")
            })
        };
        json::parse_fields(bytes, "Fix it, or remove it to keep the default.", |root| {
            root.only(&["facts", "installed", "allowed_capabilities", "max_action", "publishers"])?;
            read_all!(Self {
                facts: root.value_or("facts", BTreeMap::new()),
                installed: root.or_default("installed", Vec::new(), |root, _| root.blocks("installed", installed)),
                allowed_capabilities: root.or_default("allowed_capabilities", Vec::new(), Fields::list),
                max_action: root.value_or("max_action", Action::Install),
                publishers: root.or_default("publishers", Vec::new(), Fields::list),
            })
        })
    }

    pub(super) fn check_publisher(&self, bundle: &Bundle) -> Option<Reason> {
        let message = match bundle.signed_by() {
            _ if self.publishers.is_empty() => return None,
            Some(key) if self.publishers.contains(&key) => return None,
            Some(key) => format!("The bundle is signed by {key}, which is not among the accepted publishers."),
            None => "The bundle is not signed, and only signed ones are accepted here.".to_owned(),
        };
        Some(Reason::new(Code::DeliveryPublisher, message).at("/signature"))
    }

    /// Whether the bundle would work here, and would stay within what is allowed.
    pub(super) fn check_needs(&self, bundle: &Bundle) -> Vec<Reason> {
        let manifest = bundle.manifest();
        let mut reasons = Vec::new();
        for (index, wanted) in manifest.capabilities_requested.iter().enumerate() {
            if !self.allowed_capabilities.iter().any(|allowed| allowed.eq_ignore_ascii_case(wanted)) {
                let message = format!("The bundle asks for \"{}\", which is not allowed here.", excerpt(wanted));
                reasons.push(
                    Reason::new(Code::DeliveryCapability, message)
                        .at(format!("/manifest/capabilities_requested/{index}")),
                );
            }
        }
        for (index, needed) in manifest.dependencies.iter().enumerate().filter(|(_, needed)| !needed.optional) {
            reasons.extend(
                self.check_dependency(needed).map(|reason| reason.at(format!("/manifest/dependencies/{index}"))),
            );
        }
        if !manifest.compatibility.is_empty() && !manifest.compatibility.iter().any(|place| self.is_like(place)) {
            let shown = |place: &BTreeMap<String, String>| {
                place.iter().map(|(fact, value)| format!("{fact} {value}")).collect::<Vec<_>>().join(", ")
            };
            let places = manifest.compatibility.iter().map(shown).collect::<Vec<_>>().join("; or ");
            let reason = Reason::new(Code::DeliveryCompatibility, "The bundle is not made for what runs here.");
            reasons.push(reason.at("/manifest/compatibility").expected(places).found(shown(&self.facts)));
        }
        reasons
    }

    fn check_dependency(&self, needed: &Dependency) -> Option<Reason> {
        // Python package names ignore letter case, and treat `_`, `.` and `-` alike.
        let plain = |name: &str| match needed.kind {
            DependencyKind::Python => name.to_ascii_lowercase().replace(['_', '.'], "-"),
            _ => name.to_owned(),
        };
        let name = plain(&needed.name);
        let have: Vec<_> =
            self.installed.iter().filter(|have| have.kind == needed.kind && plain(&have.name) == name).collect();
        let meets = |have: &&Installed| {
            version::meets(have.version.as_deref(), &needed.version_constraint, needed.kind == DependencyKind::Node)
        };
        let description = match have.iter().map(meets).max() {
            Some(Some(true)) => return None,
            Some(Some(false)) => "is here in another version",
            Some(None) => "is here, but its version cannot be compared with the constraint",
            None => "is not here",
        };
        let message = format!("The {} dependency \"{}\" {description}.", needed.kind, excerpt(&needed.name));
        let reason = Reason::new(Code::DeliveryDependency, message).expected(&needed.version_constraint);
        Some(have.iter().filter_map(|have| have.version.as_ref()).fold(reason, Reason::found))
    }

    /// Whether the facts match one entry of `compatibility`. An unknown fact does not match.
    fn is_like(&self, place: &BTreeMap<String, String>) -> bool {
        let fact = |name: &str| {
            self.facts.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
        };
        place.iter().all(|(name, wanted)| {
            let bound = |prefix, operator| Some((name.strip_prefix(prefix)?, format!("{operator}{wanted}")));
            let (name, wanted) = bound("min_", ">=").or(bound("max_", "<=")).unwrap_or((name, wanted.clone()));
            version::meets(fact(name), &wanted, false) == Some(true)
        })
    }
}
