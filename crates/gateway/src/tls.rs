//! TLS from the owner's two files. They are read for each handshake, so a renewal needs no signal. Handshakes have a
//! thread of their own, so that their arithmetic delays no player.

use crate::{Error, TlsSettings};
use rustls::ServerConfig;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::{fs, io, thread};
use tokio::net::TcpStream;
use tokio::runtime::{Builder, Handle};
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::server::TlsStream;

pub struct Tls {
    credentials: Arc<Mutex<Credentials>>,
    thread: Handle,
    /// The thread ends when this is dropped.
    _keep_running: oneshot::Sender<()>,
}

/// The certificate chain, then the key.
type Contents = Result<[Vec<u8>; 2], String>;

struct Credentials {
    paths: [PathBuf; 2],
    last_read: Contents,
    acceptor: TlsAcceptor,
}

impl Tls {
    pub fn start(settings: &TlsSettings) -> Result<Self, Error> {
        let (Some(certificate), Some(key)) = (&settings.certificate, &settings.key) else {
            return Err(Error::Tls("set tls.certificate and tls.key to the paths of two PEM files".into()));
        };
        let paths = [certificate.clone(), key.clone()];
        let last_read = read(&paths);
        let acceptor = acceptor(&paths, &last_read).map_err(Error::Tls)?;
        let runtime = Builder::new_current_thread().build().map_err(Error::Runtime)?;
        let (handle, (_keep_running, stopped)) = (runtime.handle().clone(), oneshot::channel());
        thread::Builder::new().name("tls".into()).spawn(move || runtime.block_on(stopped)).map_err(Error::Runtime)?;
        Ok(Self {
            credentials: Arc::new(Mutex::new(Credentials { paths, last_read, acceptor })),
            thread: handle,
            _keep_running,
        })
    }

    pub async fn accept(&self, stream: TcpStream) -> io::Result<TlsStream<TcpStream>> {
        let credentials = self.credentials.clone();
        let handshake = async move {
            let acceptor = credentials.lock().unwrap_or_else(PoisonError::into_inner).latest();
            acceptor.accept(stream).await
        };
        // A set ends its task when the caller gives up.
        let mut task = JoinSet::new();
        task.spawn_on(handshake, &self.thread);
        task.join_next().await.ok_or(io::ErrorKind::Interrupted)??
    }
}

impl Credentials {
    /// Files that are half renewed, or broken, leave the last good pair in use.
    fn latest(&mut self) -> TlsAcceptor {
        let contents = read(&self.paths);
        if contents != self.last_read {
            match acceptor(&self.paths, &contents) {
                Ok(renewed) => {
                    tracing::info!("using the new certificate in {}", self.paths[0].display());
                    self.acceptor = renewed;
                }
                Err(fault) => tracing::warn!("keeping the old certificate: {fault}"),
            }
            self.last_read = contents;
        }
        self.acceptor.clone()
    }
}

#[allow(
    deprecated,
    reason = "ring has no post-quantum key exchange, but the provider that has is far heavier to build"
)]
pub fn provider() -> Arc<CryptoProvider> {
    rustls::crypto::ring::default_provider().into()
}

fn read([certificate, key]: &[PathBuf; 2]) -> Contents {
    let read = |path: &PathBuf| fs::read(path).map_err(|cause| format!("cannot read {}: {cause}", path.display()));
    Ok([read(certificate)?, read(key)?])
}

fn acceptor(paths: &[PathBuf; 2], contents: &Contents) -> Result<TlsAcceptor, String> {
    let ([chain, key], [chain_path, key_path]) = (contents.as_ref()?, paths.each_ref().map(|path| path.display()));
    let chain = CertificateDer::pem_slice_iter(chain).collect::<Result<Vec<_>, _>>().ok();
    let chain = chain.filter(|chain| !chain.is_empty()).ok_or(format!("{chain_path} holds no PEM certificate"))?;
    let key = PrivateKeyDer::from_pem_slice(key).map_err(|_| format!("{key_path} holds no unencrypted PEM key"))?;
    let builder = ServerConfig::builder_with_provider(provider());
    let builder = builder.with_safe_default_protocol_versions();
    let config = builder.and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, key));
    Ok(Arc::new(config.map_err(|cause| format!("{chain_path} and {key_path} cannot be used together: {cause}"))?)
        .into())
}
