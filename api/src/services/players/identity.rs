//! What the pages show an organizer who has to say who is who.

use std::collections::HashSet;

use herald_domain::{text::Name, tournament::GameKind};

use super::roster::{EntryAt, Roster};
use crate::{services::prelude::*, store::tournaments::entrants::fold};

const MOST_CANDIDATES: usize = 20;

/// One player's entries in every game, and others who may be the same person.
#[derive(Debug, Serialize)]
pub struct Identity {
    id: Uuid,
    name: String,
    /// Newest first.
    entries: Vec<Appearance>,
    candidates: Vec<Candidate>,
}

#[derive(Debug, Serialize)]
struct Appearance {
    tournament_id: Uuid,
    name: String,
    game: GameKind,
    date: Time,
    entered_as: String,
}

#[derive(Debug, Serialize)]
pub struct Candidate {
    id: Uuid,
    name: String,
    other_names: Vec<String>,
    tournaments: usize,
    latest: Appearance,
    /// Whether they are an entrant beside the one in question, and so cannot be the same person.
    is_beside: bool,
}

impl Appearance {
    fn of(roster: &Roster, at: EntryAt) -> Self {
        let (summary, entered_as) = (&roster.events[at.event].summary, roster.entry(at).name.clone());
        let date = summary.starts_at.unwrap_or(summary.created_at);
        Self { tournament_id: summary.id, name: summary.name.clone(), game: summary.game, date, entered_as }
    }
}

/// The candidates are those whom `search` finds, or without it the player's namesakes.
pub async fn identity(app: &App, caller: &Caller, id: Uuid, search: Option<Name>) -> Result<Identity> {
    let roster = Roster::of_owner(app, caller.account(Action::Read)?).await?;
    let entries = roster.players.get(&id).ok_or_else(|| Error::not_found("player"))?;
    let (own_names, part) = (roster.names(id).map(fold).collect::<HashSet<_>>(), search.as_deref().map(fold));
    let wanted = |name: &str| part.as_ref().map_or_else(|| own_names.contains(name), |part| name.contains(part));
    let events: HashSet<_> = entries.iter().map(|at| at.event).collect();
    Ok(Identity {
        id,
        name: roster.name(id).to_owned(),
        entries: entries.iter().rev().map(|&at| Appearance::of(&roster, at)).collect(),
        candidates: candidates(&roster, id, wanted, |event| events.contains(&event)),
    })
}

/// The caller's other players who have entered under an entrant's `name`, and are not in that tournament.
pub async fn namesakes(
    app: &App,
    caller: &Caller,
    tournament: Uuid,
    player: Uuid,
    name: &str,
) -> Result<Vec<Candidate>> {
    let (roster, folded) = (Roster::of_owner(app, caller.account(Action::Read)?).await?, fold(name));
    let is_this_one = move |roster: &Roster, event: usize| roster.events[event].summary.id == tournament;
    let search = move || candidates(&roster, player, |name| name == folded, |event| is_this_one(&roster, event));
    Ok(app.compute(search).await?.into_iter().filter(|candidate| !candidate.is_beside).collect())
}

/// The oldest players but one who have a folded name that is `wanted`.
fn candidates(
    roster: &Roster,
    but: Uuid,
    wanted: impl Fn(&str) -> bool,
    is_shared: impl Fn(usize) -> bool,
) -> Vec<Candidate> {
    let is_found = |&id: &Uuid| id != but && roster.names(id).any(|name| wanted(&fold(name)));
    let mut found: Vec<_> = roster.players.keys().copied().filter(is_found).collect();
    found.sort_unstable();
    let candidate = |id| {
        let entries = roster.entries(id);
        Some(Candidate {
            id,
            name: roster.name(id).to_owned(),
            other_names: roster.other_names(id),
            tournaments: entries.len(),
            latest: Appearance::of(roster, *entries.last()?),
            is_beside: entries.iter().any(|at| is_shared(at.event)),
        })
    };
    found.into_iter().take(MOST_CANDIDATES).filter_map(candidate).collect()
}
