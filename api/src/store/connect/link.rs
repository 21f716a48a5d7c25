//! Drives one connection, and cuts it when an answer is overdue. A frozen server sends no error and closes nothing.

use std::{
    future::poll_fn,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    time::Duration,
};

use tokio::{
    io::{AsyncRead, AsyncWrite},
    sync::{mpsc, watch},
    time::{MissedTickBehavior, interval},
};
use tokio_postgres::{AsyncMessage, Client, Notification, Socket};

/// An open connection. Once it is cut, all that waits on `client` fails.
pub struct Link {
    pub client: Client,
    pub notifications: mpsc::UnboundedReceiver<Notification>,
    pub countdown: Countdown,
}

/// The seconds that are left for an answer. They are counted one by one, so that a stall of Herald's own is not taken
/// for the server's.
#[derive(Clone, Default)]
pub struct Countdown(Arc<AtomicU32>);

impl Countdown {
    const STOPPED: u32 = 0;
    const RUN_OUT: u32 = 1;

    pub fn start(&self, seconds: u32) {
        self.0.store(Self::RUN_OUT + seconds, Ordering::Relaxed);
    }

    pub fn stop(&self) {
        self.0.store(Self::STOPPED, Ordering::Relaxed);
    }

    pub fn has_run_out(&self) -> bool {
        self.0.load(Ordering::Relaxed) == Self::RUN_OUT
    }

    async fn run_out(&self) {
        let mut seconds = interval(Duration::from_secs(1));
        seconds.set_missed_tick_behavior(MissedTickBehavior::Delay);
        seconds.reset();
        while !self.has_run_out() {
            seconds.tick().await;
            let _ = self
                .0
                .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| (left > Self::RUN_OUT).then(|| left - 1));
        }
    }
}

impl Link {
    /// Any change of `cut` cuts it too.
    pub fn drive<T: AsyncRead + AsyncWrite + Unpin + Send + 'static>(
        (client, mut connection): (Client, tokio_postgres::Connection<Socket, T>),
        mut cut: watch::Receiver<()>,
    ) -> Self {
        let ((heard, notifications), countdown) = (mpsc::unbounded_channel(), Countdown::default());
        let own = countdown.clone();
        let messages = async move {
            while let Some(Ok(message)) = poll_fn(|context| connection.poll_message(context)).await {
                if let AsyncMessage::Notification(notification) = message {
                    let _ = heard.send(notification);
                }
            }
        };
        tokio::spawn(async move {
            tokio::select! {
                biased;
                () = messages => {}
                Ok(()) = cut.changed() => {}
                () = own.run_out() => tracing::warn!("PostgreSQL did not answer in time, and a connection was cut"),
            }
        });
        Self { client, notifications, countdown }
    }

    /// Begins a transaction that may take as long as it takes, whatever timeouts the user or the database has.
    pub async fn begin_untimed(&self, modes: &str) -> Result<(), tokio_postgres::Error> {
        self.client.batch_execute(&format!("BEGIN {modes}; SET LOCAL statement_timeout = 0; {}", lift(true))).await
    }

    /// The same for all that follows.
    pub async fn lift_timeouts(&self) -> Result<(), tokio_postgres::Error> {
        self.client.batch_execute(&format!("SET statement_timeout = 0; {}", lift(false))).await
    }

    /// The first column of the first row. It prepares nothing, so it is safe behind any pooler.
    pub async fn ask(&self, query: &str) -> Result<String, tokio_postgres::Error> {
        let first = self.client.simple_query(query).await?.into_iter().find_map(|message| match message {
            tokio_postgres::SimpleQueryMessage::Row(row) => row.get(0).map(str::to_owned),
            _ => None,
        });
        Ok(first.unwrap_or_default())
    }
}

/// Not every version has each of these.
fn lift(is_local: bool) -> String {
    let names = "'lock_timeout', 'idle_in_transaction_session_timeout', 'idle_session_timeout', 'transaction_timeout'";
    format!("SELECT set_config(name, '0', {is_local}) FROM pg_settings WHERE name IN ({names})")
}
