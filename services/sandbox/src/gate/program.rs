//! Finding this program, and what it needs in order to start inside any image.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::NamedTempFile;

use super::{ARGUMENT, FOLDER, PROGRAM};
use crate::error::{Error, ResultExt};
use crate::plan::Bind;

/// The path of the running executable. If an upgrade has replaced that file, it is a copy in `spare_folder`.
pub(crate) fn program(spare_folder: &Path) -> io::Result<PathBuf> {
    const RUNNING: &str = "/proc/self/exe";
    let (file, spare) = (fs::read_link(RUNNING)?, spare_folder.join("program"));
    // The kernel adds " (deleted)" to the name of a file that is gone.
    if file.exists() {
        return Ok(file);
    }
    if !spare.exists() {
        let copy = NamedTempFile::new_in(spare_folder)?.into_temp_path();
        fs::copy(RUNNING, &copy)?;
        copy.persist(&spare)?;
    }
    Ok(spare)
}

/// The mounts and command that start this program with the host's loader and libraries, which an image may lack.
pub(crate) struct Portable {
    pub(crate) binds: Vec<Bind>,
    pub(crate) command: Vec<String>,
}

impl Portable {
    pub(crate) fn locate() -> Result<Self, Error> {
        // List the libraries as ldd does. A static program starts instead, refuses to act as the gate, and lists
        // nothing.
        let mut trace = Command::new(format!("/proc/{}/exe", std::process::id()));
        trace.arg(ARGUMENT).env("LD_TRACE_LOADED_OBJECTS", "1").env_remove("LD_PRELOAD").stdin(Stdio::null());
        let listing = trace.output().or_cannot("list this program's libraries")?.stdout;
        Ok(Self::from_listing(&String::from_utf8_lossy(&listing)))
    }

    fn from_listing(listing: &str) -> Self {
        let (mut binds, mut command) = (Vec::new(), Vec::new());
        for object in listing.lines().filter_map(|line| Some(line.trim().rsplit_once(" (")?.0)) {
            let (name, path) = object.split_once(" => ").unwrap_or((object, object));
            let target = format!("{FOLDER}/{}", name.rsplit('/').next().unwrap_or(name));
            if name.starts_with('/') {
                command = vec![target.clone(), "--library-path".to_owned(), FOLDER.to_owned()];
            }
            if path.starts_with('/') {
                binds.push(Bind::read_only(path.into(), target));
            }
        }
        command.push(PROGRAM.to_owned());
        Self { binds, command }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dynamic_program_brings_its_loader_and_a_static_one_nothing() {
        let listing = "\tlinux-vdso.so.1 (0x1)\n\tlibc.so.6 => /lib/libc-2.31.so (0x2)\n\t/lib64/ld.so.2 (0x3)\n";
        let dynamic = Portable::from_listing(listing);
        assert_eq!(dynamic.command, ["/.gate/ld.so.2", "--library-path", "/.gate", PROGRAM]);
        let targets: Vec<_> = dynamic.binds.iter().map(|bind| &bind.target).collect();
        assert_eq!(targets, ["/.gate/libc.so.6", "/.gate/ld.so.2"]);
        assert_eq!(Portable::from_listing("").command, [PROGRAM]);
    }
}
