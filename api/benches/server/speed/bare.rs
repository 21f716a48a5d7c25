//! The baseline for the standings: a handler that reads their bytes from one row, and does nothing else.

use std::{cell::Cell, net::TcpListener};

use actix_web::{HttpResponse, HttpServer, dev::ServerHandle, web};
use herald::testing::{Server, Settings};
use tokio_postgres::{Client, NoTls, Statement};

pub struct Bare {
    pub url: String,
    handle: ServerHandle,
}

/// One thread's connections, which take turns.
struct Readers(Vec<(Client, Statement)>, Cell<usize>);

impl Bare {
    /// Puts the standings in a row for it to read. Herald keeps them in none.
    pub async fn store(database_url: &str, tournament: &str, standings: &[u8]) {
        let (client, connection) = tokio_postgres::connect(database_url, NoTls).await.unwrap();
        tokio::spawn(connection);
        let table = "CREATE TABLE IF NOT EXISTS bare_standings (id uuid PRIMARY KEY, standings bytea COMPRESSION lz4)";
        client.batch_execute(table).await.unwrap();
        client
            .execute(&format!("INSERT INTO bare_standings VALUES ('{tournament}', $1)"), &[&standings])
            .await
            .unwrap();
    }

    /// It has as many threads and connections as Herald.
    pub fn start(database_url: String, tournament: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let query = format!("SELECT standings FROM bare_standings WHERE id = '{tournament}'");
        let app = move || {
            let (database_url, query) = (database_url.clone(), query.clone());
            let readers = move || Readers::connect(database_url.clone(), query.clone());
            actix_web::App::new().data_factory(readers).default_service(web::to(read))
        };
        let (send, handle) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            Server::block_on(async {
                let server = HttpServer::new(app).workers(Settings::default().threads.into()).tcp_nodelay(true);
                let server = server.disable_signals().listen(listener).unwrap().run();
                send.send(server.handle()).unwrap();
                server.await.unwrap();
            });
        });
        Self { url, handle: handle.recv().unwrap() }
    }
}

impl Drop for Bare {
    fn drop(&mut self) {
        // The order is sent at once; the future only waits for it to be carried out.
        drop(self.handle.stop(false));
    }
}

impl Readers {
    async fn connect(url: String, query: String) -> Result<Self, tokio_postgres::Error> {
        let mut readers = Vec::new();
        for _ in 0..Settings::default().pool_size {
            let (client, connection) = tokio_postgres::connect(&url, NoTls).await?;
            tokio::spawn(connection);
            let statement = client.prepare(&query).await?;
            readers.push((client, statement));
        }
        Ok(Self(readers, Cell::new(0)))
    }
}

async fn read(readers: web::Data<Readers>) -> HttpResponse {
    let Readers(all, turn) = readers.get_ref();
    let (client, statement) = &all[turn.replace(turn.get() + 1) % all.len()];
    HttpResponse::Ok().body(client.query_one(statement, &[]).await.unwrap().get::<_, Vec<u8>>(0))
}
