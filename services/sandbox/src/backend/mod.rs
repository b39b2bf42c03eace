//! The two ways of building walls round the gate.

mod bubblewrap;
mod containers;
mod engine_link;

use std::path::Path;

use clawmark::bundle::MANIFEST;
use clawmark::text::excerpt;
use clawmark::{Code, Reason};
use clawmark_host::Fault;

use crate::Kind;
use crate::limits::{Allowance, Gap, Limit};
use crate::plan::Plan;

pub(crate) enum Backend {
    Bubblewrap(bubblewrap::Bubblewrap),
    Containers(containers::Engine),
}

/// What a backend makes for one run.
pub(crate) enum Cell {
    Bubblewrap(bubblewrap::Jail),
    Container(containers::Container),
}

impl Backend {
    /// `private` is a folder that no agent may see.
    pub(crate) async fn open(kind: Kind, private: &Path) -> Result<Self, Fault> {
        match kind {
            Kind::Bubblewrap { toolchains } => bubblewrap::Bubblewrap::open(&toolchains, private).map(Self::Bubblewrap),
            Kind::Containers { socket, cgroup_parent } => {
                containers::Engine::open(socket, cgroup_parent).await.map(Self::Containers)
            }
        }
    }

    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Bubblewrap(_) => "bubblewrap",
            Self::Containers(_) => "container",
        }
    }

    pub(crate) async fn image_to_probe(&self, images: &[String]) -> Result<String, Fault> {
        match self {
            Self::Bubblewrap(_) => Ok(String::new()),
            Self::Containers(engine) => engine.first_present(images).await,
        }
    }

    pub(crate) async fn lacks(&self, interpreter: &str, image: &str) -> Result<Option<Reason>, Fault> {
        match self {
            Self::Bubblewrap(bubblewrap) => Ok((!bubblewrap.has(interpreter)).then(|| no_interpreter(interpreter))),
            Self::Containers(engine) => {
                Ok(engine.fault_of(image).await?.map(|fault| no_runtime("image", image, fault)))
            }
        }
    }

    pub(crate) fn explain(&self, limit: Limit) -> Gap {
        match self {
            Self::Bubblewrap(bubblewrap) => bubblewrap.explain(limit),
            Self::Containers(_) => containers::explain(limit),
        }
    }

    /// Leaves whatever it has made in `cell`, even when it fails or is cancelled, to be removed.
    pub(crate) async fn start(&self, plan: &Plan, cell: &mut Option<Cell>) -> Result<(), Fault> {
        match self {
            Self::Bubblewrap(bubblewrap) => bubblewrap.start(plan, cell).await,
            Self::Containers(engine) => engine.start(plan, cell).await,
        }
    }
}

impl Cell {
    /// Sets the run's limits, unless the cell began with them.
    pub(crate) fn confine(&self, allowance: &Allowance) -> Result<(), Fault> {
        match self {
            Self::Bubblewrap(jail) => jail.confine(allowance),
            Self::Container(_) => Ok(()),
        }
    }

    /// Waits for an end that came before the gate could speak, and says what the backend knows of it.
    pub(crate) async fn collapse(&mut self) -> Fault {
        match self {
            Self::Bubblewrap(jail) => jail.collapse().await,
            Self::Container(container) => container.collapse().await,
        }
    }

    pub(crate) async fn remove(self) {
        match self {
            Self::Bubblewrap(jail) => jail.remove().await,
            Self::Container(container) => container.remove().await,
        }
    }
}

pub(crate) fn no_interpreter(name: &str) -> Reason {
    no_runtime("interpreter", name, "is not installed")
}

fn no_runtime(part: &str, name: &str, fault: &str) -> Reason {
    let message = format!("There is no runtime for this agent here: the {part} \"{}\" {fault}.", excerpt(name));
    Reason::new(Code::RunNoRuntime, message).in_file(MANIFEST)
}
