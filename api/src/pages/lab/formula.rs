//! The formula, what it says of cards and rule versions, and its published forms.

use actix_web::{get, web::ServiceConfig};
use minijinja::{Value, context};

use super::{Html, Page, render};
use crate::{
    http::extract::{Path, Query},
    services::{
        Paging,
        dominion::{
            self, PlaytestFilter,
            lab::{self, ComparisonQuery, FormulaQuery, RatingQuery},
            leaderboard::{LeaderboardQuery, leaderboard},
            publications,
        },
    },
};

pub fn routes(routes: &mut ServiceConfig) {
    routes.service(fit).service(card_effects).service(compare).service(newest).service(published);
}

/// Renders a page that has the filters.
async fn filtered(page: &Page, filter: PlaytestFilter, template: &str, view: Value) -> Html {
    let labels = dominion::labels(&page.app, &page.caller, filter.study_id).await?;
    render(page, filter.study_id, template, context! { filter, labels, ..view }).await
}

#[get("/lab/formula")]
async fn fit(page: Page, Query(query): Query<FormulaQuery>) -> Html {
    let query = FormulaQuery { residuals: Some(0), ..query };
    let analysis = lab::formula(&page.app, &page.caller, &query).await?;
    filtered(&page, (&query).into(), "formula", context! { analysis }).await
}

#[get("/lab/formula/cards")]
async fn card_effects(page: Page, Query(query): Query<RatingQuery>) -> Html {
    let effects = lab::card_effects(&page.app, &page.caller, &query).await?;
    filtered(&page, (&query).into(), "effects", context! { effects }).await
}

/// Until the reader chooses, it compares the two versions that were played most.
#[get("/lab/formula/comparison")]
async fn compare(page: Page, Query(mut query): Query<ComparisonQuery>) -> Html {
    let labels = dominion::labels(&page.app, &page.caller, query.study_id).await?;
    if query.first.is_none() && query.second.is_none() {
        let mut played = labels.iter().filter(|label| label.field == "rules").flat_map(|label| label.name.parse());
        (query.first, query.second) = (played.next(), played.next());
    }
    let comparison = match query.first.as_ref().zip(query.second.as_ref()) {
        Some((first, second)) if first != second => Some(lab::compare(&page.app, &page.caller, &query).await?),
        _ => None,
    };
    let filter = PlaytestFilter::from(&query);
    let view = context! { comparison, labels, filter, first => query.first, second => query.second };
    render(&page, query.study_id, "comparison", view).await
}

#[get("/lab/leaderboard")]
async fn newest(page: Page, Query(query): Query<LeaderboardQuery>, paging: Paging) -> Html {
    ranking(&page, None, &query, &paging).await
}

#[get("/lab/leaderboard/{number}")]
async fn published(page: Page, Path(number): Path<i32>, Query(query): Query<LeaderboardQuery>, paging: Paging) -> Html {
    ranking(&page, Some(number), &query, &paging).await
}

async fn ranking(page: &Page, number: Option<i32>, query: &LeaderboardQuery, paging: &Paging) -> Html {
    let (app, caller) = (&page.app, &page.caller);
    let formulas = publications::list(app, caller, query.study_id, &Paging::default()).await?.items;
    let Some(number) = number.or(formulas.first().map(|formula| formula.number)) else {
        return render(page, query.study_id, "leaderboard", context! { formulas }).await;
    };
    let formula = publications::get(app, caller, query.study_id, number).await?;
    let entries = leaderboard(app, caller, number, query, paging).await?;
    filtered(page, query.into(), "leaderboard", context! { formulas, formula, entries }).await
}
