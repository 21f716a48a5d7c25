//! The things that go wrong on the day, as listed in `docs/tournaments-on-the-day.md`.

mod at_the_table;
mod attendance;
mod people;
mod results;
mod rounds;
