//! Asks for a kingdom's par, and searches for it.

use herald_domain::{
    dominion::{Card, formula::Interval},
    engine::{self, Buy, Setup, Strategy, Warning},
    par::Search,
    solo::{Message, Rules, Setup as Played},
    text::Name,
};

use super::{
    known::key_of,
    run::{draw_seed, refusal},
    slices,
};
use crate::{
    services::{
        prelude::*,
        quotas::{self, Quota},
        solo,
    },
    store::{
        bots::{
            Status,
            pars::{self, Key, Stored},
        },
        jobs::{self, ParSearch, Progress},
    },
};

/// A game starts no search for an account that has this many under way, which leaves room for those that it asks for.
const UNFINISHED_BY_GAMES: u64 = 2;

/// Whose par to find.
#[derive(Debug, Deserialize, ToSchema)]
#[schema(as = DominionParRequest)]
#[serde(deny_unknown_fields)]
pub struct ParRequest {
    /// A rule version: one of the designer's, or one of yours.
    pub rules: Name,
    /// As many piles as the rules call for, from the first editions of Base, Intrigue and Seaside, in any order.
    #[schema(min_items = 1, max_items = 30)]
    pub kingdom: Vec<Card>,
}

/// What the best bot that was found makes of a kingdom. While the search runs, the figures are the best so far.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = DominionPar)]
pub struct Par {
    pub id: ParId,
    pub status: Status,
    /// From 0 to 1.
    pub progress: f64,
    /// In alphabetical order.
    pub kingdom: Vec<String>,
    /// The mean score divided by the mean turns, in games that had no part in choosing the strategy.
    pub par: Option<f64>,
    /// How well those games fix the figure. A better strategy may exist.
    pub interval: Option<Interval>,
    pub score: Option<f64>,
    pub turns: Option<f64>,
    /// How many games they were.
    pub games: Option<usize>,
    /// A bot run takes it as it is.
    pub strategy: Option<Strategy>,
    /// Its buy list, an entry at a time.
    pub words: Vec<Message>,
    /// The engine's version. A newer engine searches again.
    pub engine: i32,
    pub seed: u64,
    /// In plain turns.
    pub budget: u64,
    /// About your rule version. Only the answer to asking has them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

impl Par {
    fn of(stored: &Stored, warnings: &[Warning]) -> Result<Self> {
        let found = stored.found();
        Ok(Self {
            id: stored.id,
            status: stored.status()?,
            progress: stored.progress,
            kingdom: stored.kingdom.split(',').map(str::to_owned).collect(),
            par: found.map(|found| found.par),
            interval: found.and_then(|found| found.interval),
            score: found.map(|found| found.score),
            turns: found.map(|found| found.turns),
            games: found.map(|found| found.games),
            strategy: found.map(|found| found.strategy.clone()),
            words: found.iter().flat_map(|found| &found.strategy.buy).map(Buy::message).collect(),
            engine: stored.engine,
            seed: stored.seed.cast_unsigned(),
            budget: stored.budget.cast_unsigned(),
            warnings: warnings.to_vec(),
        })
    }

    pub fn is_done(&self) -> bool {
        self.status == Status::Done
    }

    /// The figure, once it is final.
    pub fn known(&self) -> Option<f64> {
        self.par.filter(|_| self.is_done())
    }
}

/// `None` unless par is above 0.
pub fn share(points_a_turn: f64, par: Option<f64>) -> Option<f64> {
    par.filter(|&par| par > 0.0).map(|par| points_a_turn / par)
}

/// A request that the engine can play.
struct Question {
    rules: Rules,
    setup: Setup,
    key: Key,
}

impl Question {
    async fn of(connection: &mut Connection, caller: &Caller, request: &ParRequest) -> Result<Self> {
        let rules =
            solo::rules_named(connection, caller.account(Action::Read).ok(), &request.rules, "/rules").await?.rules;
        let setup = Setup::new(&rules, &request.kingdom).map_err(refusal)?;
        Ok(Self { key: key_of(&rules, &request.kingdom)?, rules, setup })
    }

