//! Routes that fit playtests and plot them.

use actix_web::{HttpResponse, get, post};
use herald_domain::dominion::formula::{Analysis, CardEffects, Comparison};

use crate::{
    app::App,
    auth::Caller,
    error::Result,
    http::{
        Routes,
        answer::{Answer, ok},
        extract::{Query, Upload, parse_json},
    },
    services::dominion::{
        self,
        lab::{self, ComparisonQuery, FitRequest, FormulaQuery, RatingQuery},
        plots::{self, Plot, PlotQuery},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(get_formula).service(fit_games).service(compare_rules).service(get_card_effects);
    routes.service(plot_games).service(plot_residuals);
}

/// Fit stored playtests
///
/// Fits all four models, recommends one, and says how far that can be trusted. Too few games are no error: the
/// models that they cannot support are in `left_out`.
#[utoipa::path(tag = "Formula", security((), ("bearer" = [])), params(FormulaQuery), responses(
    (status = OK, description = "The fits.", body = Analysis),
))]
#[get("/dominion/formula")]
async fn get_formula(app: App, caller: Caller, query: Query<FormulaQuery>) -> Answer<Analysis> {
    ok(dominion::formula(&app, &caller, &query.0).await?)
}

/// Fit games without storing them
///
/// Answers as `GET /v1/dominion/formula` does, and needs no account. The body may have 4 MiB.
#[utoipa::path(tag = "Formula", request_body = FitRequest, responses(
    (status = OK, description = "The fits.", body = Analysis),
))]
#[post("/dominion/fit")]
async fn fit_games(app: App, body: Upload) -> Answer<Analysis> {
    let request = app.compute(move || parse_json::<FitRequest>(&body.0)).await??;
    ok(lab::fit(&app, request).await?)
}

/// Compare two rule versions
///
/// Rates both versions' games by one formula, and tests whether their mean ratings differ.
#[utoipa::path(tag = "Formula", security((), ("bearer" = [])), params(ComparisonQuery), responses(
    (status = OK, description = "The comparison.", body = Comparison),
    (status = UNPROCESSABLE_ENTITY, description = "`model_unsupported`"),
))]
#[get("/dominion/formula/comparison")]
async fn compare_rules(app: App, caller: Caller, query: Query<ComparisonQuery>) -> Answer<Comparison> {
    ok(lab::compare(&app, &caller, &query.0).await?)
}

/// Get each card's effect
///
/// How much higher games rate with a card in the kingdom than without it. An effect is shrunk the more, the less is
/// known of it, and a card is not ranked before five games had it.
#[utoipa::path(tag = "Formula", security((), ("bearer" = [])), params(RatingQuery), responses(
    (status = OK, description = "The effects.", body = CardEffects),
    (status = UNPROCESSABLE_ENTITY, description = "`model_unsupported`"),
))]
#[get("/dominion/formula/cards")]
async fn get_card_effects(app: App, caller: Caller, query: Query<RatingQuery>) -> Answer<CardEffects> {
    ok(lab::card_effects(&app, &caller, &query.0).await?)
}

/// Plot the games
///
/// Scores against turns, with each model's curve and the 95% band of one.
#[utoipa::path(tag = "Formula", security((), ("bearer" = [])), params(PlotQuery), responses(
    (status = OK, description = "The plot.", body = String, content_type = "image/svg+xml"),
    (status = UNPROCESSABLE_ENTITY, description = "`model_unsupported`"),
))]
#[get("/dominion/formula/games.svg")]
async fn plot_games(app: App, caller: Caller, query: Query<PlotQuery>) -> Result<HttpResponse> {
    plots::draw(&app, &caller, Plot::Games, &query.0).await.map(svg)
}

/// Plot the residuals
///
/// How far each game is from par, against its turns, with the range that should hold 95% of games.
#[utoipa::path(tag = "Formula", security((), ("bearer" = [])), params(PlotQuery), responses(
    (status = OK, description = "The plot.", body = String, content_type = "image/svg+xml"),
    (status = UNPROCESSABLE_ENTITY, description = "`model_unsupported`"),
))]
#[get("/dominion/formula/residuals.svg")]
async fn plot_residuals(app: App, caller: Caller, query: Query<PlotQuery>) -> Result<HttpResponse> {
    plots::draw(&app, &caller, Plot::Residuals, &query.0).await.map(svg)
}

fn svg(image: String) -> HttpResponse {
    HttpResponse::Ok().content_type("image/svg+xml").body(image)
}
