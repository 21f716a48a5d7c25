//! TLS as libpq's `ssl*` settings ask for it, and never less.

use std::{fs, os::unix::fs::MetadataExt, path::Path, sync::Arc};

use anyhow::{Context, bail, ensure};
use rustls::{
    ClientConfig,
    pki_types::{CertificateDer, CertificateRevocationListDer, PrivateKeyDer, pem::PemObject},
    sign::{CertifiedKey, SingleCertAndKey},
    version::{TLS12, TLS13},
};
use tokio_postgres::config::{SslMode, SslNegotiation};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{
    conninfo::Conninfo,
    verifier::{Trust, Verifier},
};
use crate::tls::provider;

pub struct Tls {
    pub mode: SslMode,
    pub negotiation: SslNegotiation,
    pub connector: MakeRustlsConnect,
}

impl Tls {
    /// A socket is never encrypted, so without `over_tcp` no file is read.
    pub fn new(info: &Conninfo, over_tcp: bool) -> anyhow::Result<Self> {
        let mut mode =
            info.choice("sslmode", &["prefer", "disable", "allow", "require", "verify-ca", "verify-full"])?;
        // Anyone can get some certificate from the system's roots, so only its name proves anything.
        if info.get("sslrootcert") == Some("system") {
            ensure!(mode != "disable", "sslmode=disable contradicts sslrootcert=system; use sslmode=verify-full");
            mode = "verify-full";
        }
        let is_required = matches!(mode, "require" | "verify-ca" | "verify-full");
        let is_direct = info.choice("sslnegotiation", &["postgres", "direct"])? == "direct";
        ensure!(is_required || !is_direct, "sslnegotiation=direct needs sslmode=require or stronger");
        let is_used = over_tcp && mode != "disable";

        let checks_chain = is_used && (mode.starts_with("verify") || info.get("sslrootcert").is_some());
        let trust = checks_chain.then(|| trust(info, mode == "verify-full")).transpose()?;
        let config = ClientConfig::builder_with_provider(provider())
            .with_protocol_versions(&versions(info)?)?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(Verifier::new(trust)));
        let mut config = match info.get("sslcert").filter(|_| is_used && info.get("sslcertmode") != Some("disable")) {
            Some(file) => config.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(identity(info, file)?))),
            None => config.with_no_client_auth(),
        };
        config.enable_sni = info.get("sslsni").is_none_or(|value| value.starts_with('1'));
        if is_direct {
            config.alpn_protocols = vec![b"postgresql".into()];
        }
        let mode = match mode {
            "disable" => SslMode::Disable,
            "allow" | "prefer" => SslMode::Prefer,
            _ => SslMode::Require,
        };
        let negotiation = if is_direct { SslNegotiation::Direct } else { SslNegotiation::Postgres };
        Ok(Self { mode, negotiation, connector: MakeRustlsConnect::new(config) })
    }
}

fn versions(info: &Conninfo) -> anyhow::Result<Vec<&'static rustls::SupportedProtocolVersion>> {
    let lowest = info.choice("ssl_min_protocol_version", &["TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"])?;
    let highest = info.choice("ssl_max_protocol_version", &["TLSv1.3", "TLSv1.2"])?;
    ensure!(lowest <= highest, "ssl_min_protocol_version is above ssl_max_protocol_version");
    let known = [("TLSv1.3", &TLS13), ("TLSv1.2", &TLS12)].into_iter();
    Ok(known.filter(|(name, _)| (lowest..=highest).contains(name)).map(|(_, version)| version).collect())
}

fn trust(info: &Conninfo, checks_name: bool) -> anyhow::Result<Trust> {
    let mut revocations: Vec<CertificateRevocationListDer> = Vec::new();
    if let Some(file) = info.get("sslcrl") {
        revocations = read_all("sslcrl", file)?;
    }
    if let Some(folder) = info.get("sslcrldir") {
        for entry in fs::read_dir(folder).with_context(|| format!("cannot read sslcrldir {folder}"))? {
            revocations
                .extend(CertificateRevocationListDer::pem_file_iter(entry?.path()).into_iter().flatten().flatten());
        }
        ensure!(!revocations.is_empty(), "sslcrldir {folder} has no revocation list");
    }
    let own_roots = info.get("sslrootcert").filter(|&file| file != "system").map(|file| {
        // The first release read a `+` in this path as a space.
        let spaced =
            Some(file.replace('+', " ")).filter(|spaced| !Path::new(file).exists() && Path::new(spaced).exists());
        read_all("sslrootcert", spaced.as_deref().unwrap_or(file))
    });
    Trust::new(own_roots.transpose()?, revocations, checks_name)
}

fn identity(info: &Conninfo, certificate: &str) -> anyhow::Result<CertifiedKey> {
    let chain: Vec<CertificateDer> = read_all("sslcert", certificate)?;
    let file = info.get("sslkey").context("sslcert needs its key in sslkey")?;
    let cannot = || format!("cannot read sslkey {file}");
    let (bytes, metadata) = (fs::read(file).with_context(cannot)?, fs::metadata(file).with_context(cannot)?);
    let forbidden = if metadata.uid() == 0 { 0o037 } else { 0o077 };
    ensure!(metadata.mode() & forbidden == 0, "others may read sslkey {file}; chmod 600 mends that");
    if String::from_utf8_lossy(&bytes).contains("ENCRYPTED") {
        bail!("Herald does not support sslpassword, and sslkey {file} is encrypted; `openssl pkey` writes it without");
    }
    let key = PrivateKeyDer::from_pem_slice(&bytes).ok().or_else(|| PrivateKeyDer::try_from(bytes).ok());
    let key = provider().key_provider.load_private_key(key.with_context(cannot)?).with_context(cannot)?;
    // The usual constructor would refuse a certificate of version 1.
    Ok(CertifiedKey::new(chain, key))
}

/// All that a PEM file has of one kind, or the one thing in a DER file.
fn read_all<T: PemObject + From<Vec<u8>>>(key: &str, file: &str) -> anyhow::Result<Vec<T>> {
    const SEQUENCE: u8 = 0x30;
    let cannot = || format!("cannot read {key} {file}");
    let bytes = fs::read(file).with_context(cannot)?;
    let found: Vec<T> = T::pem_slice_iter(&bytes).collect::<Result<_, _>>().with_context(cannot)?;
    if found.is_empty() {
        ensure!(bytes.first() == Some(&SEQUENCE), "{}: it has nothing of that kind", cannot());
        return Ok(vec![bytes.into()]);
    }
    Ok(found)
}
