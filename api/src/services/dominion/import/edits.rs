//! Rows that differ from the games that they gave before: telling them from new games, and updating their games.

use std::collections::{HashMap, HashSet};

use chrono::{Datelike, NaiveTime};
use herald_domain::dominion::{Card, Checked, Checker, Playtest, designer_rules, other_name_kind};
use serde_json::{Map, Value};

use super::{
    Fate,
    duplicates::{Evidence, Suspect},
    report::Signature,
    upload::Upload,
};
use crate::{
    app::App,
    auth::Caller,
    clock::Time,
    error::{Error, Result},
    ids::PlaytestId,
    services::dominion::{StudyEvent, access, events, fingerprint},
    store::{
        Connection, Tx,
        dominion::{
            playtests::{self, Row},
            selection::{self, Identity, Stored},
        },
    },
};

#[derive(Debug, Clone)]
pub(super) struct Edit {
    pub stored: Identity,
    /// The fields that differ.
    pub changes: Vec<String>,
    /// Whether the caller wants the game updated.
    pub updates: bool,
}

type Fields = Map<String, Value>;

fn fields(game: &Playtest) -> Result<Fields> {
    let mut game = game.clone();
    game.kingdom.sort_unstable();
    Ok(serde_json::from_value(serde_json::to_value(game)?)?)
}

fn is_blank(value: &Value) -> bool {
    matches!(value, Value::Null | Value::Bool(false))
        || value.as_array().is_some_and(Vec::is_empty)
        || value.as_object().is_some_and(Map::is_empty)
}

/// What a stored game becomes by its row. What was added to it in Herald stays, since the file never had that.
fn updated(identity: &Identity, old: &Playtest, row: Playtest) -> Result<Playtest> {
    let was_edited = identity.imported_as.map_or(identity.version > 1, |hash| hash != identity.fingerprint);
    if !was_edited || identity.import.is_none() {
        return Ok(row);
    }
    let (Value::Object(old), Value::Object(mut new)) = (serde_json::to_value(old)?, serde_json::to_value(&row)?) else {
        return Ok(row);
    };
    for (name, value) in
        new.iter_mut().filter(|(name, value)| is_blank(value) || *name == "bonus_points" && **value == 0)
    {
        value.clone_from(&old[name]);
    }
    Ok(serde_json::from_value(Value::Object(new))?)
}

/// The stored games of a batch, by id.
async fn load(
    connection: &mut Connection,
    ids: impl Iterator<Item = PlaytestId>,
) -> Result<HashMap<PlaytestId, Stored>> {
    let stored = selection::by_ids(connection, &ids.collect::<Vec<_>>()).await?;
    Ok(stored.into_iter().map(|game| (game.id, game)).collect())
}

/// Settles the fate of each suspect.
pub(super) async fn confirm(
    app: &App,
    connection: &mut Connection,
    upload: &Upload,
    suspects: HashMap<usize, Suspect>,
    fates: &mut [Fate],
) -> Result<()> {
    let pick = move |index, checked: Checked, as_written| {
        Ok(suspects.get(&index).map(|&suspect| (index, suspect, checked.playtest, as_written)))
    };
    let compare = async |batch: Vec<(usize, Suspect, Playtest, Option<Time>)>| {
        let games = load(connection, batch.iter().map(|(_, suspect, ..)| suspect.stored.id)).await?;
        for (index, suspect, row, as_written) in batch {
            let Some(old) = games.get(&suspect.stored.id).map(Stored::checked).transpose()? else { continue };
            let (old, stored) = (old.playtest, suspect.stored);
            let new = if suspect.evidence == Evidence::Certain { updated(&stored, &old, row)? } else { row };
            let comparison = Comparison { before: fields(&old)?, after: fields(&new)?, old, new, as_written, suspect };
            fates[index] = match comparison.changes().map(str::to_owned).collect::<Vec<_>>() {
                changes if changes.is_empty() => Fate::Duplicate,
                changes if comparison.is_same_game() => Fate::Edited(Edit { stored, changes, updates: false }.into()),
                _ => Fate::New,
            };
        }
        Ok(())
    };
    upload.in_batches(app, pick, compare).await
}

struct Comparison {
    old: Playtest,
    new: Playtest,
    before: Fields,
    after: Fields,
    as_written: Option<Time>,
    suspect: Suspect,
}

impl Comparison {
    fn changes(&self) -> impl Iterator<Item = &str> {
        self.after.iter().filter(|&(name, value)| self.before[name] != *value).map(|(name, _)| name.as_str())
    }

