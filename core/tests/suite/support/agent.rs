use std::fs;
use std::io::{Cursor, Read};
use std::path::PathBuf;

use clawmark::bundle::{BundleReport, NewAgent, PackReport, Packer, Trust, Verifier};
use clawmark::fs::IfExists;
use serde_json::Value;
use tempfile::TempDir;

use super::{Files, now, owner, relay};

/// A new agent's folder, with room beside it.
pub(crate) struct Agent(TempDir);

impl Agent {
    pub(crate) fn new() -> Self {
        let agent = Self(tempfile::tempdir().unwrap());
        NewAgent::new("tally", owner().public_key(), now(), [0; 8]).create(agent.folder()).unwrap();
        agent
    }

    pub(crate) fn unpacked_from(bundle: &[u8]) -> Self {
        let agent = Self(tempfile::tempdir().unwrap());
        Verifier::new(&trust()).unpack(bundle, agent.folder(), IfExists::Fail).unwrap().into_result().unwrap();
        agent
    }

    pub(crate) fn folder(&self) -> PathBuf {
        self.beside("tally")
    }

    pub(crate) fn beside(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn names_beside(&self) -> Vec<String> {
        let names = fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.filter(|name| name != "tally").collect()
    }

    pub(crate) fn with(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.folder().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub(crate) fn manifest(&self) -> String {
        fs::read_to_string(self.folder().join("manifest.json")).unwrap()
    }

    pub(crate) fn with_field(self, pointer: &str, value: impl Into<Value>) -> Self {
        let mut manifest: Value = serde_json::from_str(&self.manifest()).unwrap();
        *manifest.pointer_mut(pointer).unwrap() = value.into();
        self.with("manifest.json", format!("{manifest:#}"))
    }

    pub(crate) fn try_pack(&self) -> PackReport {
        Packer::new(&owner(), now()).pack(self.folder(), self.beside("out.claw")).unwrap()
    }

    pub(crate) fn pack(&self) -> Vec<u8> {
        self.take(self.try_pack())
    }

    pub(crate) fn pack_with(&self, packer: Packer<'_>) -> Vec<u8> {
        self.take(packer.pack(self.folder(), self.beside("out.claw")).unwrap())
    }

    pub(crate) fn try_repack(&self) -> PackReport {
        Packer::new(&relay(), now())
            .repack(self.folder(), self.beside("out.claw"), &"relay:7777".parse().unwrap())
            .unwrap()
    }

    pub(crate) fn repack(&self) -> Vec<u8> {
        self.take(self.try_repack())
    }

    pub(crate) fn take(&self, report: PackReport) -> Vec<u8> {
        report.into_result().unwrap();
        let bundle = fs::read(self.beside("out.claw")).unwrap();
        fs::remove_file(self.beside("out.claw")).unwrap();
        bundle
    }
}

pub(crate) fn trust() -> Trust {
    Trust::new([owner().public_key()], [relay().public_key()])
}

pub(crate) fn verify(bundle: &[u8]) -> BundleReport {
    Verifier::new(&trust()).verify(bundle).unwrap()
}

/// What another reader, the `zip` crate, finds in a bundle.
pub(crate) fn unzip(bundle: &[u8]) -> Files {
    let mut archive = zip::ZipArchive::new(Cursor::new(bundle)).unwrap();
    let read = |index| {
        let mut entry = archive.by_index(index).unwrap();
        let mut content = Vec::new();
        entry.read_to_end(&mut content).unwrap();
        (String::from_utf8(entry.name_raw().to_vec()).unwrap(), content)
    };
    let count = zip::ZipArchive::new(Cursor::new(bundle)).unwrap().len();
    (0..count).map(read).collect()
}
