//! One running instance: its HTTP server and the work beside it.

use std::net::{SocketAddr, TcpListener};

use anyhow::Context;

use crate::{app::App, http, jobs, live, services};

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

    pub fn address(&self) -> std::io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves until `stop` resolves and the requests in flight are answered. Run it inside `block_on`.
    pub async fn run(self, app: &App, stop: impl Future<Output = ()>) -> anyhow::Result<()> {
        let signal = async {
            stop.await;
            app.begin_stopping();
        };
        let address = self.address()?;
        let serve = async { tokio::join!(http::serve::serve(app, self.listener), services::bell::run(app, address)).0 };
        tokio::select! {
            served = serve => Ok(served?),
            _ = async { tokio::join!(signal, jobs::run(app), live::announce(app), live::listen(app)) } => Ok(()),
        }
    }

    /// Runs `work` on the single-threaded runtime that services and jobs expect.
    pub fn block_on<T>(work: impl Future<Output = T>) -> T {
        http::serve::block_on(work)
    }
}