    fn is_same_game(&self) -> bool {
        let edited: Vec<&str> = self.changes().filter(|field| !self.is_read_anew(field)).collect();
        // Nobody plays two games at one moment.
        let has_same_time = !edited.contains(&"played_at")
            && self.old.played_at.and(self.as_written).is_some_and(|time| time.time() != NaiveTime::MIN);
        let is_same_occasion = !edited.contains(&"played_at") && !edited.contains(&"player");
        // Two games with only a score and turns are too easily alike.
        let is_distinct = self.old.played_at.is_some() || !self.old.kingdom.is_empty() && !edited.contains(&"kingdom");
        let most_edits = match self.suspect.evidence {
            Evidence::Certain => return true,
            Evidence::SamePlace => 1 + usize::from(!edited.contains(&"played_at")),
            Evidence::LikelyPlace => 2 * usize::from(is_same_occasion && is_distinct),
            Evidence::SameResults => usize::from(is_same_occasion && is_distinct),
            Evidence::OneResult => usize::from(is_same_occasion && has_same_time),
        };
        edited.len() <= most_edits
    }

    /// Whether the difference is one that other choices of columns or dates make, or the readers of Herald 0.1.0.
    fn is_read_anew(&self, field: &str) -> bool {
        let (old, new, is_from_first_release) = (&self.old, &self.new, self.suspect.stored.imported_as.is_none());
        if is_blank(&self.before[field]) {
            return is_from_first_release || self.suspect.evidence != Evidence::OneResult;
        }
        match field {
            "played_at" => old.played_at.zip(self.as_written).is_some_and(|(old, new)| {
                let is_swapped = (old.year(), old.month(), old.day(), old.time())
                    == (new.year(), new.day(), new.month(), new.time());
                let mut as_written = self.old.clone();
                as_written.played_at = Some(new);
                let hash = fingerprint::of_game(&as_written, self.suspect.stored.author());
                old == new || is_swapped || hash.is_ok_and(|hash| hash == self.suspect.stored.origin)
            }),
            "notes" => old
                .notes
                .as_deref()
                .zip(new.notes.as_deref().or(is_from_first_release.then_some("")))
                .is_some_and(|(old, new)| old.contains(new) || new.contains(old)),
            // It took Events for typos of cards, remarks for lists of cards, and the versions of other posts for rules.
            "kingdom" => is_from_first_release && is_within(&new.kingdom, &old.kingdom),
            "deck" => is_from_first_release && is_within(new.deck.keys(), old.deck.keys()),
            "rules" => is_from_first_release && old.rules.as_deref().and_then(designer_rules).is_none(),
            _ => false,
        }
    }
}

/// Whether every card among some names is among the others.
fn is_within<'a, N: std::ops::Deref<Target = str> + 'a>(
    names: impl IntoIterator<Item = &'a N>,
    others: impl IntoIterator<Item = &'a N>,
) -> bool {
    let card = |name: &N| Card::named(name).filter(|_| other_name_kind(name).is_none());
    let others: HashSet<Card> = others.into_iter().filter_map(card).collect();
    names.into_iter().filter_map(card).all(|card| others.contains(&card))
}

/// Updates the games that the caller wants updated.
pub(super) async fn apply(
    app: &App,
    tx: &mut Tx,
    caller: &Caller,
    upload: &Upload,
    signatures: &[Signature],
    fates: &[Fate],
) -> Result<()> {
    let wanted = |(index, fate): (usize, &Fate)| match fate {
        Fate::Edited(edit) if edit.updates => Some((index, (edit.stored, signatures[index].fingerprint))),
        _ => None,
    };
    let edits: HashMap<usize, (Identity, i64)> = fates.iter().enumerate().filter_map(wanted).collect();
    let pick = move |index, checked: Checked, _| Ok(edits.get(&index).map(|&(stored, hash)| (stored, hash, checked)));
    let (mut checker, mut authors) = (Checker::default(), HashSet::new());
    let update = async |batch: Vec<(Identity, i64, Checked)>| {
        let games = load(tx, batch.iter().map(|(stored, ..)| stored.id)).await?;
        for (identity, imported_as, row) in batch {
            let (id, stored) = (identity.id, games.get(&identity.id).ok_or_else(Error::start_again)?);
            if authors.insert(stored.author()) {
                access::amend(tx, caller, stored.collection(), stored.author(), "playtest").await?;
            }
            let game = updated(&identity, &stored.checked()?.playtest, row.playtest.clone())?;
            let checked = if game == row.playtest { row } else { checker.check(game, None) };
            let hash = fingerprint::of_game(&checked.playtest, stored.author())?;
            if !playtests::replace(tx, &Row::new(id, &checked, hash, hash)?.imported_as(imported_as), identity.version)
                .await?
            {
                return Err(Error::start_again());
            }
            let (score, turns) = (checked.playtest.score, checked.playtest.turns);
            events::record(
                tx,
                caller,
                stored.collection(),
                StudyEvent::PlaytestEdited { playtest_id: id, score, turns },
            )
            .await?;
        }
        Ok(())
    };
    upload.in_batches(app, pick, update).await
}
