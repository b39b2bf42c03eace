//! A receipt's signature.

use std::sync::LazyLock;

use clawmark::receipt::Destination;

use super::json::{Form, Json};
use super::{Key, hash};

static KEY: LazyLock<Key> = LazyLock::new(|| Key::of(4));
pub(crate) static DESTINATION: LazyLock<Destination> =
    LazyLock::new(|| Destination::new([KEY.name().parse().unwrap()]));

fn message(receipt: &Json) -> String {
    let (label, content) = (receipt.text("schema").unwrap_or_default(), receipt.only(|key| key != "signature"));
    format!("{label} {}", hash(format!("{label}\0{}", content.write(Form::Rfc8785))))
}

pub(crate) fn sign(receipt: &Json) -> Json {
    let receipt = receipt.with("key", KEY.name());
    receipt.with("signature", KEY.sign(&message(&receipt)))
}

pub(crate) fn is_signed(receipt: &Json) -> bool {
    KEY.is(receipt.text("key")) && KEY.signed(&message(receipt), receipt.text("signature"))
}
