//! Rate limits that are kept in the database, so that they hold across hubs and restarts.

use clawmark::Digest;
use clawmark_host::{Error, now};

use super::{Queries, Transaction};

/// A token bucket that holds `count` tokens, and refills completely in `seconds`.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub(crate) count: u32,
    pub(crate) seconds: i64,
}

impl Allowance {
    /// Takes one token from every named bucket, or from none if any is empty. Names are stored only as hashes.
    pub(crate) async fn take_each(tx: &mut Transaction, wanted: &[(Self, &str)]) -> Result<bool, Error> {
        super::lock_global(tx).await?;
        let (now, mut taken) = (now()?.unix_seconds() * 1000, Vec::new());
        tx.exec("DELETE FROM allowances WHERE full_at <= $1", &[&now]).await?;
        for (Self { count, seconds }, name) in wanted {
            let (name, whole) = (Digest::of(name).to_string(), seconds * 1000);
            let before = "SELECT full_at FROM allowances WHERE name = $1";
            let full_at = tx.query_opt(before, &[&name]).await?.unwrap_or(now) + whole / i64::from(*count);
            if full_at > now + whole {
                return Ok(false);
            }
            taken.push((name, full_at));
        }
        for (name, full_at) in taken {
            let set =
                "INSERT INTO allowances (name, full_at) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET full_at = $2";
            tx.exec(set, &[&name, &full_at]).await?;
        }
        Ok(true)
    }
}
