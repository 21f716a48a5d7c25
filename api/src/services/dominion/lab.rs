//! Fits playtests: the formula, a comparison of rule versions, and the effects of cards.

use std::collections::HashSet;

use herald_domain::{
    dominion::{
        Card, Playtest,
        formula::{Analysis, CardEffects, Comparison, Fit, Game, KingdomFit, Model},
    },
    text::Name,
};

use super::{
    PlaytestFilter, access,
    filter::{bad_parameter, filtered_query},
    kingdoms::WithPars,
};
use crate::{
    services::{bots::known, prelude::*},
    store::dominion::{
        fold,
        selection::{self, Outcome, Setting},
    },
    texts::message,
};

const RESIDUALS: usize = 200;
const MAX_RESIDUALS: usize = 10_000;

filtered_query! {
    FormulaQuery {
        /// How many of the last games each model lists with their residuals.
        #[param(minimum = 0, maximum = 10_000, default = 200)]
        pub residuals: Option<usize>,
        /// Adds `by_kingdom`: the fits of the scores divided by their kingdoms' pars, and whether they predict better.
        pub allow_for_kingdom: Option<bool>,
    }
}

filtered_query! {
    RatingQuery {
        /// The model that rates the games. By default, the recommended one.
        #[param(inline)]
        pub model: Option<Model>,
    }
}

filtered_query! {
    ComparisonQuery {
        /// One rule version.
        #[param(value_type = String, required = true, min_length = 1, max_length = 100)]
        pub first: Option<Name>,
        /// The other.
        #[param(value_type = String, required = true, min_length = 1, max_length = 100)]
        pub second: Option<Name>,
        /// The model that rates the games. By default, the one recommended for both versions' games together.
        #[param(inline)]
        pub model: Option<Model>,
    }
}

/// Games to fit without storing them.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FitRequest {
    /// Playtests, of which only `score`, `turns`, `rules`, `kingdom` and `misplayed` matter here.
    #[schema(value_type = Vec<Playtest>)]
    games: Vec<SentGame>,
    /// Fits the misplayed games too.
    #[serde(default)]
    include_misplayed: bool,
    /// How many of the last games each model lists with their residuals.
    #[schema(minimum = 0, maximum = 10_000, default = 200)]
    residuals: Option<usize>,
    /// Adds `by_kingdom`, from the pars that are known under the designer's versions.
    #[serde(default)]
    allow_for_kingdom: bool,
}

#[derive(Debug, Deserialize)]
#[serde(from = "Playtest")]
struct SentGame {
    game: Game,
    setting: Setting,
    misplayed: bool,
}

impl From<Playtest> for SentGame {
    fn from(sent: Playtest) -> Self {
        let spelled = |name: &Name| Card::named(name).map_or("", Card::name);
        let setting = Setting::new(sent.rules.as_deref(), None, sent.kingdom.iter().map(spelled));
        Self { game: Game::from(&sent), setting, misplayed: sent.misplayed }
    }
}

fn residuals(asked: Option<usize>) -> Result<usize, String> {
    let count = asked.unwrap_or(RESIDUALS);
    if count > MAX_RESIDUALS { Err(format!("`residuals` is at most {MAX_RESIDUALS}.")) } else { Ok(count) }
}

pub async fn fit(app: &App, request: FitRequest) -> Result<Analysis> {
    let residuals = residuals(request.residuals).map_err(|detail| Error::invalid("/residuals", detail))?;
    let counted = request.games.into_iter().filter(|sent| request.include_misplayed || !sent.misplayed);
    let (games, settings): (Vec<Game>, Vec<Setting>) = counted.map(|sent| (sent.game, sent.setting)).unzip();
    let pars = match request.allow_for_kingdom {
        true => Some(known::pars_of(&mut *app.connection().await?, &settings).await?),
        false => None,
    };
    app.compute(move || {
        let versions: HashSet<_> = settings.iter().map(|it| &it.rules).filter(|name| !name.is_empty()).collect();
        let mut analysis = Analysis::of(&games, versions.len(), residuals);
        analysis.by_kingdom = pars.map(|pars| {
            let pars = pars.into_iter().map(|known| known.map(|known| known.par));
            KingdomFit::of(&games.iter().copied().zip(pars).collect::<Vec<_>>())
        });
        analysis
    })
    .await
}

