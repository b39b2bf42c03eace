//! The rights that a model's own file states, in the `meta` of VRM 0.x or VRM 1.0.

use schemars::JsonSchema;
use serde::Serialize;

use super::licenses::{self, NO_REDISTRIBUTION};
use super::terms::{AvatarPermission, CommercialUsage, Modification, ProhibitedUse, Terms};
use crate::json::{Object, Value};
use crate::scan;
use crate::text::{excerpt, printable};

pub(super) const VRM_0: &str = "VRM";
pub(super) const VRM_1: &str = "VRMC_vrm";
const MAX_AUTHORS: usize = 16;
const MAX_ADDRESS_BYTES: usize = 2048;
/// The VRM 0.x licences that allow redistribution.
const CREATIVE_COMMONS: [&str; 7] = ["CC0", "CC_BY", "CC_BY_NC", "CC_BY_SA", "CC_BY_NC_SA", "CC_BY_ND", "CC_BY_NC_ND"];

/// The rights that a model's own file states. A plain GLB states none.
///
/// Texts are truncated to 200 characters, except that a licence may have up to 2 KiB.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FileRights {
    /// Whether a person may use the model for profit. `terms` says whether a company may.
    pub commercial_use: Option<bool>,
    /// The value of the file's commercial-use field. A stricter licence overrules it.
    pub commercial_usage: Option<String>,
    /// Whether the model may be redistributed. Null if only the licence's text can tell.
    pub redistribution: Option<bool>,
    /// The name or URL of the model's licence.
    pub license: Option<String>,
    /// The model's name.
    pub title: Option<String>,
    /// The model's authors, at most 16.
    pub authors: Vec<String>,
    /// All of the model's terms. Null for a plain GLB.
    pub terms: Option<Terms>,
    /// The terms that the fields state, without those of the licences that they link to.
    #[serde(skip)]
    pub(super) field_terms: Option<Terms>,
}

/// The rights in the `meta` of one VRM version.
struct Meta {
    commercial_usage: String,
    /// Whether the fields expressly allow passing the model on.
    grants_redistribution: bool,
    license: Option<String>,
    title: Option<String>,
    field_terms: Terms,
    linked_terms: Terms,
}

impl FileRights {
    /// A file with both kinds of VRM gets the stricter answer, since a reader may take either.
    pub(super) fn read(model: &Object) -> Self {
        let empty = Object::default();
        // An unknown major version may define its fields differently, so they are treated as granting nothing.
        let meta = |name, major| {
            let extension = model.given_within("extensions", name)?.as_object().unwrap_or(&empty);
            let is_known = |version: &Value| version.as_str().is_some_and(|text| text.split('.').next() == Some(major));
            let meta = extension.get("meta").filter(|_| extension.given("specVersion").is_none_or(is_known));
            Some(meta.and_then(Value::as_object).unwrap_or(&empty))
        };
        let metas = [meta(VRM_1, "1").map(Meta::of_vrm_1), meta(VRM_0, "0").map(Meta::of_vrm_0)];
        metas.into_iter().flatten().reduce(Meta::and).map(Self::of).unwrap_or_default()
    }

    fn of(meta: Meta) -> Self {
        let mut terms = meta.field_terms.clone().and(meta.linked_terms);
        terms.authors.truncate(MAX_AUTHORS);
        let authors = terms.authors.clone();
        // The terms are copied into packages and listings, which may hold no credential or local path.
        for text in terms.authors.iter_mut().chain(&mut terms.licenses).filter(|text| scan::is_forbidden(text)) {
            scan::WITHHELD.clone_into(text);
        }
        Self {
            commercial_use: Some(terms.allow_profit()),
            commercial_usage: Some(meta.commercial_usage),
            redistribution: match terms.redistribution_prohibited {
                true => Some(false),
                false => meta.grants_redistribution.then_some(true),
            },
            license: meta.license,
            title: meta.title,
            authors,
            terms: Some(terms),
            field_terms: Some(meta.field_terms),
        }
    }
}

impl Meta {
    fn and(self, other: Self) -> Self {
        let is_stricter = other.field_terms.commercial_usage < self.field_terms.commercial_usage;
        Self {
            commercial_usage: if is_stricter { other.commercial_usage } else { self.commercial_usage },
            grants_redistribution: self.grants_redistribution && other.grants_redistribution,
            field_terms: self.field_terms.and(other.field_terms),
            linked_terms: self.linked_terms.and(other.linked_terms),
            ..self
        }
    }

