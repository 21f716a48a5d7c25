mod bots;

use serde_json::{Value, json};

use super::*;
use crate::{dominion::Card, solo::Rules};

fn card(name: &str) -> Card {
    Card::named(name).unwrap()
}
