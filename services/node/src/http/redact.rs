//! Redacting a run for a client that may not read its agent's output.
//!
//! An agent chooses the names of its files and the addresses that it asks for, and a peer may repeat them in an error.
//! So no stored text is passed on: each reason's message is rebuilt from its code alone.

use clawmark::Reason;

use clawmark_client::node::wire::{self, Run};

const HINT: &str = "The details need the operator's token.";

pub(super) fn redact(mut run: Run) -> Run {
    run.reasons = from_codes(&run.reasons);
    run.warnings = from_codes(&run.warnings);
    run.error = run.error.map(|_| wire::join_messages(&run.reasons));
    if let Some(error) = run.delivery.as_mut().and_then(|delivery| delivery.last_error.as_mut()) {
        "the last attempt did not get through".clone_into(error);
    }
    run
}

fn from_codes(reasons: &[Reason]) -> Vec<Reason> {
    let reword = |reason: &Reason| {
        let meaning = reason.code.explanation().map_or("This release does not know the code.", |known| known.meaning);
        Reason::new(reason.code.clone(), meaning).hint(HINT)
    };
    reasons.iter().map(reword).collect()
}
