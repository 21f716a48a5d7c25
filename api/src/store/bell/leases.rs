//! Which instance times each live game. Leases run on the database's clock, the only one that instances share.

use std::net::IpAddr;

use diesel::{
    dsl::{IntervalDsl, host},
    query_dsl::methods,
};

use crate::store::{
    prelude::*,
    schema::{bell_leases as leases, streams},
};

/// How long a dead instance keeps a game from going on.
pub const TERM_SECONDS: f64 = 5.0;

/// Takes the lease if it is free, and gives its holder and their address. None if the game is gone.
pub async fn acquire(
    connection: &mut Connection,
    game: Uuid,
    instance: Uuid,
    url: &str,
) -> Result<Option<(Uuid, String)>> {
    let until = later(clock_timestamp(), TERM_SECONDS.seconds());
    let lease = (streams::id, instance.into_sql::<sql_types::Uuid>(), url.into_sql::<sql_types::Text>(), until);
    let take = insert_into(leases::table)
        .values(streams::table.find(game).select(lease).for_key_share())
        .into_columns((leases::game_id, leases::instance, leases::url, leases::expires_at))
        .on_conflict(leases::game_id)
        .do_update()
        .set((leases::instance.eq(instance), leases::url.eq(url), leases::expires_at.eq(until)));
    // One that ends later than any can was taken before the clock stepped back.
    let is_outdated = leases::expires_at.gt(later(clock_timestamp(), (2.0 * TERM_SECONDS).seconds()));
    let is_free = leases::expires_at.le(clock_timestamp()).or(is_outdated).or(leases::instance.eq(instance));
    methods::FilterDsl::filter(take, is_free).run(connection).await?;
    Ok(leases::table.find(game).select((leases::instance, leases::url)).get_result(connection).await.optional()?)
}

/// False if the lease has passed on. Within a transaction it cannot pass on before the commit.
pub async fn renew(connection: &mut Connection, game: Uuid, instance: Uuid) -> Result<bool> {
    let extended = leases::expires_at.eq(later(clock_timestamp(), TERM_SECONDS.seconds()));
    diesel::update(leases::table.find(game).filter(leases::instance.eq(instance)))
        .set(extended)
        .changes_any(connection)
        .await
}

pub async fn release(connection: &mut Connection, game: Uuid, instance: Uuid) -> Result<()> {
    diesel::delete(leases::table.find(game).filter(leases::instance.eq(instance))).run(connection).await
}

/// This machine's address as the database sees it. None over a Unix socket.
pub async fn own_address(connection: &mut Connection) -> Result<Option<IpAddr>> {
    let query = diesel::select(host(inet_client_addr().assume_not_null()).nullable());
    Ok(query.get_result::<Option<String>>(connection).await?.and_then(|address| address.parse().ok()))
}
