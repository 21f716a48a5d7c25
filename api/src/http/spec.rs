//! The OpenAPI document: what the routes declare, and the errors that follow from it.

use serde_json::{Value, json};
use utoipa::OpenApi;
use utoipa_actix_web::AppExt;

use crate::error::Problem;

#[derive(OpenApi)]
#[openapi(
    info(title = "Herald", license(name = "MIT OR Apache-2.0", identifier = "MIT OR Apache-2.0")),
    components(schemas(Problem))
)]
struct Root;

pub fn document() -> Value {
    let app = actix_web::App::new().into_utoipa_app().openapi(Root::openapi()).configure(super::routes);
    let mut document = json!(app.split_for_parts().1);
    document["components"]["securitySchemes"] = json!({"bearer": {"type": "http", "scheme": "bearer"}});
    document
}
