//! What operations return. Each language's types are generated from [`schema`].
//!
//! Most results are the core's own reports. A view stands in for one only to add what a Rust caller
//! would ask of the proof, or to give a kept document as its typed fields beside its exact text.

mod agents;
mod bindings;
mod bundles;
mod documents;
mod exchange;

use clawmark::avatar::AvatarReport;
use clawmark::bundle::{Inspection, PackReport, Policy, PolicyCheckReport};
use clawmark::exchange::{DeliveryEvent, DeliveryReport, DeliveryStatus, Situation, Step, SubmissionStatus};
use clawmark::listing::{Application, ReceiptReport};
use clawmark::request::RequestCheckReport;
use clawmark::skill::{Mode, SkillReport};
use clawmark::workspace::{Comparison, ExportReport, IfDifferent, RestoreReport, Workspace};
use clawmark::{Reason, Verdict};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde::Serialize;

pub(crate) use agents::AgentList;
pub(crate) use bindings::{
    AdmissionView, BindingView, GateView, HandoffView, LocalView, PackageView, ProjectView, SessionView, VersionView,
};
pub(crate) use bundles::{BatchView, BundleView, KeyListView, KeyPair};
pub(crate) use documents::SignedReceipt;
pub(crate) use exchange::ExchangeView;

/// A verdict with every independent reason for it.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "{View}Report")]
pub(crate) struct Report<'a, View> {
    verdict: Verdict,
    /// Empty exactly when the verdict is `accepted`. At most 32 of each code.
    reasons: &'a [Reason],
    #[serde(flatten)]
    view: View,
}

impl<'a, View> Report<'a, View> {
    pub(crate) fn of<Proof, Details>(report: &'a clawmark::Report<Proof, Details>, view: View) -> Self {
        Self { verdict: report.verdict(), reasons: report.reasons(), view }
    }

    /// The report of an operation that ended at the rejection of something that it needed.
    pub(crate) fn stopped_by<Proof, Details>(rejected: &'a clawmark::Report<Proof, Details>) -> Self
    where
        View: Default,
    {
        Self::of(rejected, View::default())
    }
}

/// What a reason code means.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Explanation {
    /// When the code is given.
    pub(crate) meaning: &'static str,
    /// What to do about it.
    pub(crate) next_step: &'static str,
}

/// One schema whose `$defs` hold every result, and every object that an operation takes.
pub fn schema() -> Schema {
    let mut generator = SchemaSettings::draft2020_12().into_generator();
    macro_rules! define {
        ($($type:ty),+ $(,)?) => { $(generator.subschema_for::<$type>();)+ };
    }
    define!(Report<'_, BundleView<'_>>, PackReport, Inspection, KeyListView<'_>, Policy, Explanation);
    define!(Report<'_, BatchView<'_>>);
    define!(AvatarReport, Report<'_, PackageView<'_>>, Report<'_, VersionView<'_>>);
    define!(Report<'_, BindingView<'_>>, Report<'_, LocalView<'_>>, Report<'_, ProjectView<'_>>);
    define!(Application, Report<'_, GateView<'_>>, ReceiptReport);
    define!(Report<'_, HandoffView<'_>>, Report<'_, AdmissionView<'_>>, SessionView<'_>);
    define!(PolicyCheckReport, RequestCheckReport, SkillReport, Mode);
    define!(Workspace, AgentList, ExportReport, RestoreReport, IfDifferent, Comparison);
    define!(Report<'_, ExchangeView<'_>>, Situation, DeliveryReport, clawmark::exchange::Decision, DeliveryEvent);
    define!(Report<'_, Step<SubmissionStatus>>, Report<'_, Step<DeliveryStatus>>);
    schemars::json_schema!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Results",
        "description": "What the Python, Node and Swift packages take and return. Each spells the keys its own way.",
        "$defs": generator.take_definitions(true),
    })
}
