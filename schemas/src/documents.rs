//! A JSON Schema (2020-12) for each document and report.

use clawmark::arena::{Admission, AdmissionReport, Handoff, HandoffReport, Session};
use clawmark::avatar::{AvatarReport, Package, PackageReport};
use clawmark::binding::{CheckReport, LocalReport, Profile, ProjectReport};
use clawmark::bundle::{
    BatchReport, BundleReport, Checkpoint, Inspection, Manifest, PackReport, Policy, PolicyCheckReport,
};
use clawmark::listing::{Application, Decision, GateReport, PublicListing, ReceiptBody, ReceiptReport};
use clawmark::receipt::Signed;
use clawmark::registry::{AgentVersion, Facts, VersionReport};
use clawmark::request::{RequestCheckReport, SignedRequest};
use clawmark::{exchange, skill, workspace};
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use crate::{Generated, pretty};

pub(crate) fn schemas() -> Vec<Generated> {
    let (operations, results) = clawmark_operations::table::describe();
    vec![
        schema::<Manifest>("bundle-manifest"),
        schema::<Policy>("bundle-policy"),
        schema::<Checkpoint>("bundle-checkpoint"),
        schema::<BundleReport>("bundle-report"),
        schema::<BatchReport>("bundle-batch-report"),
        schema::<Inspection>("bundle-inspection"),
        schema::<PackReport>("pack-report"),
        schema::<PolicyCheckReport>("policy-report"),
        schema::<SignedRequest>("request"),
        schema::<RequestCheckReport>("request-report"),
        schema::<exchange::Bundle>("exchange-bundle"),
        schema::<exchange::ExchangeReport>("exchange-bundle-report"),
        schema::<Signed<exchange::Approval>>("exchange-approval"),
        schema::<exchange::Situation>("exchange-situation"),
        schema::<exchange::DeliveryReport>("exchange-delivery-report"),
        schema::<skill::SkillReport>("skill-report"),
        schema::<skill::Lock>("skill-lock"),
        schema::<workspace::ExportReport>("export-report"),
        schema::<workspace::RestoreReport>("restore-report"),
        schema::<workspace::Comparison>("bundle-comparison"),
        schema::<AvatarReport>("avatar-report"),
        schema::<Package>("avatar-package"),
        schema::<PackageReport>("avatar-package-report"),
        schema::<AgentVersion>("agent-version"),
        schema::<VersionReport>("agent-version-report"),
        schema::<Facts>("registry-facts"),
        schema::<Profile>("binding-profile"),
        schema::<CheckReport>("binding-report"),
        schema::<LocalReport>("binding-local-report"),
        schema::<ProjectReport>("binding-project-report"),
        schema::<Application>("listing-application"),
        schema::<GateReport>("listing-gate-report"),
        schema::<PublicListing>("listing-public"),
        schema::<ReceiptBody>("listing-receipt"),
        schema::<Signed<Decision>>("listing-receipt-signed"),
        schema::<ReceiptReport>("listing-receipt-report"),
        schema::<Handoff>("arena-handoff"),
        schema::<HandoffReport>("arena-handoff-report"),
        schema::<Signed<Admission>>("arena-admission-receipt"),
        schema::<AdmissionReport>("arena-admission-report"),
        schema::<Session>("arena-session"),
        ("schemas/operations.json".to_owned(), pretty(&operations)),
        ("schemas/results.schema.json".to_owned(), portable(results)),
    ]
}

fn schema<T: JsonSchema>(name: &str) -> Generated {
    (format!("schemas/{name}.schema.json"), portable(schemars::schema_for!(T)))
}

/// Without the formats that only Rust knows, such as `uint64`, which Ajv refuses by default.
fn portable(mut schema: Schema) -> String {
    let mut standard_formats_only = RecursiveTransform(|part: &mut Schema| {
        if part.get("format").is_some_and(|format| format != "date-time") {
            part.remove("format");
        }
    });
    standard_formats_only.transform(&mut schema);
    RecursiveTransform(require_if_accepted).transform(&mut schema);
    pretty(&schema)
}

/// Turns the mark on a field that every accepted report has into a standard condition, which the generators read too.
fn require_if_accepted(schema: &mut Schema) {
    let Some(Value::Object(fields)) = schema.get_mut("properties") else { return };
    let is_marked = |field: &mut Value| field.as_object_mut().and_then(|field| field.remove("x-if-accepted")).is_some();
    let marked: Vec<String> =
        fields.iter_mut().filter_map(|(name, field)| is_marked(field).then(|| name.clone())).collect();
    if fields.contains_key("verdict") && !marked.is_empty() {
        schema.insert("if".to_owned(), json!({ "properties": { "verdict": { "const": "accepted" } } }));
        schema.insert("then".to_owned(), json!({ "required": marked }));
    }
}
