//! An outside PostgreSQL, reached over TLS. A listener on loopback ends the TLS in front of the tests' cluster.

use std::{path::Path, process::Command, sync::Arc};

use rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt, copy_bidirectional},
    net::{TcpListener, UnixStream},
};
use tokio_postgres::{Config, config::Host};
use tokio_rustls::TlsAcceptor;

use crate::support::{Database, fails, herald, scratch_folder, succeeds};

/// Writes a self-signed certificate for `localhost` to `<name>.pem`, and its key to `<name>.key`.
fn certify(folder: &Path, name: &str) {
    let request = format!(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN={name} -out {name}.pem \
         -keyout {name}.key -addext subjectAltName=DNS:localhost -addext basicConstraints=critical,CA:FALSE"
    );
    succeeds(Command::new("openssl").current_dir(folder).args(request.split_whitespace()));
}

/// Answers PostgreSQL's request for TLS with `answer`: `S` for yes and `N` for no. It takes nothing but TLS.
async fn front(database: &Config, folder: &Path, answer: u8) -> u16 {
    let Host::Unix(sockets) = &database.get_hosts()[0] else { panic!("the tests' cluster has no socket") };
    let socket = sockets.join(".s.PGSQL.5432");
    let certificate = CertificateDer::from_pem_file(folder.join("server.pem")).unwrap();
    let key = PrivateKeyDer::from_pem_file(folder.join("server.key")).unwrap();
    let config = rustls::ServerConfig::builder_with_provider(herald::testing::tls_provider());
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let acceptor = TlsAcceptor::from(Arc::new(config.with_single_cert(vec![certificate], key).unwrap()));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    tokio::spawn(async move {
        while let Ok((mut client, _)) = listener.accept().await {
            let (acceptor, socket) = (acceptor.clone(), socket.clone());
            tokio::spawn(async move {
                client.read_u64().await?;
                client.write_u8(answer).await?;
                copy_bidirectional(&mut acceptor.accept(client).await?, &mut UnixStream::connect(socket).await?).await
            });
        }
    });
    port
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn the_url_says_how_far_the_servers_certificate_is_checked() {
    let (database, folder) = (Database::new().await, scratch_folder());
    ["server", "stranger"].into_iter().for_each(|name| certify(folder.path(), name));
    let config: Config = database.url.parse().unwrap();
    let (secure, plain) = (front(&config, folder.path(), b'S').await, front(&config, folder.path(), b'N').await);
    let cases = [
        ("localhost", secure, "require", None),
        ("localhost", secure, "verify-full&sslrootcert=server.pem", None),
        ("127.0.0.1", secure, "verify-ca&sslrootcert=server.pem", None),
        ("127.0.0.1", secure, "verify-full&sslrootcert=server.pem", Some("not valid for name")),
        ("localhost", secure, "verify-ca&sslrootcert=stranger.pem", Some("UnknownIssuer")),
        ("localhost", secure, "verify-full&sslrootcert=missing.pem", Some("cannot read sslrootcert")),
        ("localhost", secure, "always", Some("sslmode=always is not one of")),
        ("localhost", plain, "require", Some("server does not support TLS")),
    ];
    for (index, (host, port, mode, refusal)) in cases.into_iter().enumerate() {
        let url = format!("postgresql://herald@{host}:{port}/{}?sslmode={mode}", config.get_dbname().unwrap());
        let mut command = herald();
        command.current_dir(folder.path()).env("DATABASE_URL", url).args(["account", "create", &format!("u{index}")]);
        let said = if refusal.is_some() { fails(&mut command) } else { succeeds(&mut command) };
        assert!(said.contains(refusal.unwrap_or("Created")), "{mode}: {said}");
    }
    assert_eq!(database.count("accounts").await, 3);
}
