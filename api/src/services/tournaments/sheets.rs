//! Standings, seatings and results as spreadsheets.

use herald_domain::tournament::{GameKind, Round};

use super::{
    access::open,
    log::TournamentLog,
    round_view::{TableSeat, TableView},
    standings::Standings,
};
use crate::{
    files::{self, Cell, SheetFormat},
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
    /// Gives the sheet as the pages show it in this language: with their words, rounded, and with seats from 1.
    /// Without it, the header and the values are the API's.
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

/// How a sheet is written: as the pages are in one language, or else as the API is.
#[derive(Clone, Copy)]
struct Style(Option<Language>);

impl Style {
    /// The text under the key `group.name`, or the API's own `name`.
    fn word(self, group: &str, name: &'static str) -> &'static str {
        self.0.and_then(|language| catalogue().text(&format!("{group}.{name}"), language)).unwrap_or(name)
    }

    fn points(self, points: f64) -> f64 {
        if self.0.is_some() { rounded(points, 2) } else { points }
    }

    fn share(self, share: f64) -> f64 {
        if self.0.is_some() { rounded(share * 100.0, 1) } else { share }
    }

    fn seat(self, seat: u8) -> u8 {
        seat + u8::from(self.0.is_some())
    }

    /// For a name that has no column of entry numbers beside it.
    fn name(self, tournament: &TournamentLog, entrant: Uuid) -> Result<String> {
        if self.0.is_some() { tournament.label(entrant) } else { Ok(tournament.name(entrant).to_owned()) }
    }
}

/// By way of its text, so that a half goes the way that it does on a page.
fn rounded(number: f64, digits: usize) -> f64 {
    format!("{number:.digits$}").parse().unwrap_or(number)
}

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
        let style = Style(options.lang);
        let (title, header, rows) = match sheet {
            Sheet::Standings => ("standings", STANDINGS, standings(&tournament, options.stage, style)?),
            Sheet::Seatings => ("seatings", SEATINGS, seats(&tournament, &options, sheet)?),
            Sheet::Results => ("results", RESULTS, seats(&tournament, &options, sheet)?),
        };
        let (title, label) = (style.word("export", title), |name| style.word("column", name));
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

fn standings(tournament: &TournamentLog, stage: Option<u8>, style: Style) -> Result<Rows> {
    let rows = Standings::of(tournament, stage)?.items.into_iter().map(|item| {
        let line = item.line;
        vec![
            line.rank.into(),
            item.name.into(),
            line.number.into(),
            style.word("entrant.status", line.status.name()).into(),
            line.stage.into(),
            style.points(line.points.as_f64()).into(),
            line.table_wins.into(),
            style.points(line.opponents_points).into(),
            style.share(line.card_share).into(),
            line.lot.into(),
            style.points(line.penalties.as_f64()).into(),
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
    let (mut rows, style) = (Rows::new(), Style(options.lang));
    for round in tournament.state.rounds().iter().filter(is_wanted) {
        let mut add = |table: Cell<'static>, seat: Option<u8>, entrant: Uuid, rest: Vec<Cell<'static>>| {
            let number = tournament.state.entrant(entrant).ok().map(|entrant| entrant.number);
            let name = tournament.name(entrant).to_owned();
            let start = vec![round.number.into(), round.stage.into(), table, seat.into(), name.into(), number.into()];
            rows.push([start, rest].concat());
        };
        for table in round.tables.iter().filter(|table| sheet == Sheet::Seatings || table.finishes().is_some()) {
            let TableView { number, seats, .. } = TableView::of(tournament, table);
            let is_counted = style.0.is_none() || seats.iter().any(|seat| seat.cards > Some(0));
            for (&TableSeat { seat, entrant_id, place, cards, points, forfeited, .. }, left) in
                seats.iter().zip(seats.iter().cycle().skip(1))
            {
                let rest = match sheet {
                    Sheet::Seatings if tournament.state.settings().game != GameKind::Rebellion => vec![Cell::Empty],
                    Sheet::Seatings => vec![style.name(tournament, left.entrant_id)?.into()],
                    _ if forfeited && style.0.is_some() => {
                        vec![style.word("column.place", "forfeited").into(), Cell::Empty, Cell::Empty]
                    }
                    _ => {
                        let points = points.map(|it| style.points(it.as_f64()));
                        vec![place.into(), cards.filter(|_| is_counted).into(), points.into()]
                    }
                };
                add(number.into(), Some(style.seat(seat)), entrant_id, rest);
            }
        }
        let rest = match sheet {
            Sheet::Seatings => vec![Cell::Empty],
            _ => {
                vec![Cell::Empty, Cell::Empty, style.points(tournament.state.settings().scoring.bye().as_f64()).into()]
            }
        };
        round.byes.iter().for_each(|&entrant| add(style.word("round", "bye").into(), None, entrant, rest.clone()));
    }
    Ok(rows)
}