    async fn answer(&self, connection: &mut Connection) -> Result<Option<Par>> {
        pars::by_key(connection, &self.key).await?.map(|stored| Par::of(&stored, self.setup.warnings())).transpose()
    }
}

/// Starts no search.
pub async fn look_up(app: &App, caller: &Caller, request: &ParRequest) -> Result<Option<Par>> {
    let connection = &mut *app.connection().await?;
    Question::of(connection, caller, request).await?.answer(connection).await
}

/// Starts a search, unless one is under way or done.
pub async fn ask(app: &App, caller: &Caller, request: &ParRequest) -> Result<Par> {
    app.transact(async |tx| {
        let question = Question::of(tx, caller, request).await?;
        match question.answer(tx).await? {
            Some(par) if par.status != Status::Failed => return Ok(par),
            Some(failed) => pars::delete(tx, failed.id).await?,
            None => {}
        }
        let account_id = caller.account(Action::Report)?;
        store::accounts::lock(tx, account_id).await?;
        queue(app, tx, Some(account_id), &question.rules, &request.kingdom).await?;
        question.answer(tx).await?.ok_or_else(Error::start_again)
    })
    .await
}

/// The par of a game's kingdom. Starts no search.
pub async fn find(connection: &mut Connection, game: &Played) -> Result<Option<Par>> {
    let stored = pars::by_key(connection, &key_of(&game.rules, &game.kingdom)?).await?;
    stored.map(|stored| Par::of(&stored, &[])).transpose()
}

/// Starts the search for a game's kingdom, if there has been none and the account has room. Without one, it is Herald's.
pub async fn seek(app: &App, tx: &mut Tx, account: Option<AccountId>, game: &Played) -> Result<()> {
    if find(tx, game).await?.is_some() {
        return Ok(());
    }
    if let Some(account) = account
        && Quota::UnfinishedPars.count(tx, account.into()).await? >= UNFINISHED_BY_GAMES
    {
        return Ok(());
    }
    match queue(app, tx, account, &game.rules, &game.kingdom).await {
        Err(error) if error.is(&codes::LIMIT_REACHED) => Ok(()),
        queued => queued,
    }
}

async fn queue(app: &App, tx: &mut Tx, account_id: Option<AccountId>, rules: &Rules, kingdom: &[Card]) -> Result<()> {
    if let Some(account) = account_id {
        quotas::take(app, tx, Quota::UnfinishedPars, account.into(), 1).await?;
        quotas::take(app, tx, Quota::Pars, account.into(), 1).await?;
    }
    let (id, seed, budget, now) = (new_id(), draw_seed(app), app.settings.search_budget, tx.now);
    if pars::insert(tx, id, &key_of(rules, kingdom)?, account_id, seed, budget).await? {
        let (rules, kingdom, engine) = (rules.clone(), kingdom.to_vec(), engine::VERSION);
        jobs::schedule(tx, &[ParSearch { id, account_id, engine, rules, kingdom, seed, budget }], now).await?;
    }
    Ok(())
}

pub async fn get(app: &App, id: ParId) -> Result<Par> {
    Par::of(&pars::by_id(&mut *app.connection().await?, id).await?.ok_or_else(|| Error::not_found("par"))?, &[])
}

pub async fn search(app: &App, job: ParSearch, progress: &Progress) -> Result<()> {
    let ParSearch { id, engine, rules, kingdom, seed, budget, .. } = job;
    let setup = Setup::new(&rules, &kingdom);
    let step = move |search: &mut Search| {
        search.step(setup.as_ref().map_err(Error::internal)?);
        Ok(search.found().filter(|_| search.is_done()).cloned())
    };
    let show = async |search: &Search| {
        pars::note(&mut *app.connection().await?, id, Status::Running, search.progress(), search.found()).await
    };
    let found = slices::run(app, progress, engine, || Search::new(seed, budget), step, show).await?;
    let (status, progress) = if found.is_some() { (Status::Done, 1.0) } else { (Status::Failed, 0.0) };
    pars::note(&mut *app.connection().await?, id, status, progress, found.as_ref()).await.map(drop)
}
