//! The things that have a log: their lock, owner and visibility.

use serde::{Deserialize, Serialize};

use super::{
    idempotency, pipelined,
    prelude::*,
    raw::{Lock, locking},
    schema::{bell_players, events, members, seat_tokens, streams},
};
use crate::auth::{Resource, Role, Visibility};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Tournament,
    Match,
    BellGame,
    Study,
    SoloSession,
    Season,
    DominionGame,
}

impl Kind {
    /// Whether a whole hall works on one such log. Its commands then queue, and pass its state on instead of copying it.
    pub fn is_large(self) -> bool {
        self == Self::Tournament
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Tournament => "tournament",
            Self::Match => "match",
            Self::BellGame => "game",
            Self::Study => "study",
            Self::SoloSession => "solo session",
            Self::Season => "season",
            Self::DominionGame => "Dominion game",
        }
    }
}

/// Creates a stream that stands alone, and so is its own root.
pub async fn create(tx: &mut Tx, kind: Kind, id: Uuid, owner: Option<AccountId>, visibility: Visibility) -> Result<()> {
    let row = (
        streams::id.eq(id),
        streams::root_id.eq(id),
        streams::kind.eq(to_word(kind)?),
        streams::owner_id.eq(owner),
        streams::visibility.eq(to_word(visibility)?),
        streams::created_at.eq(tx.now),
    );
    insert_into(streams::table).values(row).run(tx).await
}

/// Creates streams under `root`, whose owner, members and visibility then hold for them.
pub async fn create_under(tx: &mut Tx, kind: Kind, ids: &[Uuid], root: Uuid) -> Result<()> {
    let (kind, now) = (to_word(kind)?, tx.now);
    let insert = insert_rows!(streams, ids, |id| {
        id: id, root_id: root, kind: &kind, visibility: "private", created_at: now,
    });
    insert.run(tx).await
}

/// The stream as `account` stands to it.
pub async fn resource(
    connection: &mut Connection,
    kind: Kind,
    id: Uuid,
    account: Option<AccountId>,
) -> Result<Resource> {
    select(connection, kind, id, account, None).await
}

async fn select(
    mut connection: &Connection,
    kind: Kind,
    id: Uuid,
    account: Option<AccountId>,
    lock: Option<Lock>,
) -> Result<Resource> {
    let (root, inherited) = diesel::alias!(streams as root, members as inherited);
    let membership = members::stream_id.eq(streams::root_id).and(members::account_id.eq(or_nobody(account)));
    let of_season = inherited.field(members::stream_id).nullable().eq(root.field(streams::season_id));
    let query = streams::table
        .inner_join(root.on(root.field(streams::id).eq(streams::root_id)))
        .left_join(members::table.on(membership))
        .left_join(inherited.on(of_season.and(inherited.field(members::account_id).eq(or_nobody(account)))))
        .filter(streams::id.eq(id).and(streams::kind.eq(to_word(kind)?)))
        .select((
            streams::root_id,
            root.fields((streams::owner_id, streams::visibility, streams::head)),
            (members::role.nullable(), inherited.field(members::role).nullable()),
            (streams::owner_id, streams::head),
            streams::created_at,
        ));
    type Row =
        (Uuid, (Option<AccountId>, String, i64), (Option<String>, Option<String>), (Option<AccountId>, i64), Time);
    let row: QueryResult<Row> = match lock {
        Some(lock) => locking(query, lock).get_result(&mut connection).await,
        None => query.get_result(&mut connection).await,
    };
    let (root, (owner, visibility, root_head), (own, inherited), (own_owner, head), created_at) =
        row.optional()?.ok_or_else(|| Error::not_found(kind.noun()))?;
    // After a wait, PostgreSQL reads the locked row again but not those joined to it, so rights may be out of date.
    if root == id && (owner, root_head) != (own_owner, head) {
        return Box::pin(select(connection, kind, id, account, None)).await;
    }
    let roles = own.into_iter().chain(inherited).map(from_word).collect::<Result<Vec<Role>>>()?;
    Ok(Resource {
        noun: kind.noun(),
        id,
        root,
        owner,
        visibility: from_word(visibility)?,
        role: roles.into_iter().reduce(Role::stronger),
        head: head.unsigned_abs(),
        created_at,
    })
}

