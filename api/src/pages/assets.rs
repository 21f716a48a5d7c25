//! Styles, scripts and art.

use std::collections::BTreeMap;

use actix_web::{
    get,
    http::header::{self, HeaderValue},
    web::ServiceConfig,
};

use super::{Html, language::Language, page::POLICY, web_files::Web};
use crate::{
    error::{Error, Result},
    http::{
        built_in::{self, File},
        extract::Path,
    },
};

const SCRIPT: &str = "text/javascript; charset=utf-8";

pub fn routes(routes: &mut ServiceConfig) {
    routes.service(texts).service(asset);
}

#[get("/assets/strings/{language}.js")]
async fn texts(Path(code): Path<String>) -> Html {
    let language = Language::from_code(&code).ok_or_else(|| Error::not_found("language"))?;
    serve(&format!("strings/{}", language.code()), || {
        let catalogue = crate::texts::latest();
        // These reach a script already rendered, in a problem document.
        let is_for_scripts = |(key, _): &(&str, &str)| !key.starts_with("detail.") && !key.starts_with("refusal.");
        let strings: BTreeMap<_, _> = catalogue.texts(language).filter(is_for_scripts).collect();
        let script = format!("globalThis.heraldStrings = {};", serde_json::to_string(&strings)?);
        Ok(File { content_type: SCRIPT.into(), bytes: script.into_bytes().into() })
    })
}

#[get("/assets/{name:[a-z0-9/_-]+}.{extension:css|js|png|svg}")]
async fn asset(Path((name, extension)): Path<(String, String)>) -> Html {
    let path = format!("assets/{name}.{extension}");
    serve(&path, || {
        let content_type = match extension.as_str() {
            "css" => "text/css; charset=utf-8",
            "png" => "image/png",
            "svg" => "image/svg+xml",
            _ => SCRIPT,
        };
        let file = Web::get(&path).ok_or_else(|| Error::not_found("file"))?;
        Ok(File { content_type: content_type.into(), bytes: file.data })
    })
}

fn serve(name: &str, build: impl FnOnce() -> Result<File>) -> Html {
    let mut response = built_in::serve(name, build)?;
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    Ok(response)
}
