//! The handoff envelope. It only carries a profile: it does not authenticate, upload or admit anything.

use schemars::JsonSchema;
use serde::Serialize;

use crate::binding::{self, ArenaState, Profile};
use crate::document::Document;
use crate::json::{self, Object, Value};
use crate::report::Findings;
use crate::text::Encoding;
use crate::{Code, Reason, Report, Timestamp, scan};

/// The largest envelope that is read: the largest profile, and 4 KiB around it.
pub const MAX_ENVELOPE_BYTES: usize = binding::MAX_BYTES + (4 << 10);

const TYPE: &str = "arena.agent.package.upsert";
const BINDING: &str = "binding";
pub(super) const ENVELOPE: Document = Document {
    name: "envelope",
    file: None,
    encoding: Encoding::Edited,
    max_bytes: MAX_ENVELOPE_BYTES,
    max_depth: json::MAX_DEPTH + 1,
    malformed: Code::HandoffMalformed,
    too_large: Code::HandoffMalformed,
};

/// A profile on its way to an Arena destination.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Handoff {
    #[serde(rename = "type")]
    #[schemars(extend("const" = TYPE))]
    kind: &'static str,
    /// The name of the destination that the envelope is addressed to.
    destination: String,
    binding: Profile,
}

impl Handoff {
    /// The profile, with `arenaGlobal` set to `submitted`.
    pub fn binding(&self) -> &Profile {
        &self.binding
    }

    /// The text to send.
    pub fn to_json(&self) -> String {
        ENVELOPE.write(&self.document())
    }

    fn document(&self) -> Object {
        let mut document = Object::default();
        document.set("type", self.kind);
        document.set("destination", self.destination.as_str());
        document.set(BINDING, self.binding.document().clone());
        document
    }
}

/// The verdict on a profile that is to be handed off.
pub type HandoffReport = Report<Handoff, HandoffDetails>;

/// The result of making a handoff.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "Handoff")]
#[non_exhaustive]
pub struct HandoffDetails {
    /// The envelope, if the profile is accepted.
    pub envelope: Option<Handoff>,
}

/// Checks a profile, and puts it in an envelope for `destination`.
pub fn handoff(profile: &[u8], destination: &str, now: Timestamp) -> HandoffReport {
    let outcome = binding::check_then(profile, now, |profile| profile.with_arena_state(&ArenaState::Submitted));
    let outcome = outcome.and_then(|binding| {
        let handoff = Handoff { kind: TYPE, destination: destination.to_owned(), binding };
        ENVELOPE.check_size(handoff.to_json().len())?;
        let mut findings = Findings::default();
        open(handoff.document(), destination, &mut findings);
        findings.into_proof(|| handoff)
    });
    let envelope = outcome.as_ref().ok().cloned();
    Report::new(outcome, HandoffDetails { envelope })
}

/// Checks an envelope that has reached `destination`, and returns its profile, which is not checked yet.
pub(super) fn open(mut envelope: Object, destination: &str, findings: &mut Findings) -> Option<Object> {
    let addressee = findings.record(ENVELOPE.fields(&envelope, |root| {
        let (kind, addressee) = (root.fixed("type", TYPE), root.non_blank("destination"));
        root.required_as(BINDING, "an object", Value::as_object).and(kind).and(addressee)
    }))?;
    let Some(Value::Object(profile)) = envelope.remove(BINDING) else { unreachable!("it was just read as an object") };
    findings.extend(scan::scan(&envelope));
    let message = "The envelope is addressed to another destination.";
    findings.extend_at(
        "/destination",
        Reason::unless_equal(Code::HandoffWrongDestination, message, destination, &addressee),
    );
    Some(profile)
}

/// Makes a reason about the profile point into the envelope.
pub(super) fn within_envelope(mut reason: Reason) -> Reason {
    reason.place.pointer = reason.place.pointer.map(|pointer| format!("/{BINDING}{pointer}"));
    reason
}
