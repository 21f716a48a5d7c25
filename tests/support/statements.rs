//! Counts the statements that reach a database.

use std::{
    collections::HashSet,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use tokio::{
    io::{self, AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream, UnixStream},
};
use tokio_postgres::config::Host;

use super::Database;

/// What Herald sends by its own timers: its search for due jobs, its notices to other instances, and its watchdog.
const UNCOUNTED: [&str; 3] = ["SKIP LOCKED", "pg_notify", "pg_is_in_recovery"];

#[derive(Clone, Default)]
pub struct StatementCounter(Arc<AtomicUsize>);

impl StatementCounter {
    /// The same database, behind a relay that counts.
    pub async fn before(database: &Database) -> (Database, Self) {
        let config: tokio_postgres::Config = database.url.parse().unwrap();
        let Host::Unix(folder) = &config.get_hosts()[0] else { panic!("the cluster listens on TCP") };
        let (socket, counter) = (folder.join(".s.PGSQL.5432"), Self::default());
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (user, name) = (config.get_user().unwrap(), config.get_dbname().unwrap());
        let url = format!("postgres://{user}@{}/{name}?sslmode=disable", listener.local_addr().unwrap());
        let own = counter.clone();
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(own.clone().relay(client, UnixStream::connect(&socket).await.unwrap()));
            }
        });
        (Database::at(&url), counter)
    }

    pub fn reset(&self) {
        self.0.store(0, Ordering::Relaxed);
    }

    pub fn count(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }

    async fn relay(self, mut client: TcpStream, mut server: UnixStream) -> io::Result<()> {
        client.set_nodelay(true)?;
        let ((mut from_client, mut to_client), (mut from_server, mut to_server)) = (client.split(), server.split());
        // Each message but the first starts with its type. `P` prepares a statement, `B` runs one, and `Q` does both.
        let messages = async {
            let (mut kind, mut uncounted) = (0, HashSet::new());
            loop {
                let length = from_client.read_u32().await?;
                let mut body = vec![0; length as usize - 4];
                from_client.read_exact(&mut body).await?;
                let mut texts = body.split(|&byte| byte == 0).map(|text| String::from_utf8_lossy(text).into_owned());
                let (first, second) = (texts.next().unwrap_or_default(), texts.next().unwrap_or_default());
                match kind {
                    b'P' if UNCOUNTED.iter().any(|words| second.contains(words)) => _ = uncounted.insert(first),
                    b'B' if uncounted.contains(&second) => {}
                    b'Q' if UNCOUNTED.iter().any(|words| first.contains(words)) => {}
                    b'B' | b'Q' => _ = self.0.fetch_add(1, Ordering::Relaxed),
                    _ => {}
                }
                to_server.write_all(&[&length.to_be_bytes()[..], &body].concat()).await?;
                kind = from_client.read_u8().await?;
                to_server.write_u8(kind).await?;
            }
        };
        tokio::select! {
            ended = messages => ended,
            ended = io::copy(&mut from_server, &mut to_client) => ended.map(drop),
        }
    }
}
