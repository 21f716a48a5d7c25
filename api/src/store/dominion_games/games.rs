//! The list of games.

use serde::{Serialize, de::DeserializeOwned};

use super::Status;
use crate::store::{
    dominion::{Collection, selection::Criteria},
    prelude::*,
    schema::{dominion_games, dominion_games::dsl as column, streams},
};

/// What games are chosen and ranked by.
#[derive(Debug, PartialEq, Queryable, Selectable, Insertable, AsChangeset)]
#[diesel(table_name = dominion_games, treat_none_as_null = true, treat_none_as_default_value = false)]
pub struct Row {
    pub study_id: Option<StudyId>,
    /// Only for the try that counts.
    pub challenge_id: Option<ChallengeId>,
    pub status: String,
    pub misplayed: bool,
    pub score: Option<i32>,
    pub turns: i32,
    /// Folded.
    pub rules: String,
    pub kingdom: Vec<String>,
    pub started_at: Time,
}

/// A try that is on its challenge's leaderboard.
#[derive(Debug, Queryable)]
pub struct Ranked {
    pub account: AccountId,
    pub score: i32,
    pub turns: i32,
}

impl Status {
    /// As a row holds it.
    pub fn word(self) -> Result<String> {
        to_word(self)
    }
}

pub async fn save(tx: &mut Tx, id: Uuid, row: &Row, summary: &impl Serialize) -> Result<()> {
    let summary = column::summary.eq(Json(serde_json::value::to_raw_value(summary)?));
    let owner = streams::table.find(id).select(streams::owner_id).single_value();
    let insert =
        insert_into(dominion_games::table).values((column::id.eq(id), column::owner_id.eq(owner), row, summary));
    insert.on_conflict(column::id).do_update().set((row, as_inserted!(column::summary))).run(tx).await
}

pub async fn find<S: DeserializeOwned + Send + 'static>(
    connection: &mut Connection,
    id: Uuid,
) -> Result<Option<(Row, S)>> {
    let query = dominion_games::table.find(id).select((Row::as_select(), column::summary));
    Ok(query.get_result::<(Row, Json<S>)>(connection).await.optional()?.map(|(row, Json(summary))| (row, summary)))
}

/// The owner's summaries, newest first.
pub async fn list<S: DeserializeOwned + Send + 'static>(
    connection: &mut Connection,
    owner: AccountId,
    status: Option<Status>,
    before: Option<Uuid>,
    limit: u32,
) -> Result<Vec<S>> {
    let own = column::owner_id.eq(owner).and(column::id.lt(before.unwrap_or(Uuid::max())));
    let wanted = coalesce::<sql_types::Text, _, _>(status.map(to_word).transpose()?, column::status);
    let query = dominion_games::table.filter(own.and(column::status.eq(wanted)));
    let query = query.order(column::id.desc()).limit(limit.into()).select(column::summary);
    Ok(query.load(connection).await?.into_iter().map(|Json(summary)| summary).collect())
}

/// How many games were given up that would have met the criteria, misplayed or not.
pub async fn given_up(connection: &mut Connection, collection: Collection, criteria: &Criteria) -> Result<u64> {
    // Only a playtest has these.
    if criteria.player.is_some() || criteria.strategy.is_some() || criteria.import.is_some() {
        return Ok(0);
    }
    if criteria.played_in_herald == Some(false) {
        return Ok(0);
    }
    let given_up = column::status.eq(to_word(Status::GivenUp)?).and(column::kingdom.contains(&criteria.cards));
    let mut query = dominion_games::table.filter(given_up).count().into_boxed();
    query = match collection {
        Collection::Own(owner) => query.filter(column::owner_id.eq(owner).and(column::study_id.is_null())),
        Collection::Study(study) => query.filter(column::study_id.eq(study)),
    };
    if !criteria.rules.is_empty() {
        query = query.filter(column::rules.eq_any(&criteria.rules));
    }
    if let Some(author) = criteria.author {
        query = query.filter(column::owner_id.eq(author));
    }
    if let Some(from) = criteria.from {
        query = query.filter(column::started_at.ge(from.local));
    }
    if let Some(before) = criteria.before {
        query = query.filter(column::started_at.lt(before.local));
    }
    Ok(query.get_result::<i64>(connection).await?.unsigned_abs())
}

/// In the order in which they were started.
pub async fn ranked(connection: &mut Connection, challenge: ChallengeId) -> Result<Vec<Ranked>> {
    let fair = column::challenge_id.eq(challenge).and(column::score.is_not_null()).and(not(column::misplayed));
    let columns = (column::owner_id.assume_not_null(), column::score.assume_not_null(), column::turns);
    Ok(dominion_games::table.filter(fair).order(column::id).select(columns).load(connection).await?)
}
