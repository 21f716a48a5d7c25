//! Puts the routes on a socket.

use std::{collections::BTreeMap, io, net::TcpListener, sync::LazyLock, time::Duration};

use actix_web::{
    HttpRequest, HttpResponse, HttpServer, ResponseError,
    dev::ResourceDef,
    http::header::{self, HeaderValue},
    middleware::from_fn,
    web,
};
use serde::{Deserialize, de::IgnoredAny};
use utoipa_swagger_ui::Config;

use super::{
    Routes,
    built_in::{self, File},
    gate, routes, spec, transfer,
};
use crate::{
    app::App,
    error::{Error, Result, codes},
};

/// How long requests in flight get to finish at shutdown.
const DRAIN_SECONDS: u64 = 15;

/// Serves until `app` is stopping and the requests in flight are answered.
pub async fn serve(app: &App, listener: TcpListener) -> io::Result<()> {
    let (shared, watcher) = (app.clone(), app.clone());
    HttpServer::new(move || {
        let cors = actix_cors::Cors::default()
            .allow_any_origin()
            .send_wildcard()
            .allow_any_method()
            .allow_any_header()
            .expose_headers(["etag", "retry-after", "x-request-id", "content-disposition"])
            .max_age(86_400);
        actix_web::App::new()
            .configure(|config| routes(&mut Routes::Served(config)))
            .app_data(shared.clone())
            .service(web::redirect("/docs", "/docs/"))
            .route("/docs/{file:.*}", web::get().to(swagger_ui))
            .configure(crate::pages::routes)
            .default_service(web::to(no_route))
            .wrap(from_fn(transfer::revalidate_and_compress))
            .wrap(from_fn(gate::admit))
            .wrap(cors)
    })
    .workers(app.settings.threads.into())
    .tcp_nodelay(true)
    // A connection keeps a buffer as large as the most that it has held, and a hall has thousands.
    .h1_write_buffer_size(4096)
    .keep_alive(Duration::from_secs(75))
    .shutdown_signal(async move { watcher.stopping().await })
    .shutdown_timeout(DRAIN_SECONDS)
    .listen(listener)?
    .run()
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
    let methods = |item: BTreeMap<String, _>| item.into_keys().collect::<Vec<_>>().join(", ").to_uppercase();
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
