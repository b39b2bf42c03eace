//! What host and gate say to each other over their socket.
//!
//! The host sends [`Config`]. The gate answers with [`Handles`], then with each [`Event`] as a line of JSON.
//! Any further byte from the host means "stop the agent", and hanging up means "end at once".

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Config {
    pub(crate) user: User,
    /// The largest that any file may grow.
    pub(crate) file_bytes: u64,
    pub(crate) has_egress: bool,
    /// The host's loopback is among the egress, so its names cannot mean the sandbox's own.
    pub(crate) proxies_loopback: bool,
    /// A probe has none.
    pub(crate) launch: Option<Launch>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Launch {
    pub(crate) interpreter: String,
    pub(crate) entrypoint: String,
    pub(crate) environment: Vec<(String, String)>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct User {
    pub(crate) uid: u32,
    pub(crate) gid: u32,
}

impl User {
    /// The host's own user, or in place of root, nobody.
    pub(crate) fn for_agents() -> Self {
        match rustix::process::geteuid().as_raw() {
            0 => Self { uid: 65534, gid: 65534 },
            uid => Self { uid, gid: rustix::process::getegid().as_raw() },
        }
    }
}

/// After any but `Started`, no process of the agent's is left.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Event {
    Started,
    Exited(i32),
    Signalled(i32),
    StateDoesNotFit,
    NoInterpreter,
    NotStarted(String),
}

pub(crate) fn line(message: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(message).expect("messages are plain data");
    line.push(b'\n');
    line
}

/// What the host holds of the inside.
pub(crate) struct Handles {
    /// The tmpfs lives on while this is open, so it can be read when all else is gone.
    pub(crate) state: OwnedFd,
    pub(crate) stdout: OwnedFd,
    pub(crate) stderr: OwnedFd,
    /// A listening socket on the sandbox's own loopback.
    pub(crate) proxy: Option<OwnedFd>,
}

const SPACE: usize = rustix::cmsg_space!(ScmRights(4));

impl Handles {
    pub(super) fn send(self, socket: impl AsFd) -> io::Result<()> {
        let all: Vec<_> =
            [&self.state, &self.stdout, &self.stderr].into_iter().chain(&self.proxy).map(AsFd::as_fd).collect();
        let mut space = [MaybeUninit::uninit(); SPACE];
        let mut control = SendAncillaryBuffer::new(&mut space);
        control.push(SendAncillaryMessage::ScmRights(&all));
        rustix::net::sendmsg(socket, &[IoSlice::new(&[0])], &mut control, SendFlags::empty())?;
        Ok(())
    }

    pub(crate) fn receive(socket: impl AsFd) -> io::Result<Self> {
        let mut space = [MaybeUninit::uninit(); SPACE];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        rustix::net::recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::CMSG_CLOEXEC)?;
        let Some(RecvAncillaryMessage::ScmRights(mut all)) = control.drain().next() else {
            return Err(io::ErrorKind::UnexpectedEof.into());
        };
        let mut next = || all.next().ok_or(io::ErrorKind::UnexpectedEof);
        Ok(Self { state: next()?, stdout: next()?, stderr: next()?, proxy: next().ok() })
    }
}
