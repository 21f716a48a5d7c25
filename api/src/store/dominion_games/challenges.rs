//! Challenges, and who has tried them.

use std::collections::HashMap;

use chrono::NaiveDate;
use diesel::dsl::count_star;
use herald_domain::solo::Setup;

use super::Status;
use crate::store::{
    prelude::*,
    schema::{challenge_tries as tries, challenges, dominion_games as games},
};

#[derive(Debug, Clone)]
pub struct Stored {
    pub id: ChallengeId,
    pub day: Option<NaiveDate>,
    pub study_id: Option<StudyId>,
    pub name: Option<String>,
    pub setup: Setup,
    pub opens_at: Time,
    pub closes_at: Option<Time>,
}

type Columns = (ChallengeId, Option<NaiveDate>, Option<StudyId>, Option<String>, Json<Setup>, Time, Option<Time>);

impl Stored {
    fn of((id, day, study_id, name, Json(setup), opens_at, closes_at): Columns) -> Self {
        Self { id, day, study_id, name, setup, opens_at, closes_at }
    }

    pub fn is_open(&self, now: Time) -> bool {
        self.closes_at.is_none_or(|end| now < end)
    }
}

/// An account's first try. Both are `None` once its game is deleted.
#[derive(Debug, Clone, Copy)]
pub struct Try {
    pub game_id: Option<Uuid>,
    pub status: Option<Status>,
}

/// Says whether it was stored. A day has only one.
pub async fn insert(tx: &mut Tx, challenge: &Stored) -> Result<bool> {
    let row = (
        challenges::id.eq(challenge.id),
        challenges::day.eq(challenge.day),
        challenges::study_id.eq(challenge.study_id),
        challenges::name.eq(challenge.name.as_deref()),
        challenges::setup.eq(Json(&challenge.setup)),
        challenges::opens_at.eq(challenge.opens_at),
        challenges::closes_at.eq(challenge.closes_at),
    );
    insert_into(challenges::table).values(row).on_conflict_do_nothing().changes_any(tx).await
}

pub async fn by_id(connection: &mut Connection, id: ChallengeId) -> Result<Option<Stored>> {
    Ok(challenges::table.find(id).get_result(connection).await.optional()?.map(Stored::of))
}

pub async fn by_day(connection: &mut Connection, day: NaiveDate) -> Result<Option<Stored>> {
    Ok(challenges::table.filter(challenges::day.eq(day)).get_result(connection).await.optional()?.map(Stored::of))
}

/// A study's, or with none the daily ones, newest first.
pub async fn list(
    connection: &mut Connection,
    study: Option<StudyId>,
    before: Option<Uuid>,
    limit: u32,
) -> Result<Vec<Stored>> {
    let query = challenges::table.filter(challenges::id.lt(before.unwrap_or(Uuid::max()))).into_boxed();
    let query = match study {
        Some(study) => query.filter(challenges::study_id.eq(study)),
        None => query.filter(challenges::study_id.is_null()),
    };
    let found: Vec<Columns> = query.order(challenges::id.desc()).limit(limit.into()).load(connection).await?;
    Ok(found.into_iter().map(Stored::of).collect())
}

pub async fn delete(tx: &mut Tx, id: ChallengeId) -> Result<()> {
    diesel::delete(challenges::table.find(id)).run(tx).await
}

/// Says whether the challenge exists. It then does until the transaction ends.
pub async fn hold(tx: &mut Tx, id: ChallengeId) -> Result<bool> {
    challenges::table.find(id).select(challenges::id).for_key_share().changes_any(tx).await
}

/// Says whether this game is the account's first try.
pub async fn claim_try(tx: &mut Tx, challenge: ChallengeId, account: AccountId, game: Uuid) -> Result<bool> {
    let row = (tries::challenge_id.eq(challenge), tries::account_id.eq(account), tries::game_id.eq(game));
    insert_into(tries::table).values(row).on_conflict_do_nothing().changes_any(tx).await
}

/// By challenge.
pub async fn tries_of(
    connection: &mut Connection,
    account: AccountId,
    among: &[ChallengeId],
) -> Result<HashMap<ChallengeId, Try>> {
    let query = tries::table
        .left_join(games::table.on(games::id.nullable().eq(tries::game_id)))
        .filter(tries::account_id.eq(account).and(tries::challenge_id.eq_any(among)))
        .select((tries::challenge_id, tries::game_id, games::status.nullable()));
    let found: Vec<(ChallengeId, Option<Uuid>, Option<String>)> = query.load(connection).await?;
    let read = |(challenge, game_id, status): (_, _, Option<String>)| {
        Ok((challenge, Try { game_id, status: status.map(from_word).transpose()? }))
    };
    found.into_iter().map(read).collect()
}

/// How many first tries each has.
pub async fn count_tries(connection: &mut Connection, among: &[ChallengeId]) -> Result<HashMap<ChallengeId, i64>> {
    let query = tries::table.filter(tries::challenge_id.eq_any(among)).group_by(tries::challenge_id);
    Ok(query
        .select((tries::challenge_id, count_star()))
        .load::<(ChallengeId, i64)>(connection)
        .await?
        .into_iter()
        .collect())
}

/// How many of each one's first tries were given up.
pub async fn count_given_up(connection: &mut Connection, among: &[ChallengeId]) -> Result<HashMap<ChallengeId, i64>> {
    let given_up = games::challenge_id.eq_any(among).and(games::status.eq(to_word(Status::GivenUp)?));
    let query = games::table.filter(given_up).group_by(games::challenge_id);
    let counts = query.select((games::challenge_id.assume_not_null(), count_star()));
    Ok(counts.load::<(ChallengeId, i64)>(connection).await?.into_iter().collect())
}
