//! What every page knows of its request, and the headers that it is sent with.

use std::{borrow::Cow, collections::BTreeMap, fmt::Debug};

use actix_web::{
    FromRequest, HttpRequest, HttpResponse,
    dev::Payload,
    http::header::{self, ContentType},
};
use futures_util::{FutureExt, future::LocalBoxFuture};
use minijinja::{Value, context};
use serde::Serialize;
use url::form_urlencoded;

use super::{Html, language::Language, templates};
use crate::{
    app::App,
    auth::{Caller, only_players},
    error::{Error, Result, codes},
    http::{extract::app_of, transfer::share},
    services::accounts::{self, Account},
    shared_body::SharedBody,
    streams::{Aggregate, Log},
};

pub const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

pub struct Page {
    pub app: App,
    pub caller: Caller,
    pub language: Language,
    account: Option<Account>,
    request: HttpRequest,
}

/// What every template is given. It can be taken to another thread.
pub struct Frame {
    language: Language,
    values: Value,
}

impl Frame {
    pub fn draw(self, template: &str, view: Value) -> Result<SharedBody> {
        Ok(templates::render(self.language, template, context! { ..self.values, ..view })?.into())
    }
}

impl FromRequest for Page {
    type Error = Error;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        async move {
            let mut page = Self::for_nobody(&request)?;
            page.caller = Caller::extract(&request).await?;
            if page.caller.session().is_some() {
                page.account = Some(accounts::current(&page.app, &page.caller).await?);
            }
            Ok(page)
        }
        .boxed_local()
    }
}

impl Page {
    pub fn for_nobody(request: &HttpRequest) -> Result<Self> {
        let (app, language) = (app_of(request)?.clone(), super::language::of(request));
        Ok(Self { app, caller: Caller::Nobody, language, account: None, request: request.clone() })
    }

    /// The reader's account. The error sends them to sign in, and back here afterwards.
    pub fn signed_in(&self) -> Result<&Account> {
        self.account.as_ref().ok_or_else(|| Error::new(&codes::UNAUTHENTICATED, "Sign in first."))
    }

    /// The seat token that the request bears, to put in a QR code. It comes in a header, so it reaches no log.
    pub fn seat_token(&self) -> Result<&str> {
        let header = self.request.headers().get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
        let token = header.and_then(|header| header.split_whitespace().nth(1));
        token.filter(|_| matches!(self.caller, Caller::Seat(_))).ok_or_else(only_players)
    }

    pub fn render(&self, template: &str, view: impl Serialize) -> Html {
        Ok(self.respond(self.frame().draw(template, Value::from_serialize(view))?))
    }

    /// Answers with a page that is drawn once for each version of a log, for all who ask alike: at the same address, in
    /// the same language, and under the same name. `variant` has to hold whatever else `draw` depends on.
    pub async fn render_shared<A: Aggregate>(
        &self,
        log: &Log<A>,
        variant: impl Debug,
        seconds_left: Option<u32>,
        draw: impl AsyncFnOnce(Frame) -> Result<SharedBody>,
    ) -> Html {
        let username = self.account.as_ref().map(|account| &account.username);
        let address = (self.origin(), self.request.path(), self.query().collect::<Vec<_>>());
        let name = format!("{:?}", (address, self.language.code(), username, variant));
        Ok(self.respond(self.app.streams.view(log, name, seconds_left, async || draw(self.frame()).await).await?))
    }

    fn origin(&self) -> String {
        let connection = self.request.connection_info();
        format!("{}://{}", connection.scheme(), connection.host())
    }

    /// Without the marks that messengers add to a shared link, which differ for each reader.
    fn query(&self) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, str>)> {
        let is_mark = |name: &str| name.starts_with("utm_") || name.starts_with("igsh") || name.ends_with("clid");
        form_urlencoded::parse(self.request.query_string().as_bytes()).filter(move |(name, _)| !is_mark(name))
    }

    pub fn frame(&self) -> Frame {
        let query: BTreeMap<_, _> = self.query().collect();
        let params: BTreeMap<_, _> = self.request.match_info().iter().collect();
        let values = context! {
            lang => self.language.code(),
            account => self.account,
            path => self.request.path(),
            params,
            query,
            origin => self.origin(),
            now => self.app.now(),
            open_sign_up => self.app.settings.open_sign_up,
        };
        Frame { language: self.language, values }
    }

    /// Answers with a page that is drawn already.
    pub fn respond(&self, html: SharedBody) -> HttpResponse {
        let mut response = HttpResponse::Ok();
        response
            .insert_header(ContentType::html())
            .insert_header((header::CONTENT_SECURITY_POLICY, POLICY))
            .insert_header((header::CONTENT_LANGUAGE, self.language.code()))
            .insert_header((header::VARY, "Accept-Language, Cookie"))
            // A page's address may be all that guards an unlisted event.
            .insert_header((header::REFERRER_POLICY, "same-origin"));
        // What is drawn for the bearer of a token may show that token.
        if self.request.headers().contains_key(header::AUTHORIZATION) {
            response.insert_header((header::CACHE_CONTROL, "no-store"));
        }
        share(&mut response, html)
    }
}

pub fn redirect(to: &str) -> HttpResponse {
    HttpResponse::SeeOther().insert_header((header::LOCATION, to)).finish()
}
