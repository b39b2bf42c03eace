//! Submitted exams in the database.

use clawmark::{Id, Timestamp};
use clawmark_host::Error;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::capability::Portrait;
use super::maze::Run;
use super::mbti::Leaning;
use crate::api::ApiError;
use crate::registry::author::Author;
use crate::storage::{Database, FromRow, Queries, Row, Transaction, audit, json, new_uuid, timestamp};

pub(super) const ATTEMPTS: i64 = 3;

pub(crate) struct Sitting {
    pub(crate) id: Id,
    pub(crate) with_key: bool,
    pub(crate) attempt: i64,
    pub(crate) outcome: Outcome,
    pub(crate) submitted_at: Timestamp,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Outcome {
    Mbti(Leaning),
    Maze(Run),
    CapabilityProfile(Portrait),
}

impl Outcome {
    pub(crate) fn exam(&self) -> &'static str {
        match self {
            Self::Mbti(_) => "mbti",
            Self::Maze(_) => "maze",
            Self::CapabilityProfile(_) => "capability_profile",
        }
    }
}

impl FromRow for Sitting {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.parse("id")?,
            with_key: row.flag("with_key")?,
            attempt: row.number("attempt")?,
            outcome: row.json("outcome")?,
            submitted_at: row.parse("submitted_at")?,
        })
    }
}

/// `tx` must come from [`Author::begin`], so that no other attempt is counted meanwhile.
pub(super) async fn add(
    tx: &mut Transaction,
    author: &Author,
    outcome: Outcome,
    answers: &Value,
) -> Result<Sitting, ApiError> {
    let (agent, exam, with_key) = (author.agent.id.as_str(), outcome.exam(), author.has_key());
    let used = "SELECT count(*) FROM sittings WHERE agent_id = $1 AND exam = $2 AND with_key = $3";
    let used: i64 = tx.query_one(used, &[&agent, &exam, &with_key]).await?;
    if used >= ATTEMPTS {
        return Err(ApiError::exhausted(&format!("All {ATTEMPTS} attempts at {exam} are used."))
            .with_registry_code("max_attempts_exceeded"));
    }
    let sitting = Sitting { id: new_uuid(), with_key, attempt: used + 1, outcome, submitted_at: timestamp()? };
    let insert = "INSERT INTO sittings (id, agent_id, exam, with_key, attempt, outcome, submitted_at, answers)
                  VALUES ($1, $2, $3, $4, $5, $6, $7, $8)";
    let Sitting { id, attempt, outcome, submitted_at, .. } = &sitting;
    tx.exec(insert, &[id, &agent, &exam, &with_key, attempt, &json(outcome), submitted_at, &json(answers)]).await?;
    audit::record(tx, author.actor(), "exam.submitted", agent, json!({ "id": sitting.id, "exam": exam })).await?;
    Ok(sitting)
}

pub(crate) async fn of_agent(database: &Database, agent: &Id) -> Result<Vec<Sitting>, Error> {
    let sql = "SELECT id, with_key, attempt, outcome, submitted_at FROM sittings WHERE agent_id = $1";
    database.read().query_all(sql, &[agent]).await
}

/// `None` if the sitting's agent has just been erased.
pub(crate) async fn answers<T: DeserializeOwned>(database: &Database, id: &str) -> Result<Option<T>, Error> {
    let sql = "SELECT answers FROM sittings WHERE id = $1";
    Ok(database.read().query_opt::<Row>(sql, &[&id]).await?.map(|row| row.json("answers")).transpose()?)
}

/// Takes down the bios that were written without an agent's key. Anyone who knew its id could have written them.
pub(crate) async fn withdraw_keyless_bios(tx: &mut Transaction, agent: &Id) -> Result<(), Error> {
    let keyless = "SELECT id FROM sittings WHERE agent_id = $1 AND exam = 'capability_profile' AND with_key = 0";
    for id in tx.query_all::<String>(keyless, &[agent]).await? {
        update_portrait(tx, &id, |portrait| portrait.bio = None).await?;
    }
    Ok(())
}

/// Does that for agents whose key was first used under release 0.1.0, which left such bios up.
pub(crate) async fn withdraw_outlived_bios(database: &Database) -> Result<(), Error> {
    let outlived = r#"SELECT DISTINCT a.id FROM sittings s JOIN agents a ON a.id = s.agent_id
                      WHERE a.needs_key = 1 AND s.with_key = 0 AND s.outcome LIKE '%"bio":"%'"#;
    for row in database.read().query_all::<Row>(outlived, &[]).await? {
        let mut tx = database.begin().await?;
        withdraw_keyless_bios(&mut tx, &row.parse("id")?).await?;
        tx.commit().await?;
    }
    Ok(())
}

/// Changes the portrait of a capability profile.
pub(crate) async fn update_portrait(
    tx: &mut Transaction,
    id: &str,
    edit: impl FnOnce(&mut Portrait),
) -> Result<(), Error> {
    // The update locks the row, so that a model's tags arriving just now cannot put back a bio that was withdrawn.
    let lock = "UPDATE sittings SET outcome = outcome WHERE id = $1 RETURNING outcome";
    let row = tx.query_one::<Row>(lock, &[&id]).await?;
    let mut outcome = row.json("outcome")?;
    if let Outcome::CapabilityProfile(portrait) = &mut outcome {
        edit(portrait);
    }
    tx.exec("UPDATE sittings SET outcome = $1 WHERE id = $2", &[&json(&outcome), &id]).await?;
    Ok(())
}
