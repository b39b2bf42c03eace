//! How a submission and a delivery move from state to state.

use schemars::JsonSchema;
use serde::Serialize;

use crate::report::Findings;
use crate::vocabulary::choices;
use crate::{Code, Reason, Report};

choices! {
    /// What the receiving agent may do with a bundle. Each action includes those before it.
    #[schemars(rename = "ExchangeAction")]
    pub enum Action {
        /// Read the bundle, and keep nothing.
        Inspect = "inspect",
        /// Save the bundle's files where nothing uses them.
        Stage = "stage",
        /// Install the bundle's files for use.
        Install = "install",
    }
}

choices! {
    /// A reviewer's decision on a submission.
    #[schemars(rename = "ReviewChoice")]
    pub enum Decision {
        /// Deliver the bundle.
        Approve = "approve",
        /// Do not deliver the bundle.
        Reject = "reject",
    }
}

choices! {
    /// The status of a submission.
    pub enum SubmissionStatus {
        /// The submission is waiting for a reviewer.
        Pending = "pending",
        /// The submission was approved, and has become a delivery.
        Approved = "approved",
        /// The submission was rejected.
        Rejected = "rejected",
    }
}

choices! {
    /// The status of a delivery.
    pub enum DeliveryStatus {
        /// The receiving agent has not responded yet.
        Pending = "pending",
        /// The receiving agent has seen the delivery.
        Acknowledged = "acknowledged",
        /// The receiving agent needs help to continue. Any later event is allowed.
        NeedsAttention = "needs_attention",
        /// The receiving agent did what was approved. This status is final.
        Implemented = "implemented",
        /// The receiving agent gave up. This status is final.
        Failed = "failed",
    }
}

choices! {
    /// What the receiving agent reports about a delivery.
    pub enum DeliveryEvent {
        /// The agent has seen the delivery.
        Acknowledge = "acknowledge",
        /// The agent needs help to continue.
        NeedsAttention = "needs_attention",
        /// The agent has done what was approved.
        Implemented = "implemented",
        /// The agent has given up.
        Failed = "failed",
    }
}

/// The status after an event. If the event is rejected, the status is unchanged.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "{Status}Step")]
#[non_exhaustive]
pub struct Step<Status> {
    /// The resulting status.
    pub status: Status,
    /// Whether the status changed. A repeated event is accepted, and must change nothing.
    pub changed: bool,
}

impl SubmissionStatus {
    /// Applies a decision. A submission is decided only once, so even repeating the same decision is rejected.
    pub fn after(self, decision: Decision) -> Report<(), Step<Self>> {
        let decided = if decision == Decision::Approve { Self::Approved } else { Self::Rejected };
        step(self, (self == Self::Pending).then_some(decided), || format!("The submission is {self} already."))
    }
}

impl DeliveryStatus {
    /// Applies an event. Repeating an event is safe, and only one that contradicts a final status is rejected.
    pub fn after(self, event: DeliveryEvent) -> Report<(), Step<Self>> {
        let next = match event {
            DeliveryEvent::Acknowledge => self.max(Self::Acknowledged),
            DeliveryEvent::NeedsAttention => Self::NeedsAttention,
            DeliveryEvent::Implemented => Self::Implemented,
            DeliveryEvent::Failed => Self::Failed,
        };
        let allowed = (next == self || !self.is_final()).then_some(next);
        step(self, allowed, || format!("The delivery was reported as {self}, which is final."))
    }

    /// Whether the status can no longer change.
    pub fn is_final(self) -> bool {
        matches!(self, Self::Implemented | Self::Failed)
    }
}

fn step<Status: Copy + PartialEq>(
    from: Status,
    to: Option<Status>,
    why_not: impl Fn() -> String,
) -> Report<(), Step<Status>> {
    let outcome = to.map(drop).ok_or_else(|| Findings::from(Reason::new(Code::ExchangeTransition, why_not())));
    let status = to.unwrap_or(from);
    Report::new(outcome, Step { status, changed: status != from })
}
