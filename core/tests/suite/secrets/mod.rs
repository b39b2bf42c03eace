//! The search for secrets, through `pack`. Tokens are put together at run time, so that no scanner takes these files for a leak.

mod binary;
mod exceptions;
mod kinds;
mod packing;

use clawmark::{Digest, Report};

use crate::support::agent::Agent;

pub(crate) const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
pub(crate) const CAPITALS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
pub(crate) const HEX: &str = "0123456789abcdef";

pub(crate) fn random(seed: usize, alphabet: &str, len: usize) -> String {
    let pick = |index| usize::from(Digest::of(format!("{seed} {index}")).as_bytes()[0]) % alphabet.len();
    (0..len).map(|index| char::from(alphabet.as_bytes()[pick(index)])).collect()
}

pub(crate) fn token(seed: usize) -> String {
    format!("ghp_{}", random(seed, LETTERS, 36))
}

pub(crate) fn lines<Proof, Details>(report: &Report<Proof, Details>) -> Vec<usize> {
    report.reasons().iter().map(|reason| reason.place.line.unwrap() as usize).collect()
}

/// The lines of a note at which a pack stops.
fn stops(note: impl AsRef<[u8]>) -> Vec<usize> {
    lines(&Agent::new().with("state/note.md", note).try_pack())
}
