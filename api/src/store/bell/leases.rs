//! Which instance times each live game. Leases run on the database's clock, the only one that instances share.

use std::net::IpAddr;

use diesel::{
    OptionalExtension,
    sql_types::{Double, Nullable, Text, Uuid as Id},
};
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use crate::{
    error::Result,
    store::{
        Connection,
        sql::{sql, statement},
    },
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
    let take = statement(
        "INSERT INTO bell_leases AS old
         SELECT id, ?, ?, clock_timestamp() + make_interval(secs => ?) FROM streams WHERE id = ? FOR KEY SHARE
         ON CONFLICT (game_id) DO UPDATE SET instance = excluded.instance, url = excluded.url, expires_at = excluded.expires_at
         WHERE old.expires_at <= clock_timestamp() OR old.instance = excluded.instance",
    );
    take.bind::<Id>(instance)
        .bind::<Text>(url)
        .bind::<Double>(TERM_SECONDS)
        .bind::<Id>(game)
        .execute(connection)
        .await?;
    let holder = sql::<(Id, Text)>("SELECT instance, url FROM bell_leases WHERE game_id = ?");
    Ok(holder.bind::<Id>(game).get_result(connection).await.optional()?)
}

/// False if the lease has passed on. Within a transaction it cannot pass on before the commit.
pub async fn renew(connection: &mut Connection, game: Uuid, instance: Uuid) -> Result<bool> {
    let query = statement(
        "UPDATE bell_leases SET expires_at = clock_timestamp() + make_interval(secs => ?) WHERE game_id = ? AND instance = ?",
    );
    Ok(query.bind::<Double>(TERM_SECONDS).bind::<Id>(game).bind::<Id>(instance).execute(connection).await? == 1)
}

pub async fn release(connection: &mut Connection, game: Uuid, instance: Uuid) -> Result<()> {
    let query = statement("DELETE FROM bell_leases WHERE game_id = ? AND instance = ?");
    query.bind::<Id>(game).bind::<Id>(instance).execute(connection).await?;
    Ok(())
}

/// This machine's address as the database sees it. None over a Unix socket.
pub async fn own_address(connection: &mut Connection) -> Result<Option<IpAddr>> {
    let address: Option<String> =
        sql::<Nullable<Text>>("SELECT host(inet_client_addr())").get_result(connection).await?;
    Ok(address.and_then(|address| address.parse().ok()))
}
