//! A format for a head count and the time at hand.

use serde::{Deserialize, Serialize};

use super::{GameKind, MAX_ENTRANTS, Refusal, Room, Stage, StageKind, refusal::within};
use crate::{rebellion::MatchOptions, texts::english};

const TABLE_SIZE: u8 = 4;
/// Up to here a mixer lets people meet most of the field; beyond it Swiss rounds sort it better.
const LARGEST_MIXER: u16 = 16;

/// What an organizer has to work with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FormatQuestion {
    #[cfg_attr(feature = "openapi", schema(minimum = 2, maximum = 2048))]
    pub players: u16,
    /// The time at hand.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 10_080))]
    pub minutes: u32,
    /// How long a set takes with its settlement, 6 by default, or a whole Bell game, 12 by default.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 120))]
    pub minutes_per_set: Option<u32>,
    /// How long it takes to report and find the next table; 5 by default.
    #[cfg_attr(feature = "openapi", schema(maximum = 120))]
    pub minutes_between_rounds: Option<u32>,
    #[serde(default)]
    pub room: Room,
    #[serde(default)]
    pub game: GameKind,
}

impl FormatQuestion {
    pub fn new(players: u16, minutes: u32) -> Self {
        Self {
            players,
            minutes,
            minutes_per_set: None,
            minutes_between_rounds: None,
            room: Room::default(),
            game: GameKind::default(),
        }
    }
}

/// A format that fits the time.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct FormatSuggestion {
    /// Ready to send as a tournament's `stages`.
    pub stages: Vec<Stage>,
    /// The rounds of all stages together.
    pub rounds: u8,
    /// How long the event should take.
    pub minutes: u32,
    /// The tables, and so the boxes, that round 1 needs.
    pub tables: usize,
    /// How many sit out round 1 for lack of room.
    pub byes: usize,
}

/// Suggests qualifying rounds and a final. It shortens matches to three sets before it gives up rounds, and further
/// only to fit two rounds.
pub fn suggest_format(question: &FormatQuestion) -> Result<FormatSuggestion, Refusal> {
    let FormatQuestion { players, minutes, room, game, .. } = *question;
    let (room, is_bell) = (game.in_room(room), game == GameKind::Bell);
    // A Bell game counts as one long set.
    let (most_sets, usual_minutes) = if is_bell { (1, 12) } else { (5, 6) };
    within("/players", usize::from(players), 2..=MAX_ENTRANTS)?;
    within("/minutes", minutes, 1..=7 * 24 * 60)?;
    within("/minutes_per_set", question.minutes_per_set, 1..=120)?;
    within("/minutes_between_rounds", question.minutes_between_rounds, 0..=120)?;
    room.validate().map_err(|refusal| refusal.under("/room"))?;
    let (per_set, between) =
        (question.minutes_per_set.unwrap_or(usual_minutes), question.minutes_between_rounds.unwrap_or(5));
    let duration = |rounds: u8, sets: u8| u32::from(rounds) * (u32::from(sets) * per_set + between) - between;

    let is_single = usize::from(players) <= room.max_seats();
    // After this many rounds at tables of four, at most one player has won them all.
    let sorting = (1..).find(|&rounds| u32::from(TABLE_SIZE).pow(u32::from(rounds)) >= players.into()).unwrap_or(1);
    let wishes = if is_single { vec![(1, 1)] } else { (3..=sorting + 1).rev().map(|n| (n, 3)).collect() };
    let fits = |(rounds, fewest): (u8, u8)| {
        (fewest.min(most_sets)..=most_sets).rev().find(|&sets| duration(rounds, sets) <= minutes)
    };
    let sets = wishes.into_iter().chain([(2, 1), (1, 1)]).find_map(fits);
    let sets = sets
        .ok_or_else(|| Refusal::invalid("/minutes", english!("refusal.tournament.set_minutes", minutes = per_set)))?;
    let at_hand = (1..=u8::MAX).take_while(|&rounds| duration(rounds, sets) <= minutes).last().unwrap_or(1);

    let options = if is_bell { MatchOptions::default() } else { MatchOptions { sets, ..MatchOptions::default() } };
    let stage = |kind| Stage { options, round_minutes: Some(u32::from(sets) * per_set), ..Stage::new(kind) };
    if is_single {
        let stages = vec![stage(StageKind::SingleTable)];
        return Ok(FormatSuggestion { stages, rounds: 1, minutes: duration(1, sets), tables: 1, byes: 0 });
    }

    // A final takes at most a quarter of the field, and only rounds that qualifying can spare.
    let seats = u8::try_from(room.max_seats()).unwrap_or(TABLE_SIZE).min(TABLE_SIZE);
    let finalists = |rounds: u8| u16::from(seats) << (rounds - 1);
    let has_room = |rounds: u8| room.max_tables().is_none_or(|tables| tables >= 1 << (rounds - 1));
    let is_due = |&rounds: &u8| finalists(rounds) * 4 <= players && rounds + sorting <= at_hand && has_room(rounds);
    let knockout = [3, 2].into_iter().filter(|_| seats.is_multiple_of(2)).find(is_due);
    let final_rounds = knockout.unwrap_or(u8::from(at_hand > 2));
    let qualifying = (at_hand - final_rounds).min(sorting + 1);

    let kind = if players <= LARGEST_MIXER { StageKind::Mixer } else { StageKind::Swiss };
    let advance = (final_rounds > 0).then(|| finalists(final_rounds));
    let mut stages = vec![Stage { rounds: Some(qualifying), table_size: Some(seats), advance, ..stage(kind) }];
    match final_rounds {
        0 => {}
        1 => stages.push(stage(StageKind::SingleTable)),
        _ => {
            let advance = Some(u16::from(seats / 2));
            stages.push(Stage { table_size: Some(seats), advance, ..stage(StageKind::Knockout) });
        }
    }
    let layout = room.for_seating(seats.into(), 0).layout(players.into());
    let layout = layout.map_err(|error| Refusal::invalid("/room", error.to_string()))?;
    let rounds = qualifying + final_rounds;
    Ok(FormatSuggestion {
        stages,
        rounds,
        minutes: duration(rounds, sets),
        tables: layout.sizes.len(),
        byes: layout.byes,
    })
}
