//! Logs one playtest.

use herald_domain::dominion::{Checker, Playtest};

use super::{PlaytestView, StudyEvent, access, events, fingerprint, rating::Rating};
use crate::{
    services::prelude::*,
    store::dominion::{
        Collection,
        playtests::{self, Entry, Row},
    },
    texts::message,
};

pub async fn log_playtest(
    app: &App,
    caller: &Caller,
    once: &Once,
    study: Option<StudyId>,
    playtest: Playtest,
) -> Result<Done<PlaytestView>> {
    let author = caller.account(Action::Report)?;
    if study.is_some() || once.is_keyed() {
        return app.once(once, async |tx| log(app, tx, caller, study, playtest.clone(), None).await).await;
    }
    // One statement is its own transaction, which saves the common case two round trips.
    let entry = Entry { collection: Collection::Own(author), author, at: app.now() };
    store(app, &mut *app.connection().await?, entry, playtest, None).await.map(Done::Fresh)
}

/// Logs a game that Herald put together, as part of another command. `piles` is the size of its rules' kingdom.
pub async fn log_within(
    app: &App,
    tx: &mut Tx,
    caller: &Caller,
    study: Option<StudyId>,
    playtest: Playtest,
    piles: Option<usize>,
) -> Result<PlaytestView> {
    // It came through no request, so its bounds are unchecked, and a record beyond them could not be read back.
    let beyond_bounds = |error| Error::invalid("", message!("detail.lab.cannot_log", why = error));
    let playtest = serde_json::from_value(serde_json::to_value(playtest)?).map_err(beyond_bounds)?;
    log(app, tx, caller, study, playtest, piles).await
}

async fn log(
    app: &App,
    tx: &mut Tx,
    caller: &Caller,
    study: Option<StudyId>,
    playtest: Playtest,
    piles: Option<usize>,
) -> Result<PlaytestView> {
    let (collection, author) = access::change(tx, caller, Action::Report, study).await?;
    let (entry, score, turns) = (Entry { collection, author, at: tx.now }, playtest.score, playtest.turns);
    let view = store(app, tx, entry, playtest, piles).await?;
    events::record(tx, caller, collection, StudyEvent::PlaytestLogged { playtest_id: view.id, score, turns }).await?;
    Ok(view)
}

async fn store(
    app: &App,
    connection: &mut Connection,
    entry: Entry,
    playtest: Playtest,
    piles: Option<usize>,
) -> Result<PlaytestView> {
    access::make_room(app, connection, entry, 1).await?;
    let (id, checked) = (new_id(), Checker::default().check(playtest, piles));
    let fingerprint = fingerprint::of_game(&checked.playtest, Some(entry.author))?;
    let published = playtests::insert(connection, entry, &Row::new(id, &checked, fingerprint, fingerprint)?).await?;
    let (score, turns) = (checked.playtest.score, checked.playtest.turns);
    Ok(PlaytestView {
        id,
        study_id: entry.collection.study(),
        import_id: None,
        played_in_herald: false,
        game_id: None,
        logged_by: Some(entry.author),
        logged_by_username: None,
        logged_at: entry.at,
        version: 1,
        rating: published.map(|(number, formula)| Rating::new(number, formula, score, turns)),
        kingdom_par: None,
        game: checked.into(),
    })
}
