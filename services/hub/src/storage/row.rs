//! Typed values in columns of BIGINT and TEXT.

use std::fmt::Display;
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::any::AnyRow;
use sqlx::{Error, Row};

/// Like `sqlx::FromRow`, which this crate cannot implement for the wire types because they belong to the client's crate.
pub(crate) trait FromRow: Sized {
    fn from_row(row: &AnyRow) -> Result<Self, Error>;
}

/// The row's only column.
impl FromRow for i64 {
    fn from_row(row: &AnyRow) -> Result<Self, Error> {
        row.try_get(0)
    }
}

/// The row's only column.
impl FromRow for String {
    fn from_row(row: &AnyRow) -> Result<Self, Error> {
        row.try_get(0)
    }
}

/// The row as it is, for a caller that reads the columns itself.
impl FromRow for AnyRow {
    fn from_row(row: &AnyRow) -> Result<Self, Error> {
        Ok(row.clone())
    }
}

pub(crate) trait Columns {
    fn parse<T: FromStr<Err: Display>>(&self, column: &str) -> Result<T, Error>;
    fn parse_optional<T: FromStr<Err: Display>>(&self, column: &str) -> Result<Option<T>, Error>;
    fn flag(&self, column: &str) -> Result<bool, Error>;
    /// NULL reads as JSON's null.
    fn json<T: DeserializeOwned>(&self, column: &str) -> Result<T, Error>;
}

impl Columns for AnyRow {
    fn parse<T: FromStr<Err: Display>>(&self, column: &str) -> Result<T, Error> {
        self.try_get::<&str, _>(column)?.parse().map_err(|error| unreadable(column, error))
    }

    fn parse_optional<T: FromStr<Err: Display>>(&self, column: &str) -> Result<Option<T>, Error> {
        self.try_get::<Option<&str>, _>(column)?.map(|_| self.parse(column)).transpose()
    }

    fn flag(&self, column: &str) -> Result<bool, Error> {
        Ok(self.try_get::<i64, _>(column)? != 0)
    }

    fn json<T: DeserializeOwned>(&self, column: &str) -> Result<T, Error> {
        let text = self.try_get::<Option<&str>, _>(column)?;
        serde_json::from_str(text.unwrap_or("null")).map_err(|error| unreadable(column, error))
    }
}

fn unreadable(column: &str, error: impl Display) -> Error {
    Error::ColumnDecode { index: column.to_owned(), source: error.to_string().into() }
}

/// Serialises a value for a column that [`Columns::json`] reads.
pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("what is stored is plain data")
}