/// Stored games with their rule versions.
pub(super) struct Games(pub Vec<Outcome<Option<String>>>);

impl Games {
    pub async fn load(app: &App, caller: &Caller, filter: &PlaytestFilter) -> Result<Self> {
        let connection = &mut *app.connection().await?;
        let collection = access::open(connection, caller, Action::Read, filter.study_id).await?;
        selection::with_rules(connection, collection, &filter.fair_games()?).await.map(Self)
    }

    pub fn in_order(&self) -> Vec<Game> {
        let mut games: Vec<_> = self.0.iter().map(game).collect();
        games.sort_unstable_by_key(|game| game.id);
        games
    }

    pub fn rule_versions(&self) -> usize {
        self.0.iter().filter_map(|(.., rules)| rules.as_ref()).collect::<HashSet<_>>().len()
    }
}

fn game<T>(&(id, score, turns, _): &Outcome<T>) -> Game {
    Game { id: Some(id.into()), score, turns }
}

/// The model asked for, which the games must support, or else the recommended one if there is any.
pub(super) fn chosen_fit(model: Option<Model>, games: &[Game]) -> Result<Option<Fit>> {
    let Some(model) = model else { return Ok(Fit::recommended(games)) };
    let unsupported = |reason| Error::new(&codes::dominion::MODEL_UNSUPPORTED, reason).with("reason", reason);
    Fit::new(model, games).map(Some).map_err(unsupported)
}

pub async fn formula(app: &App, caller: &Caller, query: &FormulaQuery) -> Result<Analysis> {
    let residuals = residuals(query.residuals).map_err(|detail| bad_parameter("residuals", detail))?;
    let filter = PlaytestFilter::from(query);
    let (criteria, mut with_pars) = (filter.fair_games()?, None);
    let (games, given_up) = {
        let connection = &mut *app.connection().await?;
        let collection = access::open(connection, caller, Action::Read, filter.study_id).await?;
        if query.allow_for_kingdom == Some(true) {
            with_pars = Some(WithPars::load(connection, collection, &criteria, &[]).await?);
        }
        let games = Games(selection::with_rules(connection, collection, &criteria).await?);
        (games, store::dominion_games::games::given_up(connection, collection, &criteria).await?)
    };
    app.compute(move || {
        let mut analysis = Analysis::of(&games.in_order(), games.rule_versions(), residuals);
        analysis.by_kingdom = with_pars.as_ref().map(WithPars::fit);
        analysis.given_up = Some(given_up);
        analysis
    })
    .await
}

pub async fn compare(app: &App, caller: &Caller, query: &ComparisonQuery) -> Result<Comparison> {
    let version = |parameter, name: &Option<Name>| {
        name.as_deref().map(fold).ok_or_else(|| bad_parameter(parameter, message!("detail.lab.rules", parameter)))
    };
    let games = Games::load(app, caller, &query.into()).await?;
    let (versions, model) = ([version("first", &query.first)?, version("second", &query.second)?], query.model);
    if versions[0] == versions[1] {
        return Err(bad_parameter("second", message!("detail.lab.same_rules")));
    }
    app.compute(move || {
        let under =
            |version: String| games.0.iter().filter(|(.., rules)| rules.as_ref() == Some(&version)).map(game).collect();
        let [first, second]: [Vec<Game>; 2] = versions.map(under);
        let fit = chosen_fit(model, &[&first[..], &second].concat())?;
        Ok(Comparison::of(fit.map(|fit| fit.formula()), &first, &second))
    })
    .await?
}

pub async fn card_effects(app: &App, caller: &Caller, query: &RatingQuery) -> Result<CardEffects> {
    let (filter, model) = (PlaytestFilter::from(query), query.model);
    let rows = {
        let connection = &mut *app.connection().await?;
        let collection = access::open(connection, caller, Action::Read, filter.study_id).await?;
        selection::with_kingdoms(connection, collection, &filter.fair_games()?).await?
    };
    app.compute(move || {
        let games: Vec<_> = rows.iter().map(game).collect();
        let formula = chosen_fit(model, &games)?.map(|fit| fit.formula());
        Ok(CardEffects::of(formula, games.into_iter().zip(rows.iter().map(|(.., kingdom)| &**kingdom))))
    })
    .await?
}
