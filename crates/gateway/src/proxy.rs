//! The PROXY protocol, versions 1 and 2, by which a proxy says whose connection it is passing on.

use std::io::{self, ErrorKind};
use std::net::IpAddr;
use tokio::io::{AsyncRead, AsyncReadExt};

const SIGNATURE: &[u8; 12] = b"\r\n\r\n\0\r\nQUIT\n";
const LONGEST_LINE: usize = 107;
const LOCAL: u8 = 0x20;
const PROXIED: u8 = 0x21;
const TCP4: u8 = 0x11;
const TCP6: u8 = 0x21;

/// Reads the header and not a byte more. Gives the client's address, unless the proxy speaks for itself.
pub async fn read_header(stream: &mut (impl AsyncRead + Unpin)) -> io::Result<Option<IpAddr>> {
    // The shortest header of either version is longer than this.
    let mut start = [0; SIGNATURE.len()];
    stream.read_exact(&mut start).await?;
    let address = if start == *SIGNATURE {
        let (command, family, length) = (stream.read_u8().await?, stream.read_u8().await?, stream.read_u16().await?);
        let mut rest = vec![0; length.into()];
        stream.read_exact(&mut rest).await?;
        binary(command, family, &rest)
    } else {
        let mut line = start.to_vec();
        while line.starts_with(b"PROXY ") && !line.ends_with(b"\n") && line.len() < LONGEST_LINE {
            line.push(stream.read_u8().await?);
        }
        str::from_utf8(&line).ok().and_then(text)
    };
    address.ok_or_else(|| io::Error::new(ErrorKind::InvalidData, "it did not begin with a PROXY header"))
}

fn binary(command: u8, family: u8, rest: &[u8]) -> Option<Option<IpAddr>> {
    match (command, family) {
        (PROXIED, TCP4) if rest.len() >= 12 => Some(rest.first_chunk::<4>().copied().map(IpAddr::from)),
        (PROXIED, TCP6) if rest.len() >= 36 => Some(rest.first_chunk::<16>().copied().map(IpAddr::from)),
        (PROXIED, TCP4 | TCP6) => None,
        (PROXIED | LOCAL, _) => Some(None),
        _ => None,
    }
}

fn text(line: &str) -> Option<Option<IpAddr>> {
    match line.strip_prefix("PROXY ")?.strip_suffix("\r\n")?.split(' ').collect::<Vec<_>>()[..] {
        ["UNKNOWN", ..] => Some(None),
        ["TCP4", source, _, _, _] => Some(Some(IpAddr::V4(source.parse().ok()?))),
        ["TCP6", source, _, _, _] => Some(Some(IpAddr::V6(source.parse().ok()?))),
        _ => None,
    }
}
