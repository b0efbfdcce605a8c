//! The command line over HTTPS, against a server on loopback that a private root signed.

use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::sync::Arc;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use super::{assert_refused, make_certificates};
use crate::harness::{PROGRAM, command, serve_command, temp_folder};

/// The URL of a server that answers every request with 410.
fn start_https(folder: &Path) -> String {
    let chain = vec![CertificateDer::from_pem_file(folder.join("server.crt")).unwrap()];
    let key = PrivateKeyDer::from_pem_file(folder.join("server.key")).unwrap();
    #[expect(deprecated, reason = "ring is the one crypto library that the program has")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config =
        ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let config = config.unwrap().with_no_client_auth().with_single_cert(chain, key);
    let config = Arc::new(config.unwrap());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for socket in listener.incoming() {
            let tls = ServerConnection::new(config.clone()).unwrap();
            let mut stream = StreamOwned::new(tls, socket.unwrap());
            let head = BufReader::new(&mut stream).lines().map_while(Result::ok);
            if head.take_while(|line| !line.is_empty()).count() > 0 {
                stream.write_all(b"HTTP/1.1 410 Gone\r\nContent-Length: 0\r\n\r\n").unwrap();
                // Closing with a body unread could lose the answer, so the client closes first.
                let _ = io::copy(&mut stream, &mut io::sink());
            }
        }
    });
    url
}

#[test]
fn the_client_and_the_download_trust_the_systems_roots() {
    let folder = temp_folder();
    make_certificates(folder.path());
    let url = start_https(folder.path());

    let mut client = command(PROGRAM);
    client.args(["simulate", "--ruleset", "pokemon-dp", "--url", &url, "--token", "any"]);
    let mut download = serve_command(PROGRAM, folder.path());
    download.env("MATCHBOOK_POSTGRES_BIN", "download").env("MATCHBOOK_POSTGRES_MIRROR", &url);
    for (mut command, answered) in [(client, "answered 410"), (download, "status: 410")] {
        for (root, cause) in [("root.crt", answered), ("stranger.crt", "UnknownIssuer")] {
            command.env("SSL_CERT_FILE", folder.path().join(root)).env_remove("SSL_CERT_DIR");
            assert_refused(&mut command, cause);
        }
    }
}
