//! A JSON Schema (2020-12) for each document and report.

use clawmark::bundle::{BundleReport, Checkpoint, Inspection, Manifest, PackReport, Policy};
use schemars::JsonSchema;

use crate::{Generated, pretty};

pub(crate) fn schemas() -> Vec<Generated> {
    vec![
        schema::<Manifest>("bundle-manifest"),
        schema::<Policy>("bundle-policy"),
        schema::<Checkpoint>("bundle-checkpoint"),
        schema::<BundleReport>("bundle-report"),
        schema::<Inspection>("bundle-inspection"),
        schema::<PackReport>("pack-report"),
    ]
}

fn schema<T: JsonSchema>(name: &str) -> Generated {
    (format!("schemas/{name}.schema.json"), pretty(&schemars::schema_for!(T)))
}
