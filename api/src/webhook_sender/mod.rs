//! The HTTP client that webhooks go out on.

mod address;

use std::{
    net::{IpAddr, SocketAddr},
    sync::{Arc, OnceLock},
    time::Duration,
};

use reqwest::{
    dns::{Addrs, Name, Resolve, Resolving},
    redirect,
};
use url::{Host, Url};
use uuid::Uuid;

use self::address::is_public;
use crate::{
    clock::Time,
    error::{Error, Result},
    texts::{Message, message},
    tls,
};

const TIMEOUT: Duration = Duration::from_secs(15);
const PRIVATE: &str = "a private, loopback or link-local address, which the operator has not allowed";

pub struct Answer {
    pub status: u16,
    /// In seconds.
    pub retry_after: Option<u32>,
}

pub struct WebhookSender {
    allow_private: bool,
    /// Made on first use, since loading the system's certificates slows a start.
    client: OnceLock<Result<reqwest::Client, String>>,
}

impl WebhookSender {
    pub fn new(allow_private: bool) -> Self {
        Self { allow_private, client: OnceLock::new() }
    }

    /// Checks what can be told from the URL alone. A name is checked each time that it is resolved.
    pub fn check(&self, url: &str) -> Result<Url> {
        let refuse = |why: Message| Err(Error::invalid("/url", why));
        let url = match Url::parse(url) {
            Ok(url) if matches!(url.scheme(), "http" | "https") => url,
            Ok(url) => return refuse(message!("detail.webhook.scheme", scheme = url.scheme())),
            Err(error) => return refuse(format!("This is not a URL: {error}.").into()),
        };
        let address: IpAddr = match url.host() {
            Some(Host::Ipv4(address)) => address.into(),
            Some(Host::Ipv6(address)) => address.into(),
            _ => return Ok(url),
        };
        if self.allow_private || is_public(address) {
            Ok(url)
        } else {
            refuse(message!("detail.webhook.private", address))
        }
    }

    /// The receiver's answer, or why there was none. Its body is never read.
    pub async fn post(
        &self,
        url: &str,
        id: Uuid,
        at: Time,
        signatures: String,
        body: String,
    ) -> Result<Answer, String> {
        let url = self.check(url).map_err(|error| error.to_string())?;
        let client = self.client.get_or_init(|| self.build().map_err(|error| format!("{error:#}"))).as_ref()?;
        let request = (client.post(url).body(body))
            .header("content-type", "application/json")
            .header("webhook-id", id.to_string())
            .header("webhook-timestamp", at.timestamp())
            .header("webhook-signature", signatures);
        match request.send().await {
            Ok(response) => {
                let header = response.headers().get("retry-after").and_then(|value| value.to_str().ok());
                Ok(Answer {
                    status: response.status().as_u16(),
                    retry_after: header.and_then(|text| seconds(text, at)),
                })
            }
            Err(error) if error.is_timeout() => Err(format!("No answer came within {} s.", TIMEOUT.as_secs())),
            Err(error) => Err(format!("Could not send it: {}.", anyhow::Error::new(error).root_cause())),
        }
    }

    fn build(&self) -> anyhow::Result<reqwest::Client> {
        let client = tls::http_client()?
            .user_agent(concat!("Herald/", env!("CARGO_PKG_VERSION")))
            .redirect(redirect::Policy::none())
            .timeout(TIMEOUT);
        Ok(if self.allow_private { client } else { client.dns_resolver(Arc::new(PublicOnly)) }.build()?)
    }
}

/// `Retry-After` is a number of seconds or a date.
fn seconds(header: &str, now: Time) -> Option<u32> {
    if !header.is_empty() && header.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(header.parse().unwrap_or(u32::MAX));
    }
    let ahead = chrono::DateTime::parse_from_rfc2822(header).ok()?.timestamp() - now.timestamp();
    Some(ahead.max(0).try_into().unwrap_or(u32::MAX))
}

/// The addresses that it checks are the very ones connected to, so a name cannot change in between.
struct PublicOnly;

impl Resolve for PublicOnly {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let addresses: Vec<SocketAddr> = tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
            if addresses.iter().any(|address| !is_public(address.ip())) {
                return Err(format!("{} resolves to {PRIVATE}", name.as_str()).into());
            }
            Ok(Box::new(addresses.into_iter()) as Addrs)
        })
    }
}
