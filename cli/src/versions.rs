//! The versions of the frameworks that are on the `PATH`.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use clawmark::workspace::Framework;
use serde::Serialize;

use crate::system;

const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Serialize)]
pub(crate) struct Program {
    pub(crate) framework: Framework,
    pub(crate) version: String,
    pub(crate) newest_tried: &'static str,
    /// Whether it is later than any with which the guard has been tested.
    pub(crate) untried: bool,
}

impl Program {
    pub(crate) fn of(framework: Framework) -> Option<Self> {
        let program = system::find_program(framework.program())?;
        let in_source = (framework == Framework::Hermes).then(|| hermes_source(&program)).flatten();
        let text =
            in_source.or_else(|| system::output_of(Command::new(&program).arg("--version"), "", TIMEOUT).ok())?;
        let mut numbers =
            text.split(|each: char| !each.is_ascii_digit() && each != '.').map(|word| word.trim_matches('.'));
        let version = numbers.find(|word| word.contains('.'))?.to_owned();
        Some(Self {
            framework,
            newest_tried: framework.newest_tried(),
            untried: framework.is_untried(&version),
            version,
        })
    }
}

/// Hermes's version as its source has it, in a checkout or in a virtual environment. `hermes --version` takes seconds, and
/// looks for an update on the network.
fn hermes_source(program: &Path) -> Option<String> {
    let program = program.canonicalize().ok()?;
    let environment = program.parent()?.parent()?;
    let libraries = environment.join("lib").read_dir().into_iter().flatten().flatten();
    let places =
        libraries.map(|library| library.path().join("site-packages")).chain(environment.parent().map(Path::to_owned));
    let source =
        places.into_iter().find_map(|place| clawmark::fs::read(place.join("hermes_cli/__init__.py"), 1 << 20).ok())?;
    String::from_utf8_lossy(&source).lines().find(|line| line.starts_with("__version__")).map(str::to_owned)
}