    fn of_vrm_0(meta: &Object) -> Self {
        let word = |key| meta.get(key).and_then(Value::as_str);
        let name = text(meta.get("licenseName")).unwrap_or_else(|| NO_REDISTRIBUTION.to_owned());
        let (is_other, is_open) = (name == "Other", CREATIVE_COMMONS.contains(&name.as_str()));
        let license = address(meta.get("otherLicenseUrl")).filter(|_| is_other).unwrap_or_else(|| name.clone());
        let uses = [("violentUssageName", ProhibitedUse::Violent), ("sexualUssageName", ProhibitedUse::Sexual)];
        let flags = Terms {
            avatar_permission: match word("allowedUserName") {
                Some("Everyone") => AvatarPermission::Everyone,
                Some("ExplicitlyLicensedPerson") => AvatarPermission::OnlySeparatelyLicensedPerson,
                _ => AvatarPermission::OnlyAuthor,
            },
            commercial_usage: match word("commercialUssageName") {
                Some("Allow") => CommercialUsage::Corporation,
                _ => CommercialUsage::PersonalNonProfit,
            },
            redistribution_prohibited: !is_other && !is_open,
            authors: text(meta.get("author")).into_iter().collect(),
            prohibited_uses: uses
                .into_iter()
                .filter(|(key, _)| word(key) != Some("Allow"))
                .map(|(_, kind)| kind)
                .collect(),
            licenses: vec![license.clone()],
            ..Terms::OPEN
        };
        // VRM 0.x has no field for companies, credit or modification. Unless the licence settles them, they get the
        // values that the VRM Consortium's own converter to 1.0 uses.
        let unstated = match licenses::is_self_describing(&license) {
            true => Terms::OPEN,
            false => Terms {
                commercial_usage: CommercialUsage::PersonalProfit,
                modification: Modification::Prohibited,
                credit_required: true,
                ..Terms::OPEN
            },
        };
        Self {
            commercial_usage: text(meta.get("commercialUssageName")).unwrap_or_else(|| "Disallow".to_owned()),
            grants_redistribution: is_open,
            license: Some(license),
            title: text(meta.get("title")),
            field_terms: flags.and(unstated).and(licenses::restrictions(&name)),
            linked_terms: linked(meta, &["otherLicenseUrl", "otherPermissionUrl"]),
        }
    }

    fn of_vrm_1(meta: &Object) -> Self {
        let allows = |key| meta.get_as(key).unwrap_or(false);
        let authors = meta.get("authors").and_then(Value::as_array).unwrap_or_default();
        let uses = [
            ("allowExcessivelyViolentUsage", ProhibitedUse::Violent),
            ("allowExcessivelySexualUsage", ProhibitedUse::Sexual),
            ("allowPoliticalOrReligiousUsage", ProhibitedUse::PoliticalOrReligious),
            ("allowAntisocialOrHateUsage", ProhibitedUse::AntisocialOrHate),
        ];
        // The specification's default for each field is its strictest value.
        let field_terms = Terms {
            avatar_permission: meta.get_as("avatarPermission").unwrap_or(AvatarPermission::OnlyAuthor),
            commercial_usage: meta.get_as("commercialUsage").unwrap_or(CommercialUsage::PersonalNonProfit),
            redistribution_prohibited: !allows("allowRedistribution"),
            modification: meta.get_as("modification").unwrap_or(Modification::Prohibited),
            credit_required: meta.get("creditNotation").and_then(Value::as_str) != Some("unnecessary"),
            authors: authors.iter().map(Some).filter_map(text).take(MAX_AUTHORS).collect(),
            prohibited_uses: uses.into_iter().filter(|(key, _)| !allows(key)).map(|(_, kind)| kind).collect(),
            licenses: Vec::new(),
        };
        Self {
            commercial_usage: text(meta.get("commercialUsage")).unwrap_or_else(|| "personalNonProfit".to_owned()),
            grants_redistribution: !field_terms.redistribution_prohibited,
            license: address(meta.get("licenseUrl")),
            title: text(meta.get("name")),
            field_terms,
            linked_terms: linked(meta, &["licenseUrl", "otherLicenseUrl", "thirdPartyLicenses"]),
        }
    }
}

/// The licences in these fields, with the restrictions of those that we know.
fn linked(meta: &Object, keys: &[&str]) -> Terms {
    let of_field = |key: &&str| {
        let shown = address(meta.get(key))?;
        let whole = meta.get(key)?.as_str().filter(|whole| whole.len() <= MAX_ADDRESS_BYTES);
        Some(Terms { licenses: vec![shown], ..whole.map_or(Terms::OPEN, licenses::restrictions) })
    };
    keys.iter().filter_map(of_field).fold(Terms::OPEN, Terms::and)
}

fn text(value: Option<&Value>) -> Option<String> {
    value?.as_str().filter(|text| !text.trim().is_empty()).map(excerpt)
}

/// Reads a licence's URL, with a higher length limit than other text. Some URLs hold the terms in their query, so
/// truncating one changes the licence.
fn address(value: Option<&Value>) -> Option<String> {
    let whole = value?.as_str().filter(|text| !text.trim().is_empty() && text.len() <= MAX_ADDRESS_BYTES);
    whole.map(|text| printable(text).into_owned()).or_else(|| text(value))
}
