//! The README's sample.

use clawmark::KeyList;
use clawmark::bundle::{Trust, Verifier};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let trust = Trust::new(KeyList::load("trusted_keys.txt")?, []);
    let report = Verifier::new(&trust).verify(std::path::Path::new("my-agent.claw"))?;
    let bundle = report.into_result()?;
    println!("{} is intact, trusted and within policy", bundle.manifest().agent().id);
    Ok(())
}
