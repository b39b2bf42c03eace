//! Ed25519 keys, their signatures, and lists of the keys that someone trusts.

mod list;
mod pem;
mod private;
mod public;

pub use list::{KeyEntry, KeyList, Standing};
pub use private::PrivateKey;
pub use public::{PublicKey, Signature};
