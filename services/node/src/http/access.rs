//! Deciding what a caller may do.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;
use axum::http::header::HOST;
use axum::http::uri::Authority;
use clawmark::Digest;
use clawmark_host::{Error, secret};

use super::{ApiError, socket_owner};

const SHORTEST_TOKEN: usize = 16;
const FORWARDING_HEADERS: [&str; 4] = ["forwarded", "x-forwarded-for", "x-real-ip", "via"];

pub(crate) struct Access {
    token: Digest,
    /// The loopback port on which the node's own user may read output without the token, if there is one.
    open_port: Option<u16>,
}

impl Access {
    pub(crate) fn new(token: &str, open_port: Option<u16>) -> Result<Self, Error> {
        if token.len() < SHORTEST_TOKEN || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            let hint = "Make one with `openssl rand -hex 32`, or give none and let the node make it.";
            return Err(Error::new("the operator's token must be 16 or more ASCII characters, without spaces", hint));
        }
        Ok(Self { token: Digest::of(token), open_port })
    }

    pub(super) fn is_operator(&self, headers: &HeaderMap) -> bool {
        secret::bearer(headers).is_some_and(|token| secret::matches(token, self.token))
    }

    pub(super) fn require_operator(&self, headers: &HeaderMap) -> Result<(), ApiError> {
        self.is_operator(headers)
            .then_some(())
            .ok_or_else(|| ApiError::unauthorized("That needs the operator's token."))
    }

    /// A local proxy that rewrites `Host` and adds no header, as nginx does by default, is recognised by the user it
    /// runs as.
    pub(super) async fn may_read_output(&self, headers: &HeaderMap, client: SocketAddr) -> bool {
        match self.open_port {
            _ if self.is_operator(headers) => true,
            Some(port) if is_from_this_machine(headers) => socket_owner::is_own_user(client, port).await,
            _ => false,
        }
    }
}

/// Loopback alone proves little, since a reverse proxy connects from there, and so does a browser after DNS rebinding.
fn is_from_this_machine(headers: &HeaderMap) -> bool {
    let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let names_loopback = host.is_some_and(|host| {
        let name = host.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost") || name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
    });
    names_loopback && !FORWARDING_HEADERS.iter().any(|name| headers.contains_key(*name))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOKEN: &str = "0123456789abcdef";

    /// For a request over a real loopback connection from this process.
    async fn may_read(is_open: bool, headers: &[(&'static str, &str)]) -> bool {
        let node = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let client = std::net::TcpStream::connect(node.local_addr().unwrap()).unwrap();
        let access = Access::new(TOKEN, is_open.then_some(node.local_addr().unwrap().port())).unwrap();
        let headers = headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
        access.may_read_output(&headers, client.local_addr().unwrap()).await
    }

    #[tokio::test]
    async fn off_loopback_output_needs_the_token() {
        assert!(!may_read(false, &[("host", "localhost")]).await);
        assert!(!may_read(false, &[("authorization", "Bearer 0123456789abcdeF")]).await);
        assert!(may_read(false, &[("authorization", &format!("bearer {TOKEN}"))]).await);
    }

    #[tokio::test]
    async fn on_loopback_it_is_open_only_to_those_who_are_really_there() {
        for host in ["localhost:1", "127.0.0.1:1", "[::1]:1"] {
            assert!(may_read(true, &[("host", host)]).await);
        }
        assert!(!may_read(true, &[("host", "rebound.example:1")]).await);
        assert!(!may_read(true, &[("host", "127.0.0.1:1"), ("x-forwarded-for", "192.0.2.1")]).await);
    }
}
