//! Containers, through the Docker API of an engine on this host.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use bollard::Docker;
use bollard::errors::Error::DockerResponseServerError;
use bollard::models::{ContainerCreateBody, HostConfig, Mount, MountType, ResourcesUlimits};
use bollard::query_parameters::{ListContainersOptionsBuilder, LogsOptionsBuilder, RemoveContainerOptionsBuilder};
use futures_util::StreamExt;
use rustix::process::{Resource, getrlimit};

use super::{Instance, engine_api};
use crate::error::{Error, ResultExt};
use crate::gate::{self, Portable};
use crate::limits::{CPU_PERIOD_MICROS, Gap, Limit, OPEN_FILES};
use crate::plan::{Bind, HOSTNAME, Plan};
use crate::process_id;

/// The label on our containers. Its value is the [`process_id`] of the process that made them.
const LABEL: &str = "clawmark.host";
/// The process limit for the agents' user on the whole host. It is set because an engine's default may be more than it
/// can grant.
const USER_PROCESSES: u64 = 16_384;

pub(crate) struct Engine {
    docker: Docker,
    gate: Portable,
    cgroup_parent: Option<String>,
    userns_mode: &'static str,
}

pub(crate) struct Container {
    docker: Docker,
    id: String,
}

impl Engine {
    pub(super) async fn open(socket: Option<PathBuf>, cgroup_parent: Option<String>) -> Result<Self, Error> {
        let docker = engine_api::connect(socket).await?;
        let userns_mode = engine_api::userns_mode(&docker).await?;
        let engine = Self { docker, gate: Portable::locate()?, cgroup_parent, userns_mode };
        if let Err(error) = engine.sweep().await {
            tracing::warn!(%error, "containers that earlier runs left may still be there");
        }
        Ok(engine)
    }

    pub(super) async fn first_present(&self, images: &[String]) -> Result<String, Error> {
        for image in images {
            if self.why_unusable(image).await?.is_none() {
                return Ok(image.clone());
            }
        }
        Err(Error::new(
            format!("the engine has no usable image among the allowed ones ({})", images.join(", ")),
            "Build the base image from services/sandbox/image in Clawmark's source. Nothing is ever pulled for you.",
        ))
    }

