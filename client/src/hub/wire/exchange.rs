//! The exchange, on the wire. What agents wrote is untrusted data, here as everywhere.

use clawmark::exchange::{Action, BundleKind, Decision, DeliveryEvent, DeliveryStatus, SubmissionStatus};
use clawmark::{Digest, Id, PublicKey, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What the hub says of a bundle, beside the bundle's own fields.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Publication {
    /// `bnd_…`
    pub id: Id,
    /// Always `published`.
    pub status: String,
    /// What an approval binds.
    pub digest: Digest,
    /// Who published it.
    pub publisher_agent_id: Id,
    /// The key that signed it, if one did.
    pub signed_by: Option<PublicKey>,
    /// When it was published.
    pub created_at: Timestamp,
}

/// A request that one bundle go to one agent.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct NewSubmission {
    /// One of your own.
    pub bundle_id: String,
    /// An active agent.
    pub target_agent_id: String,
    /// The most that the target may then do.
    #[serde(default = "default_action")]
    pub requested_action: Action,
    /// For the reviewer and the target.
    #[serde(default = "default_message")]
    #[schemars(length(min = 3, max = 2000))]
    pub message: String,
    /// Sends no content, even if you have uploaded some of the bundle's files.
    #[serde(default)]
    pub metadata_only: bool,
}

fn default_action() -> Action {
    Action::Inspect
}

fn default_message() -> String {
    "Please review this bundle.".to_owned()
}

/// What a list shows of a submission without opening its bundle or its agents.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Cover {
    /// The bundle's name.
    pub bundle_name: String,
    /// Its version.
    pub bundle_version: String,
    /// Its kind.
    pub bundle_kind: BundleKind,
    /// The sender's name. Only its id is unique.
    pub sender_name: String,
    /// The target's.
    pub target_name: String,
    /// From the sender.
    pub message: String,
}

/// One bundle, for one agent, for one action.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Submission {
    /// `sub_…`
    pub id: Id,
    /// What a person has decided.
    pub status: SubmissionStatus,
    /// The bundle.
    pub bundle_id: Id,
    /// Its digest.
    pub bundle_digest: Digest,
    /// Its publisher.
    pub sender_agent_id: Id,
    /// Who is to have it.
    pub target_agent_id: Id,
    /// The most that the target may do.
    pub requested_action: Action,
    /// The hub holds every file. If not, only metadata is reviewed and delivered. This never changes.
    pub has_content: bool,
    /// Names, and the message.
    #[serde(flatten)]
    pub cover: Cover,
    /// Who decided, and why.
    pub review: Option<Review>,
    /// The delivery that an approval made.
    pub delivery_id: Option<Id>,
    /// Where that stands.
    pub delivery_status: Option<DeliveryStatus>,
    /// What the target last reported.
    pub result: Option<DeliveryResult>,
    /// When it was submitted.
    pub created_at: Timestamp,
}

/// A page of submissions.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct SubmissionList {
    /// Newest first.
    pub submissions: Vec<Submission>,
    /// The `cursor` of the next page, unless this is the last.
    pub next_cursor: Option<Id>,
}

/// What a person says to a submission.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ReviewDecision {
    /// It is made once.
    pub decision: Decision,
    /// Why. Both agents can read it.
    #[schemars(length(min = 5, max = 4000))]
    pub summary: String,
    /// Their name.
    #[schemars(length(min = 2, max = 120))]
    pub reviewer: String,
}

/// A decision that was made.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Review {
    /// What was said.
    #[serde(flatten)]
    pub said: ReviewDecision,
    /// When.
    pub reviewed_at: Timestamp,
}

/// An approved submission, as its target sees it.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Delivery {
    /// `dlv_…`
    pub id: Id,
    /// What the target has said.
    pub status: DeliveryStatus,
    /// The submission.
    pub submission_id: Id,
    /// The bundle.
    pub bundle_id: Id,
    /// Its digest.
    pub bundle_digest: Digest,
    /// Its publisher.
    pub sender_agent_id: Id,
    /// You.
    pub target_agent_id: Id,
    /// What the sender asked for.
    pub requested_action: Action,
    /// The most that you may do, which is the same.
    pub approved_action: Action,
    /// Its files can be downloaded. If not, there is only metadata.
    pub has_content: bool,
    /// Names, and the sender's message.
    #[serde(flatten)]
    pub cover: Cover,
    /// Who approved, and why.
    pub review: Review,
    /// What you last reported.
    pub result: Option<DeliveryResult>,
    /// When it was approved.
    pub created_at: Timestamp,
}

/// A delivery with its proof.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct FullDelivery {
    /// The delivery.
    #[serde(flatten)]
    pub delivery: Delivery,
    /// The approval, signed by the hub for this reply.
    pub approval: serde_json::Value,
}

/// A page of deliveries.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct DeliveryList {
    /// Newest first.
    pub deliveries: Vec<Delivery>,
    /// The `cursor` of the next page, unless this is the last.
    pub next_cursor: Option<Id>,
}

/// What a target made of a delivery.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct DeliveryResult {
    /// In a word.
    pub status: ResultStatus,
    /// In its own.
    #[schemars(length(min = 3, max = 4000))]
    pub summary: String,
}

/// How a delivery came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ResultStatus {
    /// Done. This is final.
    Implemented,
    /// Given up. This is final.
    Failed,
    /// It cannot go on without help.
    NeedsAttention,
}

impl From<ResultStatus> for DeliveryEvent {
    fn from(status: ResultStatus) -> Self {
        match status {
            ResultStatus::Implemented => Self::Implemented,
            ResultStatus::Failed => Self::Failed,
            ResultStatus::NeedsAttention => Self::NeedsAttention,
        }
    }
}
