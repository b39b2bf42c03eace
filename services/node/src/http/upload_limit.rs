//! Limiting concurrent uploads for each sender. An upload may last for hours, so one sender could otherwise take every
//! connection.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Mutex;

use clawmark_host::http::client_network;
use clawmark_host::lock;

const UPLOADS_PER_SENDER: usize = 32;

/// The number of uploads in progress from each sender.
#[derive(Default)]
pub(crate) struct UploadLimit(Mutex<HashMap<IpAddr, usize>>);

pub(super) struct UploadSlot<'a>(&'a UploadLimit, IpAddr);

impl UploadLimit {
    pub(super) fn admit(&self, address: IpAddr) -> Option<UploadSlot<'_>> {
        let sender = client_network(address);
        let mut all = lock(&self.0);
        let uploads = Some(all.entry(sender).or_default()).filter(|uploads| **uploads < UPLOADS_PER_SENDER)?;
        *uploads += 1;
        Some(UploadSlot(self, sender))
    }
}

impl Drop for UploadSlot<'_> {
    fn drop(&mut self) {
        let mut all = lock(&self.0.0);
        if let Some(uploads @ 2..) = all.remove(&self.1) {
            all.insert(self.1, uploads - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_network_of_ipv6_is_one_sender_and_is_forgotten_once_idle() {
        let upload_limit = UploadLimit::default();
        let admit = |address: &str| upload_limit.admit(address.parse().unwrap());
        let slots: Vec<_> = (0..UPLOADS_PER_SENDER).map(|host| admit(&format!("2001:db8::{host}")).unwrap()).collect();
        assert!(admit("2001:db8::ffff").is_none() && admit("2001:db8:0:1::1").is_some());
        drop(slots);
        assert!(lock(&upload_limit.0).is_empty());
    }
}
