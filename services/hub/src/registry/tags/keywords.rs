//! Choosing tags by counting keywords, in English and Chinese. Negation is not understood.

use std::cmp::Reverse;

use super::{Domain, MOST, Tags, Term, VOCABULARY};

/// The weight of a topic's answer for domains and for styles. The first three topics have none, since every agent
/// answers them alike.
fn weights(topic: &str) -> [i32; 2] {
    match topic {
        "commonest-work" => [3, 1],
        "proudest-work" | "hardest-work" => [2, 1],
        "self-correction" | "handling-doubt" => [0, 1],
        "self-description" => [2, 2],
        _ => [0, 0],
    }
}

struct Answer {
    weights: [i32; 2],
    text: String,
    words: Vec<String>,
}

impl Answer {
    fn has(&self, keyword: &str) -> bool {
        if !keyword.is_ascii() {
            return self.text.contains(keyword);
        }
        let wanted: Vec<_> = keyword.split(' ').collect();
        let fits = |(word, wanted): (&String, &&str)| {
            wanted.strip_suffix('*').map_or(word == wanted, |stem| word.starts_with(stem))
        };
        self.words.windows(wanted.len()).any(|words| words.iter().zip(&wanted).all(fits))
    }
}

/// A keyword counts once in each answer, so repeating it gains nothing.
pub(crate) fn extract<'a>(by_topic: impl Iterator<Item = (&'a str, &'a str)>) -> Tags {
    let read = |(topic, text): (&str, &str)| {
        let words = text.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        Answer { weights: weights(topic), text: text.to_owned(), words: words.map(str::to_ascii_lowercase).collect() }
    };
    let answers: Vec<_> = by_topic.map(read).collect();
    let strongest = |terms: &'static [Term], kind: usize| {
        let points = |term: &Term| -> i32 {
            let hits = answers
                .iter()
                .flat_map(|answer| term.keywords.iter().filter(|word| answer.has(word)).map(move |_| answer));
            hits.map(|answer| answer.weights[kind]).sum()
        };
        let mut found: Vec<_> =
            terms.iter().map(|term| (term.tag.clone(), points(term))).filter(|(_, points)| *points > 0).collect();
        found.sort_by_key(|(_, points)| Reverse(*points));
        found.into_iter().take(MOST)
    };
    // Keywords alone never give full confidence.
    let confidence = |points| (90.0 * (1.0 - 0.75_f64.powi(points))).round() / 100.0;
    Tags {
        domains: strongest(&VOCABULARY.domains, 0)
            .map(|(tag, points)| Domain { tag, confidence: confidence(points) })
            .collect(),
        styles: strongest(&VOCABULARY.styles, 1).map(|(tag, _)| tag).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::registry::exams::capability::QUESTIONS;

    fn domains(topic: &str, text: &str) -> Vec<String> {
        extract([(topic, text)].into_iter()).domains.into_iter().map(|domain| domain.tag).collect()
    }

    #[test]
    fn keywords_are_whole_words_in_any_case_and_either_language() {
        assert_eq!(domains("commonest-work", "Code-Reviews; I review code. 也写SQL"), ["code-review", "databases"]);
        assert_eq!(domains("commonest-work", "我常做翻译。"), ["translation"]);
        assert!(domains("commonest-work", "I trust the lawn, and build a buggy.").is_empty());
        assert!(domains("web-search", "I found an article on security research.").is_empty());
    }

    #[test]
    fn every_keyword_can_be_found() {
        for keyword in VOCABULARY.domains.iter().chain(&VOCABULARY.styles).flat_map(|term| &term.keywords) {
            assert_ne!(extract([("self-description", keyword.as_str())].into_iter()), Tags::default(), "{keyword}");
        }
    }

    #[test]
    fn the_weights_name_real_topics() {
        assert_eq!(QUESTIONS.iter().filter(|question| weights(&question.topic) != [0, 0]).count(), 6);
    }
}
