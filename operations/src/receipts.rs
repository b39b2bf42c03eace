//! The parameters that operations on receipts share: whose signature counts, and how to sign.

use std::time::Duration;

use clawmark::receipt::{Destination, Issuer};
use clawmark::{KeyList, PrivateKey, Timestamp};

use crate::error::Blame;
use crate::{Builder, Cause, Clock, Request, Result};

/// Whose signature a receipt must have, for an operation that may have no receipt.
#[derive(Request)]
#[request(interface = "DestinationOptions")]
pub struct DestinationOptions<'a> {
    /// The keys that the destination signs with. A receipt needs them, since anyone can write one.
    pub destination_keys: Option<KeyList>,
    /// The name that the receipt must give its destination.
    #[param(requires = "destination_keys")]
    pub destination: Option<&'a str>,
    #[param(flatten)]
    pub clock: Clock,
}

impl DestinationOptions<'_> {
    pub(crate) fn into_destination(self) -> Option<Destination> {
        self.destination_keys.map(|keys| Destination::new(keys).maybe(self.destination, Destination::named))
    }
}

/// Whose signature a receipt must have, for an operation that always has one.
#[derive(Clone, Request)]
pub struct RequiredDestination<'a> {
    /// The keys that the destination signs with. Only its signature counts.
    pub destination_keys: KeyList,
    /// The name that the receipt must give its destination.
    pub destination: Option<&'a str>,
}

impl RequiredDestination<'_> {
    pub(crate) fn into_destination(self) -> Destination {
        Destination::new(self.destination_keys).maybe(self.destination, Destination::named)
    }
}

/// Whose listing receipts count.
#[derive(Request)]
#[request(interface = "ListingReceiptOptions")]
pub struct ListingReceiptOptions<'a> {
    #[param(flatten)]
    pub destination: DestinationOptions<'a>,
    /// Takes a receipt without its destination's keys, although anyone could have written it.
    #[param(cli)]
    pub allow_unauthenticated: bool,
}

impl ListingReceiptOptions<'_> {
    /// The destination that must have signed a receipt. It is `None` only if the caller has waived that.
    pub(crate) fn into_destination(self) -> Result<Option<Destination>> {
        match self.destination.into_destination() {
            None if !self.allow_unauthenticated => Err(Cause::Unauthenticated).blame("destination_keys"),
            destination => Ok(destination),
        }
    }
}

pub(crate) fn issuer<'a>(key: &'a PrivateKey, name: &'a str, lifetime: Option<Duration>, now: Timestamp) -> Issuer<'a> {
    Issuer::new(key, name, now).maybe(lifetime, Issuer::lifetime)
}
