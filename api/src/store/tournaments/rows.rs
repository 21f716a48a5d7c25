//! A tournament's own row: its summary and standings, ready to serve.

use diesel::{
    OptionalExtension,
    sql_types::{Array, BigInt, Bool, Bytea, Nullable, Text, Timestamptz, Uuid as Id},
};
use diesel_async::RunQueryDsl;
use herald_domain::tournament::TournamentStatus;
use uuid::Uuid;

use crate::{
    auth::Resource,
    clock::Time,
    error::{Error, Result},
    store::{
        Connection,
        sql::{from_word, sql, statement, to_word},
        streams::{Kind, or_nobody},
    },
};

/// What the log does not hold.
#[derive(Debug, Clone)]
pub struct Facts {
    pub created_at: Time,
    pub sign_up_code: Option<String>,
}

/// What is derived from the log for lists.
#[derive(Debug)]
pub struct Listing {
    pub name: String,
    pub status: TournamentStatus,
    pub rated: bool,
    pub summary: String,
}

/// The standings as they are served, and each entrant's rank.
#[derive(Debug)]
pub struct Ranking {
    pub json: Vec<u8>,
    pub entrants: Vec<Uuid>,
    pub ranks: Vec<i64>,
}

pub async fn insert(connection: &mut Connection, id: Uuid) -> Result<()> {
    statement("INSERT INTO tournaments (id) VALUES (?)").bind::<Id>(id).execute(connection).await?;
    Ok(())
}

pub async fn facts(connection: &mut Connection, id: Uuid) -> Result<Facts> {
    let query = sql::<(Timestamptz, Nullable<Text>)>(
        "SELECT created_at, sign_up_code FROM tournaments JOIN streams USING (id) WHERE id = ?",
    );
    let row: Option<(Time, Option<String>)> = query.bind::<Id>(id).get_result(connection).await.optional()?;
    let (created_at, sign_up_code) = row.ok_or_else(unknown)?;
    Ok(Facts { created_at, sign_up_code })
}

pub async fn set_sign_up_code(connection: &mut Connection, id: Uuid, code: Option<&str>) -> Result<()> {
    let query = statement("UPDATE tournaments SET sign_up_code = ? WHERE id = ?");
    query.bind::<Nullable<Text>>(code).bind::<Id>(id).execute(connection).await?;
    Ok(())
}

/// Without a `ranking`, the standings stay as they are.
pub async fn update(connection: &mut Connection, id: Uuid, listing: Listing, ranking: Option<Ranking>) -> Result<()> {
    let (json, entrants, ranks) =
        ranking.map_or((None, None, None), |r| (Some(r.json), Some(r.entrants), Some(r.ranks)));
    statement(
        "UPDATE tournaments SET name = ?, status = ?, rated = ?, summary = ?,
             standings = coalesce(?, standings), ranking = coalesce(?, ranking), ranks = coalesce(?, ranks)
         WHERE id = ?",
    )
    .bind::<Text>(listing.name)
    .bind::<Text>(to_word(listing.status)?)
    .bind::<Bool>(listing.rated)
    .bind::<Text>(listing.summary)
    .bind::<Nullable<Bytea>>(json)
    .bind::<Nullable<Array<Id>>>(entrants)
    .bind::<Nullable<Array<BigInt>>>(ranks)
    .bind::<Id>(id)
    .execute(connection)
    .await?;
    Ok(())
}

pub async fn summary(connection: &mut Connection, id: Uuid) -> Result<String> {
    let query = sql::<Text>("SELECT summary FROM tournaments WHERE id = ?");
    query.bind::<Id>(id).get_result(connection).await.optional()?.ok_or_else(unknown)
}

/// Changes whenever a transaction writes the row.
pub async fn stamp(connection: &mut Connection, id: Uuid) -> Result<i64> {
    let query = sql::<BigInt>("SELECT xmin::text::bigint FROM tournaments WHERE id = ?");
    query.bind::<Id>(id).get_result(connection).await.optional()?.ok_or_else(unknown)
}

pub struct StoredStandings {
    pub stream: Resource,
    /// As [`stamp`] gives it.
    pub stamp: i64,
    /// `None` if the stamp is the one that was known.
    pub json: Option<Vec<u8>>,
}

/// The standings together with what decides who may read them, in one round trip.
pub async fn standings(
    connection: &mut Connection,
    id: Uuid,
    account: Option<Uuid>,
    known_stamp: Option<i64>,
) -> Result<StoredStandings> {
    type Row = (Option<Uuid>, String, Option<String>, i64, Time, i64, Option<Vec<u8>>);
    let query = sql::<(Nullable<Id>, Text, Nullable<Text>, BigInt, Timestamptz, BigInt, Nullable<Bytea>)>(
        "SELECT s.owner_id, s.visibility, m.role, s.head, s.created_at, stamp,
             CASE WHEN stamp IS DISTINCT FROM ? THEN t.standings END
         FROM streams s JOIN (SELECT id, xmin::text::bigint AS stamp, standings FROM tournaments) t USING (id)
         LEFT JOIN members m ON m.stream_id = s.id AND m.account_id = ? WHERE s.id = ?",
    );
    let query = query.bind::<Nullable<BigInt>>(known_stamp).bind::<Id>(or_nobody(account)).bind::<Id>(id);
    let row: Option<Row> = query.get_result(connection).await.optional()?;
    let (owner, visibility, role, head, created_at, stamp, json) = row.ok_or_else(unknown)?;
    let (visibility, role) = (from_word(visibility)?, role.map(from_word).transpose()?);
    let (noun, head) = (Kind::Tournament.noun(), head.unsigned_abs());
    Ok(StoredStandings { stream: Resource { noun, root: id, owner, visibility, role, head, created_at }, stamp, json })
}

/// Summaries, newest first: of those that `account` owns or staffs, or else of the public ones.
pub async fn list(
    connection: &mut Connection,
    account: Option<Uuid>,
    status: Option<TournamentStatus>,
    before: Option<Uuid>,
    limit: u32,
) -> Result<Vec<String>> {
    let query = match account {
        Some(account) => sql::<Text>(
            "SELECT summary FROM tournaments JOIN (
                 SELECT id FROM streams WHERE owner_id = ? AND kind = 'tournament'
                 UNION SELECT stream_id FROM members WHERE account_id = ?
             ) AS own USING (id)
             WHERE id < ? AND status = coalesce(?, status) ORDER BY id DESC LIMIT ?",
        )
        .bind::<Id>(account)
        .bind::<Id>(account),
        None => sql::<Text>(
            "SELECT summary FROM streams JOIN tournaments USING (id) WHERE kind = 'tournament' AND visibility = 'public'
             AND id < ? AND status = coalesce(?, status) ORDER BY id DESC LIMIT ?",
        ),
    };
    let query =
        query.bind::<Id>(before.unwrap_or(Uuid::max())).bind::<Nullable<Text>>(status.map(to_word).transpose()?);
    Ok(query.bind::<BigInt>(i64::from(limit)).load(connection).await?)
}

/// Whether any stream has one of these ids. Imports take turns from here on, so the answer holds until the commit.
pub async fn any_taken(connection: &mut Connection, ids: &[Uuid]) -> Result<bool> {
    statement("SELECT pg_advisory_xact_lock(hashtext('tournament import'))").execute(connection).await?;
    let query = sql::<Bool>("SELECT EXISTS (SELECT FROM streams WHERE id = ANY(?))");
    Ok(query.bind::<Array<Id>>(ids).get_result(connection).await?)
}

fn unknown() -> Error {
    Error::not_found(Kind::Tournament.noun())
}
