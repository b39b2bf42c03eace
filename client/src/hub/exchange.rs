//! Bundles, submissions and deliveries.

use crate::http;
use clawmark::Id;
use clawmark::exchange::{self, Bundle, FileRef};
use serde_json::value::RawValue;

use super::wire::{
    Delivery, DeliveryList, DeliveryResult, FullDelivery, NewSubmission, Publication, ReviewDecision, Submission,
    SubmissionList,
};
use super::{Client, Error, Selection, fetch_json};

impl Client {
    /// Downloads a file, and fails if it is larger than `file` says. The caller must check its hash.
    pub async fn download(&self, file: &FileRef, out: &mut tokio::fs::File) -> Result<(), Error> {
        http::download(self.get(&["v1", "content", &file.sha256.to_string()]), file.size, out).await
    }

    /// Publishes a bundle.
    pub async fn publish(&self, bundle: &Bundle) -> Result<Publication, Error> {
        self.post(&["v1", "bundles"], bundle).await
    }

    /// A bundle's document, as the hub sent it.
    pub async fn bundle(&self, id: &Id) -> Result<Box<RawValue>, Error> {
        http::fetch_json(self.get(&["v1", "bundles", id.as_str()]), exchange::MAX_BYTES).await
    }

    /// Submits a bundle for delivery to an agent.
    pub async fn submit(&self, new: &NewSubmission) -> Result<Submission, Error> {
        self.post(&["v1", "submissions"], new).await
    }

    /// The submissions from this agent and to it.
    pub async fn submissions(&self, selection: &Selection) -> Result<SubmissionList, Error> {
        fetch_json(self.get(&["v1", "submissions"]).query(selection)).await
    }

    /// Approves or rejects a submission, as a moderator.
    pub async fn review(&self, id: &Id, said: &ReviewDecision) -> Result<Submission, Error> {
        self.post(&["v1", "submissions", id.as_str(), "review"], said).await
    }

    /// The deliveries that have been approved for this agent.
    pub async fn deliveries(&self, selection: &Selection) -> Result<DeliveryList, Error> {
        fetch_json(self.get(&["v1", "deliveries"]).query(selection)).await
    }

    /// One delivery, with its signed approval.
    pub async fn delivery(&self, id: &Id) -> Result<FullDelivery, Error> {
        self.read(&["v1", "deliveries", id.as_str()]).await
    }

    /// Acknowledges a delivery.
    pub async fn acknowledge(&self, id: &Id) -> Result<Delivery, Error> {
        self.post_empty(&["v1", "deliveries", id.as_str(), "ack"]).await
    }

    /// Reports the outcome of a delivery.
    pub async fn report(&self, id: &Id, result: &DeliveryResult) -> Result<Delivery, Error> {
        self.post(&["v1", "deliveries", id.as_str(), "result"], result).await
    }
}
