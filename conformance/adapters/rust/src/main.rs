//! The core's conformance adapter. It goes through the bridge, whose reports the packages must match.

use std::io::{self, BufRead};

use clawmark_bridge::{Argument, Kind, Spelling};
use serde::Deserialize;
use serde_json::{Map, Value, json};

#[derive(Deserialize)]
struct Request {
    id: Value,
    operation: String,
    arguments: Map<String, Value>,
}

fn main() -> io::Result<()> {
    for line in io::stdin().lock().lines() {
        let request: Request = serde_json::from_str(&line?)?;
        let mut answer = match request.operation.as_str() {
            "sign_request" => sign_and_verify(request.arguments)?,
            operation => answer(operation, &request.arguments)?,
        };
        let answer = match answer.get_mut("result") {
            Some(report) => json!({ "id": request.id, "report": report.take() }),
            None => json!({ "id": request.id, "error": answer["failure"]["message"] }),
        };
        println!("{answer}");
    }
    Ok(())
}

fn sign_and_verify(mut given: Map<String, Value>) -> io::Result<Value> {
    let signer = given.remove("signer").unwrap_or_default();
    let made = answer("sign_request", &given)?;
    let Some(request) = made.get("result") else { return Ok(made) };
    given.remove("key");
    given.extend([("request".to_owned(), request.clone()), ("signer".to_owned(), signer)]);
    answer("verify_request", &given)
}

fn answer(operation: &str, given: &Map<String, Value>) -> io::Result<Value> {
    let takes_a_claw = ["verify_bundle", "unpack_bundle", "inspect_bundle", "restore_workspace"].contains(&operation);
    let mut encoded = Vec::new();
    for (name, value) in given {
        let name = if name == "bundle" && takes_a_claw { "data" } else { name };
        if let ("bundles", Some(files)) = (name, value.as_array()) {
            encoded.extend(files.iter().filter_map(|file| Some((name, Kind::Path, file["path"].as_str()?.into()))));
            continue;
        }
        encoded.push(match (value["path"].as_str(), value.as_str()) {
            (Some(path), _) if name == "key" => (name, Kind::Key, std::fs::read(path)?),
            (Some(path), _) => (name, Kind::Path, path.into()),
            (None, Some(text)) => (name, Kind::Text, text.into()),
            (None, None) => (name, Kind::Json, value.to_string().into()),
        });
    }
    if ["project_binding", "verify_listing_receipt"].contains(&operation) {
        encoded.push(("allow_unauthenticated", Kind::Json, b"true".into()));
    }
    let arguments: Vec<_> = encoded.iter().map(|(name, kind, value)| Argument { name, kind: *kind, value }).collect();
    Ok(serde_json::from_str(&clawmark_bridge::call(operation, &arguments, Spelling::Snake))?)
}
