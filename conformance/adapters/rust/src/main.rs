//! The core's conformance adapter. It makes the same call that the packages make, so their reports must equal its.

use std::io::{self, BufRead};

use clawmark_operations::{Argument, Host, Kind, Parameter, Spelling, Type, table};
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
        let mut answer = answer(&request)?;
        answer["id"] = request.id;
        println!("{answer}");
    }
    Ok(())
}

fn answer(request: &Request) -> io::Result<Value> {
    let Some(entry) = table::operations().find(|entry| entry.declaration.name == request.operation) else {
        return Ok(json!({ "unsupported": true }));
    };
    let parameters = entry.declaration.parameters();
    let mut encoded = Vec::new();
    for (name, value) in &request.arguments {
        let Some(parameter) = parameters.iter().find(|each| each.protocol_name.unwrap_or(each.name) == name) else {
            return Ok(json!({ "error": format!("{name}: unknown option") }));
        };
        let items = value.as_array().filter(|_| parameter.value_type == Type::Binaries);
        for item in items.map_or(std::slice::from_ref(value), Vec::as_slice) {
            encoded.push((parameter.name, encode(parameter, item)?));
        }
    }
    let arguments: Vec<_> = encoded.iter().map(|(name, (kind, value))| Argument { name, kind: *kind, value }).collect();
    let reply = clawmark_operations::call(&request.operation, &arguments, Spelling::Snake, &Host::SYSTEM);
    let reply: Value = serde_json::from_str(&reply)?;
    let (argument, message) = (&reply["error"]["argument"], &reply["error"]["message"]);
    Ok(match reply.get("result") {
        Some(report) => json!({ "report": report }),
        None if argument.is_null() || reply["error"]["kind"] == "unexpected" => json!({ "error": message }),
        None => json!({ "argument_error": { "argument": argument, "message": message } }),
    })
}

fn encode(parameter: &Parameter, value: &Value) -> io::Result<(Kind, Vec<u8>)> {
    Ok(match (value["path"].as_str(), value.as_str()) {
        (Some(path), _) if parameter.value_type == Type::PrivateKey => (Kind::Key, std::fs::read(path)?),
        (Some(path), _) => (Kind::Path, path.into()),
        (None, Some(text)) => (Kind::Text, text.into()),
        (None, None) => (Kind::Json, value.to_string().into()),
    })
}
