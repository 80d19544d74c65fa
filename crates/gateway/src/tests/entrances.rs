//! TLS, IPv6, proxies and the choice of ports.

use super::*;
use rustls::pki_types::CertificateDer;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use std::net::TcpListener;

/// Writes a new certificate and its key.
fn certify(folder: &Path) -> CertificateDer<'static> {
    let made = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    std::fs::write(folder.join("certificate"), made.cert.pem()).unwrap();
    std::fs::write(folder.join("key"), made.signing_key.serialize_pem()).unwrap();
    made.cert.der().clone()
}

fn use_tls(config: &mut Config, folder: &Path) {
    config.listeners.extend([Service::Tls, Service::Https].map(on_loopback));
    (config.tls.certificate, config.tls.key) = (Some(folder.join("certificate")), Some(folder.join("key")));
}

fn secure(client: Client, trusted: &CertificateDer<'static>) -> StreamOwned<ClientConnection, TcpStream> {
    let mut roots = RootCertStore::empty();
    roots.add(trusted.clone()).unwrap();
    let builder = ClientConfig::builder_with_provider(crate::tls::provider());
    let config =
        builder.with_safe_default_protocol_versions().unwrap().with_root_certificates(roots).with_no_client_auth();
    StreamOwned::new(ClientConnection::new(config.into(), "localhost".try_into().unwrap()).unwrap(), client.stream)
}

#[test]
fn telnet_over_tls_carries_a_long_reply_and_ends_cleanly() {
    let folder = TempDir::new().unwrap();
    let certificate = certify(folder.path());
    let (gateway, mut world) = Gateway::start_with(|config| {
        use_tls(config, folder.path());
        config.limits.output_backlog_bytes = (64 << 20).try_into().unwrap();
    });
    let mut stranger = gateway.dial_for(Service::Tls);
    stranger.send("look\r\n");
    assert!(!stranger.read_to_end().contains("<DO 31>"));
    let mut client = secure(gateway.dial_for(Service::Tls), &certificate);
    client.write_all(b"look\r\n").unwrap();
    let (session, _) = world.arrival();
    assert!(world.abilities().encrypted);
    assert_eq!(world.receive(), ToWorld::Line { session, text: "look".into() });
    world.show_to(session, [prose(Kind::Reply, &"x".repeat(6 << 20))]);
    assert_eq!(io::copy(&mut (&mut client).take(24 + (6 << 20)), &mut io::sink()).unwrap(), 24 + (6 << 20));
    world.send([ToGateway::Close { session }]);
    assert_eq!(io::read_to_string(client).unwrap(), "\r\n");
}

#[test]
fn a_renewed_certificate_is_used_and_a_broken_one_is_not() {
    let folder = TempDir::new().unwrap();
    let first = certify(folder.path());
    let (gateway, _world) = Gateway::start_with(|config| use_tls(config, folder.path()));
    let is_served = |certificate: &CertificateDer<'static>| {
        let mut client = secure(gateway.dial_for(Service::Https), certificate);
        let answer = client.write_all(b"GET /healthz HTTP/1.1\r\n\r\n").and_then(|()| io::read_to_string(client));
        answer.is_ok_and(|answer| answer.ends_with("ok\n"))
    };
    assert!(is_served(&first));
    let second = certify(folder.path());
    assert!(is_served(&second) && !is_served(&first));
    std::fs::write(folder.path().join("key"), rcgen::KeyPair::generate().unwrap().serialize_pem()).unwrap();
    assert!(is_served(&second));
}

#[test]
fn tls_does_not_start_without_its_files() {
    let folder = TempDir::new().unwrap();
    let fault = || {
        let mut config = config(&folder.path().join("control"));
        use_tls(&mut config, folder.path());
        crate::run(config).unwrap_err().to_string()
    };
    assert!(fault().contains("cannot read"));
    certify(folder.path());
    std::fs::write(folder.path().join("key"), "").unwrap();
    assert!(fault().ends_with("key holds no unencrypted PEM key"));
}

#[test]
fn a_listed_proxy_names_its_clients_and_each_has_its_own_limit() {
    let (gateway, mut world) = Gateway::start_with(|config| {
        config.proxy = settings(r#"{"trusted": ["127.0.0.0/8"], "protocol": ["telnet"]}"#);
        config.limits.connections_per_address = 1;
    });
    let binary = |head: &[u8], rest: &[u8]| [b"\r\n\r\n\0\r\nQUIT\n", head, &[0, rest.len() as u8], rest].concat();
    let ipv6 = [&[0x20, 1, 0xd, 0xb8, 0, 1][..], &[0; 30], b"\x04\0\0"].concat();
    let mut clients = Vec::new();
    for (header, address) in [
        (b"PROXY TCP4 192.0.2.1 192.0.2.9 5000 4000\r\n".to_vec(), "192.0.2.1"),
        (b"PROXY TCP6 2001:db8::1 ::1 5000 4000\r\n".to_vec(), "2001:db8::1"),
        (binary(&[0x21, 0x11], &[192, 0, 2, 2, 192, 0, 2, 9, 0, 1, 0, 2]), "192.0.2.2"),
        (binary(&[0x21, 0x21], &ipv6), "2001:db8:1::"),
        (binary(&[0x20, 0], &[]), "127.0.0.1"),
    ] {
        let mut client = gateway.dial();
        client.send([&header[..], b"Ann\r\n"].concat());
        let (session, told) = world.arrival();
        assert_eq!((told.as_str(), world.receive()), (address, ToWorld::Line { session, text: "Ann".into() }));
        clients.push(client);
    }
    let mut neighbour = gateway.dial();
    neighbour.send("PROXY TCP6 2001:db8::2 ::1 5000 4000\r\n");
    assert!(neighbour.read_to_end().starts_with("There are too many"));
    for header in [b"Ann\r\nsword\r\n".to_vec(), b"PROXY TCP4 ::1 ::1 1 2\r\n".to_vec(), binary(&[0x21, 0x11], &[1; 4])]
    {
        let mut client = gateway.dial();
        client.send(header);
        assert_eq!(client.read_to_end(), "");
    }
}

#[test]
fn nobody_else_may_name_an_address() {
    let (gateway, mut world) = Gateway::start_with(|config| {
        config.proxy = settings(r#"{"trusted": ["192.0.2.9"], "protocol": ["http"]}"#);
    });
    assert_eq!(gateway.dial_for(Service::Http).read_to_end(), "");
    let mut client = gateway.connect(&mut world);
    client.send("PROXY TCP4 192.0.2.1 192.0.2.9 5000 4000\r\n");
    world.expect_line(&client, "PROXY TCP4 192.0.2.1 192.0.2.9 5000 4000");
}

#[test]
fn ipv6_is_served() {
    if TcpListener::bind("[::1]:0").is_err() {
        return eprintln!("skipped: this machine has no IPv6");
    }
    let (gateway, mut world) = Gateway::start_with(|config| config.listeners[0].address = "[::1]:0".parse().unwrap());
    let _client = gateway.dial();
    assert_eq!(world.arrival().1, "::1");
}

#[test]
fn a_port_that_nobody_chose_gives_way() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    let (gateway, _world) = Gateway::start_with(|config| {
        config.listeners[1] = Listener { service: Service::Http, address, may_move: true }
    });
    assert_ne!(gateway.port(Service::Http), address);
    assert!(gateway.get("/healthz", "").ends_with("ok\n"));
}
