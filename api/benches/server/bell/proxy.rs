//! A TCP proxy on loopback that delays everything by the same time each way.

use std::time::Duration;

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{
        TcpListener, TcpStream,
        tcp::{OwnedReadHalf, OwnedWriteHalf},
    },
    sync::mpsc,
    time::{Instant, sleep_until},
};

/// Gives the URL by which `url` is `delay` away.
pub async fn delayed(url: &str, delay: Duration) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (own, target) = (listener.local_addr().unwrap(), url.trim_start_matches("http://").to_owned());
    tokio::spawn(async move {
        loop {
            let ends = [listener.accept().await.unwrap().0, TcpStream::connect(&target).await.unwrap()];
            let [(from_client, to_client), (from_server, to_server)] = ends.map(|end| {
                end.set_nodelay(true).unwrap();
                end.into_split()
            });
            tokio::spawn(carry(from_client, to_server, delay));
            tokio::spawn(carry(from_server, to_client, delay));
        }
    });
    format!("http://{own}")
}

async fn carry(mut from: OwnedReadHalf, mut to: OwnedWriteHalf, delay: Duration) {
    let (wire, mut in_flight) = mpsc::unbounded_channel();
    let read = async move {
        let mut buffer = [0; 8192];
        while let Ok(length @ 1..) = from.read(&mut buffer).await {
            let _ = wire.send((Instant::now() + delay, buffer[..length].to_vec()));
        }
    };
    let write = async move {
        while let Some((due, bytes)) = in_flight.recv().await {
            sleep_until(due).await;
            let _ = to.write_all(&bytes).await;
        }
    };
    tokio::join!(read, write);
}
