//! How a submission and a delivery move from state to state.

use schemars::JsonSchema;
use serde::Serialize;

use crate::report::Findings;
use crate::vocabulary::choices;
use crate::{Code, Reason, Report};

choices! {
    /// What the target may do with a bundle. Each allows those before it.
    #[schemars(rename = "ExchangeAction")]
    pub enum Action {
        /// Read it, and keep nothing.
        Inspect = "inspect",
        /// Put its files aside, where nothing uses them.
        Stage = "stage",
        /// Put them to use.
        Install = "install",
    }
}

choices! {
    /// What a person says to a submission.
    #[schemars(rename = "ReviewChoice")]
    pub enum Decision {
        /// It is delivered.
        Approve = "approve",
        /// It is not.
        Reject = "reject",
    }
}

choices! {
    /// Where a submission stands.
    pub enum SubmissionStatus {
        /// It waits for a person.
        Pending = "pending",
        /// It has become a delivery.
        Approved = "approved",
        /// It never will.
        Rejected = "rejected",
    }
}

choices! {
    /// Where a delivery stands.
    pub enum DeliveryStatus {
        /// Its target has not yet said anything.
        Pending = "pending",
        /// Its target has seen it.
        Acknowledged = "acknowledged",
        /// Its target cannot go on without help. Any report may follow.
        NeedsAttention = "needs_attention",
        /// Done. This is final.
        Implemented = "implemented",
        /// Given up. This is final.
        Failed = "failed",
    }
}

choices! {
    /// What a delivery's target says.
    pub enum DeliveryEvent {
        /// It has seen the delivery.
        Acknowledge = "acknowledge",
        /// It cannot go on without help.
        NeedsAttention = "needs_attention",
        /// It has done what was approved.
        Implemented = "implemented",
        /// It has given up.
        Failed = "failed",
    }
}

/// Where an event leaves something. After a rejection that is where it was.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "{Status}Step")]
#[non_exhaustive]
pub struct Step<Status> {
    /// The status now.
    pub status: Status,
    /// False for a repeat, which is accepted and must change nothing.
    pub changed: bool,
}

impl SubmissionStatus {
    /// A decision is made once: even the same one again is refused.
    pub fn after(self, decision: Decision) -> Report<(), Step<Self>> {
        let decided = if decision == Decision::Approve { Self::Approved } else { Self::Rejected };
        step(self, (self == Self::Pending).then_some(decided), || format!("The submission is {self} already."))
    }
}

impl DeliveryStatus {
    /// Every event is safe to repeat. Only a report that contradicts a final one is refused.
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

    /// Whether no report can change it.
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
