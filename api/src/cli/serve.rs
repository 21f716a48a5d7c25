//! `herald serve`

use std::{
    io::{IsTerminal, stderr},
    net::{Ipv4Addr, SocketAddr},
};

use anyhow::{Context, bail};
use clap::{ValueEnum, builder::BoolishValueParser};
use tokio::signal::unix::{SignalKind, signal};
use tracing_subscriber::EnvFilter;

use super::{
    database::{self, Source},
    demo,
};
use crate::{
    app::{App, Settings},
    server::Server,
    services::quotas::Quota,
};

#[derive(clap::Args)]
pub struct Args {
    /// The address to listen on. 0.0.0.0:8080 lets in the local network, and port 0 takes any free port
    #[arg(long, env = "HERALD_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    listen: String,
    #[command(flatten)]
    database: database::Args,
    /// First do what `herald demo` does
    #[arg(long, env = "HERALD_DEMO", value_parser = BoolishValueParser::new())]
    demo: bool,
    /// Let only `herald account create` make accounts
    #[arg(long, env = "HERALD_CLOSE_SIGN_UP", value_parser = BoolishValueParser::new())]
    close_sign_up: bool,
    /// Requests a second for each credential, or each address without one; 0 for no limit
    #[arg(long, env = "HERALD_RATE_LIMIT", value_name = "N", default_value_t = Settings::default().rate_limit)]
    rate_limit: u32,
    /// How much an account may store, such as tournaments=100,playtests=2000000
    #[arg(long, env = "HERALD_QUOTA", value_name = "KIND=N", value_delimiter = ',', value_parser = quota)]
    quota: Vec<(Quota, u64)>,
    /// Delete a guest's unfinished match, Bell game or game of Dominion after this many idle days [default: never]
    #[arg(long, env = "HERALD_KEEP_GUEST_GAMES", value_name = "DAYS")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    keep_guest_games: Option<u16>,
    /// Take clients' addresses from the last entry of X-Forwarded-For
    #[arg(long, env = "HERALD_BEHIND_PROXY", value_parser = BoolishValueParser::new())]
    behind_proxy: bool,
    /// Let webhooks go to private, loopback and link-local addresses
    #[arg(long, env = "HERALD_ALLOW_PRIVATE_WEBHOOKS", value_parser = BoolishValueParser::new())]
    allow_private_webhooks: bool,
    /// How other instances reach this one, to join its live Bell games [default: the address listened on]
    #[arg(long, env = "HERALD_ADVERTISE_URL", value_name = "URL")]
    advertise_url: Option<url::Url>,
    /// Serve /metrics only to this bearer token
    #[arg(long, env = "HERALD_METRICS_TOKEN", value_name = "TOKEN", hide_env_values = true)]
    metrics_token: Option<String>,
    /// Threads that serve requests; the jobs, the Bell and slow requests each have one more
    #[arg(long, env = "HERALD_THREADS", value_name = "N", default_value_t = Settings::default().threads)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// The most connections to PostgreSQL for each thread
    #[arg(long, env = "HERALD_POOL_SIZE", value_name = "N", default_value_t = Settings::default().pool_size)]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=1000))]
    pool_size: u32,
    /// How far slow work gives way to running events, in the steps of `nice`; 0 where other programs would starve it
    #[arg(long, env = "HERALD_NICE", value_name = "N", default_value_t = Settings::default().nice)]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=19))]
    nice: u8,
    /// Turns of Dominion that a search for a par may play; a balance report gets as many for each of its minutes
    #[arg(long, env = "HERALD_SEARCH_BUDGET", value_name = "TURNS", default_value_t = Settings::default().search_budget)]
    #[arg(value_parser = clap::value_parser!(u64).range(10_000..=1_000_000_000))]
    search_budget: u64,
    /// What to log: error, warn, info or debug, or a tracing filter
    #[arg(long, env = "HERALD_LOG", value_name = "FILTER", default_value = "herald=info,warn")]
    log: String,
    /// How to log [default: text on a terminal, else json]
    #[arg(long, env = "HERALD_LOG_FORMAT")]
    log_format: Option<LogFormat>,
}

#[derive(Clone, Copy, ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

fn quota(text: &str) -> anyhow::Result<(Quota, u64)> {
    let (kind, most) = text.split_once('=').context("write a kind, = and a number")?;
    Ok((serde_json::from_value(kind.trim().into())?, most.trim().parse()?))
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    start_logging(&args)?;
    raise_open_file_limit();
    let stop = stop_signal()?;
    let mut source = args.database.source().await?;
    if let Source::Taken(folder) = &source {
        bail!("another Herald is already using {}; stop it, or choose another --data-dir", folder.display());
    }
    let (url, is_embedded) = (source.url()?, matches!(source, Source::Started(_)));
    let outcome = tokio::select! {
        outcome = serve(&args, &url, is_embedded, stop) => outcome,
        () = source.supervise() => Ok(()),
    };
    source.close().await;
    outcome
}

async fn serve(args: &Args, url: &str, is_embedded: bool, stop: impl Future<Output = ()>) -> anyhow::Result<()> {
    let settings = Settings {
        open_sign_up: !args.close_sign_up,
        rate_limit: args.rate_limit,
        behind_proxy: args.behind_proxy,
        allow_private_webhooks: args.allow_private_webhooks,
        advertise_url: args.advertise_url.clone(),
        metrics_token: args.metrics_token.clone(),
        threads: args.threads,
        pool_size: args.pool_size,
        is_embedded,
        nice: args.nice,
        quotas: args.quota.iter().copied().collect(),
        keep_guest_games: args.keep_guest_games,
        search_budget: args.search_budget,
        ..Settings::default()
    };
    let app = App::open(url, settings).await?;
    let server = Server::bind(&args.listen)?;
    let address = server.address()?;
    if args.demo {
        let host = if address.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { address.ip() };
        demo::fill(&app, &format!("http://{}", SocketAddr::new(host, address.port()))).await?;
    }
    announce(address);
    server.run(&app, stop).await
}

fn announce(address: SocketAddr) {
    println!("Herald is listening on http://{address}");
    if address.ip().is_unspecified() {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        for interface in interfaces.iter().filter(|interface| !interface.is_loopback() && interface.ip().is_ipv4()) {
            println!(
                "Phones on the network of {} can open http://{}:{}",
                interface.name,
                interface.ip(),
                address.port()
            );
        }
    }
}

fn stop_signal() -> anyhow::Result<impl Future<Output = ()>> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
        tracing::info!("stopping once the requests in flight are answered");
    })
}

fn start_logging(args: &Args) -> anyhow::Result<()> {
    let terminal = stderr().is_terminal();
    let logs = tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::try_new(&args.log)?)
        .with_writer(stderr)
        .with_target(false);
    match args.log_format.unwrap_or(if terminal { LogFormat::Text } else { LogFormat::Json }) {
        LogFormat::Text => logs.with_ansi(terminal).init(),
        LogFormat::Json => logs.json().flatten_event(true).with_span_list(false).init(),
    }
    Ok(())
}

/// Every open stream is a file, and the usual soft limit of 1,024 is less than a hall.
pub fn raise_open_file_limit() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let limit = getrlimit(Resource::Nofile);
    let wanted = limit.maximum.unwrap_or(u64::MAX).min(65_536);
    if limit.current.is_some_and(|current| current < wanted) {
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), ..limit });
    }
}
