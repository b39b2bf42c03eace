//! The rights that a model's file states, and those that a package declares.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::json::{Fields, FromJson, Object, Value, read_all};
use crate::text::{excerpt, printable};
use crate::{Code, Reason};

pub(super) const VRM_0: &str = "VRM";
pub(super) const VRM_1: &str = "VRMC_vrm";
const MAX_AUTHORS: usize = 16;
const MAX_ADDRESS_BYTES: usize = 2048;
/// Those of VRM 0.x's licences that let a model be passed on.
const CREATIVE_COMMONS: [&str; 7] = ["CC0", "CC_BY", "CC_BY_NC", "CC_BY_SA", "CC_BY_NC_SA", "CC_BY_ND", "CC_BY_NC_ND"];

/// What a model's own file says of its rights. A plain GLB says nothing.
///
/// Texts are cut at 200 characters, except for a licence's address of up to 2 KiB.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FileRights {
    /// True for `Allow`, `personalProfit` and `corporation`, and false for any other VRM.
    pub commercial_use: Option<bool>,
    /// The file's own word for that. `personalProfit` does not extend to companies.
    pub commercial_usage: Option<String>,
    /// Whether the model may be passed on. Null where only the licence's text can tell.
    pub redistribution: Option<bool>,
    /// The name or address of its licence.
    pub license: Option<String>,
    /// The model's name.
    pub title: Option<String>,
    /// Who made it: at most 16 names.
    pub authors: Vec<String>,
}

impl FileRights {
    /// A file with both kinds of VRM gets the stricter answer, since a reader may take either.
    pub(super) fn read(model: &Object) -> Self {
        let empty = Object::default();
        // What the words of another major version grant is not ours to guess.
        let meta = |name, major| {
            let extension = model.given_within("extensions", name)?.as_object().unwrap_or(&empty);
            let is_known = |version: &Value| version.as_str().is_some_and(|text| text.split('.').next() == Some(major));
            let meta = extension.get("meta").filter(|_| extension.given("specVersion").is_none_or(is_known));
            Some(meta.and_then(Value::as_object).unwrap_or(&empty))
        };
        match (meta(VRM_1, "1").map(Self::of_vrm_1), meta(VRM_0, "0").map(Self::of_vrm_0)) {
            (Some(new), Some(old)) => Self {
                commercial_usage: if old.commercial_use == Some(false) {
                    old.commercial_usage.clone()
                } else {
                    new.commercial_usage.clone()
                },
                commercial_use: Some(!new.withholds_commerce() && !old.withholds_commerce()),
                redistribution: if new.redistribution == Some(true) { old.redistribution } else { new.redistribution },
                ..new
            },
            (new, old) => new.or(old).unwrap_or_default(),
        }
    }

    fn of_vrm_0(meta: &Object) -> Self {
        let usage = text(meta.get("commercialUssageName")).unwrap_or_else(|| "Disallow".to_owned());
        let license = text(meta.get("licenseName")).unwrap_or_else(|| "Redistribution_Prohibited".to_owned());
        let is_other = license == "Other";
        Self {
            commercial_use: Some(usage == "Allow"),
            commercial_usage: Some(usage),
            redistribution: (!is_other).then(|| CREATIVE_COMMONS.contains(&license.as_str())),
            license: address(meta.get("otherLicenseUrl")).filter(|_| is_other).or(Some(license)),
            title: text(meta.get("title")),
            authors: text(meta.get("author")).into_iter().collect(),
        }
    }

    fn of_vrm_1(meta: &Object) -> Self {
        let usage = text(meta.get("commercialUsage")).unwrap_or_else(|| "personalNonProfit".to_owned());
        let authors = meta.get("authors").and_then(Value::as_array).unwrap_or_default();
        Self {
            commercial_use: Some(matches!(usage.as_str(), "personalProfit" | "corporation")),
            commercial_usage: Some(usage),
            redistribution: Some(meta.get("allowRedistribution").and_then(bool::from_json).unwrap_or(false)),
            license: address(meta.get("licenseUrl")),
            title: text(meta.get("name")),
            authors: authors.iter().map(Some).filter_map(text).take(MAX_AUTHORS).collect(),
        }
    }

    /// VRM 0.x lets a file say `Allow` beside a non-commercial licence.
    fn withholds_commerce(&self) -> bool {
        self.commercial_use == Some(false) || self.license.as_ref().is_some_and(|name| name.starts_with("CC_BY_NC"))
    }
}

fn text(value: Option<&Value>) -> Option<String> {
    value?.as_str().filter(|text| !text.trim().is_empty()).map(excerpt)
}

/// Some keep the terms themselves in the query, so one that is cut short names another licence.
fn address(value: Option<&Value>) -> Option<String> {
    let whole = value?.as_str().filter(|text| !text.trim().is_empty() && text.len() <= MAX_ADDRESS_BYTES);
    whole.map(|text| printable(text).into_owned()).or_else(|| text(value))
}

/// What a package's maker declares that others may do with it. It never exceeds what the file allows.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Rights {
    /// The name or address of the licence.
    pub license: String,
    /// Whether it may be used for profit.
    pub commercial_use: bool,
    /// Whether it may be passed on.
    pub redistribution: bool,
}

impl Rights {
    /// A licence that allows neither commercial use nor redistribution, until those fields are set.
    pub fn new(license: impl Into<String>) -> Self {
        Self { license: license.into(), commercial_use: false, redistribution: false }
    }

    /// What the file states, and no more.
    pub(super) fn stated_by(file: &FileRights) -> Self {
        Self {
            license: file.license.clone().unwrap_or_else(|| "unspecified".to_owned()),
            commercial_use: file.commercial_use.is_some() && !file.withholds_commerce(),
            redistribution: file.redistribution == Some(true),
        }
    }

    pub(crate) fn read(block: &Fields<'_, '_>) -> Option<Self> {
        read_all!(Self {
            license: block.filled("license"),
            commercial_use: block.required("commercialUse"),
            redistribution: block.required("redistribution"),
        })
    }

    pub(super) fn check_within(&self, file: &FileRights) -> impl Iterator<Item = Reason> {
        let conflicts = [
            (self.commercial_use && file.withholds_commerce(), "commercialUse", "commercial use"),
            (self.redistribution && file.redistribution == Some(false), "redistribution", "redistribution"),
        ];
        conflicts.into_iter().filter(|(conflict, ..)| *conflict).map(|(_, key, right)| {
            let message = format!("The package declares {right}, which the avatar's own file does not allow.");
            Reason::new(Code::PackageRightsConflict, message).at(format!("/rights/{key}"))
        })
    }
}