    /// Why the image cannot be used, as a phrase that follows its name.
    pub(super) async fn why_unusable(&self, image: &str) -> Result<Option<&'static str>, Error> {
        // The name becomes part of a URL's path.
        if image.contains("..") || !image.chars().all(|c| c.is_ascii_alphanumeric() || "._-/:@".contains(c)) {
            return Ok(Some("is not the name of an image"));
        }
        match self.docker.inspect_image(image).await {
            Err(DockerResponseServerError { status_code: 400 | 404, .. }) => Ok(Some("is not installed")),
            found => {
                let config = found.or_cannot("ask the engine for an image")?.config.unwrap_or_default();
                let check = config.healthcheck.and_then(|check| check.test).unwrap_or_default();
                Ok(if config.volumes.is_some_and(|volumes| !volumes.is_empty()) {
                    Some("declares a volume, which no disk limit would cover")
                } else {
                    (check.len() > 1).then_some("declares a health check, which would run outside the seccomp filter")
                })
            }
        }
    }

    pub(super) async fn start(&self, plan: &Plan, instance: &mut Option<Instance>) -> Result<(), Error> {
        let created = self.docker.create_container(None, self.describe(plan)).await;
        let id = created.or_cannot("create a container")?.id;
        *instance = Some(Instance::Container(Container { docker: self.docker.clone(), id: id.clone() }));
        self.docker.start_container(&id, None).await.or_cannot("start a container")
    }

    fn describe(&self, plan: &Plan) -> ContainerCreateBody {
        ContainerCreateBody {
            image: Some(plan.image.clone()),
            entrypoint: Some(self.gate.command.clone()),
            cmd: Some(vec![gate::ARGUMENT.to_owned()]),
            user: Some(format!("{}:{}", plan.user.uid, plan.user.gid)),
            hostname: Some(HOSTNAME.to_owned()),
            working_dir: Some("/".to_owned()),
            labels: Some(HashMap::from([(LABEL.to_owned(), process_id::own().to_owned())])),
            host_config: Some(self.host_config(plan)),
            ..ContainerCreateBody::default()
        }
    }

    fn host_config(&self, plan: &Plan) -> HostConfig {
        let number = |value: u64| i64::try_from(value).ok();
        let ceiling = |limit| number(plan.limits.ceiling(limit));
        let ulimit =
            |name: &str, value| ResourcesUlimits { name: Some(name.into()), soft: number(value), hard: number(value) };
        let user_processes = getrlimit(Resource::Nproc).maximum.map_or(USER_PROCESSES, |most| most.min(USER_PROCESSES));
        let tmpfs = plan.tmpfs().map(|(target, bytes)| (target.to_owned(), format!("size={bytes},mode=1777,exec")));
        // Even with a read-only root, an engine would make these writable, or fill them from the host.
        let closed =
            ["/run", "/run/secrets", "/var/tmp", "/dev/mqueue"].map(|target| (target.to_owned(), "ro".to_owned()));
        let no_resolver = Bind::read_only("/dev/null".into(), "/etc/resolv.conf");
        HostConfig {
            memory: ceiling(Limit::Memory),
            memory_swap: ceiling(Limit::Memory),
            cpu_period: number(CPU_PERIOD_MICROS),
            cpu_quota: ceiling(Limit::Cpu),
            pids_limit: ceiling(Limit::Processes),
            ulimits: Some(vec![ulimit("nproc", user_processes), ulimit("nofile", OPEN_FILES)]),
            cgroup_parent: self.cgroup_parent.clone(),
            network_mode: Some("none".to_owned()),
            readonly_rootfs: Some(true),
            cap_drop: Some(vec!["ALL".to_owned()]),
            // SELinux would stop a labelled container from using the gate's socket.
            security_opt: Some(vec!["no-new-privileges".to_owned(), "label=disable".to_owned()]),
            userns_mode: Some(self.userns_mode.to_owned()),
            // Set this explicitly, since the default depends on the engine's configuration.
            ipc_mode: Some("private".to_owned()),
            init: Some(false),
            tmpfs: Some(tmpfs.into_iter().chain(closed).collect()),
            mounts: Some(plan.binds.iter().chain(&self.gate.binds).chain([&no_resolver]).map(mount).collect()),
            ..HostConfig::default()
        }
    }

    /// Removes the stopped containers that killed processes left behind.
    async fn sweep(&self) -> Result<(), Error> {
        // Filter by status, because Podman has extra states that bollard cannot parse.
        let filters = HashMap::from([("label", vec![LABEL]), ("status", vec!["created", "exited"])]);
        let ours = ListContainersOptionsBuilder::new().all(true).filters(&filters);
        for found in self.docker.list_containers(Some(ours.build())).await.or_cannot("list containers")? {
            let made_by = found.labels.as_ref().and_then(|labels| labels.get(LABEL));
            if let Some(id) = found.id.clone().filter(|_| made_by.is_some_and(|name| process_id::is_gone(name))) {
                Container { docker: self.docker.clone(), id }.remove().await;
            }
        }
        Ok(())
    }
}

impl Container {
    pub(super) async fn startup_error(&self) -> Error {
        self.docker.wait_container(&self.id, None).next().await;
        let options = LogsOptionsBuilder::new().stdout(true).stderr(true).build();
        let lines = self.docker.logs(&self.id, Some(options)).take(16).collect::<Vec<_>>().await;
        let stderr_text: String = lines.iter().flatten().map(ToString::to_string).collect();
        Error::new(
            format!("the container ended at once: {}", stderr_text.trim()),
            "The engine must run on this host, see its files, and have images for this processor.",
        )
    }

    /// Removes the container, with retries, because Podman refuses while it is still cleaning up after the gate's exit.
    pub(super) async fn remove(self) {
        let options = RemoveContainerOptionsBuilder::new().force(true).v(true).build();
        let mut pauses = [20, 200, 2000].map(Duration::from_millis).into_iter();
        loop {
            match (self.docker.remove_container(&self.id, Some(options.clone())).await, pauses.next()) {
                (Ok(()) | Err(DockerResponseServerError { status_code: 404, .. }), _) => return,
                (Err(DockerResponseServerError { .. }), Some(pause)) => tokio::time::sleep(pause).await,
                (Err(error), _) => return tracing::warn!(container = self.id, %error, "a container was not removed"),
            }
        }
    }
}

pub(super) fn explain(limit: Limit) -> Gap {
    Gap {
        limit,
        cause: "the engine set no such limit in a cgroup that this process can see".to_owned(),
        remedy: "Run this on the engine's own host, outside any container. A rootless engine needs cgroups version 2, \
                 with the controllers delegated to its user.",
    }
}

fn mount(bind: &Bind) -> Mount {
    Mount {
        typ: Some(MountType::BIND),
        source: Some(bind.source.to_string_lossy().into_owned()),
        target: Some(bind.target.clone()),
        read_only: Some(!bind.is_writable),
        ..Mount::default()
    }
}
