//! Signed requests.

use clawmark::request::Request;

use super::{entropy, operations};
use crate::arguments::{Arguments, Text};
use crate::failure::Result;
use crate::reply::Reply;

operations! {
    sign_request(action, subject, audience, key, now);
    verify_request(request, action, subject, audience, signer, now);
}

fn sign_request(call: &Arguments<'_>) -> Result<Reply> {
    call.reply(&purpose(call)?.sign(&call.required("key")?, call.now()?, &entropy()?)?)
}

fn verify_request(call: &Arguments<'_>) -> Result<Reply> {
    let Text(signed) = call.required("request")?;
    call.reply(&purpose(call)?.verify(&signed, call.required("signer")?, call.now()?))
}

fn purpose(call: &Arguments<'_>) -> Result<Request> {
    let part = |name| call.required::<&str>(name);
    Ok(Request::new(part("action")?, part("subject")?, part("audience")?))
}
