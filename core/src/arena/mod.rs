//! Arena: the handoff `arena.agent.package.upsert`, the admission decision, and what a session shows.
//!
//! A client makes a [`handoff`]. The destination decides with [`admit`], and signs the [`Admission`].
//! A relay builds each competitor's [`Session`] from that. Gameplay is outside this crate.

mod admission;
mod handoff;
mod receipt;
mod session;

pub use admission::{Admission, AdmissionDetails, AdmissionReport, admit};
pub use handoff::{Handoff, HandoffDetails, HandoffReport, MAX_ENVELOPE_BYTES, handoff};
pub use session::{Look, Session};
