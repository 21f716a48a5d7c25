//! The row that sums up each match.

mod tallies;

use std::collections::HashMap;

use herald_domain::{
    deck::Seat,
    rebellion::{Match, MatchStatus, Mode, Placing, Player, Tally},
};

pub use tallies::{Among, tallies};

use super::{
    prelude::*,
    schema::{matches, streams},
    streams::Kind,
};

/// The part of a match's row that follows from its log.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Summary {
    pub mode: Mode,
    pub status: MatchStatus,
    pub started: bool,
    pub players: Vec<Player>,
    pub placings: Vec<Placing>,
    pub tally: Option<Tally>,
    pub no_shows: Vec<Seat>,
}

impl Summary {
    pub fn of(game: &Match) -> Self {
        Self {
            mode: game.mode(),
            status: game.status(),
            started: game.has_started(),
            players: game.players().to_vec(),
            placings: game.placings(),
            tally: game.tally(),
            no_shows: game.no_shows(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Row {
    pub id: Uuid,
    pub round: Option<u32>,
    pub table: Option<u32>,
    pub names: HashMap<Uuid, String>,
    pub created_at: Time,
    pub summary: Summary,
}

/// Stores new matches, whose streams exist.
pub async fn insert(connection: &mut Connection, rows: &[Row]) -> Result<()> {
    let insert = insert_rows!(matches, rows, |row| {
        id: row.id,
        round: row.round.map(i64::from),
        table_number: row.table.map(i64::from),
        names: Json(&row.names),
        mode: row.summary.mode.name(),
        status: row.summary.status.name(),
        started: row.summary.started,
        players: Json(&row.summary.players),
        placings: Json(&row.summary.placings),
        tally: row.summary.tally.as_ref().map(Json),
        no_shows: Json(&row.summary.no_shows),
    });
    if rows.is_empty() { Ok(()) } else { insert.run(connection).await }
}

pub fn queue_update(tx: &mut Tx, summaries: &[(Uuid, &Summary)]) {
    use matches::{mode, no_shows, placings, players, started, status, tally};
    let insert = insert_rows!(matches, summaries, |row| {
        id: row.0,
        mode: row.1.mode.name(),
        status: row.1.status.name(),
        started: row.1.started,
        players: Json(row.1.players.clone()),
        placings: Json(row.1.placings.clone()),
        tally: row.1.tally.map(Json),
        no_shows: Json(row.1.no_shows.clone()),
    });
    let upsert = insert
        .on_conflict(matches::id)
        .do_update()
        .set(as_inserted!(mode, status, started, players, placings, tally, no_shows));
    if !summaries.is_empty() {
        tx.queue(upsert);
    }
}

#[derive(Queryable, Selectable)]
#[diesel(table_name = matches)]
struct Stored {
    id: Uuid,
    round: Option<i64>,
    table_number: Option<i64>,
    names: Json<HashMap<Uuid, String>>,
    mode: String,
    status: String,
    started: bool,
    players: Json<Vec<Player>>,
    placings: Json<Vec<Placing>>,
    tally: Option<Json<Tally>>,
    no_shows: Json<Vec<Seat>>,
    #[diesel(select_expression = streams::created_at)]
    created_at: Time,
}

impl Stored {
    fn into_row(self) -> Result<Row> {
        let Self {
            id, started, created_at, names: Json(names), players: Json(players), placings: Json(placings), ..
        } = self;
        let [round, table] = [self.round, self.table_number].map(|number| number?.try_into().ok());
        let (mode, status, tally) = (from_word(self.mode)?, from_word(self.status)?, self.tally.map(|tally| tally.0));
        Ok(Row {
            id,
            round,
            table,
            names,
            created_at,
            summary: Summary { mode, status, started, players, placings, tally, no_shows: self.no_shows.0 },
        })
    }
}

pub async fn find(mut connection: &Connection, id: Uuid) -> Result<Row> {
    let query = matches::table.inner_join(streams::table).filter(matches::id.eq(id)).select(Stored::as_select());
    query.get_result(&mut connection).await.optional()?.ok_or_else(|| Error::not_found("match"))?.into_row()
}

/// Those that exist, in the order asked for.
pub async fn find_all(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<Row>> {
    let query = matches::table.inner_join(streams::table).filter(matches::id.eq_any(ids)).select(Stored::as_select());
    let mut found: HashMap<_, _> = query.load(connection).await?.into_iter().map(|row| (row.id, row)).collect();
    ids.iter().filter_map(|id| found.remove(id)).map(Stored::into_row).collect()
}

/// An account's casual matches, newest first.
pub async fn owned_by(
    connection: &mut Connection,
    owner: AccountId,
    status: Option<MatchStatus>,
    before: Uuid,
    limit: u32,
) -> Result<Vec<Row>> {
    let owned = streams::owner_id.eq(owner).and(streams::kind.eq(to_word(Kind::Match)?)).and(streams::id.lt(before));
    let wanted = matches::status.eq(coalesce::<sql_types::Text, _, _>(status.map(MatchStatus::name), matches::status));
    let query = matches::table
        .inner_join(streams::table)
        .filter(owned.and(wanted))
        .order(streams::id.desc())
        .limit(limit.into());
    query.select(Stored::as_select()).load(connection).await?.into_iter().map(Stored::into_row).collect()
}
