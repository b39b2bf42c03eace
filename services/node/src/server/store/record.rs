//! A run as the node keeps it.

use clawmark::bundle::Summary;
use clawmark::{Reason, Timestamp};
use serde::{Deserialize, Serialize};
use sqlx::types::Json;

use crate::wire::{self, Delivery, Kept, Phase};

/// A manifest's texts may be of any length, and a page of runs must stay small.
const NAME_BYTES: usize = 1 << 10;

#[derive(Debug, Clone, sqlx::FromRow)]
pub(in crate::server) struct Record {
    pub(in crate::server) seq: i64,
    pub(in crate::server) run_id: String,
    pub(in crate::server) bundle_hash: String,
    pub(in crate::server) is_repeat: bool,
    pub(in crate::server) owner: String,
    pub(in crate::server) agent_id: String,
    pub(in crate::server) agent_name: String,
    pub(in crate::server) hop: i64,
    pub(in crate::server) started_at: String,
    pub(in crate::server) phase: Phase,
    pub(in crate::server) ending: Option<Json<Ending>>,
    pub(in crate::server) delivery: Option<Json<Delivery>>,
    pub(in crate::server) is_discarded: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::server) struct Ending {
    pub(in crate::server) exit_code: Option<i32>,
    pub(in crate::server) runtime_seconds: Option<f64>,
    pub(in crate::server) reasons: Vec<Reason>,
    pub(in crate::server) warnings: Vec<Reason>,
    /// What the agent left is on the shelf.
    pub(in crate::server) has_left: bool,
    /// And the agent ended well, so that is its last good bundle.
    pub(in crate::server) left_is_good: bool,
}

impl Record {
    pub(in crate::server) fn new(run_id: String, bundle: &Summary, is_repeat: bool, now: Timestamp) -> Self {
        let clipped = |text: &str| text[..text.floor_char_boundary(NAME_BYTES)].to_owned();
        Self {
            seq: 0,
            run_id,
            bundle_hash: bundle.bundle_hash.to_string(),
            is_repeat,
            owner: bundle.owner.to_string(),
            agent_id: clipped(&bundle.agent_id),
            agent_name: clipped(&bundle.name),
            hop: i64::try_from(bundle.hop_count).unwrap_or(i64::MAX),
            started_at: now.isoformat(),
            phase: Phase::Queued,
            ending: None,
            delivery: None,
            is_discarded: false,
        }
    }

    /// The last good bundle comes first.
    pub(in crate::server) fn kept(&self) -> Vec<Kept> {
        match self.ending.as_deref() {
            _ if self.is_discarded => Vec::new(),
            Some(Ending { left_is_good: true, .. }) => vec![Kept::Left, Kept::Received],
            Some(Ending { has_left: true, .. }) => vec![Kept::Received, Kept::Left],
            _ => vec![Kept::Received],
        }
    }

    pub(in crate::server) fn reasons_mut(&mut self) -> &mut Vec<Reason> {
        &mut self.ending.get_or_insert_default().reasons
    }

    pub(in crate::server) fn into_wire(self, is_running: bool) -> wire::Run {
        let kept = self.kept();
        let phase = if is_running && self.phase == Phase::Queued { Phase::Running } else { self.phase };
        let (Json(ending), delivery) = (self.ending.unwrap_or_default(), self.delivery.map(|Json(delivery)| delivery));
        wire::Run {
            run_id: self.run_id,
            agent_id: self.agent_id,
            agent_name: self.agent_name,
            hop: self.hop.unsigned_abs(),
            started_at: self.started_at,
            status: phase.status(),
            migrated_to: delivery.as_ref().map(|delivery| delivery.to.clone()),
            exit_code: ending.exit_code,
            runtime_seconds: ending.runtime_seconds,
            error: (!ending.reasons.is_empty()).then(|| wire::in_sentences(&ending.reasons)),
            phase: Some(phase),
            owner: self.owner.parse().ok(),
            bundle_hash: self.bundle_hash.parse().ok(),
            reasons: ending.reasons,
            warnings: ending.warnings,
            delivery,
            kept,
        }
    }
}
