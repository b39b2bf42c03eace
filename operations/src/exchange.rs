//! The exchange: its bundles, life cycles, approvals and deliveries.

use std::path::Path;
use std::time::Duration;

use clawmark::exchange::{
    Action, Approval, Bundle, Decision, DeliveryEvent, DeliveryReport, DeliveryStatus, Describer, ExchangeReport,
    Receiver, Situation, Step, SubmissionStatus,
};
use clawmark::receipt::Signed;
use clawmark::skill::Policy;
use clawmark::{Digest, Id, PrivateKey, Report, Timestamp};
use serde_json::Value;

use crate::arguments::{FromArgument, respell};
use crate::error::Blame;
use crate::packing::SecretOptions;
use crate::receipts::{RequiredDestination, issuer};
use crate::{Argument, Builder, Clock, Document, Host, Operation, Request, Result, Type, if_exists};

/// Judges an exchange bundle and any signature on it, and gives its digest.
#[derive(Request)]
pub struct CheckExchangeBundle<'a> {
    /// The exchange bundle.
    #[param(positional, record = "ExchangeBundle")]
    pub bundle: Document<'a>,
}

impl Operation for CheckExchangeBundle<'_> {
    type Output = ExchangeReport;

    fn run(self, _: &Host<'_>) -> Result<ExchangeReport> {
        Ok(Bundle::check(&self.bundle))
    }
}

/// An exchange bundle that its publisher is still writing. Nothing signs it yet, so it may also be a plain object.
pub struct Draft<'a>(pub Document<'a>);

impl<'a> FromArgument<'a> for Draft<'a> {
    const TYPE: Type = Type::Record("ExchangeDraft");

    fn read(argument: &Argument<'a>) -> Result<Option<Self>> {
        Ok(match (Document::read(argument)?, argument.json()?) {
            (None, object @ Value::Object(_)) => {
                Some(Self(respell(object, &schemars::schema_for!(Bundle))?.to_string().into_bytes().into()))
            }
            (document, _) => document.map(Self),
        })
    }
}

/// Makes an exchange bundle from a draft and the files of a folder. What looks like a secret rejects it.
#[derive(Request)]
#[request(slow)]
pub struct NewExchangeBundle<'a> {
    /// The folder with the files.
    #[param(positional)]
    pub folder: &'a Path,
    /// Everything about the bundle except its files.
    pub draft: Draft<'a>,
    /// The publisher's key. With it, the bundle is signed.
    pub key: Option<PrivateKey>,
    #[param(flatten)]
    pub secrets: SecretOptions,
}

impl Operation for NewExchangeBundle<'_> {
    type Output = ExchangeReport;

    fn run(self, _: &Host<'_>) -> Result<ExchangeReport> {
        let SecretOptions { allow_secrets_at, allow_secrets } = &self.secrets;
        let describer = Describer::new().allow_secrets_at(allow_secrets_at).allow_secrets(*allow_secrets);
        Ok(describer.describe(self.folder, &self.draft.0).blame("folder")?.maybe(self.key.as_ref(), signed))
    }
}

/// Signs an exchange bundle as its publisher, in place of any other signature. Its digest stays the same.
#[derive(Request)]
pub struct SignExchangeBundle<'a> {
    /// The exchange bundle.
    #[param(positional, record = "ExchangeBundle")]
    pub bundle: Document<'a>,
    /// The publisher's key.
    pub key: PrivateKey,
}

impl Operation for SignExchangeBundle<'_> {
    type Output = ExchangeReport;

    fn run(self, _: &Host<'_>) -> Result<ExchangeReport> {
        Ok(signed(Bundle::check(&self.bundle), &self.key))
    }
}

/// The verdict on an accepted bundle once `key` has signed it. A rejection stays as it is.
fn signed(report: ExchangeReport, key: &PrivateKey) -> ExchangeReport {
    let document = report.proof().map(|bundle| bundle.clone().signed(key).to_json());
    document.map_or(report, |document| Bundle::check(document.as_bytes()))
}

/// Says where a reviewer's decision leaves a submission. A second decision is rejected, even if it is the same.
#[derive(Request)]
pub struct AdvanceSubmission {
    /// The submission's status so far.
    #[param(positional)]
    pub status: SubmissionStatus,
    /// What the reviewer decided.
    pub decision: Decision,
}

impl Operation for AdvanceSubmission {
    type Output = Report<(), Step<SubmissionStatus>>;

    fn run(self, _: &Host<'_>) -> Result<Self::Output> {
        Ok(self.status.after(self.decision))
    }
}

/// Says where an event leaves a delivery. Every event is safe to repeat.
#[derive(Request)]
pub struct AdvanceDelivery {
    /// The delivery's status so far.
    #[param(positional)]
    pub status: DeliveryStatus,
    /// What happened.
    pub event: DeliveryEvent,
}

impl Operation for AdvanceDelivery {
    type Output = Report<(), Step<DeliveryStatus>>;

    fn run(self, _: &Host<'_>) -> Result<Self::Output> {
        Ok(self.status.after(self.event))
    }
}

