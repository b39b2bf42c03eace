//! The two vocabularies. Both are closed: a word outside them is a rejection.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_with::SerializeDisplay;

use super::{Listing, Receipt};
use crate::document::shown;
use crate::json::Value;
use crate::report::Findings;
use crate::{Code, Reason};

const STATE_POINTER: &str = "/destinations/marketplace";

/// A listing's state at its destination.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ServerState {
    /// A moderator has yet to decide.
    Review,
    /// It passed the gate.
    Active,
    /// It did not.
    Rejected,
}

impl ServerState {
    /// The word, as receipts spell it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Review => "review",
            Self::Active => "active",
            Self::Rejected => "rejected",
        }
    }

    pub(super) fn read(word: Option<&Value>) -> Result<Self, Reason> {
        let is_it = |state: &Self| word.and_then(Value::as_str) == Some(state.as_str());
        [Self::Review, Self::Active, Self::Rejected].into_iter().find(is_it).ok_or_else(|| {
            Reason::new(Code::ListingUnknownState, "The receipt's state is not one of the server's three.")
                .at("/state")
                .expected("review, active or rejected")
                .found(word.map_or_else(|| "nothing".to_owned(), shown))
                .hint("Ask the destination what it means. It does not count as listed.")
        })
    }
}

impl fmt::Display for ServerState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A profile's marketplace state.
///
/// `Listed` holds the seven fields of its receipt, and a [`Listing`] can only be read from a receipt
/// or a profile that has them all. So this does not compile:
///
/// ```compile_fail
/// use clawmark::listing::{Listing, Marketplace};
/// let forged = Marketplace::Listed(Listing::default());
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, SerializeDisplay)]
pub enum Marketplace {
    /// The destination knows no listing.
    #[default]
    NotListed,
    /// The server's `review`.
    Review,
    /// The server's `active`.
    Listed(Listing),
    /// The server's `rejected`.
    Rejected,
    /// A moderator's overlay. No server has this state.
    Blocked,
}

impl Marketplace {
    const WORDS: [&str; 5] = ["not-listed", "review", "listed", "rejected", "blocked"];

    /// The RFC's mapping, from a receipt or none, and the moderation flag.
    pub fn of(receipt: Option<&Receipt>, blocked: bool) -> Self {
        if blocked { Self::Blocked } else { receipt.map(Receipt::marketplace).cloned().unwrap_or_default() }
    }

    /// The mapping the other way. `not-listed` and `blocked` stand for no server state.
    pub fn server_state(&self) -> Option<ServerState> {
        match self {
            Self::Review => Some(ServerState::Review),
            Self::Listed(_) => Some(ServerState::Active),
            Self::Rejected => Some(ServerState::Rejected),
            Self::NotListed | Self::Blocked => None,
        }
    }

    /// The word, as profiles spell it.
    pub fn as_str(&self) -> &'static str {
        match self {
            Self::NotListed => "not-listed",
            Self::Review => "review",
            Self::Listed(_) => "listed",
            Self::Rejected => "rejected",
            Self::Blocked => "blocked",
        }
    }

    /// The state that a profile claims with `word`, and with the `marketplaceListing` beside it.
    pub(crate) fn claimed(word: &Value, listing: Option<&Value>) -> Result<Self, Findings> {
        if word.as_str() == Some("listed") {
            let bare = |code, lack| {
                Reason::new(code, format!("The profile says `listed`, and has no {lack}.")).at(STATE_POINTER)
            };
            let fields = listing.and_then(Value::as_object).ok_or_else(|| {
                let lacks = [
                    (Code::ListingNoReceipt, "`marketplaceListing`"),
                    (Code::ListingMissingEvidence, "evidence references"),
                ];
                lacks.into_iter().map(|(code, lack)| bare(code, lack)).collect::<Findings>()
            })?;
            return Listing::read(fields, "/marketplaceListing").map(Self::Listed);
        }
        let others = [Self::NotListed, Self::Review, Self::Rejected, Self::Blocked];
        others.into_iter().find(|state| word.as_str() == Some(state.as_str())).ok_or_else(|| {
            Reason::new(Code::ListingUnknownState, "The marketplace state is not one of the profile's five.")
                .at(STATE_POINTER)
                .expected(Self::WORDS.join(", "))
                .found(shown(word))
                .into()
        })
    }
}

impl fmt::Display for Marketplace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl JsonSchema for Marketplace {
    fn schema_name() -> Cow<'static, str> {
        "Marketplace".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        schemars::json_schema!({ "description": "A profile's marketplace state.", "type": "string", "enum": Self::WORDS })
    }
}
