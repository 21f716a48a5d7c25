//! Palace Bell. The tests hold however slowly the machine runs: exact times are tested in `domain`, on its own clock.

mod asyncapi;
mod ending;
mod faults;
mod http_only;
mod instances;
mod lobby;
mod play;
mod socket;
mod stateless;
mod table;
mod verdicts;
