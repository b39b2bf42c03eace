//! Lists come a page at a time, newest first.

use clawmark::Id;
use schemars::JsonSchema;
use serde::Deserialize;
use sqlx::any::AnyArguments;
use sqlx::query::Query;
use sqlx::{Any, SqlSafeStr};

use crate::storage::AFTER_EVERY_ID;

const DEFAULT: i64 = 50;
const MAX: i64 = 200;

#[derive(Default, Deserialize, JsonSchema)]
pub(crate) struct Page {
    /// How many: 50 if absent, and otherwise brought within 1 to 200.
    limit: Option<i64>,
    /// The `next_cursor` of the page before.
    cursor: Option<Id>,
}

impl Page {
    pub(crate) fn after(cursor: Id) -> Self {
        Self { limit: None, cursor: Some(cursor) }
    }

    /// The same place in the list, with this many to a page.
    pub(crate) fn of_size(self, limit: i64) -> Self {
        Self { limit: Some(limit), ..self }
    }

    /// Whether the client said nothing of pages.
    pub(crate) fn is_unspecified(&self) -> bool {
        self.limit.is_none() && self.cursor.is_none()
    }

    /// For a query that has `id < $1` and `LIMIT $2`. It asks for one row more, to learn whether there are others.
    pub(crate) fn query(&self, sql: impl SqlSafeStr) -> Query<'_, Any, AnyArguments> {
        sqlx::query(sql).bind(self.cursor.as_ref().map_or(AFTER_EVERY_ID, Id::as_str)).bind(self.limit() + 1)
    }

    /// The page, and the cursor of the next.
    pub(crate) fn cut<T>(&self, mut rows: Vec<T>, id: impl Fn(&T) -> &Id) -> (Vec<T>, Option<Id>) {
        let limit = usize::try_from(self.limit()).unwrap_or_default();
        let next = (rows.len() > limit).then(|| id(&rows[limit - 1]).clone());
        rows.truncate(limit);
        (rows, next)
    }

    fn limit(&self) -> i64 {
        self.limit.unwrap_or(DEFAULT).clamp(1, MAX)
    }
}
