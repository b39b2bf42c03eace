//! Signed requests: proof that a key's holder asks one service for one thing, now.
//!
//! The signer builds the whole message, so a service never chooses bytes for someone else to sign.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;

use crate::document::Document;
use crate::json::{self, Fields, Object, read_all};
use crate::key::Statement;
use crate::report::Findings;
use crate::size::check_size;
use crate::text::Encoding;
use crate::{Code, Error, Id, PrivateKey, PublicKey, Reason, Report, Signature, Timestamp, text};

/// The largest signed request that is read.
pub const MAX_BYTES: usize = 4 << 10;
/// How long a signed request lasts.
pub const LIFETIME: Duration = Duration::from_mins(5);

const SCHEMA: &str = "clawmark.request.v1";
const SIGNATURE: &str = "signature";
const REQUEST: Document = Document {
    name: "request",
    file: None,
    encoding: Encoding::Utf8,
    max_bytes: MAX_BYTES,
    max_depth: json::MAX_DEPTH,
    malformed: Code::RequestMalformed,
    too_large: Code::RequestMalformed,
};

/// The verdict on a signed request.
pub type RequestCheckReport = Report<VerifiedRequest, RequestCheckDetails>;

/// What is asked, and of whom. Both sides build it: one to sign it, the other to judge what arrived.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Request {
    /// What is to be done, such as `node.fetch`.
    pub action: String,
    /// What it is to be done to.
    pub subject: String,
    /// The one service that may do it.
    pub audience: String,
}

/// A request as it travels.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SignedRequest {
    /// Always `clawmark.request.v1`. It is also the label of the signature.
    schema: &'static str,
    /// What is asked.
    #[serde(flatten)]
    pub request: Request,
    /// Random. A service remembers it until `expires_at`, so that the request works once.
    pub nonce: Id,
    /// From this moment the request counts for nothing.
    pub expires_at: Timestamp,
    /// Who asks.
    pub key: PublicKey,
    /// Covers every other field. Lower case.
    #[schemars(required)]
    signature: Option<Signature>,
}

/// What verifying a request found out, whatever the verdict.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "RequestCheck")]
#[non_exhaustive]
pub struct RequestCheckDetails {
    /// What the request says, if it could be read.
    #[schemars(extend("x-if-accepted" = true))]
    pub request: Option<SignedRequest>,
}

/// Proof that the right key asked for this, lately. Whether it was used before is for the service to know.
#[derive(Debug, Clone)]
pub struct VerifiedRequest {
    nonce: Id,
    expires_at: Timestamp,
}

impl VerifiedRequest {
    /// What to remember, so that the request works once.
    pub fn nonce(&self) -> &Id {
        &self.nonce
    }

    /// Until when to remember it.
    pub fn expires_at(&self) -> Timestamp {
        self.expires_at
    }
}

impl Request {
    /// Asks `audience` to do `action` to `subject`.
    pub fn new(action: impl Into<String>, subject: impl Into<String>, audience: impl Into<String>) -> Self {
        Self { action: action.into(), subject: subject.into(), audience: audience.into() }
    }

    /// The signed request, as one line of ASCII JSON that fits in an HTTP header. `entropy` must be fresh.
    pub fn sign(&self, key: &PrivateKey, now: Timestamp, entropy: &[u8; 16]) -> Result<String, Error> {
        if [&self.action, &self.subject, &self.audience].iter().any(|part| part.trim().is_empty()) {
            return Err(Error::invalid("a part of the request is blank", "Give an action, a subject and an audience."));
        }
        let mut signed = SignedRequest {
            schema: SCHEMA,
            request: self.clone(),
            nonce: Id::of_bytes("", entropy),
            expires_at: now.whole().plus(LIFETIME),
            key: key.public_key(),
            signature: None,
        };
        signed.signature = Some(statement(&Object::of(&signed)).sign(key));
        let line = text::escape_json(&Object::of(&signed).to_compact(), |character| character > '~').into_owned();
        check_size(line.len(), MAX_BYTES, "a request")?;
        Ok(line)
    }

    /// Judges whether `request` is this very one, made by `signer`, and still current.
    pub fn verify(&self, request: &[u8], signer: PublicKey, now: Timestamp) -> RequestCheckReport {
        let mut details = RequestCheckDetails::default();
        let outcome = REQUEST.read(request, |document| {
            let (found, signature) =
                REQUEST.fields(&document, |root| SignedRequest::read(root).zip(root.remark(SIGNATURE)))?;
            let found = details.request.insert(found);

            let mut findings = Findings::default();
            if !statement(&document).is_signed(found.key, &signature) {
                let reason = Reason::new(Code::RequestSignature, "The request is not the one that was signed.");
                findings.push(reason.at("/signature"));
            }
            let message = "The request was signed by another key than the one that may ask for this.";
            findings.extend_at("/key", Reason::unless_equal(Code::RequestWrongKey, message, &signer, &found.key));
            findings.extend(self.compare(&found.request));
            findings.extend_at("/expires_at", found.check_time(now));
            findings.into_proof(|| VerifiedRequest { nonce: found.nonce.clone(), expires_at: found.expires_at })
        });
        Report::new(outcome, details)
    }

    fn compare(&self, found: &Self) -> impl Iterator<Item = Reason> {
        let parts = [
            ("/action", "The request asks for something else.", &self.action, &found.action),
            ("/subject", "The request is about something else.", &self.subject, &found.subject),
            ("/audience", "The request was made for another service.", &self.audience, &found.audience),
        ];
        parts.into_iter().filter_map(|(pointer, message, expected, found)| {
            Some(Reason::unless_equal(Code::RequestWrongPurpose, message, expected, found)?.at(pointer))
        })
    }
}

impl SignedRequest {
    fn read(root: &Fields<'_, '_>) -> Option<Self> {
        let request = || {
            read_all!(Request {
                action: root.filled("action"),
                subject: root.filled("subject"),
                audience: root.filled("audience"),
            })
        };
        read_all!(Self {
            schema: root.fixed("schema", SCHEMA),
            request: request(),
            nonce: root.required("nonce"),
            expires_at: root.required("expires_at"),
            key: root.required("key"),
            signature: root.required(SIGNATURE).map(Some),
        })
    }

    /// A request that could last longer would have to be remembered for longer.
    fn check_time(&self, now: Timestamp) -> Option<Reason> {
        if now >= self.expires_at {
            return Some(Reason::new(Code::RequestExpired, format!("The request expired at {}.", self.expires_at)));
        }
        self.expires_at.is_ahead_of(now.plus(LIFETIME)).then(|| {
            let message = format!("The request lasts until {}, and it is only {now}.", self.expires_at);
            Reason::new(Code::RequestNotYetValid, message)
        })
    }
}

fn statement(request: &Object) -> Statement {
    Statement::new(SCHEMA, &request.filtered(|key| key != SIGNATURE))
}
