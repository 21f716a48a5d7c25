//! Checks the server's certificate.
//!
//! webpki decides wherever it can. It refuses three things that the recipes in PostgreSQL's manual make: a certificate
//! of version 1, a server's certificate that is marked as an authority, and a name that is only the common name. Those
//! are checked here, and only under roots that the operator has named and that constrain no names.

use std::{net::IpAddr, sync::Arc};

use anyhow::Context;
use rustls::{
    CertificateError, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
    client::{
        WebPkiServerVerifier,
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    },
    crypto::{self, WebPkiSupportedAlgorithms},
    pki_types::{CertificateDer, CertificateRevocationListDer, ServerName, SignatureVerificationAlgorithm, UnixTime},
};
use x509_cert::{
    Certificate, Version,
    der::{
        Decode, Encode, EncodeValue,
        oid::{
            AssociatedOid,
            db::{rfc4519::COMMON_NAME, rfc5280::ID_KP_SERVER_AUTH},
        },
    },
    ext::pkix::{BasicConstraints, ExtendedKeyUsage, KeyUsage, NameConstraints, SubjectAltName, name::GeneralName},
    spki::AlgorithmIdentifierOwned,
};

use crate::tls::provider;

/// More than any real chain has, and few enough to try in every order.
const MOST_INTERMEDIATES: usize = 5;

/// Without `Trust` it checks only that the server has the key of the certificate that it shows.
#[derive(Debug)]
pub struct Verifier {
    trust: Option<Trust>,
    algorithms: WebPkiSupportedAlgorithms,
}

#[derive(Debug)]
pub struct Trust {
    webpki: Arc<WebPkiServerVerifier>,
    /// Empty where the system's are trusted.
    own_roots: Vec<Certificate>,
    checks_revocation: bool,
    checks_name: bool,
}

impl Trust {
    pub fn new(
        own_roots: Option<Vec<CertificateDer<'static>>>,
        revocations: Vec<CertificateRevocationListDer<'static>>,
        checks_name: bool,
    ) -> anyhow::Result<Self> {
        let parsed = own_roots.iter().flatten().filter_map(|root| parse(root).ok()).collect();
        let (mut roots, checks_revocation) = (RootCertStore::empty(), !revocations.is_empty());
        roots.add_parsable_certificates(own_roots.unwrap_or_else(|| rustls_native_certs::load_native_certs().certs));
        let webpki = WebPkiServerVerifier::builder_with_provider(Arc::new(roots), provider());
        let webpki = webpki.with_crls(revocations).enforce_revocation_expiration().build();
        let webpki = webpki.context("sslrootcert needs a certificate, and sslcrl only lists of version 2")?;
        Ok(Self { webpki, own_roots: parsed, checks_revocation, checks_name })
    }
}

impl Verifier {
    pub fn new(trust: Option<Trust>) -> Self {
        Self { trust, algorithms: provider().signature_verification_algorithms }
    }

