//! The players of some tournaments, with their ratings. It is worked out once for each state of those tournaments.
//!
//! Nothing is written for it, so a result costs no more. Each use compares it with the heads of their logs, and only the
//! tournaments that have moved are read again.

use std::{cmp::Reverse, collections::HashMap, sync::Arc};

use herald_domain::tournament::{GameKind, Rating, Ratings};

use super::results::{Entry, Results};
use crate::{
    services::prelude::*,
    store::tournaments::{
        entrants::fold,
        players::{self, Source, Stamp},
    },
    streams::Weighed,
};

/// So many tournaments' rows are in hand at a time.
const READ_AT_ONCE: usize = 16;

pub struct Roster {
    stamp: Stamp,
    /// Oldest first.
    pub(super) events: Vec<Arc<Results>>,
    /// Each one's entries, oldest first.
    pub(super) players: HashMap<Uuid, Vec<EntryAt>>,
    pub(super) games: HashMap<GameKind, Ladder>,
}

/// Positions in a roster's `events`, and in that one's `entries`.
#[derive(Clone, Copy)]
pub(super) struct EntryAt {
    pub event: usize,
    pub entry: usize,
}

/// The players of one game.
#[derive(Default)]
pub(super) struct Ladder {
    /// Best first, and then those without a rated table.
    pub order: Vec<Uuid>,
    pub forms: HashMap<Uuid, Form>,
}

/// How one player stands in one game.
#[derive(Default)]
pub(super) struct Form {
    pub rank: Option<usize>,
    pub tournaments: i64,
    /// Each rated table's match, with the rating after it, in the order of the matches' ids.
    pub after: Vec<(Uuid, Rating)>,
}

/// The name that someone has entered under most, and of those the earliest, so that a nickname does not rename them.
/// Each entry comes with whether staff linked it by hand, which says that it is another name for someone known.
pub fn usual_name<'a>(entries: impl IntoIterator<Item = (&'a str, bool)>) -> &'a str {
    let mut votes = HashMap::new();
    for (position, (name, linked_by_hand)) in entries.into_iter().enumerate() {
        let (own, all, _) = votes.entry(name).or_insert((0, 0, Reverse(position)));
        (*own, *all) = (*own + usize::from(!linked_by_hand), *all + 1);
    }
    let by_own_then_age =
        |&(_, (own, all, age)): &(&str, (usize, usize, Reverse<usize>))| (own, if own > 0 { 0 } else { all }, age);
    votes.into_iter().max_by_key(by_own_then_age).map_or("", |(name, _)| name)
}

impl Roster {
    /// An organizer's players. It takes connections, so do not hold one.
    pub async fn of_owner(app: &App, owner: AccountId) -> Result<Arc<Self>> {
        Self::of(app, Source::Owner(owner.into())).await
    }

    pub(super) async fn of(app: &App, source: Source) -> Result<Arc<Self>> {
        let key = match source {
            Source::Owner(account) => (account, "players"),
            Source::Claims(account) => (account, "record"),
            Source::PublicClaims(account) => (account, "public record"),
        };
        let stamp = source.stamp(&mut *app.connection().await?).await?;
        let build = async |stale| Self::catch_up(app, source, stale).await;
        app.streams.tally(key, |known: &Self| known.stamp == stamp, build).await
    }

    async fn catch_up(app: &App, source: Source, stale: Option<Arc<Self>>) -> Result<Arc<Self>> {
        let known: HashMap<_, _> = stale.iter().flat_map(|it| &it.events).map(|event| (event.version, event)).collect();
        let read = app.snapshot(async |connection| {
            let (stamp, mut events, mut changed) = (source.stamp(connection).await?, Vec::new(), Vec::new());
            for version in source.versions(connection).await? {
                match known.get(&version) {
                    Some(&event) => events.push(Arc::clone(event)),
                    None => changed.push(version),
                }
            }
            for versions in changed.chunks(READ_AT_ONCE).map(Vec::from) {
                let rows = players::results(connection, &Vec::from_iter(versions.iter().map(|it| it.id))).await?;
                events.extend(app.compute(move || Results::all(&versions, rows)).await??.into_iter().map(Arc::new));
            }
            Ok((stamp, events))
        });
        let (stamp, events) = read.await?;
        app.compute(move || Arc::new(Self::new(stamp, events))).await
    }

