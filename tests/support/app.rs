//! Herald inside the test's own process, where the test holds its clock and its seed.

use chrono::TimeDelta;
use herald::testing::{App, Server, Settings};
use tokio::sync::oneshot;

use super::{Client, Database};

/// One instance. Dropping it stops it.
pub struct TestApp {
    pub url: String,
    pub database: Database,
    settings: Settings,
    stop: oneshot::Sender<()>,
    stopped: oneshot::Receiver<()>,
}

impl TestApp {
    pub async fn start() -> Self {
        Self::with(|_| {}).await
    }

    pub async fn with(adjust: impl FnOnce(&mut Settings)) -> Self {
        let mut settings = Settings { seed: Some(1), rate_limit: 0, threads: 2, nice: 0, ..Settings::default() };
        settings.search_budget = 100_000;
        adjust(&mut settings);
        Self::on(Database::new().await, settings).await
    }

    /// A second instance, with the same database and clock.
    pub async fn another(&self) -> Self {
        Self::on(self.database.clone(), reseeded(&self.settings)).await
    }

    /// Stops cleanly and starts again on another port. `Client::at` moves a client there.
    pub async fn restart(self) -> Self {
        drop(self.stop);
        let _ = self.stopped.await;
        Self::on(self.database, reseeded(&self.settings)).await
    }

    pub async fn on(database: Database, settings: Settings) -> Self {
        let _ = tracing_subscriber::fmt().with_env_filter("herald=error").with_test_writer().try_init();
        let server = Server::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", server.address().unwrap());
        let ((stop, stopping), (running, stopped), (opened, ready)) =
            (oneshot::channel(), oneshot::channel(), oneshot::channel());
        let (database_url, own_settings) = (database.url.clone(), settings.clone());
        std::thread::spawn(move || {
            Server::block_on(async {
                let app = App::open(&database_url, own_settings).await.unwrap();
                opened.send(()).unwrap();
                server.run(&app, async { stopping.await.unwrap_or(()) }).await.unwrap();
            });
            drop(running);
        });
        ready.await.unwrap();
        Self { url, database, settings, stop, stopped }
    }

    pub fn nobody(&self) -> Client {
        Client::new(&self.url)
    }

    /// Signs up and signs in.
    pub async fn user(&self, username: &str) -> Client {
        self.nobody().sign_up(username).await
    }

    /// Moves Herald's wall clock forward. Access tokens last 15 minutes; `Client::sign_in` gets a new one.
    pub fn advance(&self, by: TimeDelta) {
        self.settings.clock.advance(by);
    }
}

fn reseeded(settings: &Settings) -> Settings {
    Settings { seed: settings.seed.map(|seed| seed + 1), ..settings.clone() }
}