    /// Whether a valid chain leads from `child`, which has `depth` authorities below its issuer, to one of `roots`.
    fn leads_to(
        &self,
        roots: &[Certificate],
        child: &Certificate,
        others: &[Certificate],
        depth: u8,
        now: UnixTime,
    ) -> bool {
        let issued = |issuer: &Certificate| {
            let (fields, id) = (&issuer.tbs_certificate, contents(&child.signature_algorithm));
            let algorithms = self.algorithms.all.iter().filter(|it| *it.signature_alg_id() == id);
            let signed = child.tbs_certificate.to_der().unwrap_or_default();
            fields.subject == child.tbs_certificate.issuer
                && is_usable(issuer, now)
                && matches!(fields.get::<KeyUsage>(), Ok(usage) if usage.as_ref().is_none_or(|(_, it)| it.key_cert_sign()))
                && constraints(issuer).is_none_or(|it| it.path_len_constraint.is_none_or(|most| depth <= most))
                && has_signed(issuer, algorithms, &signed, child.signature.raw_bytes())
        };
        roots.iter().any(|root| (is_authority(root) || is_version_1(root)) && issued(root))
            || usize::from(depth) < others.len()
                && others
                    .iter()
                    .any(|it| is_authority(it) && issued(it) && self.leads_to(roots, it, others, depth + 1, now))
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        use CertificateError::{NotValidForName, NotValidForNameContext, UnknownIssuer};
        let Some(trust) = &self.trust else { return Ok(ServerCertVerified::assertion()) };
        let refusal = match trust.webpki.verify_server_cert(certificate, intermediates, name, ocsp, now) {
            Err(refusal) => refusal,
            verified => return verified,
        };
        // webpki looks at the name last.
        let has_chain = matches!(refusal, Error::InvalidCertificate(NotValidForName | NotValidForNameContext { .. }));
        if has_chain && !trust.checks_name {
            return Ok(ServerCertVerified::assertion());
        }
        let (roots, leaf) = (&trust.own_roots, parse(certificate)?);
        let others = intermediates.iter().map(parse).collect::<Result<Vec<_>, _>>()?;
        let constrains_names = |it: &Certificate| !matches!(it.tbs_certificate.get::<NameConstraints>(), Ok(None));
        if roots.is_empty() || others.len() > MOST_INTERMEDIATES || roots.iter().chain(&others).any(constrains_names) {
            return Err(refusal);
        }
        if !has_chain {
            if !is_version_1(&leaf) && !is_authority(&leaf) {
                return Err(refusal);
            } else if trust.checks_revocation {
                return Err(Error::General(
                    "sslcrl needs a server's certificate of version 3 that is no authority".into(),
                ));
            } else if !is_usable(&leaf, now) {
                return Err(Error::General("the certificate is out of date, or not for a server".into()));
            } else if !roots.contains(&leaf) && !self.leads_to(roots, &leaf, &others, 0, now) {
                return Err(UnknownIssuer.into());
            }
        }
        if trust.checks_name && !has_name(&leaf, &name.to_str()) {
            return Err(Error::General(format!("the certificate is not valid for name {}", name.to_str())));
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let Some(old) = parse(certificate).ok().filter(is_version_1) else {
            return crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms);
        };
        let of_scheme = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signature.scheme);
        let is_valid = has_signed(&old, of_scheme.flat_map(|(_, it)| it.iter()), message, signature.signature());
        is_valid.then(HandshakeSignatureValid::assertion).ok_or(CertificateError::BadSignature.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let Some(old) = parse(certificate).ok().filter(is_version_1) else {
            return crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms);
        };
        let key = old.tbs_certificate.subject_public_key_info.to_der().map_err(|_| CertificateError::BadEncoding)?;
        crypto::verify_tls13_signature_with_raw_key(message, &key.into(), signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

fn parse(certificate: &CertificateDer<'_>) -> Result<Certificate, Error> {
    Certificate::from_der(certificate).map_err(|_| CertificateError::BadEncoding.into())
}

fn is_version_1(certificate: &Certificate) -> bool {
    certificate.tbs_certificate.version == Version::V1
}

fn constraints(certificate: &Certificate) -> Option<BasicConstraints> {
    Some(certificate.tbs_certificate.get().ok()??.1)
}

fn is_authority(certificate: &Certificate) -> bool {
    constraints(certificate).is_some_and(|it| it.ca)
}

/// It is in date, it may stand for a server, and it insists on nothing that is not checked here.
fn is_usable(certificate: &Certificate, now: UnixTime) -> bool {
    let (fields, checked) = (
        &certificate.tbs_certificate,
        [BasicConstraints::OID, ExtendedKeyUsage::OID, KeyUsage::OID, SubjectAltName::OID],
    );
    let [start, end] =
        [fields.validity.not_before, fields.validity.not_after].map(|it| it.to_unix_duration().as_secs());
    (start..=end).contains(&now.as_secs())
        && fields.extensions.iter().flatten().all(|it| !it.critical || checked.contains(&it.extn_id))
        && fields
            .get::<ExtendedKeyUsage>()
            .is_ok_and(|usage| usage.is_none_or(|(_, it)| it.0.contains(&ID_KP_SERVER_AUTH)))
}

fn has_signed<'a>(
    signer: &Certificate,
    mut algorithms: impl Iterator<Item = &'a &'static dyn SignatureVerificationAlgorithm>,
    message: &[u8],
    signature: &[u8],
) -> bool {
    let key = &signer.tbs_certificate.subject_public_key_info;
    let (id, key) = (contents(&key.algorithm), key.subject_public_key.raw_bytes());
    algorithms.any(|it| *it.public_key_alg_id() == id && it.verify_signature(key, message, signature).is_ok())
}

/// As rustls writes an algorithm's identifier: without the sequence around it.
fn contents(algorithm: &AlgorithmIdentifierOwned) -> Vec<u8> {
    let mut bytes = Vec::new();
    algorithm.encode_value(&mut bytes).map_or(Vec::new(), |()| bytes)
}

/// By libpq's rule: an alternative name matches, or the common name does and no alternative is of the host's kind.
fn has_name(certificate: &Certificate, host: &str) -> bool {
    let (fields, address) = (&certificate.tbs_certificate, host.parse::<IpAddr>().ok());
    let matches = |name: &[u8]| match name.strip_prefix(b"*.") {
        Some(domain) => host.split_once('.').is_some_and(|(_, rest)| rest.as_bytes().eq_ignore_ascii_case(domain)),
        None => host.as_bytes().eq_ignore_ascii_case(name),
    };
    let Ok(alternatives) = fields.get::<SubjectAltName>() else { return false };
    let mut has_its_kind = false;
    for name in alternatives.iter().flat_map(|(_, names)| &names.0) {
        match (name, address) {
            (GeneralName::DnsName(name), _) if matches(name.as_bytes()) => return true,
            (GeneralName::IpAddress(bytes), Some(IpAddr::V4(own))) if bytes.as_bytes() == own.octets() => return true,
            (GeneralName::IpAddress(bytes), Some(IpAddr::V6(own))) if bytes.as_bytes() == own.octets() => return true,
            (GeneralName::DnsName(_), None) | (GeneralName::IpAddress(_), Some(_)) => has_its_kind = true,
            _ => {}
        }
    }
    let common_name = fields.subject.0.iter().flat_map(|part| part.0.iter()).find(|it| it.oid == COMMON_NAME);
    !has_its_kind && common_name.is_some_and(|it| matches(it.value.value()))
}
