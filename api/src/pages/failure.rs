//! Shows a browser an error as a page. Any other client gets the problem document.

use actix_web::{
    FromRequest, HttpMessage, HttpRequest,
    body::{BoxBody, MessageBody},
    dev::{ServiceRequest, ServiceResponse},
    http::{StatusCode, header},
    middleware::Next,
};
use minijinja::context;
use url::form_urlencoded;

use super::{Html, Page, page::redirect};
use crate::{
    error::{Error, codes},
    http::admission::TurnedAway,
};

pub async fn as_page(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse<BoxBody>> {
    let turned_away = request.extensions_mut().remove::<TurnedAway>();
    let response = match turned_away {
        Some(TurnedAway(error)) => request.error_response(error),
        None => next.call(request).await?.map_into_boxed_body(),
    };
    let accepted = response.request().headers().get(header::ACCEPT).and_then(|accepted| accepted.to_str().ok());
    let error = response.response().error().and_then(|error| error.as_error::<Error>());
    let Some(error) = error.filter(|_| accepted.is_some_and(|accepted| accepted.contains("text/html"))) else {
        return Ok(response);
    };
    if error.is(&codes::UNAUTHENTICATED) {
        let here = response.request().uri().path_and_query().map_or("/", |here| here.as_str());
        let query = form_urlencoded::Serializer::new(String::new()).append_pair("next", here).finish();
        return Ok(response.into_response(redirect(&format!("/sign-in?{query}"))));
    }
    let (headers, body) = match explain(response.request(), response.status(), error).await {
        Ok(page) => page.into_parts(),
        Err(_) => return Ok(response),
    };
    // The response keeps its error, which the log reads.
    Ok(response.map_body(|head, _| {
        for (name, value) in headers.headers() {
            head.headers.insert(name.clone(), value.clone());
        }
        body
    }))
}

async fn explain(request: &HttpRequest, status: StatusCode, error: &Error) -> Html {
    let page = match status >= StatusCode::TOO_MANY_REQUESTS {
        true => Page::for_nobody(request)?,
        false => Page::extract(request).await.or_else(|_| Page::for_nobody(request))?,
    };
    // Whoever edits a template wants to see why it failed.
    let cause = (cfg!(debug_assertions) && error.is(&codes::INTERNAL)).then(|| error.to_string());
    page.render("error.html", context! { problem => error.problem(), cause })
}
