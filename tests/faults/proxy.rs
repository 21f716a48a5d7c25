//! A loopback proxy that cuts connections in the middle of a request.

use std::{
    io,
    net::SocketAddr,
    sync::{Arc, Mutex},
};

use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt},
    net::{TcpListener, TcpStream, UnixStream},
    sync::{Notify, oneshot},
    time::timeout,
};

use crate::support::PATIENCE;

#[derive(Clone)]
pub enum Upstream {
    Tcp(String),
    Unix(String),
}

#[derive(Debug, Clone, Copy)]
pub enum Cut {
    /// The server gets half of the request.
    Halfway,
    /// The server gets all of it, and is hung up on while it works.
    AtWork,
    /// The server has answered, and the answer is lost.
    Answered,
}

struct Trap {
    bait: &'static [u8],
    cut: Cut,
    sprung: oneshot::Sender<()>,
}

#[derive(Clone)]
pub struct Proxy {
    pub address: SocketAddr,
    upstream: Arc<Mutex<Option<Upstream>>>,
    trap: Arc<Mutex<Option<Trap>>>,
    severed: Arc<Notify>,
}

impl Proxy {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let proxy = Self { address, upstream: Arc::default(), trap: Arc::default(), severed: Arc::default() };
        let own = proxy.clone();
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(own.clone().serve(client));
            }
        });
        proxy
    }

    /// With `None`, new connections are hung up on.
    pub fn point_at(&self, upstream: Option<Upstream>) {
        *self.upstream.lock().unwrap() = upstream;
    }

    /// Cuts the next request that holds `bait`, and waits until it has.
    pub async fn cut_next(&self, bait: &'static [u8], cut: Cut) {
        let (sprung, springing) = oneshot::channel();
        *self.trap.lock().unwrap() = Some(Trap { bait, cut, sprung });
        timeout(PATIENCE, springing).await.expect("no request came").unwrap();
    }

    pub fn cut_all(&self) {
        self.severed.notify_waiters();
    }

    async fn serve(self, client: TcpStream) -> io::Result<()> {
        client.set_nodelay(true)?;
        let upstream = self.upstream.lock().unwrap().clone();
        match upstream {
            Some(Upstream::Unix(path)) => self.relay(client, UnixStream::connect(path).await?).await,
            Some(Upstream::Tcp(address)) => {
                let server = TcpStream::connect(address).await?;
                // A reset, unlike an orderly close, makes Herald drop the request that it is working on.
                server.set_zero_linger()?;
                server.set_nodelay(true)?;
                self.relay(client, server).await
            }
            None => Ok(()),
        }
    }

    async fn relay(&self, mut client: TcpStream, mut server: impl AsyncRead + AsyncWrite + Unpin) -> io::Result<()> {
        let (mut up, mut down) = (vec![0; 1 << 16], vec![0; 1 << 16]);
        let mut severed = std::pin::pin!(self.severed.notified());
        loop {
            tokio::select! {
                () = &mut severed => return Ok(()),
                length = server.read(&mut down) => match length? {
                    0 => return Ok(()),
                    length => client.write_all(&down[..length]).await?,
                },
                length = client.read(&mut up) => {
                    let request @ [_, ..] = &up[..length?] else { return Ok(()) };
                    let baited = |trap: &mut Trap| request.windows(trap.bait.len()).any(|bytes| bytes == trap.bait);
                    let trap = self.trap.lock().unwrap().take_if(baited);
                    if let Some(Trap { cut, sprung, .. }) = trap {
                        let _ = sprung.send(());
                        return cut_off(server, request, cut).await;
                    }
                    server.write_all(request).await?;
                }
            }
        }
    }
}

async fn cut_off(mut server: impl AsyncRead + AsyncWrite + Unpin, request: &[u8], cut: Cut) -> io::Result<()> {
    let sent = if matches!(cut, Cut::Halfway) { &request[..request.len() / 2] } else { request };
    server.write_all(sent).await?;
    match cut {
        Cut::Halfway => {}
        Cut::AtWork => tokio::time::sleep(std::time::Duration::from_millis(2)).await,
        Cut::Answered => _ = server.read_u8().await?,
    }
    Ok(())
}
