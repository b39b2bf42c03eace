//! Searching public listings. The index is an ordinary table of terms, which both databases can read in order, a page
//! at a time.

use std::collections::BTreeSet;
use std::fmt::Write;

use axum::Json;
use axum::extract::State;
use clawmark::listing::PublicListing;
use clawmark::{Digest, Id};
use clawmark_client::hub::wire::{Search, SearchResults};
use clawmark_host::Error;
use sqlx::AssertSqlSafe;

use super::listings::Listing;

use crate::api::{ApiError, HubState, Page, Params, PathId};
use crate::identity::Card;
use crate::storage::{Argument, Database, FromRow, Queries, Row, Transaction, json};

/// Only this many characters of a word are indexed.
const WORD_CHARS: usize = 12;
/// The shortest prefix that is indexed. A shorter word is found only whole.
const SHORTEST_BEGINNING: usize = 3;
const WORDS_OF_A_FIELD: usize = 12;
const WORDS_OF_A_QUERY: usize = 8;
/// Counting a term's listings stops here, so all more frequent terms count as equally common.
const COMMON: i64 = 300;

/// A public listing, with the name that its agent has in the registry.
pub(super) struct Found {
    pub(super) listing: PublicListing,
    pub(super) agent_name: Option<String>,
    place: Id,
}

impl FromRow for Found {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        Ok(Self {
            listing: row.json("projection")?,
            agent_name: row.json::<Card>("card")?.name,
            place: row.parse("place")?,
        })
    }
}

/// Splits text into lower-case words. Chinese and Japanese have no spaces, so each of their characters is a word.
fn words(text: &str) -> impl Iterator<Item = String> {
    let is_a_word = |character| matches!(character, '\u{3040}'..='\u{9FFF}' | '\u{20000}'..='\u{3FFFF}');
    let runs =
        text.split(|character: char| !character.is_alphanumeric()).flat_map(move |run| run.split_inclusive(is_a_word));
    let split = move |run: &'_ str| match run.char_indices().next_back() {
        Some((at, last)) if is_a_word(last) => [run[..at].to_owned(), last.to_string()],
        _ => [run.to_owned(), String::new()],
    };
    runs.flat_map(split)
        .filter(|word| !word.is_empty())
        .map(|word| word.to_lowercase().chars().take(WORD_CHARS).collect())
}

/// One term for a whole combination of filters, so that filters never have to be intersected. No word begins with `=`.
fn filter_term(framework: Option<&str>, commercial: Option<bool>, redistribution: Option<bool>) -> String {
    let choice = json(&(framework.map(|name| name.trim().to_lowercase()), commercial, redistribution));
    format!("={}", &Digest::of(choice).to_string()["sha256:".len()..][..16])
}

fn terms_of(listing: &PublicListing, agent_name: Option<&str>) -> BTreeSet<String> {
    let PublicListing { agent_id, framework_id, creator_name, avatar_package, commercial, rights, .. } = listing;
    let ids = [agent_id, &avatar_package.package_id].map(|id| Some(id.as_str()));
    let fields =
        [agent_name, creator_name.as_deref(), framework_id.as_deref(), Some(&rights.license)].into_iter().chain(ids);
    let mut terms = BTreeSet::new();
    for word in fields.flatten().flat_map(|field| words(field).take(WORDS_OF_A_FIELD)) {
        terms.extend(word.char_indices().skip(SHORTEST_BEGINNING).map(|(end, _)| word[..end].to_owned()));
        terms.insert(word);
    }
    for framework in [None, framework_id.as_deref()] {
        for commercial in [None, Some(*commercial)] {
            terms.extend(
                [None, Some(rights.redistribution)].map(|passable| filter_term(framework, commercial, passable)),
            );
        }
    }
    terms
}

