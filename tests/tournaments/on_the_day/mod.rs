//! The eighteen things that go wrong on the day, numbered as in `docs/tournaments-on-the-day.md`.

mod at_the_table;
mod people;
mod results;
mod rounds;
