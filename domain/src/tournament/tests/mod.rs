mod formats;
mod limits;
mod property;
mod ranking;

use serde_json::{Value, json};
use uuid::Uuid;

use super::*;

/// Entrant `n` is the nth to enter, from 1.
fn id(n: u128) -> Uuid {
    Uuid::from_u128(n)
}

fn settings(stages: Value) -> Settings {
    Settings { stages: serde_json::from_value(stages).unwrap(), ..Settings::named("Cup".parse().unwrap()) }
}

fn swiss(rounds: u8, table_size: u8) -> Value {
    json!({"kind": "swiss", "rounds": rounds, "table_size": table_size})
}

fn cup(entrants: u128, settings: Settings) -> Tournament {
    let mut cup = Tournament::create(settings, 1).unwrap();
    cup.add_entrants((1..=entrants).map(|n| NewEntrant::with_id(id(n))).collect()).unwrap();
    cup
}

fn match_ids(from: u128) -> impl FnMut() -> Uuid {
    let mut ids = (from << 32)..;
    move || id(ids.next().unwrap())
}

fn seat_with(cup: &mut Tournament, choice: &SeatingChoice) -> Result<Round, Refusal> {
    let number = cup.next_round_number();
    cup.seat_round(number, choice, match_ids(number.into()))?;
    Ok(cup.round(number)?.clone())
}

fn seat(cup: &mut Tournament) -> Round {
    seat_with(cup, &SeatingChoice::default()).unwrap()
}

fn seat_as(cup: &mut Tournament, tables: &[&[u128]]) -> Round {
    let tables = Some(tables.iter().map(|table| table.iter().copied().map(id).collect()).collect());
    seat_with(cup, &SeatingChoice { tables, ..SeatingChoice::default() }).unwrap()
}

/// Most cards wins.
fn finishes(cards: &[u16]) -> Vec<Finish> {
    let place = |held: u16| 1 + cards.iter().map(|&other| u8::from(other > held)).sum::<u8>();
    cards.iter().map(|&held| Finish { place: place(held), cards: held }).collect()
}

fn report(cup: &mut Tournament, table: &Table, cards: &[u16]) {
    cup.record_table(table.seating.match_id, table.seating.entrants.clone(), Some(finishes(cards)), None).unwrap();
}

/// Plays a round in which the earlier entrant always beats the later.
fn play_by_form(cup: &mut Tournament) -> Round {
    let round = seat(cup);
    for table in &round.tables {
        let cards: Vec<_> = table.seating.entrants.iter().map(|e| 3000 - u16::try_from(e.as_u128()).unwrap()).collect();
        report(cup, table, &cards);
    }
    round
}

fn order(lines: &[Standing]) -> Vec<u128> {
    lines.iter().map(|line| line.entrant_id.as_u128()).collect()
}

fn line(cup: &Tournament, entrant: u128) -> Standing {
    cup.standings().into_iter().find(|line| line.entrant_id == id(entrant)).unwrap()
}

fn points(points: f64) -> Points {
    points.try_into().unwrap()
}
