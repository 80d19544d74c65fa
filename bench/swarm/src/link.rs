//! The ways of reaching a server. Each gives the bot a stream of bytes that does not block.
use mio::net::TcpStream;
use rustls::pki_types::{CertificateDer, pem::PemObject};
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::{error::Error, net::SocketAddr, path::Path, sync::Arc};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{ClientRequestBuilder, Message, WebSocket};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Transport {
    Telnet,
    /// Telnet that accepts MCCP2 and GMCP
    Compressed,
    Tls,
    Websocket,
}

pub enum Link {
    Plain(TcpStream),
    Tls(Box<StreamOwned<ClientConnection, std::net::TcpStream>>),
    Web(Box<WebSocket<std::net::TcpStream>>),
}

#[allow(deprecated, reason = "ring is the provider that the server uses")]
pub fn trusting(certificate: &Path) -> Result<Arc<ClientConfig>, Box<dyn Error>> {
    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_file(certificate)?)?;
    Ok(Arc::new(ClientConfig::builder().with_root_certificates(roots).with_no_client_auth()))
}

impl Link {
    /// Handshakes block, as they are not what is measured.
    pub fn open(
        addr: SocketAddr,
        transport: Transport,
        tls: Option<&Arc<ClientConfig>>,
    ) -> Result<Self, Box<dyn Error>> {
        if matches!(transport, Transport::Telnet | Transport::Compressed) {
            let stream = TcpStream::connect(addr)?;
            stream.set_nodelay(true)?;
            return Ok(Self::Plain(stream));
        }
        let mut stream = std::net::TcpStream::connect(addr)?;
        stream.set_nodelay(true)?;
        if transport == Transport::Tls {
            let config = tls.ok_or("TLS needs --certificate")?;
            let mut connection = ClientConnection::new(Arc::clone(config), "localhost".try_into()?)?;
            connection.complete_io(&mut stream)?;
            stream.set_nonblocking(true)?;
            return Ok(Self::Tls(Box::new(StreamOwned::new(connection, stream))));
        }
        let request = ClientRequestBuilder::new(format!("ws://{addr}/").parse()?);
        let request = request.with_sub_protocol("terminal.mudstandards.org");
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let (socket, _) = tungstenite::client::client_with_config(request, stream, Some(config))?;
        socket.get_ref().set_nonblocking(true)?;
        Ok(Self::Web(Box::new(socket)))
    }

    pub fn descriptor(&self) -> RawFd {
        match self {
            Self::Plain(stream) => stream.as_raw_fd(),
            Self::Tls(stream) => stream.sock.as_raw_fd(),
            Self::Web(socket) => socket.get_ref().as_raw_fd(),
        }
    }

    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(stream) => stream.read(buffer),
            Self::Tls(stream) => stream.read(buffer),
            Self::Web(socket) => match socket.read() {
                Ok(message) => message.into_data().as_ref().read(buffer),
                Err(tungstenite::Error::Io(error)) => Err(error),
                Err(_) => Err(ErrorKind::ConnectionAborted.into()),
            },
        }
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Plain(stream) => stream.write_all(bytes),
            Self::Tls(stream) => stream.write_all(bytes),
            Self::Web(socket) => socket.send(Message::binary(bytes.to_vec())).map_err(io::Error::other),
        }
    }
}
