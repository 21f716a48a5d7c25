//! Challenges: one kingdom and one run of luck for everyone. Herald sets one each day, and a study its own.

use std::collections::HashMap;

use chrono::{DateTime, Datelike, Days, NaiveDate, NaiveTime, SubsecRound, Utc};
use herald_domain::{dominion::Card, text::Name};

use super::{setup::set_up, view::GameResult};
use crate::{
    auth,
    services::{
        bots::{known, pars},
        prelude::*,
        solo::NewSoloSession,
    },
    store::{
        accounts,
        dominion_games::{
            Status,
            challenges::{self, Stored},
            games::{self, Ranked},
        },
        idempotency::{Among, erase_mentions},
    },
    texts::message,
};

const NOUN: &str = "challenge";

/// A challenge for a study to set. Herald draws its seed.
#[derive(Debug, Deserialize, ToSchema)]
#[schema(as = NewDominionChallenge)]
#[serde(deny_unknown_fields)]
pub struct NewChallenge {
    pub study_id: StudyId,
    pub name: Name,
    /// A rule version: one of the designer's, or one of yours, which the testers then need no copy of. `SR091122` by
    /// default.
    pub rules: Option<Name>,
    /// The piles that the kingdom must have. The rest are drawn.
    #[serde(default)]
    #[schema(max_items = 30)]
    pub kingdom: Vec<Card>,
    /// Which of Base, Intrigue and Seaside to draw from. All by default.
    #[schema(max_items = 50)]
    pub sets: Option<Vec<Name>>,
    /// Piles not to draw.
    #[serde(default)]
    #[schema(max_items = 1000)]
    pub exclude: Vec<Card>,
    /// When the leaderboard closes and the seed is shown. Without it, never.
    pub closes_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct DailyQuery {
    /// An earlier day, in UTC. Today by default.
    pub date: Option<NaiveDate>,
}

/// One kingdom, with the same luck for everyone. Start a game with its id as `challenge_id`.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = DominionChallenge)]
pub struct Challenge {
    pub id: ChallengeId,
    /// A daily challenge's day, in UTC.
    pub day: Option<NaiveDate>,
    pub study_id: Option<StudyId>,
    /// Only a study's has one.
    pub name: Option<String>,
    /// The name of its rule version.
    pub rules: String,
    pub kingdom: Vec<Card>,
    pub opens_at: DateTime<Utc>,
    /// A try is ranked only if it is finished before this.
    pub closes_at: Option<DateTime<Utc>>,
    pub is_open: bool,
    /// Left out until it has closed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// Null until the search is done.
    pub par: Option<f64>,
    pub par_id: Option<ParId>,
    /// How many accounts have begun their first try.
    pub tries: i64,
    /// How many of those were given up.
    pub given_up: i64,
    /// Null until you have made a choice in one of its games.
    pub your_try: Option<YourTry>,
}

/// The try that counts.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = DominionChallengeTry)]
pub struct YourTry {
    /// Null once the game is deleted. The try stays used.
    pub game_id: Option<Uuid>,
    pub status: Option<Status>,
    /// Null unless it is on the leaderboard, and in a list of challenges.
    pub rank: Option<usize>,
}

/// A first try that was finished in time and not misplayed.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = DominionChallengePlace)]
pub struct Place {
    /// By points a turn. Equal tries share a rank.
    pub rank: usize,
    pub username: String,
    pub is_you: bool,
    #[serde(flatten)]
    pub result: GameResult,
}

/// Anyone may see a daily challenge, and a study's readers its own.
pub(super) async fn load(connection: &mut Connection, caller: &Caller, id: ChallengeId) -> Result<Stored> {
    let challenge = challenges::by_id(connection, id).await?.ok_or_else(|| Error::not_found(NOUN))?;
    if let Some(study) = challenge.study_id {
        let hidden = |error: Error| if error.is(&codes::NOT_FOUND) { Error::not_found(NOUN) } else { error };
        streams::access(connection, caller, Action::Read, Kind::Study, study.into()).await.map_err(hidden)?;
    }
    Ok(challenge)
}

/// A day's challenge is drawn when the first person asks for it.
pub async fn daily(app: &App, caller: &Caller, query: &DailyQuery) -> Result<Challenge> {
    let today = app.now().date_naive();
    let day = query.date.unwrap_or(today);
    if day > today || day.year() < 0 {
        return Err(Error::not_found(NOUN));
    }
    let stored = challenges::by_day(&mut *app.connection().await?, day).await?;
    let challenge = match stored {
        Some(challenge) => challenge,
        None if day == today => app.transact(async |tx| draw_daily(app, tx, day).await).await?,
        None => return Err(Error::not_found(NOUN)),
    };
    show_one(&mut *app.connection().await?, caller, app.now(), challenge).await
}

async fn draw_daily(app: &App, tx: &mut Tx, day: NaiveDate) -> Result<Stored> {
    let (setup, opens_at) = (set_up(app, tx, None, &NewSoloSession::default()).await?, day.and_time(NaiveTime::MIN));
    let (opens_at, closes_at) = (opens_at.and_utc(), Some(opens_at.and_utc() + Days::new(1)));
    let drawn = Stored { id: new_id(), day: Some(day), study_id: None, name: None, setup, opens_at, closes_at };
    if challenges::insert(tx, &drawn).await? {
        pars::seek(app, tx, None, &drawn.setup).await?;
    }
    challenges::by_day(tx, day).await?.ok_or_else(Error::start_again)
}

pub async fn create(app: &App, caller: &Caller, once: &Once, new: NewChallenge) -> Result<Done<Challenge>> {
    let NewChallenge { study_id, name, rules, kingdom, sets, exclude, closes_at } = new;
    let (owner, wishes) =
        (caller.account(Action::Manage)?, NewSoloSession { rules, kingdom, sets, exclude, seed: None });
    app.once(once, async |tx| {
        auth::authorize_addition(&streams::lock(tx, caller, Action::Manage, Kind::Study, study_id.into()).await?)?;
        if closes_at.is_some_and(|end| end <= tx.now || end.year() > 9999) {
            return Err(Error::invalid("/closes_at", message!("detail.challenge.closes_at")));
        }
        quotas::take(app, tx, Quota::StudyChallenges, study_id.into(), 1).await?;
        let challenge = Stored {
            id: new_id(),
            day: None,
            study_id: Some(study_id),
            name: Some(name.to_string()),
            setup: set_up(app, tx, Some(owner), &wishes).await?,
            opens_at: tx.now.trunc_subsecs(0),
            closes_at: closes_at.map(|end| end.trunc_subsecs(6)),
        };
        challenges::insert(tx, &challenge).await?;
        pars::seek(app, tx, Some(owner), &challenge.setup).await?;
        let now = tx.now;
        show_one(tx, caller, now, challenge).await
    })
    .await
}

pub async fn get(app: &App, caller: &Caller, id: ChallengeId) -> Result<Challenge> {
    let connection = &mut *app.connection().await?;
    let challenge = load(connection, caller, id).await?;
    show_one(connection, caller, app.now(), challenge).await
}

/// Also while its search runs.
pub async fn par(app: &App, caller: &Caller, id: ChallengeId) -> Result<Option<pars::Par>> {
    let connection = &mut *app.connection().await?;
    let challenge = load(connection, caller, id).await?;
    pars::find(connection, &challenge.setup).await
}

pub async fn list(app: &App, caller: &Caller, study: Option<StudyId>, paging: &Paging) -> Result<Page<Challenge>> {
    let connection = &mut *app.connection().await?;
    if let Some(study) = study {
        streams::access(connection, caller, Action::Read, Kind::Study, study.into()).await?;
    }
    let found = challenges::list(connection, study, paging.after()?, paging.fetch()).await?;
    paging.page(show(connection, caller, app.now(), found).await?, |last| last.id)
}

pub async fn may_delete(app: &App, caller: &Caller, challenge: &Challenge) -> Result<bool> {
    let Some(study) = challenge.study_id else { return Ok(false) };
    let study = streams::access(&mut *app.connection().await?, caller, Action::Read, Kind::Study, study.into()).await?;
    Ok(caller.may(Action::Manage, &study))
}

/// Its games and their playtests stay.
pub async fn delete(app: &App, caller: &Caller, id: ChallengeId) -> Result<()> {
    let account = caller.account(Action::Manage)?;
    app.transact(async |tx| {
        let study = load(tx, caller, id).await?.study_id.ok_or_else(auth::daily_challenge_stays)?;
        streams::lock(tx, caller, Action::Manage, Kind::Study, study.into()).await?;
        erase_mentions(tx, id.into(), Among::Account(account)).await?;
        challenges::delete(tx, id).await
    })
    .await
}

pub async fn leaderboard(app: &App, caller: &Caller, id: ChallengeId, paging: &Paging) -> Result<Page<Place>> {
    let (reader, connection) = (caller.account(Action::Read)?, &mut *app.connection().await?);
    let challenge = load(connection, caller, id).await?;
    let par = pars::find(connection, &challenge.setup).await?.and_then(|par| par.known());
    let Page { items, next_cursor } = paging.slice(ranking(connection, id).await?)?;
    let usernames = accounts::usernames(connection, &Vec::from_iter(items.iter().map(|(_, it)| it.account))).await?;
    let place = |(rank, Ranked { account, score, turns })| {
        let (username, result) = (usernames.get(&account)?.clone(), GameResult::new(score, turns.unsigned_abs(), par));
        Some(Place { rank, username, is_you: account == reader, result })
    };
    Ok(Page { items: items.into_iter().filter_map(place).collect(), next_cursor })
}

/// Best first, each with its rank. All have the same par, so points a turn order them as their shares of it do.
async fn ranking(connection: &mut Connection, id: ChallengeId) -> Result<Vec<(usize, Ranked)>> {
    let better = |one: &Ranked, other: &Ranked| (other.score * one.turns).cmp(&(one.score * other.turns));
    let (mut tries, mut ranking) = (games::ranked(connection, id).await?, Vec::<(usize, Ranked)>::new());
    tries.sort_by(better);
    for ranked in tries {
        let tied = ranking.last().filter(|(_, above)| better(above, &ranked).is_eq());
        ranking.push((tied.map_or(ranking.len() + 1, |(rank, _)| *rank), ranked));
    }
    Ok(ranking)
}

async fn show_one(connection: &mut Connection, caller: &Caller, now: Time, stored: Stored) -> Result<Challenge> {
    let mut challenge =
        show(connection, caller, now, vec![stored]).await?.pop().ok_or_else(|| Error::not_found(NOUN))?;
    if let Some(own) = challenge.your_try.as_mut().filter(|own| own.status == Some(Status::Finished)) {
        let is_own = |(_, ranked): &(usize, Ranked)| Some(ranked.account) == caller.actor().account_id();
        own.rank = ranking(connection, challenge.id).await?.into_iter().find(is_own).map(|(rank, _)| rank);
    }
    Ok(challenge)
}

async fn show(connection: &mut Connection, caller: &Caller, now: Time, stored: Vec<Stored>) -> Result<Vec<Challenge>> {
    let ids: Vec<ChallengeId> = stored.iter().map(|challenge| challenge.id).collect();
    let tries = challenges::count_tries(connection, &ids).await?;
    let given_up = challenges::count_given_up(connection, &ids).await?;
    let own = match caller.account(Action::Read) {
        Ok(account) => challenges::tries_of(connection, account, &ids).await?,
        Err(_) => HashMap::new(),
    };
    let known = known::pars_of_setups(connection, &Vec::from_iter(stored.iter().map(|it| &it.setup))).await?;
    let shown = stored.into_iter().zip(known).map(|(challenge, known)| {
        let is_open = challenge.is_open(now);
        let Stored { id, day, study_id, name, setup, opens_at, closes_at } = challenge;
        Challenge {
            id,
            day,
            study_id,
            name,
            rules: setup.rules_name.to_string(),
            kingdom: setup.kingdom,
            opens_at,
            closes_at,
            is_open,
            seed: (!is_open).then_some(setup.seed),
            par: known.map(|known| known.par),
            par_id: known.map(|known| known.id),
            tries: tries.get(&id).copied().unwrap_or(0),
            given_up: given_up.get(&id).copied().unwrap_or(0),
            your_try: own.get(&id).map(|own| YourTry { game_id: own.game_id, status: own.status, rank: None }),
        }
    });
    Ok(shown.collect())
}