/// Signs a person's approval of a submission, as a hub does.
#[derive(Request)]
#[request(interface = "ApprovalOptions")]
pub struct SignApproval<'a> {
    /// The submission that was approved.
    #[param(positional)]
    pub submission_id: Id,
    /// The digest of its exchange bundle.
    pub bundle_digest: Digest,
    /// The agent that sent it.
    pub publisher_agent_id: Id,
    /// The agent that may have it.
    pub target_agent_id: Id,
    /// The most that the target may do with it.
    pub action: Action,
    /// Whether the reviewer could read the files.
    #[param(required)]
    pub has_content: bool,
    /// The reviewer's name for themselves.
    pub reviewer: &'a str,
    /// When they decided.
    pub approved_at: Timestamp,
    /// The hub's key.
    pub key: PrivateKey,
    /// The hub's name for itself.
    pub destination: &'a str,
    /// How long the approval lasts. The default is one day.
    pub lifetime: Option<Duration>,
    #[param(flatten)]
    pub clock: Clock,
}

impl Operation for SignApproval<'_> {
    type Output = Signed<Approval>;

    fn run(self, host: &Host<'_>) -> Result<Self::Output> {
        let approval = Approval {
            submission_id: self.submission_id,
            bundle_digest: self.bundle_digest,
            publisher_agent_id: self.publisher_agent_id,
            target_agent_id: self.target_agent_id,
            action: self.action,
            has_content: self.has_content,
            reviewer: self.reviewer.to_owned(),
            approved_at: self.approved_at,
        };
        Ok(approval.receipt(&issuer(&self.key, self.destination, self.lifetime, self.clock.now(host)?))?)
    }
}

/// What a delivery is judged by.
#[derive(Request)]
#[request(interface = "DeliveryOptions")]
pub struct DeliveryOptions<'a> {
    /// The hub's signed approval.
    #[param(record = "SignedReceipt")]
    pub approval: Document<'a>,
    /// The receiver's own id.
    pub agent_id: Id,
    #[param(flatten)]
    pub hub: RequiredDestination<'a>,
    /// What the receiver has and allows. By default it has nothing installed, and allows no capability.
    pub situation: Option<Situation>,
    /// What the receiver means to do. The default is what was approved, and it may never be more.
    pub action: Option<Action>,
    #[param(flatten)]
    pub clock: Clock,
}

impl DeliveryOptions<'_> {
    fn with_receiver<T>(self, host: &Host<'_>, judge: impl FnOnce(Receiver<'_>, &[u8]) -> Result<T>) -> Result<T> {
        let (hub, situation) = (self.hub.into_destination(), self.situation.unwrap_or_default());
        let receiver = Receiver::new(&self.agent_id, &hub, &situation, self.clock.now(host)?);
        judge(receiver.maybe(self.action, Receiver::action).maybe(host.work, Receiver::work), &self.approval)
    }
}

/// Judges a delivery as its target does, in everything except the content of its files.
#[derive(Request)]
pub struct CheckDelivery<'a> {
    /// The exchange bundle that was delivered.
    #[param(positional, record = "ExchangeBundle")]
    pub bundle: Document<'a>,
    #[param(flatten)]
    pub options: DeliveryOptions<'a>,
}

impl Operation for CheckDelivery<'_> {
    type Output = DeliveryReport;

    fn run(self, host: &Host<'_>) -> Result<DeliveryReport> {
        self.options.with_receiver(host, |receiver, approval| Ok(receiver.check(&self.bundle, approval)))
    }
}

/// Judges a delivery as `check_delivery` does, and its files too. A skill that differs from its signature is rejected.
#[derive(Request)]
#[request(writes, slow, interface = "ReceiveOptions")]
pub struct ReceiveDelivery<'a> {
    /// The exchange bundle that was delivered.
    #[param(positional, record = "ExchangeBundle")]
    pub bundle: Document<'a>,
    /// A folder to fill with the verified files, only if the delivery is accepted.
    pub out: Option<&'a Path>,
    /// Replaces the folder or link at `out`, and moves it to the report's `backup`.
    #[param(requires = "out")]
    pub replace: bool,
    /// A folder of settings, with the signers and revocations that a skill's signature is checked with.
    pub settings: Option<&'a Path>,
    #[param(flatten)]
    pub options: DeliveryOptions<'a>,
    /// The folder that the files were downloaded to.
    pub content: &'a Path,
}

impl Operation for ReceiveDelivery<'_> {
    type Output = DeliveryReport;

    fn run(self, host: &Host<'_>) -> Result<DeliveryReport> {
        let Self { bundle, out, replace, settings, options, content } = self;
        let policy = settings.map(Policy::load).transpose().blame("settings")?;
        options.with_receiver(host, |receiver, approval| {
            let receiver = receiver.maybe(policy.as_ref(), Receiver::skill_policy);
            let report = receiver.receive(&bundle, approval, content, out.zip(Some(if_exists(replace))));
            report.blame_path(&[("out", out), ("content", Some(content))])
        })
    }
}
