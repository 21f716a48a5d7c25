//! Publishes a fit as a numbered formula that never changes.

use chrono::{DateTime, Utc};
use herald_domain::{
    dominion::formula::{Analysis, Caveat, Coefficients, Formula, Intervals, KingdomFit, Model, Par, Wording},
    text::Name,
};

use super::{
    PlaytestFilter, PlaytestView, StudyEvent, access, events,
    kingdoms::{KeptPar, WithPars},
    lab::{Games, chosen_fit},
    rating::Rating,
};
use crate::{
    services::prelude::*,
    store::dominion::{Collection, fold, formulas, selection},
    texts::message,
};

const MAX_FORMULAS: i32 = 1_000;

/// What to publish.
#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewFormula {
    pub name: Option<Name>,
    /// By default, the recommended one.
    pub model: Option<Model>,
    /// Also publishes `by_kingdom`.
    #[serde(default)]
    pub allow_for_kingdom: bool,
}

/// A fit, frozen as it was when it was published.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct PublishedFormula {
    /// From 1, among your own formulas or among a study's.
    pub number: i32,
    pub name: Option<Name>,
    pub published_at: DateTime<Utc>,
    /// Which games were fitted.
    pub filter: PlaytestFilter,
    /// How many they were.
    pub games: usize,
    pub model: Model,
    pub coefficients: Coefficients,
    pub intervals: Intervals,
    pub loo_rmse: f64,
    pub formula: Wording,
    pub caveats: Vec<Caveat>,
    pub par: Vec<Par>,
    /// Only if it was published with `allow_for_kingdom`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by_kingdom: Option<KingdomFormula>,
}

/// A formula for the score divided by the kingdom's par.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = PublishedKingdomFormula)]
pub struct KingdomFormula {
    pub model: Model,
    pub coefficients: Coefficients,
    /// Whether allowing for the kingdom helped with the games that were fitted.
    pub fit: KingdomFit,
    pub pars: Vec<KeptPar>,
}

impl KingdomFormula {
    fn of(games: WithPars, model: Option<Model>) -> Result<Self> {
        let fit = games.fit();
        let chosen = fit.models.iter().find(|it| Some(it.model) == model.or(fit.recommended));
        let formula = chosen.map(|it| Formula { model: it.model, coefficients: it.coefficients });
        let Some(Formula { model, coefficients }) = formula.filter(|formula| !formula.rewards_slow_play()) else {
            return Err(Error::new(
                &codes::dominion::MODEL_UNSUPPORTED,
                message!("detail.lab.few_pars", n = fit.games),
            ));
        };
        Ok(Self { model, coefficients, fit, pars: games.pars })
    }

    pub(super) fn rater(&self) -> Formula {
        Formula { model: self.model, coefficients: self.coefficients }
    }
}

impl PublishedFormula {
    pub(super) fn rater(&self) -> Formula {
        Formula { model: self.model, coefficients: self.coefficients }
    }
}

pub async fn publish(
    app: &App,
    caller: &Caller,
    once: &Once,
    filter: &PlaytestFilter,
    new: &NewFormula,
) -> Result<Done<PublishedFormula>> {
    let criteria = filter.fair_games()?;
    app.once(once, async |tx| {
        let (collection, _) = access::change(tx, caller, Action::Manage, filter.study_id).await?;
        collection.lock(tx).await?;
        let number = formulas::last_number(tx, collection).await? + 1;
        if number > MAX_FORMULAS {
            return Err(Error::new(&codes::LIMIT_REACHED, message!("detail.lab.formulas", most = MAX_FORMULAS)));
        }
        let games = Games(selection::with_rules(tx, collection, &criteria).await?);
        let with_pars = match new.allow_for_kingdom {
            true => Some(WithPars::load(tx, collection, &criteria, &[]).await?),
            false => None,
        };
        let (now, filter, new) = (tx.now, filter.clone(), new.clone());
        let published = app.compute(move || freeze(&games, with_pars, number, now, filter, new)).await??;
        formulas::insert(tx, collection, number, &criteria.rules, published.rater(), &published).await?;
        events::record(tx, caller, collection, StudyEvent::FormulaPublished { number }).await?;
        Ok(published)
    })
    .await
}

fn freeze(
    stored: &Games,
    with_pars: Option<WithPars>,
    number: i32,
    published_at: DateTime<Utc>,
    filter: PlaytestFilter,
    new: NewFormula,
) -> Result<PublishedFormula> {
    let unsupported = |detail| Error::new(&codes::dominion::MODEL_UNSUPPORTED, detail);
    let games = stored.in_order();
    let fit = chosen_fit(new.model, &games)?.ok_or_else(|| unsupported("A formula needs at least two games."))?;
    let formula = fit.formula();
    if formula.rewards_slow_play() {
        return Err(unsupported("With these games the model's b is negative, so it would reward slow play."));
    }
    let rule_versions = stored.rule_versions();
    Ok(PublishedFormula {
        number,
        name: new.name,
        published_at,
        filter,
        games: games.len(),
        model: formula.model,
        coefficients: formula.coefficients,
        intervals: fit.intervals(),
        loo_rmse: fit.loo_rmse(&games),
        formula: formula.wording(),
        caveats: Analysis::of(&games, rule_versions, 0).caveats_of(formula.model, rule_versions),
        par: fit.par_table(&games),
        by_kingdom: with_pars.map(|games| KingdomFormula::of(games, new.model)).transpose()?,
    })
}

pub async fn list(
    app: &App,
    caller: &Caller,
    study: Option<StudyId>,
    paging: &Paging,
) -> Result<Page<PublishedFormula>> {
    let connection = &mut *app.connection().await?;
    let collection = access::open(connection, caller, Action::Read, study).await?;
    let page =
        formulas::newest_first(connection, collection, paging.after()?.unwrap_or(i32::MAX), paging.fetch()).await?;
    paging.page(page, |last: &PublishedFormula| last.number - 1)
}

pub async fn get(app: &App, caller: &Caller, study: Option<StudyId>, number: i32) -> Result<PublishedFormula> {
    let connection = &mut *app.connection().await?;
    let collection = access::open(connection, caller, Action::Read, study).await?;
    load(connection, collection, number).await
}

/// A stored game by the newest formula for its rules, if one is published.
pub async fn rate(app: &App, caller: &Caller, stored: &PlaytestView) -> Result<Option<Rating>> {
    let (connection, game) = (&mut *app.connection().await?, &stored.game.playtest);
    let collection = access::open(connection, caller, Action::Read, stored.study_id).await?;
    let newest = formulas::newest_for(connection, collection, game.rules.as_deref().map(fold)).await?;
    Ok(newest.map(|(number, formula)| Rating::new(number, formula, game.score, game.turns)))
}

pub(super) async fn load(connection: &mut Connection, collection: Collection, number: i32) -> Result<PublishedFormula> {
    let nearest = formulas::newest_first::<PublishedFormula>(connection, collection, number, 1).await?.pop();
    nearest.filter(|formula| formula.number == number).ok_or_else(|| Error::not_found("formula"))
}
