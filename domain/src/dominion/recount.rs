//! Counts a deck's victory points.

use super::{Card, CardCounts};

/// How one copy of a card scores.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Worth {
    Fixed(i64),
    /// `points` for each full `per` of what is counted.
    Each {
        points: i64,
        per: i64,
        of: Counted,
    },
    /// A list of the deck does not tell: Distant Lands score by where they lie, and Castles is a pile, not a card.
    Uncertain,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Counted {
    Cards,
    Copies(Card),
    OfType(&'static str),
    Names,
    VictoryNames,
}

impl Worth {
    pub(super) fn of_rule(rule: &str) -> Option<Self> {
        let (points, per, of) = match rule {
            "gardens" => (1, 10, Counted::Cards),
            "duke" => (1, 1, Counted::Copies(Card::DUCHY)),
            "pasture" => (1, 1, Counted::Copies(Card::ESTATE)),
            "demesne" => (1, 1, Counted::Copies(Card::GOLD)),
            "feodum" => (1, 3, Counted::Copies(Card::SILVER)),
            "vineyard" => (1, 3, Counted::OfType("Action")),
            "marchland" => (1, 3, Counted::OfType("Victory")),
            "silk_road" => (1, 4, Counted::OfType("Victory")),
            "humble_castle" => (1, 1, Counted::OfType("Castle")),
            "kings_castle" => (2, 1, Counted::OfType("Castle")),
            "fairgrounds" => (2, 5, Counted::Names),
            "territory" => (1, 1, Counted::VictoryNames),
            "distant_lands" | "castles" => return Some(Self::Uncertain),
            fixed => return fixed.parse().ok().map(Self::Fixed),
        };
        Some(Self::Each { points, per, of })
    }
}

/// The points on a deck's cards. An unknown card takes up room in the deck and scores nothing.
pub(super) fn recount(deck: &CardCounts) -> i64 {
    let held: Vec<(Option<Card>, i64)> = deck
        .iter()
        .filter(|&(_, &copies)| copies > 0)
        .map(|(name, &copies)| (Card::named(name), copies.into()))
        .collect();
    let count = |counted| -> i64 {
        let share = |&(card, copies): &(Option<Card>, i64)| match (counted, card) {
            (Counted::Cards, _) => copies,
            (Counted::Copies(wanted), Some(card)) if card == wanted => copies,
            (Counted::OfType(wanted), Some(card)) if card.is(wanted) => copies,
            (Counted::Names, _) => 1,
            (Counted::VictoryNames, Some(card)) if card.is("Victory") => 1,
            _ => 0,
        };
        held.iter().map(share).sum()
    };
    let each = |card: Option<Card>| match card.map(|card| card.facts().worth) {
        Some(Worth::Fixed(points)) => points,
        Some(Worth::Each { points, per, of }) => points * (count(of) / per),
        Some(Worth::Uncertain) | None => 0,
    };
    held.iter().map(|&(card, copies)| copies * each(card)).sum()
}

#[cfg(test)]
mod tests {
    fn points(deck: &[(&str, i32)]) -> i64 {
        super::recount(&deck.iter().map(|&(name, copies)| (name.parse().unwrap(), copies)).collect())
    }

    #[test]
    fn gardens_count_full_tens_only() {
        assert_eq!(points(&[("Gardens", 2), ("Copper", 17)]), 2);
        assert_eq!(points(&[("Gardens", 2), ("Copper", 17), ("A home-made card", 1)]), 4);
    }

    #[test]
    fn dukes_count_duchies_and_curses_cost_a_point() {
        assert_eq!(points(&[("Duke", 2), ("Duchy", 3), ("Curse", 4)]), 6 + 9 - 4);
    }

    #[test]
    fn later_cards_score_by_their_own_rules() {
        assert_eq!(points(&[("Vineyard", 2), ("Village", 4), ("Nobles", 2)]), 4 + 4);
        assert_eq!(points(&[("Fairgrounds", 1), ("Copper", 9), ("Silver", 1), ("Gold", 1), ("Moat", 1)]), 2);
        assert_eq!(points(&[("Fairgrounds", 1), ("Copper", 9), ("Silver", 1), ("Gold", 1), ("Moat", 0)]), 0);
        assert_eq!(points(&[("Humble Castle", 1), ("King's Castle", 1), ("Small Castle", 1)]), 3 + 6 + 2);
    }
}
