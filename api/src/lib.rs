//! The `herald` program. `ARCHITECTURE.md` maps it. Its interface is HTTP and the command line, not this library.

mod app;
mod auth;
mod budget;
mod cli;
mod clock;
mod cluster;
mod error;
mod files;
mod http;
mod ids;
mod jobs;
mod limiter;
mod metrics;
mod pages;
mod server;
mod services;
mod shared_body;
mod store;
mod streams;
mod sync;
mod texts;
mod tls;
mod webhook_sender;
mod workers;

pub use cli::run;

/// What the end-to-end tests need to run Herald inside their own process. It may change in any release.
#[doc(hidden)]
pub mod testing {
    pub use crate::{
        app::{App, Settings},
        cli::raise_open_file_limit,
        clock::Clock,
        cluster::{Cluster, running_url},
        http::spec::document_with,
        server::Server,
        services::{
            dominion::StudyEvent, dominion_games::Event as DominionGameEvent, quotas::Quota, seasons::SeasonEvent,
        },
        tls::provider as tls_provider,
    };
}
