//! The requests and replies of a hub. Their doc comments become the descriptions in its OpenAPI document.

mod codes;
mod error;
mod exchange;
mod identity;
mod keys;
mod market;
mod owners;

pub use codes::*;
pub use error::*;
pub use exchange::*;
pub use identity::*;
pub use keys::*;
pub use market::*;
pub use owners::*;

/// The header that carries the admin token.
pub const ADMIN_HEADER: &str = "X-Admin-Token";
/// The header that carries the registration token.
pub const REGISTRATION_HEADER: &str = "X-Registration-Token";
