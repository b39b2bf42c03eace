//! Connecting to an allowed address.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use clawmark::bundle::Endpoint;
use tokio::net::{TcpStream, lookup_host};

const TIMEOUT: Duration = Duration::from_secs(10);

pub(super) async fn connect(target: &Endpoint) -> io::Result<TcpStream> {
    let found: Vec<SocketAddr> = lookup_host(target.to_string()).await?.collect();
    let mut failure = io::Error::other(
        "its name resolves to a loopback or link-local address, which must be listed as an IP address",
    );
    for address in found.into_iter().filter(|address| may_lead_to(target.host(), address.ip())) {
        match tokio::time::timeout(TIMEOUT, TcpStream::connect(address)).await.unwrap_or_else(|late| Err(late.into())) {
            Ok(stream) => return stream.set_nodelay(true).map(|()| stream),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

/// A host name must not resolve to this machine or to a link-local address, such as a cloud's metadata service.
fn may_lead_to(host: &str, address: IpAddr) -> bool {
    let address = address.to_canonical();
    let is_link_local = match address {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local(),
    };
    let is_literal = host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    let is_near = address.is_loopback() || address.is_unspecified() || is_link_local;
    is_literal || if host == "localhost" { address.is_loopback() } else { !is_near }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_address_or_localhost_leads_to_the_host() {
        let leads = |host, address: &str| may_lead_to(host, address.parse().unwrap());
        for near in ["127.0.0.1", "::1", "::ffff:127.0.0.2", "0.0.0.0", "169.254.0.9", "fe80::1"] {
            assert!(!leads("api.example", near), "{near}");
        }
        assert!(leads("api.example", "192.0.2.1") && leads("db.internal", "10.0.0.5"));
        assert!(leads("127.0.0.1", "127.0.0.1") && leads("[::1]", "::1") && leads("localhost", "::1"));
    }
}
