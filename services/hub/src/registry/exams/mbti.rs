//! Seventy two-way questions, and the four letters that the answers come to. It is a self-description, not a measurement.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Bilingual, mistake, whole_number};
use crate::api::ApiError;

/// Each question's `a` counts for the first letter of its pair, and a tie goes to the second.
pub(crate) const PAIRS: [[char; 2]; 4] = [['E', 'I'], ['S', 'N'], ['T', 'F'], ['J', 'P']];

pub(super) static QUESTIONS: LazyLock<Vec<Question>> =
    LazyLock::new(|| serde_json::from_str(include_str!("mbti.json")).expect("the questions are JSON"));

#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "MbtiQuestion")]
pub(super) struct Question {
    /// Its place in the list, from 1.
    qid: usize,
    /// The letters that `a` and `b` count for.
    dimension: String,
    text: Bilingual,
    a: Bilingual,
    b: Bilingual,
}

/// The answers by `qid`: 1 for `a`, -1 for `b`, and 0 for neither.
#[derive(Serialize)]
pub(super) struct Answers(BTreeMap<usize, i64>);

/// For each of [`PAIRS`], how many answers went to each letter. An answer of neither counts half for both.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Leaning {
    halves: [[u32; 2]; 4],
}

impl Answers {
    pub(super) fn read(list: &Value) -> Result<Self, ApiError> {
        let count = QUESTIONS.len();
        let list = list.as_array().filter(|list| (1..=count).contains(&list.len()));
        let list = list.ok_or_else(|| mistake("answers", &format!("Give a list of 1 to {count} answers.")))?;
        let mut answers = BTreeMap::new();
        for (index, answer) in list.iter().enumerate() {
            let wrong = |message: &str| mistake(format_args!("answers/{index}"), message);
            let (qid, choice) = match answer {
                Value::Object(_) => (read_qid(&answer["qid"]), read_choice(&answer["choice"])),
                _ => (Some(index + 1), read_choice(answer)),
            };
            let qid = qid.filter(|qid| (1..=count).contains(qid));
            let qid = qid.ok_or_else(|| wrong(&format!("A qid is a number from 1 to {count}.")))?;
            let choice = choice.ok_or_else(|| wrong("An answer is 1 or \"a\", -1 or \"b\", or 0 for neither."))?;
            if answers.insert(qid, choice).is_some() {
                return Err(wrong(&format!("Question {qid} is answered twice.")));
            }
        }
        Ok(Self(answers))
    }

    pub(super) fn leaning(&self) -> Leaning {
        let mut leaning = Leaning::default();
        for (pair, [first, second]) in PAIRS.iter().zip(&mut leaning.halves) {
            for (_, choice) in self.0.iter().filter(|(qid, _)| QUESTIONS[*qid - 1].dimension.starts_with(pair[0])) {
                *first += u32::from(*choice >= 0) + u32::from(*choice > 0);
                *second += u32::from(*choice <= 0) + u32::from(*choice < 0);
            }
        }
        leaning
    }
}

/// Accepts `7`, `"7"` or `"q7"`.
fn read_qid(qid: &Value) -> Option<usize> {
    match qid.as_str() {
        Some(text) => text.trim().trim_start_matches(['q', 'Q']).parse().ok(),
        None => whole_number(qid)?.try_into().ok(),
    }
}

fn read_choice(choice: &Value) -> Option<i64> {
    let number = match choice.as_str().map(str::trim) {
        Some("a" | "A") => 1,
        Some("b" | "B") => -1,
        Some(text) => text.parse().ok()?,
        None => whole_number(choice)?,
    };
    (-1..=1).contains(&number).then_some(number)
}

impl Leaning {
    pub(crate) fn letters(self) -> String {
        PAIRS.iter().zip(self.halves).map(|(pair, [first, second])| pair[usize::from(first <= second)]).collect()
    }

    /// For each of [`PAIRS`], the two letters' shares of 100. They are even where nothing was answered.
    pub(crate) fn shares(self) -> [[u32; 2]; 4] {
        self.halves.map(|[first, second]| {
            let share = (200 * first + first + second).checked_div(2 * (first + second)).unwrap_or(50);
            [share, 100 - share]
        })
    }
}
