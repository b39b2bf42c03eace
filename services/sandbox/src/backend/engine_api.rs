//! Finding a Docker or Podman engine on this host, and agreeing with it on the API and on user ids.

use std::fmt::Display;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use bollard::Docker;
use hyper::Uri;
use tokio::net::UnixStream;

use crate::error::{Error, ResultExt};

const TIMEOUT_SECONDS: u64 = 120;
const START_AN_ENGINE: &str = "Start Docker, or Podman's API with `podman system service --time 0`. \
                               If its socket is somewhere unusual, name it with --engine or DOCKER_HOST.";
const GAIN_ACCESS: &str = "Run this as a user who may use that socket, such as one in the group docker.";

pub(super) async fn connect(socket: Option<PathBuf>) -> Result<Docker, Error> {
    let socket = socket.map_or_else(default_socket, Ok)?;
    let no_engine = |cause: &dyn Display, hint| {
        Error::new(format!("there is no sandbox: no engine answers at {}: {cause}", socket.display()), hint)
    };
    // Connect once directly, because bollard's error would not give the cause.
    UnixStream::connect(&socket).await.map_err(|cause| {
        no_engine(&cause, if cause.kind() == ErrorKind::PermissionDenied { GAIN_ACCESS } else { START_AN_ENGINE })
    })?;
    let negotiated = async {
        let docker =
            Docker::connect_with_unix(&socket.to_string_lossy(), TIMEOUT_SECONDS, bollard::API_DEFAULT_VERSION);
        docker?.negotiate_version().await
    };
    let docker = negotiated.await.map_err(|cause| no_engine(&cause, START_AN_ENGINE))?;

    // bollard leaves the API version out of its paths, which Docker has deprecated, so add it.
    let prefix = format!("/v{}", docker.client_version());
    Ok(docker.with_request_modifier(move |mut request| {
        if let Some(uri) = with_prefix(request.uri(), &prefix) {
            *request.uri_mut() = uri;
        }
        request
    }))
}

/// The `UsernsMode` under which a container has the host's own ids. Under any other, what an agent leaves may be unreadable.
pub(super) async fn userns_mode(docker: &Docker) -> Result<&'static str, Error> {
    let options = docker.info().await.or_cannot("ask the engine about itself")?.security_options.unwrap_or_default();
    if !options.iter().any(|option| option == "name=rootless") {
        return Ok("host");
    }
    // Docker would accept `keep-id` and silently ignore it.
    let parts = docker.version().await.or_cannot("ask the engine about itself")?.components.unwrap_or_default();
    parts.iter().any(|part| part.name.starts_with("Podman")).then_some("keep-id").ok_or_else(|| {
        Error::new(
            "there is no sandbox: rootless Docker cannot run an agent under this user's id",
            "Use Docker as root, Podman, or --sandbox bubblewrap.",
        )
    })
}

fn with_prefix(uri: &Uri, prefix: &str) -> Option<Uri> {
    let path = uri.path_and_query().filter(|path| !path.path().starts_with(prefix))?;
    let mut parts = uri.clone().into_parts();
    parts.path_and_query = Some(format!("{prefix}{path}").parse().ok()?);
    Uri::from_parts(parts).ok()
}

fn default_socket() -> Result<PathBuf, Error> {
    if let Some(host) = std::env::var("DOCKER_HOST").ok().filter(|host| !host.is_empty()) {
        return host
            .strip_prefix("unix://")
            .map(PathBuf::from)
            .ok_or_else(|| Error::new("DOCKER_HOST is not a unix:// address", "The engine must run on this host."));
    }
    let rootless = std::env::var_os("XDG_RUNTIME_DIR").map(|folder| Path::new(&folder).join("podman/podman.sock"));
    let mut default = rootless.into_iter().chain(["/var/run/docker.sock".into(), "/run/podman/podman.sock".into()]);
    default.find(|socket| socket.exists()).ok_or_else(|| {
        Error::new("there is no sandbox: neither Docker's socket nor Podman's is in its usual place", START_AN_ENGINE)
    })
}
