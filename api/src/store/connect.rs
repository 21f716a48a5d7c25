//! Opens one connection, with TLS as libpq's `sslmode` and `sslrootcert` ask.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, bail};
use diesel::{ConnectionError, ConnectionResult};
use diesel_async::SimpleAsyncConnection;
use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme,
    client::{
        WebPkiServerVerifier,
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    },
    crypto::{self, WebPkiSupportedAlgorithms},
    pki_types::{CertificateDer, ServerName, UnixTime, pem::PemObject},
};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;
use url::form_urlencoded;

pub type Connection = diesel_async::AsyncPgConnection;

/// A request that is dropped leaves its transaction open, and no lock may outlive it for long.
const TIMEOUTS: &str =
    "SET lock_timeout = '10s'; SET statement_timeout = '60s'; SET idle_in_transaction_session_timeout = '60s'";

#[derive(Clone)]
pub struct Target {
    config: tokio_postgres::Config,
    tls: MakeRustlsConnect,
}

impl Target {
    pub fn parse(url: &str) -> anyhow::Result<Self> {
        // The driver knows neither the `verify-*` modes nor `sslrootcert`, so they are taken out first.
        let (base, query) = url.split_once('?').unwrap_or((url, ""));
        let (ours, theirs): (Vec<_>, Vec<_>) =
            query.split('&').partition(|pair| pair.starts_with("sslmode=") || pair.starts_with("sslrootcert="));
        let ours = ours.join("&");
        let option = |name| form_urlencoded::parse(ours.as_bytes()).find(|(key, _)| key == name).map(|pair| pair.1);
        let (mode, root) = (option("sslmode"), option("sslrootcert"));

        let rest = format!("{base}?{}", theirs.join("&"));
        let mut config: tokio_postgres::Config =
            rest.trim_end_matches('?').parse().context("cannot read DATABASE_URL")?;
        match mode.as_deref() {
            None => &mut config,
            Some("disable") => config.ssl_mode(SslMode::Disable),
            Some("allow" | "prefer") => config.ssl_mode(SslMode::Prefer),
            Some("require" | "verify-ca" | "verify-full") => config.ssl_mode(SslMode::Require),
            Some(other) => bail!("sslmode={other} is not one of disable, prefer, require, verify-ca and verify-full"),
        };
        if config.get_connect_timeout().is_none() {
            config.connect_timeout(Duration::from_secs(5));
        }
        // A server that vanishes without a word would otherwise hold its requests for two hours.
        if config.get_tcp_user_timeout().is_none() {
            config.tcp_user_timeout(Duration::from_secs(30));
            config.keepalives_idle(Duration::from_secs(10)).keepalives_interval(Duration::from_secs(5));
        }
        if config.get_application_name().is_none() {
            config.application_name("herald");
        }

        let provider = crate::tls::provider();
        let check_name = mode.as_deref() == Some("verify-full") || root.as_deref() == Some("system");
        let check_chain = check_name || mode.as_deref() == Some("verify-ca") || root.is_some();
        let chain = if check_chain {
            let roots = Arc::new(roots(root.as_deref())?);
            Some(WebPkiServerVerifier::builder_with_provider(roots, Arc::clone(&provider)).build()?)
        } else {
            None
        };
        let verifier = Verifier { chain, check_name, algorithms: provider.signature_verification_algorithms };
        let tls = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier))
            .with_no_client_auth();
        Ok(Self { config, tls: MakeRustlsConnect::new(tls) })
    }

    /// A connection of the driver's own, which can `COPY`.
    pub async fn connect_plainly(&self) -> anyhow::Result<tokio_postgres::Client> {
        let (client, connection) = self.config.connect(self.tls.clone()).await.context("cannot reach PostgreSQL")?;
        tokio::spawn(connection);
        Ok(client)
    }

    pub async fn connect(&self) -> ConnectionResult<Connection> {
        let (client, connection) = (self.config.connect(self.tls.clone()).await)
            .map_err(|error| ConnectionError::BadConnection(format!("{:#}", anyhow::Error::new(error))))?;
        let mut connection = Connection::try_from_client_and_connection(client, connection).await?;
        connection.batch_execute(TIMEOUTS).await.map_err(ConnectionError::CouldntSetupConfiguration)?;
        Ok(connection)
    }
}

fn roots(file: Option<&str>) -> anyhow::Result<RootCertStore> {
    let certificates = match file {
        None | Some("system") => rustls_native_certs::load_native_certs().certs,
        Some(file) => CertificateDer::pem_file_iter(file)
            .and_then(Iterator::collect)
            .with_context(|| format!("cannot read sslrootcert {file}"))?,
    };
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(certificates);
    Ok(roots)
}

/// Checks as much of the server's certificate as the mode asks: nothing, its chain, or its chain and name.
#[derive(Debug)]
struct Verifier {
    chain: Option<Arc<WebPkiServerVerifier>>,
    check_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let Some(chain) = &self.chain else { return Ok(ServerCertVerified::assertion()) };
        match chain.verify_server_cert(certificate, intermediates, name, ocsp, now) {
            Err(rustls::Error::InvalidCertificate(
                CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. },
            )) if !self.check_name => Ok(ServerCertVerified::assertion()),
            verdict => verdict,
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
