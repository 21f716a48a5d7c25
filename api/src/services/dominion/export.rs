//! Writes playtests to a file that can be imported again.

use tokio::sync::mpsc;

use super::{
    PlaytestFilter, access,
    filter::{bad_parameter, filtered_query},
};
use crate::{
    files::{
        MAX_ROWS,
        playtests::{self, ExportFormat, Exported},
    },
    services::prelude::*,
    store::dominion::selection::{self, Stored},
    texts::message,
};

/// So many games with decks stay within an import's limit in every format.
const PART: i64 = 20_000;
const BATCH: usize = 2_000;

filtered_query! {
    ExportQuery {
        /// `csv` by default.
        #[param(inline)]
        pub format: Option<ExportFormat>,
        /// Only this run of 20,000 games, counted from 1.
        #[param(minimum = 1, maximum = 65_535)]
        pub part: Option<u16>,
    }
}

pub async fn export(app: &App, caller: &Caller, query: &ExportQuery) -> Result<(ExportFormat, Vec<u8>)> {
    let (filter, format) = (PlaytestFilter::from(query), query.format.unwrap_or_default());
    let (skip, limit) = match query.part {
        Some(0) => return Err(bad_parameter("part", message!("detail.lab.part"))),
        Some(part) => (i64::from(part - 1) * PART, PART),
        None => (0, i64::try_from(MAX_ROWS + 1).map_err(Error::internal)?),
    };
    let connection = &mut *app.connection().await?;
    let collection = access::open(connection, caller, Action::Read, filter.study_id).await?;
    let ids = selection::ids(connection, collection, &filter.all_games()?, skip, limit).await?;
    if ids.len() > MAX_ROWS {
        let detail = format!("A file holds at most {MAX_ROWS} playtests. Export with `part=1`, `part=2` and so on.");
        return Err(Error::new(&codes::dominion::EXPORT_TOO_LARGE, detail));
    }

    // The games pass to the writer a batch at a time, so that only the file itself is ever in memory.
    let (sender, mut batches) = mpsc::channel(1);
    let load = async move {
        for ids in ids.chunks(BATCH) {
            let mut batch = selection::by_ids(connection, ids).await?;
            batch.sort_unstable_by_key(|stored| stored.id);
            if sender.send(batch).await.is_err() {
                break;
            }
        }
        Ok(())
    };
    let write = app.compute(move || write(format, std::iter::from_fn(|| batches.blocking_recv()).flatten()));
    let ((), file) = tokio::try_join!(load, write)?;
    Ok((format, file?))
}

fn write(format: ExportFormat, stored: impl Iterator<Item = Stored>) -> Result<Vec<u8>> {
    let mut unreadable = None;
    let games = stored.map_while(|stored| {
        let checked = stored.checked().map_err(|error| unreadable = Some(error)).ok()?;
        Some(Exported { playtest: checked.playtest, deck_points: checked.deck_points, id: stored.id.into() })
    });
    let file = playtests::write(format, games).map_err(Error::internal);
    unreadable.map_or(file, Err)
}
