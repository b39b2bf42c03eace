//! Which user of this machine is at the other end of a loopback connection.

use std::net::{IpAddr, SocketAddr};
use std::os::unix::fs::MetadataExt;

/// Linux's tables of TCP sockets. An IPv4 address can be in either.
const TABLES: [&str; 2] = ["/proc/net/tcp", "/proc/net/tcp6"];
/// Only established sockets count. In other states, the table may list an ownerless socket as root's.
const ESTABLISHED: &str = "01";
const ROOT: u32 = 0;

/// Whether `client` belongs to the node's own user or to root, either of whom could read the token anyway.
pub(super) async fn is_own_user(client: SocketAddr, node_port: u16) -> bool {
    let Ok(process) = tokio::fs::metadata("/proc/self").await else { return false };
    for table in TABLES {
        let table = tokio::fs::read_to_string(table).await.unwrap_or_default();
        if let Some(user) = owner(&table, client, node_port) {
            return user == ROOT || user == process.uid();
        }
    }
    false
}

fn owner(table: &str, client: SocketAddr, node_port: u16) -> Option<u32> {
    table.lines().find_map(|line| {
        let columns: Vec<&str> = line.split_whitespace().collect();
        let [_, local, remote, ESTABLISHED, _, _, _, user, ..] = columns[..] else { return None };
        let is_client = address(local)? == (client.ip().to_canonical(), client.port());
        (is_client && address(remote)?.1 == node_port).then(|| user.parse().ok())?
    })
}

/// The table writes an address as 32-bit words in the machine's byte order, and then the port, all in hex.
fn address(column: &str) -> Option<(IpAddr, u16)> {
    let (words, port) = column.split_once(':')?;
    let mut bytes = Vec::new();
    for start in (0..words.len()).step_by(8) {
        bytes.extend(u32::from_str_radix(words.get(start..start + 8)?, 16).ok()?.to_ne_bytes());
    }
    let ip = <[u8; 4]>::try_from(&bytes[..]).map(IpAddr::from).or(<[u8; 16]>::try_from(&bytes[..]).map(IpAddr::from));
    Some((ip.ok()?.to_canonical(), u16::from_str_radix(port, 16).ok()?))
}
