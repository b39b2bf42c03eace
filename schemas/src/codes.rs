//! The table of reason codes, for programs and for people.

use std::fmt::Write;

use clawmark::{Code, Explanation};
use serde_json::json;

use crate::{Generated, pretty};

const INTRODUCTION: &str = "\
# Reason codes

<!-- Generated from core/src/reason/table.rs by `cargo run -p clawmark-schemas`. -->

A code is permanent. Later releases add codes, and one that you do not know never means success.
`clawmark explain CODE` prints a row of this page; [reason-codes.json](../../schemas/reason-codes.json) has them all.
Only a host, such as a node, gives those of `service`, `run` and `migration`.

";

pub(crate) fn tables() -> Vec<Generated> {
    let rows: Vec<_> = rows()
        .map(|(code, Explanation { meaning, next_step, .. })| {
            json!({ "code": code, "meaning": meaning, "next_step": next_step, "from_host": code.is_from_host() })
        })
        .collect();
    vec![
        ("schemas/reason-codes.json".to_owned(), pretty(&rows)),
        ("docs/reference/reason-codes.md".to_owned(), markdown()),
    ]
}

fn rows() -> impl Iterator<Item = (&'static Code, Explanation)> {
    Code::ALL.iter().filter_map(|code| Some((code, code.explanation()?)))
}

fn markdown() -> String {
    let mut page = INTRODUCTION.to_owned();
    let mut family = "";
    for (code, Explanation { meaning, next_step, .. }) in rows() {
        if code.family() != family {
            family = code.family();
            let _ = write!(page, "\n## {family}\n\n| code | meaning | next step |\n|---|---|---|\n");
        }
        let _ = writeln!(page, "| `{code}` | {meaning} | {next_step} |");
    }
    page
}
