//! Finding the instance that runs a game, and running it here if none does.

use std::{
    collections::HashMap,
    mem,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
    },
};

use tokio::{
    sync::{Notify, OnceCell, SetOnce, mpsc},
    task::JoinSet,
};
use uuid::Uuid;

use super::{
    driver,
    handle::{Errand, Table, moving},
};
use crate::{
    app::App,
    error::Result,
    store::{Connection, bell::leases},
    sync::lock,
};

const INBOX: usize = 512;

/// The live games that run on this instance.
#[derive(Default)]
pub struct Tables {
    running: Mutex<HashMap<Uuid, Table>>,
    to_start: Mutex<Vec<(Uuid, mpsc::Receiver<Errand>)>>,
    stopped: AtomicBool,
    wanted: Notify,
    listening_on: SetOnce<SocketAddr>,
    own_url: OnceCell<String>,
}

pub enum Place {
    Here(Table),
    /// The address of the instance that holds the lease.
    Elsewhere(String),
}

pub async fn locate(app: &App, id: Uuid) -> Result<Place> {
    let tables = app.part::<Tables>();
    if let Some(table) = lock(&tables.running).get(&id).filter(|table| !table.0.is_closed()) {
        return Ok(Place::Here(table.clone()));
    }
    if tables.stopped.load(Ordering::Relaxed) {
        return Err(moving());
    }
    let connection = &mut *app.connection().await?;
    let own_url = tables.own_url.get_or_try_init(|| own_url(app, connection)).await?;
    // No lease means that it was released a moment ago, or that the game was deleted.
    let (holder, url) = leases::acquire(connection, id, app.instance, own_url).await?.ok_or_else(moving)?;
    if holder != app.instance {
        return Ok(Place::Elsewhere(url));
    }
    let mut running = lock(&tables.running);
    running.retain(|_, table| !table.0.is_closed());
    let table = running.entry(id).or_insert_with(|| {
        let (sender, inbox) = mpsc::channel(INBOX);
        lock(&tables.to_start).push((id, inbox));
        tables.wanted.notify_one();
        Table(sender)
    });
    Ok(Place::Here(table.clone()))
}

/// Runs this instance's games, on the thread of their sockets, until each has let go of its lease at shutdown.
pub async fn run(app: &App, listening_on: SocketAddr) {
    let tables = app.part::<Tables>();
    let _ = tables.listening_on.set(listening_on);
    let mut games = JoinSet::new();
    loop {
        tokio::select! {
            () = app.stopping() => break,
            Some(_) = games.join_next() => {}
            () = tables.wanted.notified() => {
                for (id, inbox) in mem::take(&mut *lock(&tables.to_start)) {
                    games.spawn_local(driver::drive(app.clone(), id, inbox));
                }
            }
        }
    }
    tables.stopped.store(true, Ordering::Relaxed);
    while games.join_next().await.is_some() {}
    lock(&tables.to_start).clear();
}

async fn own_url(app: &App, connection: &mut Connection) -> Result<String> {
    if let Some(url) = &app.settings.advertise_url {
        return Ok(url.as_str().trim_end_matches('/').to_owned());
    }
    let mut address = *app.part::<Tables>().listening_on.wait().await;
    if address.ip().is_unspecified() {
        // The interface that reaches the database is the likeliest to reach the other instances.
        let loopback: IpAddr = if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() };
        let seen = leases::own_address(connection).await?.filter(|seen| seen.is_ipv4() || address.is_ipv6());
        address.set_ip(seen.unwrap_or(loopback));
    }
    Ok(format!("http://{address}"))
}
