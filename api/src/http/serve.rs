//! Puts the routes on a socket.

use std::{collections::BTreeMap, io, net::TcpListener, rc::Rc, sync::LazyLock, time::Duration};

use actix_http::{HttpService, KeepAlive, error::DispatchError};
use actix_service::{IntoServiceFactory, Service, ServiceFactory, fn_factory, fn_service, map_config};
use actix_web::{
    HttpRequest, HttpResponse, ResponseError,
    dev::{AppConfig, ResourceDef},
    http::header::{self, HeaderValue},
    middleware::from_fn,
    web::{self, ServiceConfig},
};
use serde::{Deserialize, de::IgnoredAny};
use tokio::{net::TcpStream, task::JoinSet, time::timeout};
use utoipa_swagger_ui::Config;

use super::{
    Routes,
    admission::{self, Admission, Background, Requests},
    bell::{
        self,
        handover::{Arrivals, Handover},
    },
    built_in::{self, File},
    gate, head, routes, spec, transfer,
};
use crate::{
    app::App,
    error::{Error, Result, codes},
};

/// How long requests in flight get to finish at shutdown.
const DRAIN_SECONDS: u64 = 15;

/// Serves until `app` is stopping and the requests in flight are answered.
pub async fn serve(
    app: &App,
    listener: TcpListener,
    bell: Handover,
    background: Background,
    pages: fn(&mut ServiceConfig),
) -> io::Result<()> {
    let (shared, watcher, admission) = (app.clone(), app.clone(), Admission::new(app, background));
    let worker = move || {
        let (app, bell, admission) = (shared.clone(), bell.clone(), admission.for_thread(&shared));
        fn_factory(move || {
            let (app, bell, admission) = (app.clone(), bell.clone(), admission.clone());
            async move {
                let routes = move |config: &mut ServiceConfig| everything(config.app_data(admission), pages);
                let http = Rc::new(connections(&app, routes, Duration::from_secs(75).into()).await?);
                Ok::<_, ()>(fn_service(move |stream: TcpStream| {
                    let (http, bell) = (Rc::clone(&http), bell.clone());
                    async move {
                        match bell.take_if_socket(stream).await? {
                            Some(stream) => http.call(stream).await,
                            None => Ok(()),
                        }
                    }
                }))
            }
        })
    };
    actix_server::Server::build()
        .workers(app.settings.threads.into())
        .shutdown_signal(async move { watcher.stopping().await })
        .shutdown_timeout(DRAIN_SECONDS)
        .listen("herald", listener, worker)?
        .run()
        .await
}

/// Serves the connections that `serve` hands over, until `app` is stopping and they have closed.
pub async fn serve_bell_sockets(app: &App, mut arrivals: Arrivals) -> io::Result<()> {
    // With no second request on a connection, nothing but a socket ever runs here.
    let only_socket = |config: &mut ServiceConfig| Routes::Served(config).group(&["/bell/"], &[bell::socket::routes]);
    let http = connections(app, only_socket, KeepAlive::Disabled).await;
    let (http, mut open) = (http.map_err(|()| io::Error::other("the Bell's route cannot be built"))?, JoinSet::new());
    loop {
        tokio::select! {
            Some(stream) = arrivals.recv() => drop(TcpStream::from_std(stream).map(|it| open.spawn_local(http.call(it)))),
            Some(_) = open.join_next() => {}
            () = app.stopping() => break,
        }
    }
    let _ = timeout(Duration::from_secs(DRAIN_SECONDS), async { while open.join_next().await.is_some() {} }).await;
    Ok(())
}

/// Serves the slow requests that `serve` hands over, until that has ended.
pub async fn serve_in_background(app: &App, requests: Requests, pages: fn(&mut ServiceConfig)) {
    let build = async {
        let routes = actix_web::App::new()
            .configure(|config| everything(config, pages))
            .app_data(app.clone())
            .default_service(web::to(no_route))
            .wrap(from_fn(transfer::revalidate_and_compress));
        routes.into_factory().new_service(AppConfig::default()).await
    };
    requests.serve(app, build).await;
}

