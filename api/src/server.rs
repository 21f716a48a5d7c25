//! One running instance: its HTTP server and the work beside it.

use std::{
    io,
    net::{SocketAddr, TcpListener},
    thread,
};

use anyhow::Context;
use tokio::sync::oneshot;

use crate::{app::App, http, jobs, pages, services, workers};

pub struct Server {
    listener: TcpListener,
}

impl Server {
    pub fn bind(address: &str) -> anyhow::Result<Self> {
        let listener = TcpListener::bind(address).with_context(|| format!("cannot listen on {address}"))?;
        // The standard library's backlog of 128 is too short for a hall that connects at once.
        rustix::net::listen(&listener, 4096)?;
        Ok(Self { listener })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves until `stop` resolves and the requests in flight are answered. Run it inside `block_on`.
    pub async fn run(self, app: &App, stop: impl Future<Output = ()>) -> anyhow::Result<()> {
        let signal = async {
            stop.await;
            app.begin_stopping();
        };
        let (handover, bell_stopped) = start_bell(app.clone(), self.address()?)?;
        let (background, _keep_running) = start_background(app.clone())?;
        let serve = async {
            let served = http::serve::serve(app, self.listener, handover, background, pages::routes).await;
            app.begin_stopping();
            bell_stopped.await.context("the Bell's thread has panicked")?.and(served).map_err(anyhow::Error::from)
        };
        tokio::select! {
            served = serve => served,
            _ = async { tokio::join!(signal, jobs::run(app), app.streams.relay(app.instance), app.streams.database.watch()) } => Ok(()),
        }
    }

    /// Runs `work` on the single-threaded runtime that services and jobs expect.
    pub fn block_on<T>(work: impl Future<Output = T>) -> T {
        http::serve::block_on(work)
    }
}

/// Live Bell games and their sockets have a thread to themselves, so that no other work comes between a ring and its
/// stamp. It ends when `app` has stopped.
fn start_bell(app: App, address: SocketAddr) -> io::Result<(http::Handover, oneshot::Receiver<io::Result<()>>)> {
    let ((handover, arrivals), (report, stopped)) = (http::Handover::new(), oneshot::channel());
    let run = async move || {
        tokio::join!(http::serve::serve_bell_sockets(&app, arrivals), services::bell::run(&app, address)).0
    };
    thread::Builder::new().name("bell".into()).spawn(move || drop(report.send(Server::block_on(run()))))?;
    Ok((handover, stopped))
}

/// Slow requests and slow jobs share a thread of low priority, and its connections. It ends when the sender is dropped.
fn start_background(app: App) -> io::Result<(http::admission::Background, oneshot::Sender<()>)> {
    let ((background, requests), (running, ended)) = (http::admission::Background::new(), oneshot::channel());
    let nice = app.settings.nice;
    let run = async move || {
        tokio::select! {
            () = http::serve::serve_in_background(&app, requests, pages::routes) => {}
            () = jobs::run_in_background(&app) => {}
            _ = ended => {}
        }
    };
    workers::spawn_in_background("background", nice, move || Server::block_on(run()))?;
    Ok((background, running))
}
