//! Where a search gets its strategies: new ones at random, and small changes to those it has.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{
    dominion::Card,
    engine::{Buy, Owning, Setup, Strategy},
};

/// A list stays short enough to follow at a table.
const MAX_ENTRIES: usize = 20;

pub(super) struct Ideas<'a> {
    setup: &'a Setup,
    chance: ChaCha8Rng,
    /// About how long the games are.
    pub turns: u32,
}

/// The conditions that are plain numbers.
fn numbers(buy: &mut Buy) -> [&mut Option<u32>; 5] {
    let Buy { max_owned, provinces_left_at_most, provinces_left_at_least, turn_at_least, turn_at_most, .. } = buy;
    [max_owned, provinces_left_at_most, provinces_left_at_least, turn_at_least, turn_at_most]
}

/// The entry without one of its conditions, for each that it has.
fn relaxed(buy: Buy) -> impl Iterator<Item = Buy> {
    let without = move |which: usize| {
        let mut simpler = buy;
        let number = numbers(&mut simpler).into_iter().nth(which);
        match number {
            Some(number) => *number = None,
            None => simpler.owning = None,
        }
        simpler
    };
    (0..6).map(without).filter(move |simpler| *simpler != buy)
}

/// Its entries and their conditions.
pub(super) fn size(strategy: &Strategy) -> usize {
    strategy.buy.iter().map(|&buy| 1 + relaxed(buy).count()).sum()
}

/// The strategy without the entry at `place`, and then without each of that entry's conditions.
pub(super) fn simpler(strategy: &Strategy, place: usize) -> impl Iterator<Item = Strategy> {
    [None].into_iter().chain(relaxed(strategy.buy[place]).map(Some)).map(move |entry| {
        let mut simpler = strategy.clone();
        simpler.buy.splice(place..=place, entry);
        simpler
    })
}

/// Lists that no small change to `par` would lead to: those that leave the last Province, and those that empty three
/// piles as fast as they can.
pub(super) fn extremes(setup: &Setup, par: &Strategy) -> Vec<Strategy> {
    let leaving = |turn_at_least: Option<u32>| {
        let mut list = par.buy.clone();
        for buy in list.iter_mut().filter(|buy| buy.card == Card::PROVINCE) {
            (buy.provinces_left_at_least, buy.turn_at_least) = (Some(2), turn_at_least.or(buy.turn_at_least));
        }
        list
    };
    let emptying = setup.kingdom().iter().flat_map(|&card| {
        let piles = [card, Card::ESTATE, Card::CURSE].map(Buy::new);
        let mut silver = Buy::new(Card::SILVER);
        silver.max_owned = Some(2);
        [piles.to_vec(), vec![Buy::new(Card::PROVINCE), piles[0], silver, piles[1], piles[2]]]
    });
    [leaving(None), leaving(Some(16))].into_iter().chain(emptying).map(|buy| Strategy::new(buy, Vec::new())).collect()
}

impl<'a> Ideas<'a> {
    pub fn new(setup: &'a Setup, seed: u64) -> Self {
        Self { setup, chance: ChaCha8Rng::seed_from_u64(seed), turns: 20 }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.chance.next_u32() as usize % bound
    }

    fn between(&mut self, low: u32, high: u32) -> u32 {
        low + self.chance.next_u32() % (high.max(low) - low + 1)
    }

    fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    fn one_of<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())]
    }

    fn card(&mut self) -> Card {
        let among = if self.percent(40) { self.setup.kingdom() } else { self.setup.supply() };
        self.one_of(among)
    }

    fn late_turn(&mut self) -> u32 {
        self.between(2 + self.turns / 4, self.turns * 9 / 10)
    }

    /// Points are mostly wanted late, and other cards in limited numbers.
    fn entry(&mut self, card: Card) -> Buy {
        let mut buy = Buy::new(card);
        let is_for_points = card.is("Victory") || [Card::COPPER, Card::CURSE].contains(&card);
        match (is_for_points, self.below(10)) {
            (true, 0..4) => buy.turn_at_least = Some(self.late_turn()),
            (true, 4..7) => buy.provinces_left_at_most = Some(self.between(1, 6)),
            (false, 0..8) => buy.max_owned = Some(self.one_of(&[1, 1, 1, 2, 2, 3, 4, 6])),
            _ => {}
        }
        buy
    }

    /// The dearer card first, give or take. Points that wait for their time go before the rest.
    fn rank(&mut self, buy: &Buy) -> u32 {
        let waits = buy.turn_at_least.is_some() || buy.provinces_left_at_most.is_some();
        4 * u32::from(buy.card.cost()) + self.between(0, 5) + if waits { self.between(0, 10) } else { 0 }
    }

    /// Money, a few of the kingdom's cards, and points.
    pub fn strategy(&mut self) -> Strategy {
        let mut province = Buy::new(Card::PROVINCE);
        province.turn_at_least = self.percent(30).then(|| self.between(8, 14));
        let mut silver = Buy::new(Card::SILVER);
        silver.max_owned = self.percent(30).then(|| self.between(1, 3));
        let mut buy = vec![province, Buy::new(Card::GOLD), silver];
        let points = self.setup.supply().iter().filter(|&&card| card.is("Victory") && card != Card::PROVINCE);
        for &card in points {
            if self.percent(75) {
                buy.push(self.entry(card));
            }
        }
        for _ in 0..self.between(1, 6) {
            let card = self.one_of(self.setup.kingdom());
            buy.push(self.entry(card));
        }
        buy.truncate(MAX_ENTRIES);
        buy.sort_by_cached_key(|entry| u32::MAX - self.rank(entry));
        Strategy::new(buy, Vec::new())
    }

    /// One change or a few. Entries may be borrowed from `rival`.
    pub fn change(&mut self, strategy: &Strategy, rival: &Strategy) -> Strategy {
        let mut buy = strategy.buy.clone();
        while buy == strategy.buy || self.percent(30) {
            self.change_once(&mut buy, &rival.buy);
            buy.truncate(MAX_ENTRIES);
        }
        Strategy::new(buy, Vec::new())
    }

    fn change_once(&mut self, list: &mut Vec<Buy>, rival: &[Buy]) {
        let (kind, place) = (if list.is_empty() { 0 } else { self.below(100) }, self.below(list.len().max(1)));
        match kind {
            0..22 => {
                let card = self.card();
                let entry = self.entry(card);
                self.insert(list, entry);
            }
            22..27 if !rival.is_empty() => {
                let entry = self.one_of(rival);
                self.insert(list, entry);
            }
            27..35 => _ = list.remove(place),
            35..50 => {
                let entry = list.remove(place);
                list.insert(self.below(list.len() + 1), entry);
            }
            50..54 => list[place].card = self.card(),
            54..66 => {
                let other = self.one_of(list).card;
                self.restrict(&mut list[place], other);
            }
            66..72 => {
                let choices: Vec<_> = relaxed(list[place]).collect();
                if !choices.is_empty() {
                    list[place] = self.one_of(&choices);
                }
            }
            // When to turn to points is one decision, however many entries it touches.
            72..78 => {
                let step = self.step();
                for turn in list.iter_mut().flat_map(|buy| [&mut buy.turn_at_least, &mut buy.turn_at_most]).flatten() {
                    *turn = turn.saturating_add_signed(step).max(1);
                }
            }
            _ => {
                let (step, buy) = (self.step(), &mut list[place]);
                let mut given: Vec<_> = numbers(buy).into_iter().flatten().collect();
                if !given.is_empty() {
                    let number = given.swap_remove(self.below(given.len()));
                    *number = number.saturating_add_signed(step).max(1);
                } else if let Some(owning) = &mut buy.owning {
                    owning.at_least = owning.at_least.saturating_add_signed(step).max(1);
                }
            }
        }
    }

    fn step(&mut self) -> i32 {
        self.one_of(&[-4, -2, -2, -1, -1, -1, 1, 1, 1, 2, 2, 4])
    }

    /// Somewhere before the first entry that would always be bought in its stead.
    fn insert(&mut self, list: &mut Vec<Buy>, entry: Buy) {
        let hides = |other: &Buy| other.card.cost() <= entry.card.cost() && *other == Buy::new(other.card);
        let last = list.iter().position(hides).unwrap_or(list.len());
        let place = if self.percent(15) { self.below(list.len() + 1) } else { last - self.below(last + 1) };
        list.insert(if self.percent(25) { last } else { place }, entry);
    }

    fn restrict(&mut self, buy: &mut Buy, other: Card) {
        match self.below(12) {
            0..3 => buy.max_owned = Some(self.between(1, 7)),
            3..6 => buy.turn_at_least = Some(self.between(3, self.turns)),
            6..8 => buy.turn_at_most = Some(self.between(2, self.turns)),
            8 => buy.provinces_left_at_most = Some(self.between(1, 7)),
            9 => buy.provinces_left_at_least = Some(self.between(2, 7)),
            _ if other != buy.card => buy.owning = Some(Owning::new(other, self.between(1, 5))),
            _ => {}
        }
    }
}
