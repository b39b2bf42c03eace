//! An agent is packed, relayed, verified and tampered with.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use clawmark::bundle::{NewAgent, Packer, Trust, VerifiedBundle, Verifier};
use clawmark::fs::{self, IfExists};
use clawmark::{Code, PrivateKey};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::Stage;
use crate::commands::{pack, verify};
use crate::error::{Error, Result};
use crate::system;

const ROGUE_CODE: &str = "print('all your memory is ours')\n";

/// The agent that the rest of the demo follows.
pub(super) struct Agent {
    pub(super) owner: PrivateKey,
    pub(super) as_packed: VerifiedBundle,
    /// The same agent after one hop: its code is unchanged, but its memory is not.
    pub(super) after_a_hop: VerifiedBundle,
}

pub(super) fn play(stage: &mut Stage) -> Result<Agent> {
    let (owner, relay) = (PrivateKey::generate(&system::entropy()?), PrivateKey::generate(&system::entropy()?));
    let trust = Trust::new([owner.public_key()], [relay.public_key()]);
    let verifier = Verifier::new(&trust);
    let [tally, first_hop, at_relay, second_hop, tampered] =
        ["tally", "tally.claw", "at-relay", "tally-hop-1.claw", "tampered.claw"].map(Path::new);

    NewAgent::new("tally", owner.public_key(), stage.now, system::entropy()?).create(stage.path(tally))?;
    let packed = Packer::new(&owner, stage.now).pack(stage.path(tally), stage.path(first_hop))?;
    stage.scene("An owner packs an agent, and signs its code and its grants.", &packed, None, |page| {
        pack::describe(page, &packed, tally, first_hop);
    })?;

    let unpacked = verifier.unpack(&stage.path(first_hop), stage.path(at_relay), IfExists::Fail)?;
    stage.scene("A relay that trusts this owner verifies the bundle and unpacks it.", &unpacked, None, |page| {
        verify::describe(page, &unpacked, first_hop);
    })?;
    let tree = unpacked.into_result()?;

    fs::write(tree.path().join("state/tally.txt"), "1\n", IfExists::Replace)?;
    fs::write(tree.path().join("history.log"), format!("{}\tstart node=relay hop=0\n", stage.now), IfExists::Replace)?;
    let sender = "relay:7777".parse()?;
    let relay_packer = Packer::new(&relay, stage.now);
    let repacked = relay_packer.repack(tree.path(), stage.path(second_hop), &sender)?;
    stage.scene("The agent's memory changes. The relay signs the hop with its own key.", &repacked, None, |page| {
        pack::describe(page, &repacked, at_relay, second_hop);
    })?;

    let arrived = verifier.clone().after(&tree.bundle().checkpoint()).verify(&stage.path(second_hop))?;
    stage.scene("The next node checks both signatures, and that the history is unbroken.", &arrived, None, |page| {
        verify::describe(page, &arrived, second_hop);
    })?;

    swap_code(&stage.path(second_hop), &stage.path(tampered))
        .map_err(|error| Error::because("cannot edit the zip", error))?;
    let caught = verifier.verify(&stage.path(tampered))?;
    stage.scene(
        "Someone on the way opens the zip and swaps the code.",
        &caught,
        Some(&Code::IntegrityCoreHash),
        |page| {
            verify::describe(page, &caught, tampered);
        },
    )?;

    fs::write(tree.path().join("code/main.py"), ROGUE_CODE, IfExists::Replace)?;
    let refused = relay_packer.repack(tree.path(), stage.path("rogue.claw"), &sender)?;
    let caption = "Not even the trusted relay can sign for changed code.";
    stage.verdict(caption, "at-relay", &refused, Some(&Code::PackCoreChanged), |_, _| {})?;
    Ok(Agent { as_packed: tree.bundle().clone(), after_a_hop: arrived.into_result()?, owner })
}

/// Replaces the agent's code in the archive, as anyone with a zip tool could.
fn swap_code(bundle: &Path, out: &Path) -> zip::result::ZipResult<()> {
    let mut original = ZipArchive::new(File::open(bundle)?)?;
    let mut edited = ZipWriter::new(File::create(out)?);
    for index in 0..original.len() {
        let entry = original.by_index_raw(index)?;
        if entry.name_raw() != b"code/main.py" {
            edited.raw_copy_file(entry)?;
        }
    }
    edited.start_file("code/main.py", SimpleFileOptions::DEFAULT)?;
    edited.write_all(ROGUE_CODE.as_bytes())?;
    edited.finish().map(drop)
}
