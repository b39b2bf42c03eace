//! Arena: the handoff `arena.agent.package.upsert`, the admission decision, and what a session shows.
//!
//! A client makes a [`handoff`]. The destination decides with [`admit`], and signs the [`Admission`].
//! A relay makes each competitor's [`Session`] look from that. Gameplay is not ours.

mod admission;
mod handoff;
mod receipt;
mod session;

pub use admission::{Admission, AdmissionDetails, AdmissionReport, admit};
pub use handoff::{Handoff, HandoffDetails, HandoffReport, MAX_ENVELOPE_BYTES, handoff};
pub use session::{Look, Session};
