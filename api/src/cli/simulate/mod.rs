//! `herald simulate`

mod dominion;
mod rebellion;

use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    game: Game,
}

#[derive(clap::Subcommand)]
enum Game {
    /// Play Jester's Rebellion on all cores. The same options always print the same.
    Rebellion(rebellion::Args),
    /// Play solo Dominion from a buy list, on all cores. The same options always print the same.
    Dominion(dominion::Args),
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let text = match args.game {
        Game::Rebellion(args) => rebellion::run(args)?,
        Game::Dominion(args) => dominion::run(&args)?,
    };
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
