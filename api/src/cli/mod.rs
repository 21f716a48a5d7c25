//! The command line.

mod account;
mod backup;
mod check;
mod database;
mod demo;
mod serve;
mod simulate;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

pub use self::serve::raise_open_file_limit;
use crate::server::Server;

/// A referee and record keeper for Jester's Rebellion, Palace Bell and solo Dominion.
#[derive(Parser)]
#[command(name = "herald", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the API.
    Serve(serve::Args),
    /// Fill a new account with a tournament and playtests, and print its password.
    Demo(demo::Args),
    /// Create an account or reset a password.
    Account(account::Args),
    /// Write all data to a file. Herald may be running.
    Backup(backup::Args),
    /// Fill an empty database from a backup.
    Restore(backup::Args),
    /// Compare the stored data with its logs. Herald may be running.
    Check(check::Args),
    /// Play games between bots and print their statistics.
    Simulate(simulate::Args),
}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    let command = Cli::parse().command;
    if !matches!(command, Command::Serve(_)) {
        let warnings = tracing_subscriber::fmt().with_env_filter("herald=warn").with_writer(std::io::stderr);
        warnings.without_time().with_target(false).with_ansi(false).init();
    }
    let outcome = match command {
        Command::Serve(args) => Server::block_on(serve::run(args)),
        Command::Demo(args) => Server::block_on(demo::run(args)),
        Command::Account(args) => Server::block_on(account::run(args)),
        Command::Backup(args) => Server::block_on(backup::backup(args)),
        Command::Restore(args) => Server::block_on(backup::restore(args)),
        Command::Check(args) => Server::block_on(check::run(args)),
        Command::Simulate(args) => simulate::run(args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("herald: {error:#}");
            ExitCode::FAILURE
        }
    }
}
