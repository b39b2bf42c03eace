//! Keys, key lists and policies.

use std::path::Path;

use clawmark::bundle::Policy;
use clawmark::fs::{self, IfExists};
use clawmark::{KeyList, PrivateKey, PublicKey};

use super::{entropy, operations};
use crate::arguments::{Arguments, Text};
use crate::failure::Result;
use crate::reply::Reply;
use crate::results::{KeyListView, KeyPair};

operations! {
    generate_key();
    read_private_key(pem, passphrase);
    write_private_key(key, passphrase);
    save_private_key(key, path, passphrase);
    read_public_key(pem);
    write_public_key(public_key);
    read_key_list(keys);
    trust_key(keys, public_key, comment);
    revoke_key(keys, public_key, comment);
    remove_key(keys, public_key);
    read_policy(policy);
}

fn generate_key(call: &Arguments<'_>) -> Result<Reply> {
    call.reply(&KeyPair::from(&PrivateKey::generate(&entropy()?)))
}

fn read_private_key(call: &Arguments<'_>) -> Result<Reply> {
    let Text(pem) = call.required("pem")?;
    let key = call.blame("pem", PrivateKey::from_pem(&pem, call.optional("passphrase")?))?;
    call.reply(&KeyPair::from(&key))
}

fn write_private_key(call: &Arguments<'_>) -> Result<Reply> {
    call.reply(&pem_of(call)?)
}

fn save_private_key(call: &Arguments<'_>) -> Result<Reply> {
    let path: &Path = call.required("path")?;
    call.blame("path", fs::write_private(path, pem_of(call)?, IfExists::Fail))?;
    call.reply(&())
}

fn pem_of(call: &Arguments<'_>) -> Result<String> {
    let key: PrivateKey = call.required("key")?;
    let pem = match call.optional("passphrase")? {
        Some(passphrase) => call.blame("passphrase", key.to_encrypted_pem(passphrase, &entropy()?))?,
        None => key.to_pem(),
    };
    Ok(pem.to_string())
}

fn read_public_key(call: &Arguments<'_>) -> Result<Reply> {
    let Text(pem) = call.required("pem")?;
    call.reply(&call.blame("pem", PublicKey::from_pem(&pem))?)
}

fn write_public_key(call: &Arguments<'_>) -> Result<Reply> {
    call.reply(&call.required::<PublicKey>("public_key")?.to_pem())
}

fn read_key_list(call: &Arguments<'_>) -> Result<Reply> {
    call.reply(&KeyListView::from(&call.required::<KeyList>("keys")?))
}

fn trust_key(call: &Arguments<'_>) -> Result<Reply> {
    edit(call, |keys, key| call.blame("public_key", keys.trust(key, call.optional("comment")?)))
}

fn revoke_key(call: &Arguments<'_>) -> Result<Reply> {
    edit(call, |keys, key| call.optional("comment").map(|comment| keys.revoke(key, comment)))
}

fn remove_key(call: &Arguments<'_>) -> Result<Reply> {
    edit(call, |keys, key| Ok(keys.remove(&key)))
}

fn edit<T>(call: &Arguments<'_>, change: impl FnOnce(&mut KeyList, PublicKey) -> Result<T>) -> Result<Reply> {
    let mut keys = call.required("keys")?;
    change(&mut keys, call.required("public_key")?)?;
    call.reply(&KeyListView::from(&keys))
}

fn read_policy(call: &Arguments<'_>) -> Result<Reply> {
    call.reply(&call.optional::<Policy>("policy")?.unwrap_or_default())
}
