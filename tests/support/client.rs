//! An HTTP client that says what went wrong when a status is not the one expected.

use reqwest::{Method, header::HeaderMap};
use serde_json::{Value, json};

use super::{Events, PATIENCE, text, traffic};

pub const PASSWORD: &str = "correct horse battery";

#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    pub url: String,
    pub token: Option<String>,
    headers: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct Reply {
    request: String,
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
}

impl Client {
    pub fn new(url: &str) -> Self {
        let provider = herald::testing::tls_provider();
        // With no roots to load, a client is made in no time. The tests speak plain HTTP.
        let tls = rustls::ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions().unwrap();
        let tls = tls.with_root_certificates(rustls::RootCertStore::empty()).with_no_client_auth();
        let http = reqwest::Client::builder().no_proxy().tls_backend_preconfigured(tls).build().unwrap();
        Self { http, url: url.to_owned(), token: None, headers: Vec::new() }
    }

    /// The same client with another credential: an access token, a seat token or a key.
    pub fn bearing(&self, token: &str) -> Self {
        Self { token: Some(token.to_owned()), ..self.clone() }
    }

    /// The same client, sending one more header.
    pub fn header(&self, name: &str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.push((name.to_owned(), value.to_owned()));
        client
    }

    /// The same client, talking to another instance.
    pub fn at(&self, url: &str) -> Self {
        Self { url: url.to_owned(), ..self.clone() }
    }

    pub async fn sign_up(&self, username: &str) -> Self {
        self.post("/v1/accounts", json!({"username": username, "password": PASSWORD})).await.expect(201);
        self.sign_in(username).await
    }

    pub async fn sign_in(&self, username: &str) -> Self {
        let tokens = self.post("/v1/tokens", json!({"username": username, "password": PASSWORD})).await.expect(200);
        self.bearing(text(&tokens["access_token"]))
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.send(Method::GET, path, None).await
    }

    pub async fn delete(&self, path: &str) -> Reply {
        self.send(Method::DELETE, path, None).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        self.send(Method::POST, path, Some(body.to_string().into())).await
    }

    pub async fn put(&self, path: &str, body: Value) -> Reply {
        self.send(Method::PUT, path, Some(body.to_string().into())).await
    }

    pub async fn patch(&self, path: &str, body: Value) -> Reply {
        self.send(Method::PATCH, path, Some(body.to_string().into())).await
    }

    /// Posts bytes as they are.
    pub async fn upload(&self, path: &str, body: impl Into<Vec<u8>>) -> Reply {
        self.send(Method::POST, path, Some(body.into())).await
    }

    /// Opens a stream of Server-Sent Events.
    pub async fn events(&self, path: &str) -> Events {
        let response = self.request(Method::GET, path).header("accept", "text/event-stream").send().await.unwrap();
        assert_eq!(response.status(), 200, "GET {path}: {:?}", response.text().await);
        Events::new(response)
    }

    pub async fn send(&self, method: Method, path: &str, body: Option<Vec<u8>>) -> Reply {
        self.try_send(method, path, body).await.unwrap()
    }

    /// As `send`, for a server that may be down.
    pub async fn try_send(&self, method: Method, path: &str, body: Option<Vec<u8>>) -> reqwest::Result<Reply> {
        let mut request = self.request(method.clone(), path).timeout(PATIENCE);
        if let Some(body) = body {
            request = request.body(body);
        }
        let response = request.send().await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let reply =
            Reply { request: format!("{method} {path}"), status, headers, bytes: response.bytes().await?.into() };
        let kind = reply.headers.get("content-type").and_then(|kind| kind.to_str().ok());
        traffic::record(&reply.request, status, kind, &reply.bytes);
        Ok(reply)
    }

    pub fn request(&self, method: Method, path: &str) -> reqwest::RequestBuilder {
        let request = self.http.request(method, format!("{}{path}", self.url));
        let request = self.headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        self.token.iter().fold(request, |request, token| request.bearer_auth(token))
    }
}

impl Reply {
    /// Asserts the status, and gives the JSON body, or `null` for any other.
    #[track_caller]
    pub fn expect(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{} answered {}", self.request, self.text());
        self.json()
    }

    /// Asserts that this is a problem document with that status and code, and gives it.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> Value {
        let problem = self.expect(status);
        assert_eq!(self.header("content-type"), "application/problem+json", "{}", self.request);
        assert_eq!(problem["code"], code, "{} answered {problem}", self.request);
        problem
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.bytes).unwrap_or_default()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into()
    }

    #[track_caller]
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).unwrap_or_else(|| panic!("{} has no {name}", self.request)).to_str().unwrap()
    }
}