fn everything(config: &mut ServiceConfig, pages: fn(&mut ServiceConfig)) {
    routes(&mut Routes::Served(config));
    config.service(web::redirect("/docs", "/docs/")).route("/docs/{file:.*}", web::get().to(swagger_ui));
    pages(config);
}

/// What speaks HTTP on each connection of one thread. actix's own `HttpServer` lets nobody see a connection first.
async fn connections<R: FnOnce(&mut ServiceConfig)>(
    app: &App,
    routes: R,
    keep_alive: KeepAlive,
) -> Result<impl Service<TcpStream, Response = (), Error = DispatchError, Future: 'static> + use<R>, ()> {
    let cors = actix_cors::Cors::default()
        .allow_any_origin()
        .send_wildcard()
        .allow_any_method()
        .allow_any_header()
        .expose_headers(["etag", "retry-after", "x-request-id", "content-disposition"])
        .max_age(86_400);
    let requests = actix_web::App::new()
        .configure(routes)
        .app_data(app.clone())
        .default_service(web::to(no_route))
        .wrap(from_fn(transfer::revalidate_and_compress))
        .wrap(from_fn(admission::admit))
        .wrap(from_fn(head::answer_as_get))
        .wrap(from_fn(gate::identify_and_log))
        .wrap(cors);
    let watcher = app.clone();
    HttpService::build()
        .graceful_shutdown_signal(move || {
            let app = watcher.clone();
            async move { app.stopping().await }
        })
        .keep_alive(keep_alive)
        .client_disconnect_timeout(Duration::from_secs(1))
        .tcp_nodelay(true)
        // A connection keeps a buffer as large as the most that it has held, and a hall has thousands.
        .h1_write_buffer_size(4096)
        .finish(map_config(requests, |()| AppConfig::default()))
        .tcp()
        .new_service(())
        .await
}

async fn swagger_ui(name: web::Path<String>) -> Result<HttpResponse> {
    built_in::serve(&format!("docs/{name}"), || {
        // Swagger UI would otherwise send the spec's address to an online validator.
        let config = Config::from("/openapi.json").validator_url("none");
        let file = utoipa_swagger_ui::serve(&name, config.into()).map_err(Error::internal)?;
        let file = file.ok_or_else(|| Error::not_found("file"))?;
        Ok(File { content_type: file.content_type, bytes: file.bytes })
    })
}

/// The methods that each path takes.
static METHODS: LazyLock<Vec<(ResourceDef, String)>> = LazyLock::new(|| {
    #[derive(Default, Deserialize)]
    struct Document {
        paths: BTreeMap<String, BTreeMap<String, IgnoredAny>>,
    }
    let paths = serde_json::from_str::<Document>(spec::COMMITTED).unwrap_or_default().paths.into_iter();
    let methods = |item: BTreeMap<String, _>| {
        item.into_keys().collect::<Vec<_>>().join(", ").to_uppercase().replace("GET", "GET, HEAD")
    };
    paths.map(|(path, item)| (ResourceDef::new(path), methods(item))).collect()
});

async fn no_route(request: HttpRequest) -> HttpResponse {
    let known = METHODS.iter().filter(|(path, _)| path.is_match(request.path()));
    let Some((_, methods)) = known.min_by_key(|(path, _)| path.pattern().map(|path| path.matches('{').count())) else {
        return Error::new(&codes::NOT_FOUND, "There is no such route. /docs lists them.").error_response();
    };
    let mut response = Error::new(&codes::METHOD_NOT_ALLOWED, format!("This path takes {methods}.")).error_response();
    if let Ok(methods) = HeaderValue::from_str(methods) {
        response.headers_mut().insert(header::ALLOW, methods);
    }
    response
}

pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    actix_web::rt::System::new().block_on(work)
}