    fn new(stamp: Stamp, mut events: Vec<Arc<Results>>) -> Self {
        events.sort_unstable_by_key(|event| event.version.id);
        let (mut players, mut games) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Ladder>::new());
        for (event, results) in events.iter().enumerate() {
            let ladder = games.entry(results.summary.game).or_default();
            for (entry, &Entry { player_id, .. }) in results.entries.iter().enumerate() {
                players.entry(player_id).or_default().push(EntryAt { event, entry });
                ladder.forms.entry(player_id).or_default().tournaments += 1;
            }
        }
        for (&game, ladder) in &mut games {
            ladder.rate(events.iter().map(Arc::as_ref).filter(|event| event.rated && event.summary.game == game));
        }
        Self { stamp, events, players, games }
    }

    pub fn rating(&self, game: GameKind, player: Uuid) -> Rating {
        self.form(game, player).map_or_else(|| Form::default().rating(), Form::rating)
    }

    pub(super) fn form(&self, game: GameKind, player: Uuid) -> Option<&Form> {
        self.games.get(&game)?.forms.get(&player)
    }

    /// Oldest first, in any game. There are none for a stranger.
    pub(super) fn entries(&self, player: Uuid) -> &[EntryAt] {
        self.players.get(&player).map_or(&[], Vec::as_slice)
    }

    pub(super) fn entry(&self, at: EntryAt) -> &Entry {
        &self.events[at.event].entries[at.entry]
    }

    pub fn name(&self, player: Uuid) -> &str {
        usual_name(self.entries(player).iter().map(|&at| self.entry(at)).map(|it| (&*it.name, it.linked_by_hand)))
    }

    /// One for each entry.
    pub(super) fn names(&self, player: Uuid) -> impl Iterator<Item = &str> {
        self.entries(player).iter().map(|&at| &*self.entry(at).name)
    }

    /// Leaves out those that differ only in case or spacing.
    pub(super) fn other_names(&self, player: Uuid) -> Vec<String> {
        let usual = self.name(player);
        let mut others: Vec<_> = self.names(player).filter(|&name| name != usual).map(|it| (fold(it), it)).collect();
        others.sort_unstable();
        others.dedup_by(|one, other| one.0 == other.0);
        others.into_iter().filter(|(folded, _)| *folded != fold(usual)).map(|(_, name)| name.to_owned()).collect()
    }

    /// Whether any name that the player has entered under holds this folded part.
    pub(super) fn answers_to(&self, player: Uuid, part: &str) -> bool {
        self.names(player).any(|name| fold(name).contains(part))
    }
}

impl Ladder {
    /// Tables count in the order in which they were seated, which is that of their ids.
    fn rate<'a>(&mut self, events: impl Iterator<Item = &'a Results>) {
        let mut tables: Vec<_> = events.flat_map(|event| event.tables.iter().map(move |it| (event, it))).collect();
        tables.sort_unstable_by_key(|(_, table)| table.match_id);
        let mut ratings = Ratings::default();
        for (event, table) in tables {
            let people = table.seats.iter().filter(|seat| !seat.by_bot);
            let places: Vec<_> = people.map(|seat| (event.entries[seat.entry].player_id, seat.place)).collect();
            if places.len() > 1 {
                ratings.record(&places);
                for (player, _) in places {
                    self.forms.entry(player).or_default().after.push((table.match_id, ratings.of(player)));
                }
            }
        }
        let strength = |form: &Form| form.after.last().map_or(f64::MIN, |(_, rating)| rating.rating);
        let mut forms: Vec<_> = self.forms.iter_mut().map(|(&id, form)| (strength(form), id, form)).collect();
        forms.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        for ((_, id, form), rank) in forms.into_iter().zip(1..) {
            form.rank = (!form.after.is_empty()).then_some(rank);
            self.order.push(id);
        }
    }
}

impl Form {
    pub fn rating(&self) -> Rating {
        self.after.last().map_or_else(|| Ratings::default().of(Uuid::nil()), |&(_, rating)| rating)
    }

    pub fn rated_tables(&self) -> u32 {
        self.after.len().try_into().unwrap_or(u32::MAX)
    }

    pub fn rating_after(&self, match_id: Uuid) -> Option<Rating> {
        self.after.binary_search_by_key(&match_id, |&(id, _)| id).ok().map(|position| self.after[position].1)
    }
}

impl Weighed for Roster {
    fn weight(&self) -> usize {
        let events = self.events.iter().map(|event| 512 + 120 * event.entries.len() + 320 * event.tables.len());
        events.sum::<usize>() + 200 * self.players.len()
    }
}
