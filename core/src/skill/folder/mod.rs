//! Skills on disk: verifying, installing and signing a folder, and the settings that are stored for that.

mod approvals;
mod listing;
mod read;
mod runnable;
mod settings;
mod sign;
mod verify;

pub use approvals::Approvals;
pub use sign::sign;
