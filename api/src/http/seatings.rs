//! The route that plans seatings.

use actix_web::post;

use super::{
    Routes,
    answer::{Answer, ok},
    extract::Json,
};
use crate::{
    app::App,
    services::seatings::{self, SeatingPlan, SeatingRequest},
};

pub fn routes(routes: &mut Routes) {
    routes.service(plan_seatings);
}

/// Plan seatings
///
/// Seats players for several rounds so that they meet as many different people as possible, and seldom attack the
/// same one. It stores nothing and needs no account.
#[utoipa::path(tag = "Seatings", responses((status = OK, description = "The plan.", body = SeatingPlan)))]
#[post("/seatings")]
async fn plan_seatings(app: App, request: Json<SeatingRequest>) -> Answer<SeatingPlan> {
    ok(seatings::plan(&app, request.0).await?)
}
