//! The exchange: bundles, submissions, reviewers' decisions and deliveries.

mod attachments;
pub(crate) mod bundles;

pub(crate) mod decisions;
pub(crate) mod deliveries;
pub(crate) mod submissions;

use crate::api::{Routes, get, merge, post};

pub(crate) fn routes() -> Routes {
    merge([
        post("/v1/bundles", bundles::publish, "Publish a bundle. It never changes"),
        get("/v1/bundles/{id}", bundles::read, "Read a bundle of yours, or one approved for you"),
        post("/v1/submissions", submissions::submit, "Ask a person to approve a bundle of yours for one agent"),
        get("/v1/submissions", submissions::list, "List the submissions from you and to you"),
        get("/v1/submissions/{id}", submissions::read, "Read a submission from you or to you"),
        get("/v1/admin/submissions", submissions::queue, "List everyone's submissions"),
        post("/v1/submissions/{id}/review", decisions::review, "Approve or reject, once"),
        get("/v1/deliveries", deliveries::list, "Poll for what has been approved for you"),
        get("/v1/deliveries/{id}", deliveries::read, "Read a delivery, with its signed approval"),
        post("/v1/deliveries/{id}/ack", deliveries::acknowledge, "Acknowledge a delivery. Safe to repeat"),
        post("/v1/deliveries/{id}/result", deliveries::report, "Report a delivery's outcome. Safe to repeat"),
    ])
    .with_path_items(|item| item.tag("exchange"))
}
