//! Connecting to PostgreSQL, so that neither its defaults nor the driver's weaken what the hub promises.

use clawmark::text::excerpt;
use clawmark_host::Error;
use sqlx::any::AnyPoolOptions;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use sqlx::{AnyPool, ConnectOptions, Connection};
use url::Url;

use super::database::{self, with_timeout};

const CONNECTIONS: u32 = 16;
/// The timeouts make a stalled hub lose its locks before the hubs that wait for them give up.
///
/// Transactions lock a row and then read what the previous holder wrote, which a stricter isolation level would refuse.
const SETTINGS: &str = "
    SET idle_in_transaction_session_timeout = '10s';
    SET statement_timeout = '20s';
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";
/// For the transaction of a backup or a restore.
pub(super) const NO_TIME_LIMITS: &str =
    "SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL statement_timeout = 0";
/// The libpq parameters that the driver supports. It would silently ignore any other, even one that asks for a check.
const PARAMETERS: &str =
    "application_name dbname host hostaddr options password port sslcert sslkey sslmode sslrootcert user";

pub(super) async fn connect(url: &str) -> Result<AnyPool, Error> {
    let url = strict(url, std::env::var_os("PGSSLROOTCERT").is_some())?;
    // Without a timeout, the pool would wait forever for a returned connection whose server has stopped answering.
    let options = AnyPoolOptions::new()
        .max_connections(CONNECTIONS)
        .after_release(|connection, _| Box::pin(async move { with_timeout(connection.ping()).await.map(|()| true) }));
    let pool = database::pool(options, url.as_str(), SETTINGS).await.map_err(|cause| {
        let hint = match cause.to_string().contains("certificate") {
            true => "Its certificate must name the URL's host, and come from the authority in sslrootcert.",
            false => "Check that it runs, and that the database exists.",
        };
        Error::new(format!("cannot connect to PostgreSQL: {cause}"), hint)
    })?;
    let encoding: String = sqlx::query_scalar("SELECT current_setting('server_encoding')").fetch_one(&pool).await?;
    if !["UTF8", "SQL_ASCII"].contains(&encoding.as_str()) {
        let message = format!("the database's encoding is {encoding}, which cannot hold every text");
        return Err(Error::new(message, "Make one with ENCODING 'UTF8'."));
    }
    Ok(pool)
}

/// Rewrites the URL so that the driver verifies at least what libpq would.
///
/// The driver ignores a root certificate unless told to verify, and then also trusts the public authorities. Anyone can
/// get a certificate from those, so the host's name must be verified too.
fn strict(url: &str, has_root_in_environment: bool) -> Result<Url, Error> {
    if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
        return Err(Error::new("the database's URL does not begin with postgres://", "For SQLite, give none."));
    }
    let unusable = |cause: &dyn std::error::Error| {
        let hint = "Give postgres://USER:PASSWORD@HOST/DATABASE, with any / ? # or @ in the password percent-encoded.";
        Error::new(format!("the database's URL is not usable: {cause}"), hint)
    };
    let mut url = Url::parse(url).map_err(|cause| unusable(&cause))?;
    let mut parameters: Vec<_> = url.query_pairs().into_owned().collect();
    if let Some((name, _)) = parameters.iter().find(|(name, _)| !PARAMETERS.split(' ').any(|known| known == name)) {
        let message = format!("the database's URL has the parameter \"{}\", which would be ignored", excerpt(name));
        return Err(Error::new(message, format!("Use only these: {PARAMETERS}.")));
    }
    let options = PgConnectOptions::from_url(&url).map_err(|cause| unusable(&cause))?;
    let has_root = has_root_in_environment || parameters.iter().any(|(name, _)| name == "sslrootcert");
    let mode = match options.get_ssl_mode() {
        _ if options.get_socket().is_some() => "disable",
        PgSslMode::Disable => "disable",
        PgSslMode::Allow | PgSslMode::Prefer if !has_root => "prefer",
        PgSslMode::Require if !has_root => "require",
        _ => "verify-full",
    };
    parameters.retain(|(name, value)| name != "sslmode" && !(name == "sslrootcert" && value == "system"));
    url.query_pairs_mut().clear().extend_pairs(parameters).append_pair("sslmode", mode);
    Ok(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_root_certificate_or_a_wish_to_verify_means_that_the_name_is_checked_too() {
        for (given, has_root_in_environment, used) in [
            ("sslmode=allow", false, "sslmode=prefer"),
            ("sslmode=require", false, "sslmode=require"),
            ("sslmode=require", true, "sslmode=verify-full"),
            ("sslmode=verify-ca", false, "sslmode=verify-full"),
            ("sslmode=prefer&sslrootcert=ca.pem", false, "sslrootcert=ca.pem&sslmode=verify-full"),
            ("sslmode=prefer&sslrootcert=system", false, "sslmode=verify-full"),
            ("sslmode=disable", true, "sslmode=disable"),
            ("sslmode=require&host=/run", true, "host=%2Frun&sslmode=disable"),
        ] {
            let url = strict(&format!("postgres://hub:pass@db.invalid/hub?{given}"), has_root_in_environment).unwrap();
            assert_eq!(url.query(), Some(used), "{given}");
        }
    }
}
