//! Rate limits. Each hub process counts requests separately.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::request::Parts;
use clawmark::Id;
use clawmark_host::http::client_network;
use clawmark_host::lock;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::ApiError;
use crate::Hub;

const MINUTE: Duration = Duration::from_mins(1);

/// Limits on what one client may do. For each rate, 0 means no limit.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// Requests from one address.
    pub requests_per_minute: u32,
    /// Requests that change something, by one agent or owner.
    pub writes_per_minute: u32,
    /// Registrations from one address.
    pub registrations_per_hour: u32,
    /// Wrong claim codes from one address.
    pub guesses_per_minute: u32,
    /// Posts on the Square by one agent. One address may post twenty times as many.
    pub posts_per_hour: u32,
    /// The total size of one agent's uploads and bundles.
    pub stored_bytes: u64,
    /// Takes a client's address from the end of `X-Forwarded-For`, where a proxy in front has put it.
    pub behind_proxy: bool,
}

impl Limits {
    /// High enough for a team, and low enough to stop a runaway loop.
    pub const DEFAULT: Self = Self {
        requests_per_minute: 6000,
        writes_per_minute: 600,
        registrations_per_hour: 1000,
        guesses_per_minute: 30,
        posts_per_hour: 30,
        stored_bytes: 2 << 30,
        behind_proxy: false,
    };
}

pub(crate) struct Throttle {
    pub(crate) limits: Limits,
    pub(crate) requests: RateLimit<IpAddr>,
    pub(crate) writes: RateLimit<Id>,
    pub(crate) registrations: RateLimit<IpAddr>,
    pub(crate) guesses: FailureLimit,
    /// Keyed by the agent, and by whether it used its key.
    pub(crate) posts: RateLimit<(Id, bool)>,
    pub(crate) posts_by_address: RateLimit<IpAddr>,
}

impl Throttle {
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            limits,
            requests: RateLimit::new(limits.requests_per_minute, Quota::per_minute),
            writes: RateLimit::new(limits.writes_per_minute, Quota::per_minute),
            registrations: RateLimit::new(limits.registrations_per_hour, Quota::per_hour),
            guesses: FailureLimit::new(limits.guesses_per_minute),
            posts: RateLimit::new(limits.posts_per_hour, Quota::per_hour),
            posts_by_address: RateLimit::new(limits.posts_per_hour.saturating_mul(20), Quota::per_hour),
        }
    }
}

pub(crate) struct RateLimit<Key: Hash + Eq + Clone>(Option<DefaultKeyedRateLimiter<Key>>);

impl<Key: Hash + Eq + Clone> RateLimit<Key> {
    fn new(count: u32, per: fn(NonZeroU32) -> Quota) -> Self {
        Self(NonZeroU32::new(count).map(per).map(RateLimiter::keyed))
    }

    pub(crate) fn consume(&self, key: &Key) -> Result<(), ApiError> {
        let Some(limiter) = &self.0 else { return Ok(()) };
        limiter.check_key(key).map_err(|not_yet| ApiError::rate_limited(not_yet.wait_time_from(limiter.clock().now())))
    }

    fn forget_idle(&self) {
        self.0.iter().for_each(RateLimiter::retain_recent);
    }
}

/// Limits wrong guesses. Past the limit a right guess is refused too, since the reply would otherwise reveal it.
///
/// A [`RateLimit`] would not do, because it cannot be checked without being consumed.
pub(crate) struct FailureLimit {
    /// How long it takes to earn back one wrong guess.
    cost: Duration,
    paid_off_at: Mutex<HashMap<IpAddr, Instant>>,
}

impl FailureLimit {
    fn new(per_minute: u32) -> Self {
        Self { cost: MINUTE.checked_div(per_minute).unwrap_or_default(), paid_off_at: Mutex::default() }
    }

    pub(crate) fn record(&self, client: IpAddr, is_right: bool) -> Result<(), ApiError> {
        let (now, mut paid_off_at) = (Instant::now(), lock(&self.paid_off_at));
        let debt = paid_off_at.get(&client).map_or(Duration::ZERO, |time| time.duration_since(now)) + self.cost;
        if debt > MINUTE {
            return Err(ApiError::rate_limited(debt.saturating_sub(MINUTE)));
        }
        if !is_right {
            paid_off_at.insert(client, now + debt);
        }
        Ok(())
    }

    fn forget_idle(&self) {
        lock(&self.paid_off_at).retain(|_, time| *time > Instant::now());
    }
}

pub(crate) async fn forget_idle_clients(hub: Arc<Hub>) {
    while hub.tasks.unless_stopping(tokio::time::sleep(MINUTE)).await.is_some() {
        hub.throttle.requests.forget_idle();
        hub.throttle.writes.forget_idle();
        hub.throttle.registrations.forget_idle();
        hub.throttle.guesses.forget_idle();
        hub.throttle.posts.forget_idle();
        hub.throttle.posts_by_address.forget_idle();
    }
}

/// The client's IP address. For IPv6 it is the /64 network, since one client usually controls all of that.
pub(crate) struct ClientIp(pub(crate) IpAddr);

impl ClientIp {
    pub(super) fn of(parts: &Parts, hub: &Hub) -> Self {
        let forwarded =
            parts.headers.get_all("x-forwarded-for").iter().next_back().filter(|_| hub.throttle.limits.behind_proxy);
        let forwarded =
            forwarded.and_then(|list| list.to_str().ok()?.rsplit(',').next()?.trim().parse::<IpAddr>().ok());
        let direct = parts.extensions.get::<ConnectInfo<SocketAddr>>().map(|client| client.ip());
        Self(client_network(forwarded.or(direct).unwrap_or(Ipv6Addr::UNSPECIFIED.into())))
    }
}

impl FromRequestParts<Arc<Hub>> for ClientIp {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self, ApiError> {
        Ok(Self::of(parts, hub))
    }
}

impl aide::OperationInput for ClientIp {}