/// An id that no account has stands for none. Given a null, PostgreSQL would plan a join anew on every use.
pub(super) fn or_nobody(account: Option<AccountId>) -> AccountId {
    account.unwrap_or_default()
}

/// Those of the streams that exist, as someone without a role stands to them.
pub async fn resources(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<Resource>> {
    let root = diesel::alias!(streams as root);
    let query = streams::table.inner_join(root.on(root.field(streams::id).eq(streams::root_id)));
    let own = (streams::id, streams::kind, streams::root_id, streams::head, streams::created_at);
    let query =
        query.filter(streams::id.eq_any(ids)).select((own, root.fields((streams::owner_id, streams::visibility))));
    let mut found = Vec::new();
    type Row = ((Uuid, String, Uuid, i64, Time), (Option<AccountId>, String));
    for ((id, kind, root, head, created_at), (owner, visibility)) in
        query.order(streams::id).load::<Row>(connection).await?
    {
        let (noun, visibility, head) =
            (from_word::<Kind>(kind)?.noun(), from_word(visibility)?, i64::unsigned_abs(head));
        found.push(Resource { noun, id, root, owner, visibility, role: None, head, created_at });
    }
    Ok(found)
}

/// As `resource`, and nobody else appends to the stream until the transaction ends.
pub async fn lock(tx: &mut Tx, kind: Kind, id: Uuid, account: Option<AccountId>) -> Result<Resource> {
    if kind.is_large() {
        tx.turn.take(id)?;
    }
    select(tx, kind, id, account, Some(Lock::Stream)).await
}

/// Locks a tournament and then one of its tables, in one round trip.
pub async fn lock_under(
    tx: &mut Tx,
    tournament: Uuid,
    kind: Kind,
    id: Uuid,
    account: Option<AccountId>,
) -> Result<(Resource, Resource)> {
    tx.turn.take(tournament)?;
    let root = streams::table.find(tournament).select((streams::head, streams::created_at)).for_no_key_update();
    let (mut connection, noun): (&Connection, _) = (tx, Kind::Tournament.noun());
    let root = async {
        root.get_result::<(i64, Time)>(&mut connection).await.optional()?.ok_or_else(|| Error::not_found(noun))
    };
    let ((head, created_at), table) = pipelined(root, select(tx, kind, id, account, Some(Lock::Stream))).await?;
    Ok((Resource { noun, id: tournament, head: head.unsigned_abs(), created_at, ..table }, table))
}

/// Locks several streams, in the order of their ids.
pub async fn lock_all(tx: &mut Tx, ids: &[Uuid]) -> Result<()> {
    streams::table
        .filter(streams::id.eq_any(ids))
        .select(streams::id)
        .order(streams::id)
        .for_no_key_update()
        .run(tx)
        .await
}

pub async fn set_visibility(tx: &mut Tx, id: Uuid, visibility: Visibility) -> Result<()> {
    tx.access_changed.push(id);
    diesel::update(streams::table.find(id)).set(streams::visibility.eq(to_word(visibility)?)).run(tx).await
}

/// Notes that all that is in the logs of `root` and the streams under it came from a file.
pub async fn mark_imported(tx: &mut Tx, root: Uuid) -> Result<()> {
    let all = streams::table.filter(streams::root_id.eq(root));
    diesel::update(all).set(streams::imported_events.eq(streams::head)).run(tx).await
}

/// Notes beforehand that the first `events` of a new log come from a file, so that no webhook takes them for news.
pub async fn expect_imported(tx: &mut Tx, id: Uuid, events: usize) -> Result<()> {
    let events = i64::try_from(events).map_err(Error::internal)?;
    diesel::update(streams::table.find(id)).set(streams::imported_events.eq(events)).run(tx).await
}

/// How many events at the start of a log came from a file.
pub async fn imported_events(connection: &mut Connection, id: Uuid) -> Result<u64> {
    let query = streams::table.find(id).select(streams::imported_events);
    Ok(query.get_result(connection).await.optional()?.map_or(0, i64::unsigned_abs))
}

/// Deletes a stream with its log, the streams under it and every row that refers to them.
pub async fn delete(tx: &mut Tx, id: Uuid) -> Result<()> {
    idempotency::erase_about(tx, &[id]).await?;
    diesel::delete(streams::table.find(id)).run(tx).await?;
    tx.access_changed.push(id);
    Ok(())
}

/// Deletes the account's streams that nobody else can see, and passes each of the others to one of its organizers,
/// or to nobody if it has none. A seat token counts as somebody else, except the account's own in a Bell game and
/// the only one of a match against bots. A tournament goes where its season goes. It gives those that were passed on.
pub async fn disown(tx: &mut Tx, account: AccountId) -> Result<Vec<Uuid>> {
    let owned = streams::table.filter(streams::owner_id.eq(account));
    let its_members = members::table.filter(members::stream_id.eq(streams::id));
    let own_players = bell_players::table.filter(bell_players::account_id.eq(account)).select(bell_players::id);
    let tokens = seat_tokens::table
        .filter(seat_tokens::root_id.eq(streams::id))
        .filter(seat_tokens::holder_id.ne_all(own_players));
    let allowed = case_when::<_, _, sql_types::BigInt>(streams::kind.eq(to_word(Kind::Match)?), 1).otherwise(0);
    let unseen = owned
        .filter(streams::visibility.eq(to_word(Visibility::Private)?))
        .filter(streams::season_id.is_null())
        .filter(not(exists(its_members.filter(members::account_id.ne(account)))))
        .filter(tokens.count().single_value().le(allowed.nullable()));
    let unseen: Vec<Uuid> = unseen.select(streams::id).for_update().load(&mut **tx).await?;
    idempotency::erase_about(tx, &unseen).await?;
    diesel::delete(streams::table.filter(streams::id.eq_any(&unseen))).run(tx).await?;

    let organizers = its_members.filter(members::role.eq(to_word(Role::Organizer)?));
    let heir = organizers.select(members::account_id).order(members::account_id).single_value();
    let of_season = members::table.filter(members::stream_id.nullable().eq(streams::season_id));
    let of_season = of_season.filter(members::role.eq(to_word(Role::Organizer)?));
    let seasons_heir = of_season.clone().select(members::account_id).order(members::account_id).single_value();
    let with_season = diesel::update(owned.filter(exists(of_season))).set(streams::owner_id.eq(seasons_heir));
    let mut passed: Vec<Uuid> = with_season.returning(streams::id).load(&mut **tx).await?;
    let pass_on = diesel::update(owned).set(streams::owner_id.eq(heir)).returning(streams::id);
    passed.extend(pass_on.load::<Uuid>(&mut **tx).await?);
    tx.access_changed.extend(&passed);
    let as_owner = streams::table.find(members::stream_id).filter(streams::owner_id.eq(members::account_id.nullable()));
    diesel::delete(members::table.filter(members::stream_id.eq_any(&passed)).filter(exists(as_owner))).run(tx).await?;
    Ok(passed)
}

/// The next thousand streams by id, and whether each one's events run from 1 to its head without a gap.
pub async fn survey(connection: &mut Connection, after: Uuid) -> Result<Vec<(Uuid, Kind, bool)>> {
    let log = events::table.filter(events::stream_id.eq(streams::id));
    let (count, last) = (log.count().single_value(), log.select(max(events::sequence)).single_value());
    let whole =
        count.assume_not_null().eq(streams::head).and(coalesce::<sql_types::BigInt, _, _>(last, 0).eq(streams::head));
    let query = streams::table.filter(streams::id.gt(after)).order(streams::id).limit(1000);
    let rows: Vec<(Uuid, String, bool)> = query.select((streams::id, streams::kind, whole)).load(connection).await?;
    rows.into_iter().map(|(id, kind, whole)| Ok((id, from_word(kind)?, whole))).collect()
}

/// The ids of the streams that an account owns or has a role in, by itself or through a season. Those that it owns are of `kind`.
macro_rules! owned_or_joined {
    ($account:expr, $kind:expr) => {{
        use $crate::store::schema::{members, streams};
        let (own, roles) = diesel::alias!(streams as own, members as roles);
        let of_kind = own.field(streams::kind).eq(to_word($kind)?);
        let owned = own.filter(own.field(streams::owner_id).eq($account).and(of_kind)).select(own.field(streams::id));
        let joined = || roles.filter(roles.field(members::account_id).eq($account));
        let in_season =
            own.field(streams::season_id).eq_any(joined().select(roles.field(members::stream_id).nullable()));
        owned
            .union_all(joined().select(roles.field(members::stream_id)))
            .union_all(own.filter(in_season).select(own.field(streams::id)))
    }};
}
pub(super) use owned_or_joined;
