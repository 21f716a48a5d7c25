//! The rows that players' ratings and histories are worked out from, across many tournaments.

use crate::{
    auth::Visibility,
    store::{
        prelude::*,
        schema::{claims, entrants, streams, tournament_seats as seats, tournaments},
        streams::Kind,
    },
};

/// Which tournaments are taken together.
#[derive(Debug, Clone, Copy)]
pub enum Source {
    /// Those that the account owns.
    Owner(Uuid),
    /// Those in which the account has claimed an entry.
    Claims(Uuid),
    /// The public ones among them.
    PublicClaims(Uuid),
}

/// One state of one tournament.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Queryable)]
pub struct Version {
    pub id: Uuid,
    pub created_at: Time,
    pub head: i64,
    /// The entrant that the source's account has claimed.
    pub claimed: Option<Uuid>,
}

/// A hash of a source's versions, and its newest tournament's time, which tells one that was imported again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Queryable)]
pub struct Stamp(Option<i64>, Option<Time>);

#[derive(Debug, Queryable)]
pub struct EventRow {
    pub id: Uuid,
    pub summary: String,
    pub rated: bool,
    pub ranking: Vec<Uuid>,
    pub ranks: Vec<i64>,
}

#[derive(Debug, Queryable)]
pub struct EntryRow {
    pub tournament_id: Uuid,
    pub id: Uuid,
    pub player_id: Uuid,
    pub name: String,
    pub linked_by_hand: bool,
}

/// A seat that was played to a place.
#[derive(Debug, Queryable)]
pub struct PlacedSeat {
    pub tournament_id: Uuid,
    pub match_id: Uuid,
    pub seat: i32,
    pub round: i32,
    pub entrant_id: Uuid,
    pub place: i32,
    pub by_bot: bool,
}

pub struct ResultRows {
    pub events: Vec<EventRow>,
    pub entries: Vec<EntryRow>,
    pub seats: Vec<PlacedSeat>,
}

impl Source {
    /// No tournament has any other visibility than these.
    fn visibilities(self) -> Result<Vec<String>> {
        let all = [Visibility::Public, Visibility::Unlisted, Visibility::Private];
        all.into_iter().take(if matches!(self, Self::PublicClaims(_)) { 1 } else { 3 }).map(to_word).collect()
    }

    /// It differs whenever `versions` does, and is one row however many those are.
    pub async fn stamp(self, connection: &mut Connection) -> Result<Stamp> {
        let (version, newest) = (uuid_hash_extended(streams::id, streams::head), max(streams::created_at));
        Ok(match self {
            Self::Owner(owner) => {
                let owned = streams::owner_id.eq(owner).and(streams::kind.eq(to_word(Kind::Tournament)?));
                streams::table.filter(owned).select((bit_xor(version), newest)).get_result(connection).await?
            }
            Self::Claims(account) | Self::PublicClaims(account) => {
                let wanted = claims::account_id.eq(account).and(streams::visibility.eq_any(self.visibilities()?));
                let hash = bit_xor(uuid_hash_extended(claims::entrant_id, version));
                claims::table
                    .inner_join(streams::table)
                    .filter(wanted)
                    .select((hash, newest))
                    .get_result(connection)
                    .await?
            }
        })
    }

    /// Oldest first.
    pub async fn versions(self, connection: &mut Connection) -> Result<Vec<Version>> {
        use streams::{created_at, head, id};
        Ok(match self {
            Self::Owner(owner) => {
                let owned = streams::owner_id.eq(owner).and(streams::kind.eq(to_word(Kind::Tournament)?));
                let columns = (id, created_at, head, None::<Uuid>.into_sql::<sql_types::Nullable<sql_types::Uuid>>());
                streams::table.filter(owned).select(columns).order(id).load(connection).await?
            }
            Self::Claims(account) | Self::PublicClaims(account) => {
                let wanted = claims::account_id.eq(account).and(streams::visibility.eq_any(self.visibilities()?));
                let columns = (id, created_at, head, claims::entrant_id.nullable());
                claims::table
                    .inner_join(streams::table)
                    .filter(wanted)
                    .select(columns)
                    .order(id)
                    .load(connection)
                    .await?
            }
        })
    }
}

pub async fn results(connection: &mut Connection, ids: &[Uuid]) -> Result<ResultRows> {
    let event = (tournaments::id, tournaments::summary, tournaments::rated, tournaments::ranking, tournaments::ranks);
    let entry = (entrants::tournament_id, entrants::id, entrants::player_id, entrants::name, entrants::linked_by_hand);
    let seat = (
        seats::tournament_id,
        seats::match_id.assume_not_null(),
        seats::seat.assume_not_null(),
        seats::round,
        seats::entrant_id,
        seats::place.assume_not_null(),
        seats::by_bot,
    );
    let placed = seats::tournament_id.eq_any(ids).and(seats::place.is_not_null());
    Ok(ResultRows {
        events: tournaments::table.filter(tournaments::id.eq_any(ids)).select(event).load(connection).await?,
        entries: entrants::table.filter(entrants::tournament_id.eq_any(ids)).select(entry).load(connection).await?,
        seats: seats::table.filter(placed).select(seat).load(connection).await?,
    })
}
