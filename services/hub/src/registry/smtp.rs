//! Reaching the mail server that a URL names.

use clawmark_host::Error;
use lettre::transport::smtp::authentication::Credentials;
use lettre::transport::smtp::extension::ClientId;
use lettre::{AsyncSmtpTransport, Tokio1Executor};
use percent_encoding::percent_decode_str;
use url::{Host, Url};

pub(super) type Transport = AsyncSmtpTransport<Tokio1Executor>;

const FORMS: &str = "Give smtps://USER:PASSWORD@HOST, smtp://USER:PASSWORD@HOST?tls=required, or smtp://HOST:PORT.";

/// Builds the transport. The hub greets the server with the name in the URL's path, or else with `own_name`.
///
/// `lettre` can parse these URLs, but it ignores a misspelt `tls` and cannot connect to an IPv6 address.
pub(super) fn transport(url: &str, own_name: Host) -> Result<Transport, Error> {
    let unusable = |cause: &dyn std::fmt::Display| Error::new(format!("the SMTP URL is not usable: {cause}"), FORMS);
    let url = Url::parse(url).map_err(|cause| unusable(&cause))?;
    let host = url.host_str().ok_or_else(|| unusable(&"it names no host"))?.trim_matches(['[', ']']);
    let builder = match (url.scheme(), url.query()) {
        ("smtps", None) => Transport::relay(host),
        ("smtp", Some("tls=required")) => Transport::starttls_relay(host),
        ("smtp", None) if url.password().is_some() && !["localhost", "127.0.0.1", "::1"].contains(&host) => {
            return Err(Error::new("the SMTP password would be sent in the clear", FORMS));
        }
        ("smtp", None) => Ok(Transport::builder_dangerous(host)),
        _ => return Err(unusable(&"its scheme or its query is unknown")),
    };
    let mut builder = builder.map_err(|cause| unusable(&cause))?;
    if let Some(port) = url.port() {
        builder = builder.port(port);
    }
    let decoded = |text| percent_decode_str(text).decode_utf8().map(String::from).map_err(|cause| unusable(&cause));
    match (url.username(), url.password()) {
        ("", None) => {}
        ("", _) | (_, None) => return Err(unusable(&"a user and a password go together")),
        (user, Some(password)) => builder = builder.credentials(Credentials::new(decoded(user)?, decoded(password)?)),
    }
    let name = match url.path().trim_matches('/') {
        "" => own_name,
        name => Host::parse(name).map_err(|cause| unusable(&cause))?,
    };
    let name = match name {
        Host::Domain(domain) => ClientId::Domain(domain),
        Host::Ipv4(address) => ClientId::Ipv4(address),
        Host::Ipv6(address) => ClientId::Ipv6(address),
    };
    Ok(builder.hello_name(name).build())
}