/// Indexes a listing by its public projection. Without a projection, it is removed from the index.
pub(super) async fn index(
    tx: &mut Transaction,
    listing: &Listing,
    projection: Option<&PublicListing>,
) -> Result<(), Error> {
    let place = listing.place.as_str();
    tx.exec("DELETE FROM listing_terms WHERE place = $1", &[&place]).await?;
    let Some(terms) = projection.map(|projection| terms_of(projection, listing.agent_name.as_deref())) else {
        return Ok(());
    };
    let rows: Vec<_> = (2..terms.len() + 2).map(|number| format!("(${number}, $1)")).collect();
    let insert = format!("INSERT INTO listing_terms (term, place) VALUES {}", rows.join(", "));
    tx.exec(AssertSqlSafe(insert), &[vec![&place as _], arguments(&terms)].concat()).await?;
    Ok(())
}

pub(super) async fn find(database: &Database, search: &Search, page: &Page) -> Result<(Vec<Found>, Option<Id>), Error> {
    let framework = search.framework.as_deref().filter(|name| !name.trim().is_empty());
    let mut terms: BTreeSet<_> = words(search.q.as_deref().unwrap_or_default()).take(WORDS_OF_A_QUERY).collect();
    if terms.is_empty() || framework.is_some() || search.commercial.is_some() || search.redistribution.is_some() {
        terms.insert(filter_term(framework, search.commercial, search.redistribution));
    }
    let terms = rarest_first(database, terms).await?;

    let mut places = "SELECT place FROM listing_terms t WHERE place < $1 AND term = $3".to_owned();
    for number in 4..terms.len() + 3 {
        let _ = write!(places, " AND EXISTS (SELECT 1 FROM listing_terms WHERE term = ${number} AND place = t.place)");
    }
    let sql = format!(
        "SELECT place, projection, card FROM listing_facts WHERE place IN ({places} ORDER BY place DESC LIMIT $2)
         ORDER BY place DESC"
    );
    let rows: Vec<Found> = page.rows(database, AssertSqlSafe(sql), &arguments(&terms)).await?;
    Ok(page.cut(rows, |found| &found.place))
}

fn arguments<'a>(terms: impl IntoIterator<Item = &'a String>) -> Vec<&'a dyn Argument> {
    terms.into_iter().map(|term| term as _).collect()
}

/// Orders terms by frequency, because the query scans the first term's listings and only looks up the others.
async fn rarest_first(database: &Database, terms: BTreeSet<String>) -> Result<Vec<String>, Error> {
    if terms.len() == 1 {
        return Ok(Vec::from_iter(terms));
    }
    let mut counted = Vec::new();
    for term in terms {
        let count = "SELECT count(*) FROM (SELECT 1 FROM listing_terms WHERE term = $1 LIMIT $2) AS few";
        let count: i64 = database.read().query_one(count, &[&term, &COMMON]).await?;
        // If the counts are equal, prefer a word to a filter, since the word is probably rarer.
        counted.push((count, term.starts_with('='), term));
    }
    counted.sort();
    Ok(counted.into_iter().map(|(.., term)| term).collect())
}

pub(super) async fn public(database: &Database, id: &Id) -> Result<Option<Found>, Error> {
    let sql = "SELECT place, projection, card FROM listing_facts WHERE listing_id = $1 AND projection IS NOT NULL";
    database.read().query_opt(sql, &[id]).await
}

pub(super) async fn search(
    State(hub): HubState,
    Params(page): Params<Page>,
    Params(search): Params<Search>,
) -> Result<Json<SearchResults>, ApiError> {
    let (found, next_cursor) = find(&hub.database, &search, &page).await?;
    Ok(Json(SearchResults { listings: found.into_iter().map(|found| found.listing).collect(), next_cursor }))
}

pub(super) async fn read(State(hub): HubState, PathId { id }: PathId) -> Result<Json<PublicListing>, ApiError> {
    public(&hub.database, &id).await?.map(|found| Json(found.listing)).ok_or_else(|| ApiError::not_found("listing"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_split_at_anything_else_and_chinese_by_character() {
        let split: Vec<_> = words("Tally-CRAB_2 小蟹bot助手 Élan\0 extraordinarily").collect();
        assert_eq!(split, ["tally", "crab", "2", "小", "蟹", "bot", "助", "手", "élan", "extraordinar"]);
    }
}
