//! `herald backup` and `herald restore`. A backup is a zip file: `contents.json`, and a file for each table.

use std::{
    fs::File,
    io::{BufReader, BufWriter},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::database::{self, Source};
use crate::{
    app::{App, Settings},
    store::backup::{Contents, Restoration, Snapshot, Table},
};

const CONTENTS: &str = "contents.json";

#[derive(clap::Args)]
pub struct Args {
    /// The backup file
    file: PathBuf,
    #[command(flatten)]
    database: database::Args,
}

pub async fn backup(Args { file, database }: Args) -> anyhow::Result<()> {
    ensure!(!file.exists(), "{} exists already; choose another name", file.display());
    database.require_existing()?;
    let source = database.source().await?;
    let outcome = async { write(&source.url()?, &file).await }.await;
    source.close().await;
    println!("Wrote {} rows to {}. It holds password hashes and secrets: keep it private.", outcome?, file.display());
    Ok(())
}

pub async fn restore(Args { file, database }: Args) -> anyhow::Result<()> {
    let open = || -> anyhow::Result<_> {
        let mut archive = ZipArchive::new(BufReader::new(File::open(&file)?))?;
        let contents: Contents = serde_json::from_reader(archive.by_name(CONTENTS)?)?;
        Ok((archive, contents))
    };
    let (mut archive, contents) = open().with_context(|| format!("cannot read {} as a backup", file.display()))?;
    let source = database.source().await?;
    if let Source::Taken(folder) = &source {
        bail!("a Herald is using {}; stop it first", folder.display());
    }
    let outcome = async {
        let url = source.url()?;
        let restoration = Restoration::begin(&url, &contents).await?;
        for table in &contents.tables {
            let copy = async { restoration.copy_in(table, archive.by_name(&entry(table))?).await };
            copy.await
                .with_context(|| format!("nothing was restored: the backup's table {} is damaged", table.name))?;
        }
        restoration.commit().await?;
        App::open(&url, Settings::default()).await.map(drop)
    }
    .await;
    source.close().await;
    outcome?;
    println!("Restored {} rows from {}.", rows(&contents), file.display());
    Ok(())
}

async fn write(url: &str, file: &Path) -> anyhow::Result<u64> {
    let (snapshot, contents) = Snapshot::take(url).await?;
    // It gets its name only once it is whole.
    let folder = std::path::absolute(file)?.with_file_name("");
    let draft =
        tempfile::NamedTempFile::new_in(&folder).with_context(|| format!("cannot write in {}", folder.display()))?;
    let mut archive = ZipWriter::new(BufWriter::new(draft.as_file()));
    let options = SimpleFileOptions::default().large_file(true);
    archive.start_file(CONTENTS, options)?;
    serde_json::to_writer_pretty(&mut archive, &contents)?;
    for table in &contents.tables {
        archive.start_file(entry(table), options)?;
        snapshot.copy_out(table, &mut archive).await?;
    }
    archive.finish()?.into_inner().map_err(|error| error.into_error())?.sync_all()?;
    draft.persist_noclobber(file)?;
    Ok(rows(&contents))
}

fn entry(table: &Table) -> String {
    format!("{}.tsv", table.name)
}

fn rows(contents: &Contents) -> u64 {
    contents.tables.iter().map(|table| table.rows).sum()
}
