//! Planning seatings without storing them.

use std::ops::RangeInclusive;

use herald_domain::seating::{self, MAX_PLAYERS, MAX_ROUNDS, Repeats, Request, Room, SeatingError, Wishes};
use rand::RngExt;

use crate::services::prelude::*;

/// The most player numbers in all the groups to keep apart.
const MAX_APART: usize = 2 * MAX_PLAYERS;

/// Who is to be seated, and for how many rounds.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SeatingRequest {
    /// How many players. They are numbered from 0.
    #[schema(minimum = 2, maximum = 2048, example = 16)]
    players: usize,
    /// The preferred size of a table.
    #[schema(minimum = 2, maximum = 6, example = 4)]
    table_size: usize,
    #[schema(minimum = 1, maximum = 30, example = 5)]
    rounds: usize,
    /// The same request with the same seed gives the same plan. Without one, a seed is drawn.
    seed: Option<u64>,
    /// The largest table: 5 with only basic boxes.
    #[schema(minimum = 2, maximum = 6, default = 6)]
    max_table_size: Option<usize>,
    /// How many tables or boxes there are. Tables grow first, and whoever still does not fit gets a bye.
    #[schema(minimum = 1, maximum = 2048)]
    max_tables: Option<usize>,
    /// Groups of players who should not share a table, with up to 4,096 numbers in all.
    #[serde(default)]
    apart: Vec<Vec<usize>>,
    /// Players who stay at one table.
    #[serde(default)]
    #[schema(max_items = 2048)]
    fixed: Vec<FixedPlayer>,
}

/// A player who stays at one table.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct FixedPlayer {
    #[schema(maximum = 2047)]
    player: usize,
    /// The table's place in each round, from 0.
    #[schema(maximum = 1023)]
    table: usize,
}

/// Seatings for all the rounds.
#[derive(Serialize, ToSchema)]
pub struct SeatingPlan {
    /// Each round's tables, and each table's players in seat order. A player attacks the next, and the last the first.
    rounds: Vec<Vec<Vec<usize>>>,
    /// Who sits out each round.
    byes: Vec<Vec<usize>>,
    repeats: Repeats,
    /// No plan has fewer repeats than this. It cannot always be reached.
    lower_bound: Repeats,
    seed: u64,
}

pub async fn plan(app: &App, request: SeatingRequest) -> Result<SeatingPlan> {
    let room = request.room()?;
    let layout = room.layout(request.players).map_err(Error::internal)?;
    let wishes = request.wishes(&layout.sizes)?;
    let seed = request.seed.unwrap_or_else(|| app.rng().random::<u32>().into());
    let plan = move || {
        let players = request.players;
        let plan =
            seating::plan_mixer(&Request { players, room, wishes: &wishes, history: &[], seed }, request.rounds)?;
        let repeats = seating::count_repeats(&plan);
        let (rounds, byes) = plan.into_iter().map(|round| (round.tables, round.byes)).unzip();
        Ok::<_, SeatingError>(SeatingPlan {
            rounds,
            byes,
            repeats,
            lower_bound: layout.fewest_repeats(request.rounds),
            seed,
        })
    };
    app.compute(plan).await?.map_err(Error::internal)
}

fn within(value: usize, range: RangeInclusive<usize>, pointer: &str) -> Result<usize> {
    let outside = || Error::invalid(pointer, format!("{value} is not from {} to {}.", range.start(), range.end()));
    range.contains(&value).then_some(value).ok_or_else(outside)
}

impl SeatingRequest {
    fn room(&self) -> Result<Room> {
        within(self.players, 2..=MAX_PLAYERS, "/players")?;
        within(self.rounds, 1..=MAX_ROUNDS, "/rounds")?;
        let mut room = Room::new(within(self.table_size, 2..=6, "/table_size")?);
        room.max_table_size = within(self.max_table_size.unwrap_or(6), 2..=6, "/max_table_size")?;
        room.max_tables = self.max_tables.map(|tables| within(tables, 1..=MAX_PLAYERS, "/max_tables")).transpose()?;
        Ok(room)
    }

    fn wishes(&self, sizes: &[usize]) -> Result<Wishes> {
        let players = || 0..=self.players - 1;
        if self.apart.iter().map(Vec::len).sum::<usize>() > MAX_APART {
            return Err(Error::invalid("/apart", format!("The groups hold at most {MAX_APART} numbers in all.")));
        }
        for (index, group) in self.apart.iter().enumerate() {
            for (place, &player) in group.iter().enumerate() {
                within(player, players(), &format!("/apart/{index}/{place}"))?;
            }
        }
        let mut fixed: Vec<(usize, usize)> = Vec::new();
        let mut waiting = vec![0; sizes.len()];
        for (index, &FixedPlayer { player, table }) in self.fixed.iter().enumerate() {
            within(player, players(), &format!("/fixed/{index}/player"))?;
            waiting[within(table, 0..=sizes.len() - 1, &format!("/fixed/{index}/table"))?] += 1;
            if fixed.iter().any(|&(other, _)| other == player) {
                return Err(Error::invalid(
                    format!("/fixed/{index}/player"),
                    format!("Player {player} is fixed twice."),
                ));
            }
            fixed.push((player, table));
        }
        waiting.sort_unstable_by(|a, b| b.cmp(a));
        if let Some((crowd, size)) = waiting.iter().zip(sizes).find(|(crowd, size)| crowd > size) {
            return Err(Error::invalid(
                "/fixed",
                format!("{crowd} players are fixed to a table that would seat {size}."),
            ));
        }
        let mut wishes = Wishes::default();
        (wishes.apart, wishes.fixed) = (self.apart.clone(), fixed);
        Ok(wishes)
    }
}
