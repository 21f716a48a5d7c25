//! Standings, seatings and results as spreadsheets.

use herald_domain::tournament::{Points, Round};

use super::{
    access::open,
    log::TournamentLog,
    round_view::{TableSeat, TableView},
    standings::Standings,
};
use crate::{
    files::{self, Cell, SheetFormat},
    ids::TournamentId,
    services::prelude::*,
    texts::{Language, catalogue},
};

/// What a spreadsheet holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TournamentSheet)]
pub enum Sheet {
    Standings,
    Seatings,
    Results,
}

#[derive(Debug, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct SheetOptions {
    /// `csv` by default.
    #[param(inline)]
    pub format: Option<SheetFormat>,
    /// The language of the header. `en` by default, whose names are those of the API's fields.
    #[param(inline)]
    pub lang: Option<Language>,
    /// Only this stage, counted from 1.
    #[param(minimum = 1, maximum = 8)]
    pub stage: Option<u8>,
    /// Only this round, for seatings and results.
    #[param(minimum = 1, maximum = 300)]
    pub round: Option<u16>,
}

/// A file to save.
pub struct SheetFile {
    pub name: String,
    pub format: SheetFormat,
    pub bytes: Vec<u8>,
}

type Rows = Vec<Vec<Cell<'static>>>;

const STANDINGS: &str = "rank name number status stage points table_wins opponents_points card_share lot penalties \
                         tables_played byes rounds_missed";
const SEATINGS: &str = "round stage table seat name number attacks";
const RESULTS: &str = "round stage table seat name number place cards points";

pub async fn sheet(
    app: &App,
    caller: &Caller,
    id: TournamentId,
    sheet: Sheet,
    options: SheetOptions,
) -> Result<SheetFile> {
    if sheet == Sheet::Standings && options.round.is_some() {
        let detail = "Standings are exported by `stage`, not by `round`.";
        return Err(Error::new(&codes::INVALID_PARAMETER, detail).with("parameter", "round"));
    }
    let tournament = open(app, caller, Action::Read, id).await?;
    app.compute(move || {
        let (title, header, rows) = match sheet {
            Sheet::Standings => ("standings", STANDINGS, standings(&tournament, options.stage)?),
            Sheet::Seatings => ("seatings", SEATINGS, seats(&tournament, &options, sheet)?),
            Sheet::Results => ("results", RESULTS, seats(&tournament, &options, sheet)?),
        };
        let label =
            |name| catalogue().text(&format!("column.{name}"), options.lang.unwrap_or_default()).unwrap_or(name);
        let (format, header) =
            (options.format.unwrap_or(SheetFormat::Csv), Vec::from_iter(header.split(' ').map(label)));
        let bytes = files::write_table(format, title, &header, rows).map_err(Error::internal)?;
        Ok(SheetFile {
            name: format!("{} {title}.{}", tournament.state.settings().name, format.extension()),
            format,
            bytes,
        })
    })
    .await?
}

fn standings(tournament: &TournamentLog, stage: Option<u8>) -> Result<Rows> {
    let rows = Standings::of(tournament, stage)?.items.into_iter().map(|item| {
        let line = item.line;
        vec![
            line.rank.into(),
            item.name.into(),
            line.number.into(),
            line.status.name().into(),
            line.stage.into(),
            line.points.as_f64().into(),
            line.table_wins.into(),
            line.opponents_points.into(),
            line.card_share.into(),
            line.lot.into(),
            line.penalties.as_f64().into(),
            line.tables_played.into(),
            line.byes.into(),
            line.rounds_missed.into(),
        ]
    });
    Ok(rows.collect())
}

/// A row for each seat and each bye. Results leave out the tables that have none.
fn seats(tournament: &TournamentLog, options: &SheetOptions, sheet: Sheet) -> Result<Rows> {
    options.stage.map(|stage| tournament.state.stage(stage)).transpose()?;
    options.round.map(|round| tournament.state.round(round)).transpose()?;
    let is_wanted = |round: &&Round| {
        options.stage.is_none_or(|stage| stage == round.stage) && options.round.is_none_or(|n| n == round.number)
    };
    let mut rows = Rows::new();
    for round in tournament.state.rounds().iter().filter(is_wanted) {
        let mut add = |table: Cell<'static>, seat: Option<u8>, entrant: Uuid, rest: Vec<Cell<'static>>| {
            let number = tournament.state.entrant(entrant).ok().map(|entrant| entrant.number);
            let name = tournament.name(entrant).to_owned();
            let start = vec![round.number.into(), round.stage.into(), table, seat.into(), name.into(), number.into()];
            rows.push([start, rest].concat());
        };
        for table in round.tables.iter().filter(|table| sheet == Sheet::Seatings || table.finishes().is_some()) {
            let TableView { number, seats, .. } = TableView::of(tournament, table);
            for (&TableSeat { seat, entrant_id, place, cards, points, .. }, left) in
                seats.iter().zip(seats.iter().cycle().skip(1))
            {
                let rest = match sheet {
                    Sheet::Seatings => vec![left.name.clone().into()],
                    _ => vec![place.into(), cards.into(), points.map(Points::as_f64).into()],
                };
                add(number.into(), Some(seat), entrant_id, rest);
            }
        }
        let rest = match sheet {
            Sheet::Seatings => vec![Cell::Empty],
            _ => vec![Cell::Empty, Cell::Empty, tournament.state.settings().scoring.bye().as_f64().into()],
        };
        round.byes.iter().for_each(|&entrant| add("bye".into(), None, entrant, rest.clone()));
    }
    Ok(rows)
}
