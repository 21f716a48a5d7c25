//! Hands a slow request to the background thread, which has the same routes and connections of its own.
//!
//! Decoding rows, drawing a page and writing JSON all grow with the data, and all happen on the thread that has the
//! request. So the whole request moves, and the request thread only passes bytes along.

use std::{net::SocketAddr, rc::Rc, time::Duration};

use actix_http::Request;
use actix_service::Service;
use actix_web::{
    HttpMessage, HttpRequest, HttpResponse, ResponseError,
    body::{self, BodySize, BoxBody, MessageBody, SizedStream},
    dev::{ServiceRequest, ServiceResponse},
    http::{Method, StatusCode, Uri, header::HeaderMap},
};
use bytes::Bytes;
use futures_util::{FutureExt, stream};
use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};
use tracing::{Instrument, Span};

use crate::{
    app::App,
    budget::{Share, Who},
    error::{Error, Result},
    http::extract::{Identity, ReadBody, Unconfirmed, app_of, who},
    workers,
};

/// An answer of up to this size is handed over whole, and a larger one in pieces of it.
const PIECE: usize = 64 << 10;
/// How long a reader may take over one piece.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Background(mpsc::UnboundedSender<Handed>);

/// The background thread's end. Only requests that have their turn get here.
pub struct Requests(mpsc::UnboundedReceiver<Handed>);

/// Left with the answer, for the log: the router and the error itself were on the other thread.
pub struct RunInBackground {
    pub route: &'static str,
    pub error: Option<String>,
}

/// actix's own request cannot leave its thread.
struct Parts {
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    peer: Option<SocketAddr>,
    identity: Option<Identity>,
    unconfirmed: Option<Unconfirmed>,
    body: Option<ReadBody>,
}

struct Handed {
    parts: Parts,
    who: Who,
    /// They go with the work, which goes on if the client leaves.
    shares: [Share; 2],
    span: Span,
    reply: oneshot::Sender<Answer>,
}

struct Answer {
    status: StatusCode,
    headers: HeaderMap,
    error: Option<String>,
    size: BodySize,
    pieces: mpsc::Receiver<Result<Bytes>>,
}

impl Parts {
    fn take(request: &HttpRequest) -> Self {
        let mut extensions = request.extensions_mut();
        Self {
            method: request.method().clone(),
            uri: request.uri().clone(),
            headers: request.headers().clone(),
            peer: request.peer_addr(),
            identity: extensions.remove(),
            unconfirmed: extensions.remove(),
            body: extensions.remove(),
        }
    }

    fn into_request(self) -> Request {
        let mut request = Request::new();
        let head = request.head_mut();
        (head.method, head.uri, head.headers, head.peer_addr) = (self.method, self.uri, self.headers, self.peer);
        let mut extensions = request.extensions_mut();
        self.identity.and_then(|identity| extensions.insert(identity));
        self.unconfirmed.and_then(|mark| extensions.insert(mark));
        self.body.and_then(|body| extensions.insert(body));
        drop(extensions);
        request
    }
}

impl Background {
    pub fn new() -> (Self, Requests) {
        let (sender, receiver) = mpsc::unbounded_channel();
        (Self(sender), Requests(receiver))
    }

    pub(super) async fn answer(
        &self,
        request: ServiceRequest,
        route: &'static str,
        shares: [Share; 2],
    ) -> ServiceResponse<BoxBody> {
        let response = self.hand_over(request.request(), route, shares).await;
        request.into_response(response.unwrap_or_else(HttpResponse::from_error))
    }

    async fn hand_over(&self, request: &HttpRequest, route: &'static str, shares: [Share; 2]) -> Result<HttpResponse> {
        let (who, (reply, answer)) = (who(app_of(request)?, request), oneshot::channel());
        let handed = Handed { parts: Parts::take(request), who, shares, span: Span::current(), reply };
        self.0.send(handed).map_err(Error::internal)?;
        let Answer { status, headers, error, size, mut pieces } =
            answer.await.map_err(|_| Error::internal("a handler panicked"))?;
        let pieces = stream::poll_fn(move |context| pieces.poll_recv(context));
        let body = match size {
            BodySize::None => body::None::new().boxed(),
            BodySize::Sized(size) => SizedStream::new(size, pieces).boxed(),
            BodySize::Stream => body::BodyStream::new(pieces).boxed(),
        };
        let mut response = HttpResponse::with_body(status, body);
        *response.headers_mut() = headers;
        response.extensions_mut().insert(RunInBackground { route, error });
        Ok(response)
    }
}

impl Requests {
    /// Runs until no request thread is left. The routes are built for the first request, to keep a start quick.
    pub async fn serve<S>(mut self, app: &App, build: impl Future<Output = Result<S, ()>>)
    where
        S: Service<Request, Response = ServiceResponse<BoxBody>, Error = actix_web::Error> + 'static,
    {
        let mut next = self.0.recv().await;
        if next.is_some()
            && let Ok(routes) = build.await.map(Rc::new)
        {
            while let Some(handed) = next {
                let span = handed.span.clone();
                let answer = run(app.clone(), Rc::clone(&routes), handed).instrument(span);
                tokio::task::spawn_local(answer.map(|()| workers::release_memory()));
                next = self.0.recv().await;
            }
        }
    }
}

async fn run<S>(app: App, routes: Rc<S>, Handed { parts, who, shares, reply, .. }: Handed)
where
    S: Service<Request, Response = ServiceResponse<BoxBody>, Error = actix_web::Error>,
{
    let is_read = parts.method.is_safe();
    let mut response = routes.call(parts.into_request()).await.map_or_else(HttpResponse::from_error, Into::into);
    // A finished answer gives up its turn, and counts for its bytes until it is read. A stream is still being worked on.
    let _held = match response.body().size() {
        BodySize::Sized(size) if size > PIECE as u64 => {
            let counted = app.answers.limits.each.min(size.try_into().unwrap_or(usize::MAX));
            match app.answers.try_take(who, counted) {
                Ok(share) => share,
                Err(refusal) if is_read => {
                    response = refusal.error_response();
                    Share::default()
                }
                // What was stored has to be acknowledged.
                Err(_) => return send(response, reply).await,
            }
        }
        BodySize::Stream => return send(response, reply).await,
        _ => Share::default(),
    };
    drop(shares);
    send(response, reply).await;
}

async fn send(response: HttpResponse, reply: oneshot::Sender<Answer>) {
    let (error, (sender, pieces)) = (response.error().map(ToString::to_string), mpsc::channel(3));
    let (head, mut body) = response.into_parts();
    let answer = Answer { status: head.status(), headers: head.headers().clone(), error, size: body.size(), pieces };
    // Room for a last word, without which an answer that was given up on would look complete.
    let (Ok(last), Ok(())) = (sender.reserve().await, reply.send(answer)) else { return };
    let pass_on = async {
        while let Some(bytes) = std::future::poll_fn(|context| body.as_pin_mut().poll_next(context)).await {
            for piece in bytes.map_err(Error::internal)?.chunks(PIECE) {
                // A copy, since a slice would keep the whole answer in memory.
                let sent = timeout(PATIENCE, sender.send(Ok(Bytes::copy_from_slice(piece))));
                sent.await.map_err(Error::internal)?.map_err(Error::internal)?;
            }
        }
        Ok(())
    };
    if let Err(error) = pass_on.await {
        last.send(Err(error));
    }
}
