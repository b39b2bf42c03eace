//! The terms on which a model may be used, in the words of VRM 1.0.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::licenses;
use crate::json::{Fields, read_all};
use crate::vocabulary::choices;

// Each enum lists its strictest value first, so `min` gives the stricter of two values.
choices! {
    /// Who may use a model as an avatar.
    pub enum AvatarPermission {
        /// Only the model's author.
        OnlyAuthor = "onlyAuthor",
        /// Only people with a separate licence, such as the model's buyers.
        OnlySeparatelyLicensedPerson = "onlySeparatelyLicensedPerson",
        /// Anyone.
        Everyone = "everyone",
    }
}

choices! {
    /// Who may profit from a model.
    pub enum CommercialUsage {
        /// Nobody.
        PersonalNonProfit = "personalNonProfit",
        /// A person, but not a company.
        PersonalProfit = "personalProfit",
        /// A person or a company.
        Corporation = "corporation",
    }
}

choices! {
    /// Whether a model may be changed.
    pub enum Modification {
        /// The model may not be modified.
        Prohibited = "prohibited",
        /// The model may be modified, but the result may not be redistributed.
        AllowModification = "allowModification",
        /// The model may be modified, and the result may be redistributed.
        AllowModificationRedistribution = "allowModificationRedistribution",
    }
}

choices! {
    /// A kind of content that a model may not appear in.
    pub enum ProhibitedUse {
        /// Violent content.
        Violent = "violent",
        /// Sexual content.
        Sexual = "sexual",
        /// Political or religious content.
        PoliticalOrReligious = "politicalOrReligious",
        /// Antisocial content, or hate speech.
        AntisocialOrHate = "antisocialOrHate",
    }
}

/// The terms of a VRM model. Where the file makes several statements about one right, this has the strictest.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Terms {
    /// Who may use the model as an avatar.
    pub avatar_permission: AvatarPermission,
    /// Who may profit from the model.
    pub commercial_usage: CommercialUsage,
    /// Whether the file forbids redistribution. Even if it does not, a text in `licenses` may.
    pub redistribution_prohibited: bool,
    /// Whether the model may be modified.
    pub modification: Modification,
    /// Whether the model's authors must be credited.
    pub credit_required: bool,
    /// The authors to credit.
    pub authors: Vec<String>,
    /// The kinds of content that the model may not appear in.
    pub prohibited_uses: Vec<ProhibitedUse>,
    /// Every licence and additional term that the file names, as a name, a URL or a text. All of them apply.
    pub licenses: Vec<String>,
}

impl Terms {
    /// No restriction at all.
    pub(super) const OPEN: Self = Self {
        avatar_permission: AvatarPermission::Everyone,
        commercial_usage: CommercialUsage::Corporation,
        redistribution_prohibited: false,
        modification: Modification::AllowModificationRedistribution,
        credit_required: false,
        authors: Vec::new(),
        prohibited_uses: Vec::new(),
        licenses: Vec::new(),
    };

    /// The terms that hold when both apply.
    pub(super) fn and(self, other: Self) -> Self {
        let mut prohibited_uses = union(self.prohibited_uses, other.prohibited_uses);
        prohibited_uses.sort();
        Self {
            avatar_permission: self.avatar_permission.min(other.avatar_permission),
            commercial_usage: self.commercial_usage.min(other.commercial_usage),
            redistribution_prohibited: self.redistribution_prohibited || other.redistribution_prohibited,
            modification: self.modification.min(other.modification),
            credit_required: self.credit_required || other.credit_required,
            authors: union(self.authors, other.authors),
            prohibited_uses,
            licenses: union(self.licenses, other.licenses),
        }
    }

    /// Whether these terms keep every restriction of `other`.
    pub(super) fn include(&self, other: &Self) -> bool {
        self.clone().and(other.clone()) == self.clone().and(Self::OPEN)
    }

    pub(crate) fn allow_profit(&self) -> bool {
        self.commercial_usage != CommercialUsage::PersonalNonProfit
    }

    /// Whether any licence is one that we cannot interpret, so that a person has to read it.
    pub(crate) fn have_unread_licenses(&self) -> bool {
        !self.licenses.iter().all(|license| licenses::is_understood(license))
    }

    pub(crate) fn read(block: &Fields<'_, '_>) -> Option<Self> {
        read_all!(Self {
            avatar_permission: block.required("avatarPermission"),
            commercial_usage: block.required("commercialUsage"),
            redistribution_prohibited: block.required("redistributionProhibited"),
            modification: block.required("modification"),
            credit_required: block.required("creditRequired"),
            authors: block.list("authors"),
            prohibited_uses: block.list("prohibitedUses"),
            licenses: block.list("licenses"),
        })
    }
}

/// The items of both lists in their order, each once.
fn union<T: PartialEq>(first: Vec<T>, second: Vec<T>) -> Vec<T> {
    let mut all = Vec::new();
    for item in first.into_iter().chain(second) {
        if !all.contains(&item) {
            all.push(item);
        }
    }
    all
}
