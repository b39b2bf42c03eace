//! The exchange: bundles, submissions, reviewers' decisions and deliveries.

mod attachments;
pub(crate) mod bundles;

pub(crate) mod decisions;
pub(crate) mod deliveries;
pub(crate) mod submissions;

use crate::api::Routes;

pub(crate) fn routes() -> Routes {
    let parts = [submissions::routes(), decisions::routes(), deliveries::routes()];
    parts.into_iter().fold(bundles::routes(), Routes::merge).with_path_items(|item| item.tag("exchange"))
}
