//! Reads the card lists that are compiled in.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{CardFacts, CardRole, recount::Worth};

/// Names from other printings, and the Korean names of the Treasures as coins.
const OTHER_NAMES: [(&str, &str); 5] =
    [("Harem", "Farm"), ("Jewelled Egg", "Jeweled Egg"), ("Copper", "동화"), ("Silver", "은화"), ("Gold", "금화")];

pub(super) static CATALOGUE: LazyLock<Vec<CardFacts>> = LazyLock::new(|| {
    [include_str!("../../data/dominion/cards.csv"), include_str!("../../data/dominion/later-cards.csv")]
        .into_iter()
        .flat_map(|list| csv::Reader::from_reader(list.as_bytes()).into_deserialize::<Row>())
        .map(|row| row.expect("the card lists are well formed").into())
        .collect()
});

/// Events, Landmarks and the like, and the rulebooks' recommended sets: each name with its kind.
pub(super) fn names_beside_kingdoms() -> impl Iterator<Item = (String, String)> {
    let list = csv::Reader::from_reader(include_str!("../../data/dominion/other-names.csv").as_bytes());
    list.into_deserialize().map(|row| row.expect("the list of other names is well formed"))
}

/// A line of either list.
#[derive(Deserialize)]
struct Row {
    name: String,
    korean_name: Option<String>,
    set: String,
    #[serde(default)]
    editions: String,
    #[serde(alias = "cost_coins")]
    cost: u8,
    #[serde(default)]
    cost_potion: u8,
    #[serde(default)]
    cost_debt: u8,
    types: String,
    vp_rule: String,
    role: Option<CardRole>,
}

impl From<Row> for CardFacts {
    fn from(row: Row) -> Self {
        let worth = Worth::of_rule(&row.vp_rule).expect("every rule of the card lists is known");
        let other_names = OTHER_NAMES.iter().filter(|(name, _)| *name == row.name);
        Self {
            other_names: other_names.map(|&(_, other)| other.to_owned()).collect(),
            role: row.role.unwrap_or(if row.set == "Basic" { CardRole::Basic } else { CardRole::Kingdom }),
            name: row.name,
            korean_name: row.korean_name,
            set: row.set,
            editions: row.editions.split('+').filter_map(|edition| edition.parse().ok()).collect(),
            cost: row.cost,
            potion_cost: row.cost_potion,
            debt_cost: row.cost_debt,
            types: row.types.split(';').map(str::to_owned).collect(),
            points: row.vp_rule.parse().ok(),
            description: None,
            worth,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::dominion::Card;

    #[test]
    fn the_constants_name_the_basic_cards() {
        let basics = [Card::COPPER, Card::SILVER, Card::GOLD, Card::ESTATE, Card::DUCHY, Card::PROVINCE, Card::CURSE];
        assert_eq!(basics.map(Card::name), ["Copper", "Silver", "Gold", "Estate", "Duchy", "Province", "Curse"]);
    }

    #[test]
    fn the_first_editions_have_their_printed_number_of_piles() {
        let piles = |set: &str| {
            Card::all().filter(|card| card.facts().set == set && card.facts().editions.contains(&1)).count()
        };
        assert_eq!(["Base", "Intrigue", "Seaside"].map(piles), [25, 25, 26]);
    }
}
