//! Typed values in columns of BIGINT and TEXT.

use std::fmt::Display;
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::any::AnyRow;
use sqlx::{Error, Row};

pub(crate) trait Columns {
    fn word<T: FromStr<Err: Display>>(&self, column: &str) -> Result<T, Error>;
    fn optional_word<T: FromStr<Err: Display>>(&self, column: &str) -> Result<Option<T>, Error>;
    fn flag(&self, column: &str) -> Result<bool, Error>;
    /// NULL reads as JSON's null.
    fn json<T: DeserializeOwned>(&self, column: &str) -> Result<T, Error>;
}

impl Columns for AnyRow {
    fn word<T: FromStr<Err: Display>>(&self, column: &str) -> Result<T, Error> {
        self.try_get::<&str, _>(column)?.parse().map_err(|error| unreadable(column, error))
    }

    fn optional_word<T: FromStr<Err: Display>>(&self, column: &str) -> Result<Option<T>, Error> {
        self.try_get::<Option<&str>, _>(column)?.map(|_| self.word(column)).transpose()
    }

    fn flag(&self, column: &str) -> Result<bool, Error> {
        Ok(self.try_get::<i64, _>(column)? == 1)
    }

    fn json<T: DeserializeOwned>(&self, column: &str) -> Result<T, Error> {
        let text = self.try_get::<Option<&str>, _>(column)?;
        serde_json::from_str(text.unwrap_or("null")).map_err(|error| unreadable(column, error))
    }
}

fn unreadable(column: &str, error: impl Display) -> Error {
    Error::ColumnDecode { index: column.to_owned(), source: error.to_string().into() }
}

/// A value as [`Columns::json`] reads it.
pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("what is stored is plain data")
}
