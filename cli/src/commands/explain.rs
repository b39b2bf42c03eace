//! `clawmark explain`

use clap::Args;
use clawmark::{Code, Explanation};
use serde::Serialize;
use serde_json::json;

use crate::error::{Error, Result};
use crate::{Context, Status};

#[derive(Args)]
pub(crate) struct Explain {
    /// A code such as integrity.core_hash, or a family such as policy [default: all]
    code: Option<String>,
}

#[derive(Serialize)]
struct Row {
    code: &'static Code,
    #[serde(flatten)]
    explanation: Explanation,
}

impl Explain {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let asked = self.code.unwrap_or_default().trim().trim_end_matches('.').to_lowercase();
        let codes =
            Code::ALL.iter().filter(|code| asked.is_empty() || asked == code.as_str() || asked == code.family());
        let rows: Vec<Row> = codes.filter_map(|code| Some(Row { code, explanation: code.explanation()? })).collect();
        let json = match &rows[..] {
            [] => return Err(unknown(&asked)),
            [row] if row.code.as_str() == asked => json!(row),
            _ => json!({ "codes": rows }),
        };
        context.ui.show(&json, |page| {
            for Row { code, explanation } in &rows {
                page.heading(code);
                page.field("meaning", explanation.meaning);
                page.next_step(explanation.next_step);
            }
        })?;
        Ok(Status::Success)
    }
}

fn unknown(asked: &str) -> Error {
    let likeness = |code: &Code| {
        if code.as_str().ends_with(asked) { 1.0 } else { strsim::normalized_damerau_levenshtein(asked, code.as_str()) }
    };
    let nearest =
        Code::ALL.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|code| likeness(code) > 0.6);
    let hint = match nearest {
        Some(code) => format!("Did you mean {code}?"),
        None => "It may come from a newer release; it never means success. `clawmark explain` lists ours.".to_owned(),
    };
    Error::new(format!("`{asked}` is not a reason code of this release"), hint)
}
