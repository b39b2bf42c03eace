//! Signed requests.

use clawmark::request::{self, RequestCheckReport};
use clawmark::{PrivateKey, PublicKey};

use crate::{Clock, Document, Host, Operation, Request, Result};

/// What a request is about, and whom it is for.
#[derive(Request)]
#[request(interface = "RequestOptions")]
pub struct Scope<'a> {
    /// What the action is to be done to.
    pub subject: &'a str,
    /// The one service that may do it.
    pub audience: &'a str,
    #[param(flatten)]
    pub clock: Clock,
}

/// Asks one service for one thing, in one line of ASCII that lasts five minutes.
#[derive(Request)]
pub struct SignRequest<'a> {
    /// What is to be done, such as `node.fetch`.
    #[param(positional)]
    pub action: &'a str,
    #[param(flatten)]
    pub scope: Scope<'a>,
    /// The key of the one who asks.
    pub key: PrivateKey,
}

impl Operation for SignRequest<'_> {
    type Output = String;

    fn run(self, host: &Host<'_>) -> Result<String> {
        let Scope { subject, audience, clock } = self.scope;
        Ok(request::Request::new(self.action, subject, audience).sign(&self.key, clock.now(host)?, &host.random()?)?)
    }
}

/// Judges whether a request asks for exactly this, is signed by the right key, and is current.
///
/// Nothing is remembered between calls. For a request to work only once, keep its `nonce` until its `expires_at`.
#[derive(Request)]
pub struct VerifyRequest<'a> {
    /// The request, as it arrived.
    #[param(positional)]
    pub request: Document<'a>,
    /// What it must ask for, such as `node.fetch`.
    pub action: &'a str,
    #[param(flatten)]
    pub scope: Scope<'a>,
    /// The public key that may ask for it.
    pub signer: PublicKey,
}

impl Operation for VerifyRequest<'_> {
    type Output = RequestCheckReport;

    fn run(self, host: &Host<'_>) -> Result<RequestCheckReport> {
        let Scope { subject, audience, clock } = self.scope;
        Ok(request::Request::new(self.action, subject, audience).verify(&self.request, self.signer, clock.now(host)?))
    }
}
