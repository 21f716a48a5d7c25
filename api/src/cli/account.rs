//! `herald account`

use anyhow::anyhow;
use clap::Subcommand;

use super::database;
use crate::{
    auth::secret,
    services::{
        Once,
        accounts::{self, NewAccount, Username},
    },
};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    /// Read the password from standard input, in place of making one up and printing it
    #[arg(long, global = true)]
    password_stdin: bool,
    #[command(flatten)]
    database: database::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Create an account, even when sign-up is closed.
    Create { username: Username },
    /// Set a new password, and end the account's sign-ins.
    ResetPassword { username: Username },
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    let typed = match args.password_stdin {
        true => std::io::stdin().lines().next().transpose()?.unwrap_or_default(),
        false => secret::generate(""),
    };
    let password = typed.parse().map_err(|error: String| anyhow!(error))?;
    let work = args.database.with_app(async |app| {
        Ok(match args.command {
            Command::Create { username } => {
                let account = accounts::create(app, &Once::default(), NewAccount { username, password }).await?;
                format!("Created the account {}.", account.username)
            }
            Command::ResetPassword { username } => {
                accounts::reset_password(app, &username, &password).await?;
                format!("Reset the password of {username}.")
            }
        })
    });
    println!("{}", work.await?);
    if !args.password_stdin {
        println!("Password: {typed}");
    }
    Ok(())
}
