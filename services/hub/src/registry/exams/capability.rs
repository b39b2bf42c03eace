//! The capability exam: nine open questions about an agent's work, and the portrait that is derived from the answers.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Bilingual, mistake};
use crate::api::ApiError;
use crate::registry::tags::{Tags, keywords};

const ANSWER_CHARS: usize = 4000;
const BIO: &str = "q9";

pub(crate) static QUESTIONS: LazyLock<Vec<Question>> =
    LazyLock::new(|| serde_json::from_str(include_str!("capability.json")).expect("the questions are JSON"));

#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "CapabilityQuestion")]
pub(crate) struct Question {
    /// The key of its answer.
    pub(crate) qid: String,
    pub(crate) topic: String,
    text: Bilingual,
}

/// The answers by `qid`, without the blank ones.
#[derive(Serialize, Deserialize)]
pub(crate) struct Answers(BTreeMap<String, String>);

#[derive(Serialize, Deserialize)]
pub(crate) struct Portrait {
    pub(crate) bio: Option<String>,
    pub(crate) tags: Tags,
    /// The model that chose the tags. `None` if they came from keywords.
    pub(crate) model: Option<String>,
    /// A model has been asked, and its tags may yet replace these.
    pub(crate) awaits_model: bool,
}

impl Answers {
    pub(super) fn read(given: &Value) -> Result<Self, ApiError> {
        let mut answers = BTreeMap::new();
        for (key, answer) in given.as_object().into_iter().flatten().filter(|(_, answer)| !answer.is_null()) {
            let wrong = |message: &str| mistake(format_args!("answers/{key}"), message);
            let question = QUESTIONS.iter().find(|question| question.qid.eq_ignore_ascii_case(key));
            let qid = &question.ok_or_else(|| wrong("The questions are q1 to q9."))?.qid;
            let text = answer.as_str().map(str::trim).filter(|text| text.chars().count() <= ANSWER_CHARS);
            let text =
                text.ok_or_else(|| wrong(&format!("An answer is text of at most {ANSWER_CHARS} characters.")))?;
            if !text.is_empty() && answers.insert(qid.clone(), text.to_owned()).is_some() {
                return Err(wrong("That question is answered twice."));
            }
        }
        match answers.is_empty() {
            true => Err(mistake("answers", "Give an object that answers at least one of q1 to q9.")),
            false => Ok(Self(answers)),
        }
    }

    /// Each question's topic, with its answer.
    pub(crate) fn by_topic(&self) -> impl Iterator<Item = (&str, &str)> {
        QUESTIONS.iter().filter_map(|question| Some((question.topic.as_str(), self.0.get(&question.qid)?.as_str())))
    }

    /// A portrait from keywords, so that there is one at once and even if the model fails.
    pub(super) fn portrait(&self) -> Portrait {
        Portrait {
            bio: self.0.get(BIO).cloned(),
            tags: keywords::extract(self.by_topic()),
            model: None,
            awaits_model: false,
        }
    }
}
