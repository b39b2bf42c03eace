//! Which addresses a callback may go to. Agents choose the URL, so they must not be able to reach internal networks.

use std::error::Error;
use std::net::IpAddr;
use std::sync::LazyLock;

use ipnet::IpNet;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

/// IANA's special-purpose blocks that are not globally reachable, and the blocks that embed another address.
static NOT_PUBLIC: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
    let blocks = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24 \
                  192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3 \
                  ::/3 4000::/2 8000::/1 2001::/23 2001:db8::/32 2002::/16 3fff::/20";
    blocks.split_whitespace().map(|block| block.parse().expect("these are networks")).collect()
});

#[derive(Debug, thiserror::Error)]
#[error("its address is not a public one, and the operator has not allowed it")]
pub(super) struct Forbidden;

impl Forbidden {
    pub(super) fn caused(error: &reqwest::Error) -> bool {
        std::iter::successors(error.source(), |cause| (*cause).source()).any(<dyn Error>::is::<Self>)
    }
}

#[derive(Clone)]
pub(super) struct Guard {
    allowed: Vec<IpNet>,
}

impl Guard {
    pub(super) fn new(allowed: Vec<IpNet>) -> Self {
        Self { allowed }
    }

    fn permits(&self, address: IpAddr) -> bool {
        let is_among = |networks: &[IpNet]| networks.iter().any(|network| network.contains(&address.to_canonical()));
        is_among(&self.allowed) || !is_among(&NOT_PUBLIC)
    }

    /// Checks a URL whose host is an IP address, because such a URL never reaches the resolver.
    pub(super) fn check_literal(&self, url: &Url) -> Result<(), Forbidden> {
        match url.host() {
            Some(Host::Ipv4(address)) if self.permits(address.into()) => Ok(()),
            Some(Host::Ipv6(address)) if self.permits(address.into()) => Ok(()),
            Some(Host::Domain(_)) => Ok(()),
            _ => Err(Forbidden),
        }
    }
}

/// The client connects only to the addresses returned here, which defeats DNS rebinding.
impl Resolve for Guard {
    fn resolve(&self, name: Name) -> Resolving {
        let guard = self.clone();
        Box::pin(async move {
            let found = tokio::net::lookup_host((name.as_str(), 0)).await?;
            let permitted: Vec<_> = found.filter(|address| guard.permits(address.ip())).collect();
            if permitted.is_empty() { Err(Forbidden.into()) } else { Ok(Box::new(permitted.into_iter()) as Addrs) }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn permits(allowed: &[&str], host: &str) -> bool {
        let guard = Guard::new(allowed.iter().map(|network| network.parse().unwrap()).collect());
        guard.check_literal(&format!("http://{host}/").parse().unwrap()).is_ok()
    }

    #[test]
    fn only_public_addresses_pass_however_they_are_spelt() {
        let inside = "127.0.0.1 127.1 2130706433 0x7f.1 0 10.1.2.3 172.31.255.255 192.168.0.1 169.254.1.1 100.64.0.1 224.0.0.1 \
                      255.255.255.255 [::1] [::] [::ffff:10.0.0.1] [::10.0.0.1] [64:ff9b::a00:1] [2002:a00:1::] [fd00::1] [fe80::1]";
        for host in inside.split_whitespace() {
            assert!(!permits(&[], host), "{host}");
        }
        for host in ["11.0.0.1", "172.32.0.1", "100.128.0.1", "[::ffff:11.0.0.1]", "[2600::1]"] {
            assert!(permits(&[], host), "{host}");
        }
    }

    #[test]
    fn the_operator_opens_exactly_what_is_named() {
        assert!(permits(&["10.1.0.0/16"], "10.1.2.3") && permits(&["10.1.0.0/16"], "[::ffff:10.1.2.3]"));
        assert!(!permits(&["10.1.0.0/16"], "10.2.0.1") && !permits(&["10.1.0.0/16"], "127.0.0.1"));
    }
}
