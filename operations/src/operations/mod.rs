//! Every operation, with the names of its arguments.

mod arena;
mod avatars;
mod bindings;
mod bundles;
mod exchange;
mod keys;
mod listings;
mod requests;
mod skills;
mod workspaces;

use std::time::Duration;

use clawmark::receipt::Issuer;
use clawmark::{Code, PrivateKey, Timestamp};

use crate::arguments::Arguments;
use crate::failure::{Failure, FailureKind, Result};
use crate::reply::Reply;
use crate::results::Explanation;

pub(crate) struct Operation {
    name: &'static str,
    pub(crate) takes: &'static [&'static str],
    pub(crate) run: fn(&Arguments<'_>) -> Result<Reply>,
}

/// Lists functions under their own names.
macro_rules! operations {
    ($($function:ident($($argument:ident),*);)+) => {
        pub(super) const OPERATIONS: &[super::Operation] = &[$(super::Operation {
            name: stringify!($function),
            takes: &[$(stringify!($argument)),*],
            run: $function,
        }),+];
    };
}
use operations;

const EXPLAIN: Operation = Operation { name: "explain", takes: &["code"], run: explain };

pub(crate) fn find(name: &str) -> Result<&'static Operation> {
    let areas = [
        bundles::OPERATIONS,
        bindings::OPERATIONS,
        avatars::OPERATIONS,
        listings::OPERATIONS,
        arena::OPERATIONS,
        requests::OPERATIONS,
        exchange::OPERATIONS,
        skills::OPERATIONS,
        workspaces::OPERATIONS,
        keys::OPERATIONS,
        &[EXPLAIN],
    ];
    let found = areas.into_iter().flatten().find(|operation| operation.name == name);
    found.ok_or_else(|| {
        Failure::new(FailureKind::Unexpected, format_args!("the native library has no operation {name:?}"))
    })
}

fn explain(call: &Arguments<'_>) -> Result<Reply> {
    let known = Code::from(call.required::<&str>("code")?).explanation();
    call.reply(&known.map(|known| Explanation { meaning: known.meaning, next_step: known.next_step }))
}

fn entropy<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    let filled = getrandom::fill(&mut bytes);
    filled.map_err(|error| {
        Failure::new(FailureKind::Unexpected, format_args!("the system gave no random bytes: {error}"))
    })?;
    Ok(bytes)
}

/// A destination's `key`, its name, and a receipt's `lifetime`.
struct Signer<'a> {
    key: PrivateKey,
    destination: &'a str,
    lifetime: Duration,
}

impl<'a> Signer<'a> {
    fn of(call: &Arguments<'a>) -> Result<Option<Self>> {
        call.only_with("key", &["lifetime"])?;
        call.optional("key")?.map(|key| Self::with(key, call)).transpose()
    }

    fn with(key: PrivateKey, call: &Arguments<'a>) -> Result<Self> {
        let lifetime = call.optional("lifetime")?.unwrap_or(Issuer::DEFAULT_LIFETIME);
        Ok(Self { key, destination: call.required("destination")?, lifetime })
    }

    fn at(&self, now: Timestamp) -> Issuer<'_> {
        Issuer::new(&self.key, self.destination, now).lifetime(self.lifetime)
    }
}
