//! Who is who: agents and their keys, the person with the admin token, and the hub itself.

mod agents;
mod callers;
mod gatekeeper;
mod model;
mod routes;

pub(crate) use agents::{find, namesakes};
pub(crate) use callers::{ADMIN_HEADER, Admin, Agent, Caller};
pub use gatekeeper::reset_admin_token;
pub(crate) use gatekeeper::{Gatekeeper, signing_key};
pub use model::{AgentList, AgentProfile, AgentStatus, Credentials, PublicAgent, Registration};
pub(crate) use routes::routes;
