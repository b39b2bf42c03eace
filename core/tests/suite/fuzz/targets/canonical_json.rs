//! The input is any JSON value. It is put into a manifest, which is hashed in Python's form, and a receipt, in RFC 8785's.
//!
//! A second writer signs both, so they are accepted only if the core writes the very same bytes.

use clawmark::bundle::Verifier;
use clawmark::listing::Receipt;

use super::second::bundle::{self, AGENT_FILES, AGENT_MANIFEST, TRUST};
use super::second::json::Json;
use super::second::receipt::{self, DESTINATION};
use super::{codes, fixture, now};

pub(crate) fn run(input: &[u8]) -> bool {
    let wrapped = [b"{\"x\":", input, b"}"].concat();
    let Some(document) = Json::document(&wrapped) else {
        assert_eq!(codes(&Receipt::verify(&wrapped, None, now())), ["receipt.malformed"].into());
        return false;
    };
    // The input's own bytes go in, and not a second spelling of them.
    let unsigned = |base: &Json| Json::Object([base.members(), document.members()].concat());
    let spliced = |signed: Json| {
        let rest = signed.only(|key| key != "x").bytes();
        [&wrapped[..wrapped.len() - 1], b",", &rest[1..]].concat()
    };
    if document.members().len() > 1 {
        return false;
    }

    let manifest = spliced(bundle::sign(&unsigned(&AGENT_MANIFEST), &AGENT_FILES));
    let verified = Verifier::new(&TRUST).verify(&bundle::agent_with(&manifest)).unwrap().into_result().unwrap();
    assert_eq!(Json::document(verified.manifest().to_json().as_bytes()), Json::document(&manifest));

    let listing = Json::document(fixture!("listing-receipt.json").as_bytes()).unwrap();
    Receipt::verify(&spliced(receipt::sign(&unsigned(&listing))), Some(&DESTINATION), now()).into_result().unwrap();
    true
}
