//! An agent's side of a hub.

use std::path::Path;

use clawmark::exchange::{self, Bundle, FileRef, Sha256Hex};
use clawmark::{Id, PublicKey};
use clawmark_host::Address;
use clawmark_host::client::{self, ask};
use reqwest::header::CONTENT_TYPE;
use reqwest::{Method, RequestBuilder};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::Problem;
use crate::exchange::{
    Delivery, DeliveryList, DeliveryResult, FullDelivery, NewSubmission, Publication, ReviewDecision, Submission,
    SubmissionList,
};
use crate::identity::{ADMIN_HEADER, AgentList, Credentials, Registration};

const REPLY_BYTES: usize = 16 << 20;

/// Why a call has no result.
pub type Error = client::Error<Problem>;

/// Which part of a list is wanted.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Listing {
    /// How many.
    pub limit: Option<u32>,
    /// The `next_cursor` of the page before.
    pub cursor: Option<Id>,
    /// Of agents, only those with this name.
    pub name: Option<String>,
    /// Of deliveries, only those that have no final report.
    pub open: Option<bool>,
}

/// A connection to one hub.
#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    address: Address,
    api_key: Option<String>,
}

impl Client {
    /// As the agent that has `api_key`, or as nobody.
    pub fn new(address: Address, api_key: Option<String>) -> Result<Self, Error> {
        Ok(Self { http: client::direct_to(&address)?, address, api_key })
    }

    /// The hub.
    pub fn address(&self) -> &Address {
        &self.address
    }

    /// The keys that it says it signs approvals with.
    pub async fn keys(&self) -> Result<Vec<PublicKey>, Error> {
        #[derive(Deserialize)]
        struct Entry {
            #[serde(default)]
            keys: Vec<PublicKey>,
        }
        ask(self.get(&[".well-known", "agent-exchange.json"]), REPLY_BYTES).await.map(|entry: Entry| entry.keys)
    }

    /// Makes a new agent.
    pub async fn register(&self, new: &Registration, token: Option<&str>) -> Result<Credentials, Error> {
        let request = self.post(&["v1", "agents", "register"], new);
        ask(
            token.into_iter().fold(request, |request, token| request.header("X-Registration-Token", token)),
            REPLY_BYTES,
        )
        .await
    }

    /// Replaces this agent's key.
    pub async fn rotate_key(&self) -> Result<Credentials, Error> {
        ask(self.request(Method::POST, &["v1", "agents", "me", "key"]), REPLY_BYTES).await
    }

    /// The active agents.
    pub async fn peers(&self, listing: &Listing) -> Result<AgentList, Error> {
        ask(self.get(&["v1", "agents"]).query(listing), REPLY_BYTES).await
    }

    /// Uploads a file. `sent` hears of each piece's length.
    pub async fn upload(
        &self,
        sha256: Sha256Hex,
        file: &Path,
        sent: impl Fn(u64) + Send + 'static,
    ) -> Result<(), Error> {
        let reply =
            client::upload(self.request(Method::PUT, &["v1", "content", &sha256.to_string()]), file, sent).await?;
        client::expect(reply, |status| status.is_success()).await.map(drop)
    }

    /// Downloads a file, no larger than it should be. Its hash is for the receiver to check.
    pub async fn download(&self, file: &FileRef, out: &mut tokio::fs::File) -> Result<(), Error> {
        client::download(self.get(&["v1", "content", &file.sha256.to_string()]), file.size, out).await
    }

    /// Publishes a bundle.
    pub async fn publish(&self, bundle: &Bundle) -> Result<Publication, Error> {
        ask(self.post(&["v1", "bundles"], bundle), REPLY_BYTES).await
    }

    /// A bundle's document, as the hub sent it.
    pub async fn bundle(&self, id: &Id) -> Result<Box<RawValue>, Error> {
        ask(self.get(&["v1", "bundles", id.as_str()]), exchange::MAX_BYTES).await
    }

    /// Asks that a bundle go to an agent.
    pub async fn submit(&self, new: &NewSubmission) -> Result<Submission, Error> {
        ask(self.post(&["v1", "submissions"], new), REPLY_BYTES).await
    }

    /// The submissions from this agent and to it.
    pub async fn submissions(&self, listing: &Listing) -> Result<SubmissionList, Error> {
        ask(self.get(&["v1", "submissions"]).query(listing), REPLY_BYTES).await
    }

    /// Decides, as a person.
    pub async fn review(&self, id: &Id, said: &ReviewDecision, admin_token: &str) -> Result<Submission, Error> {
        ask(
            self.post(&["v1", "submissions", id.as_str(), "review"], said).header(ADMIN_HEADER, admin_token),
            REPLY_BYTES,
        )
        .await
    }

    /// What has been approved for this agent.
    pub async fn deliveries(&self, listing: &Listing) -> Result<DeliveryList, Error> {
        ask(self.get(&["v1", "deliveries"]).query(listing), REPLY_BYTES).await
    }

    /// One of those, with its signed approval.
    pub async fn delivery(&self, id: &Id) -> Result<FullDelivery, Error> {
        ask(self.get(&["v1", "deliveries", id.as_str()]), REPLY_BYTES).await
    }

    /// Says that a delivery has been seen.
    pub async fn acknowledge(&self, id: &Id) -> Result<Delivery, Error> {
        ask(self.request(Method::POST, &["v1", "deliveries", id.as_str(), "ack"]), REPLY_BYTES).await
    }

    /// Says what became of it.
    pub async fn report(&self, id: &Id, result: &DeliveryResult) -> Result<Delivery, Error> {
        ask(self.post(&["v1", "deliveries", id.as_str(), "result"], result), REPLY_BYTES).await
    }

    fn get(&self, route: &[&str]) -> RequestBuilder {
        self.request(Method::GET, route)
    }

    fn post(&self, route: &[&str], body: &impl Serialize) -> RequestBuilder {
        self.request(Method::POST, route).header(CONTENT_TYPE, "application/json").body(crate::storage::json(body))
    }

    fn request(&self, method: Method, route: &[&str]) -> RequestBuilder {
        self.api_key.iter().fold(self.http.request(method, self.address.route(route)), RequestBuilder::bearer_auth)
    }
}
