//! `herald check`

use anyhow::ensure;

use super::database;
use crate::{
    app::{App, Settings},
    services::check::{Finding, Report, check},
    store::migrations,
};

#[derive(clap::Args)]
pub struct Args {
    /// Build what differs again from its log. No log is changed
    #[arg(long)]
    repair: bool,
    #[command(flatten)]
    database: database::Args,
}

pub async fn run(Args { repair, database }: Args) -> anyhow::Result<()> {
    database.require_existing()?;
    let source = database.source().await?;
    let outcome = async {
        let url = source.url()?;
        migrations::require_current(&url).await?;
        anyhow::Ok(check(&App::open(&url, Settings::default()).await?, repair).await?)
    }
    .await;
    source.close().await;

    let Report { logs, playtests, findings } = outcome?;
    for Finding { noun, id, differences, repaired } in &findings {
        println!("{noun} {id}: {}{}", differences.join("; "), if *repaired { " (repaired)" } else { "" });
    }
    let left = findings.iter().filter(|finding| !finding.repaired).count();
    println!("Checked {logs} logs and {playtests} playtests: {left} damaged, {} repaired.", findings.len() - left);
    let advice = if repair { "only a backup has what is missing" } else { "`herald check --repair` may mend it" };
    ensure!(left == 0, "the stored data is damaged; {advice}");
    Ok(())
}
