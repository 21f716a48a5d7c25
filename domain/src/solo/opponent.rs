//! The opponent's two steps and the cards' rulings, written once for the companion and for the engine.

use serde::{Deserialize, Serialize};

use super::{
    Act, Candidate, Effect, FakeDeck, Forced, Happening, Rules,
    piles::{CURSE, Id, PROVINCE, Set},
    rules::BASIC_TREASURES,
};
use crate::dominion::{Card, Ending};

/// A rule version, compiled for one supply. `D` is what a game makes of an act that concerns the player's cards.
#[derive(Debug, Clone)]
pub struct Opponent<D> {
    pub piles: Set,
    /// The piles that step 1 takes from.
    pub removable: Set,
    pub attacks: Set,
    interactive: Set,
    /// For each face of step 2's die, the markers at which it stops, and whether another roll follows.
    faces: [(Set, bool); 6],
    shuffled_for_each_draw: bool,
    removal_from_turn: u32,
    interaction_from_turn: u32,
    empty_piles_to_end: usize,
    embargo_points: u32,
    /// These three are by pile.
    prices: Vec<Price>,
    opponent_plays: Vec<Option<Ruling<D>>>,
    you_play: Vec<Option<Ruling<D>>>,
}

/// An [`Effect`], compiled.
#[derive(Debug, Clone)]
pub struct Ruling<D> {
    first: Vec<Part<D>>,
    die: Option<[Vec<Part<D>>; 6]>,
    last: Vec<Part<D>>,
}

#[derive(Debug, Clone)]
pub enum Part<D> {
    TakeMarker(Set),
    EmbargoMarker(Set),
    Step(Step),
    Deed(D),
}

/// What the steps bring about. The game applies it, and may record it.
#[derive(Debug, Clone, Copy)]
pub enum Step {
    /// One marker. The markers already know of it.
    Turned(Id),
    Rolled(u8),
    Removed(Id),
    Taken(Id),
    Embargoed(Id),
    Hit(Id),
    Blocked {
        card: Id,
        defence: Id,
    },
    Nothing,
    InteractionSkipped,
    CoinToken,
    Bonus(i32),
    Ended(Ending),
}

/// What a random number is for.
#[derive(Debug, Clone, Copy)]
pub enum Chance {
    Marker,
    StepTwo,
    DieTable,
}

/// The fake deck. Any unused marker is as likely as another to be next, so its order need not be kept.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Markers {
    unused: Set,
    /// The two turned up last, newest first. A shuffle does not hide them.
    latest: [Option<Id>; 2],
}

/// The whole price, since a card that also costs a Potion or debt is no match for one that costs only coins.
type Price = (u8, u8, u8);

fn price(card: Card) -> Price {
    (card.cost(), card.facts().potion_cost, card.facts().debt_cost)
}

pub fn affordable(card: Card, coins: u8) -> bool {
    matches!(price(card), (cost, 0, 0) if cost <= coins)
}

impl<D> Opponent<D> {
    /// `deed` is given the card, whether you play it, and the act.
    pub fn new<'r>(rules: &'r Rules, supply: &[Card], mut deed: impl FnMut(Card, bool, &'r Act) -> D) -> Self {
        let those = |wanted: &dyn Fn(Card) -> bool| Set::of(supply, wanted);
        let (kingdom, attacks) = (those(&Card::is_kingdom), those(&|card| card.is("Attack")));
        let interactive = kingdom & those(&|card| rules.is_interactive(card));
        let candidates = kingdom & those(&|card| rules.candidate != Candidate::Action || card.is("Action"));
        let forced = if rules.forced == Forced::Attack { interactive & attacks } else { interactive };
        let face = |face| {
            let stops = [(&rules.candidate_on, candidates), (&rules.forced_on, forced)];
            let stops = stops.into_iter().find(|(faces, _)| faces.contains(&face));
            (stops.map_or(Set::NONE, |(_, markers)| markers), rules.roll_again_on.contains(&face))
        };
        let [opponent_plays, you_play] =
            [(&rules.opponent_plays, false), (&rules.you_play, true)].map(|(of, yours)| {
                let ruling = |&card| Some(Ruling::new(of.get(&card)?, supply, |act| deed(card, yours, act)));
                supply.iter().map(ruling).collect()
            });
        Self {
            piles: those(&|_| true),
            removable: those(&|card| !BASIC_TREASURES.contains(&card)),
            attacks,
            interactive,
            faces: [1, 2, 3, 4, 5, 6].map(face),
            shuffled_for_each_draw: rules.fake_deck == FakeDeck::Shuffled,
            removal_from_turn: rules.removal_from_turn.into(),
            interaction_from_turn: rules.interaction_from_turn.into(),
            empty_piles_to_end: rules.empty_piles_to_end.into(),
            embargo_points: rules.embargo_points.into(),
            prices: supply.iter().copied().map(price).collect(),
            opponent_plays,
            you_play,
        }
    }

    #[inline]
    pub fn opponent_plays(&self, card: Id) -> Option<&Ruling<D>> {
        self.opponent_plays.get(usize::from(card))?.as_ref()
    }

    #[inline]
    pub fn you_play(&self, card: Id) -> Option<&Ruling<D>> {
        self.you_play.get(usize::from(card))?.as_ref()
    }

    /// Whether the opponent ever plays an Attack.
    pub fn can_attack(&self) -> bool {
        !(self.attacks & self.interactive).is_empty()
    }
}

impl<D> Ruling<D> {
    fn new<'r>(effect: &'r Effect, supply: &[Card], mut deed: impl FnMut(&'r Act) -> D) -> Self {
        let mut part = |act: &'r Act| match *act {
            Act::TakeMarker { max_cost } => Part::TakeMarker(Set::of(supply, |card| affordable(card, max_cost))),
            Act::EmbargoMarker { ref skip } => Part::EmbargoMarker(Set::of(supply, |card| !skip.contains(&card))),
            Act::SkipInteraction => Part::Step(Step::InteractionSkipped),
            Act::CoinToken => Part::Step(Step::CoinToken),
            Act::Bonus { points } => Part::Step(Step::Bonus(points.into())),
            _ => Part::Deed(deed(act)),
        };
        let mut parts = |acts: &'r [Act]| acts.iter().map(&mut part).collect();
        let first = parts(&effect.first);
        let row = |face| match effect.die.iter().find(|row| row.on.contains(&face) && !row.acts.is_empty()) {
            Some(row) => parts(&row.acts),
            None => vec![Part::Step(Step::Nothing)],
        };
        let die = (!effect.die.is_empty()).then(|| [1, 2, 3, 4, 5, 6].map(row));
        Self { first, die, last: parts(&effect.last) }
    }

    fn parts(&self) -> impl Iterator<Item = &Part<D>> {
        self.first.iter().chain(self.die.iter().flatten().flatten()).chain(&self.last)
    }

    pub fn deeds(&self) -> impl Iterator<Item = &D> {
        self.parts().filter_map(|part| if let Part::Deed(deed) = part { Some(deed) } else { None })
    }

    pub fn embargoes_a_marker(&self) -> bool {
        self.parts().any(|part| matches!(part, Part::EmbargoMarker(_)))
    }
}

impl Step {
    pub fn happening(self, cards: &[Card], turn: u32) -> Happening {
        let named = |id: Id| cards[usize::from(id)];
        match self {
            Self::Turned(marker) => Happening::Turned { markers: vec![named(marker)] },
            Self::Rolled(face) => Happening::Rolled { face },
            Self::Removed(card) => Happening::Removed { card: named(card) },
            Self::Taken(card) => Happening::Taken { card: named(card) },
            Self::Embargoed(pile) => Happening::Embargoed { pile: named(pile) },
            Self::Hit(card) => Happening::Hit { card: named(card) },
            Self::Blocked { card, defence } => Happening::Blocked { card: named(card), defence: named(defence) },
            Self::Nothing => Happening::Nothing,
            Self::InteractionSkipped => Happening::InteractionSkipped,
            Self::CoinToken => Happening::CoinToken,
            Self::Bonus(points) => Happening::Bonus { points },
            Self::Ended(ending) => Happening::Ended { ending, turns: turn },
        }
    }
}

impl Markers {
    pub fn new(piles: Set) -> Self {
        Self { unused: piles, latest: [None; 2] }
    }

    pub fn latest(&self) -> impl Iterator<Item = Id> + use<> {
        self.latest.into_iter().flatten()
    }

    #[inline]
    pub fn begin_draw<D>(&mut self, opponent: &Opponent<D>) {
        if opponent.shuffled_for_each_draw {
            self.unused = opponent.piles;
        }
    }

    #[inline]
    pub fn turn_up<D>(&mut self, opponent: &Opponent<D>, marker: Id) {
        self.unused.remove(marker);
        self.latest = [Some(marker), self.latest[0]];
        if self.unused.is_empty() {
            self.unused = opponent.piles;
        }
    }
}

/// A game that the opponent plays in. It supplies the chance, applies and records each step, and moves the player's cards.
pub trait Steps<'o> {
    type Deed: 'o;

    fn opponent(&self) -> &'o Opponent<Self::Deed>;
    fn markers(&mut self) -> &mut Markers;
    /// The piles that are not empty.
    fn stocked(&self) -> Set;
    fn embargo_tokens(&self, pile: Id) -> u32;
    fn is_over(&self) -> bool;
    fn below(&mut self, chance: Chance, bound: usize) -> usize;
    fn happen(&mut self, step: Step);
    /// The opponent plays an Attack, which may yet be stopped.
    fn attacked(&mut self) {}
    /// The opponent's card hits.
    fn suffer(&mut self, card: Id);
    fn perform(&mut self, deed: &Self::Deed);

    /// What follows the player's turn. `defence` is asked once, before step 2.
    #[inline]
    fn steps(&mut self, turn: u32, interaction_skipped: bool, defence: impl FnOnce(&mut Self) -> Option<Id>) {
        let opponent = self.opponent();
        if self.goes_on() && turn >= opponent.removal_from_turn {
            self.remove();
        }
        if self.goes_on() && turn >= opponent.interaction_from_turn && !interaction_skipped {
            let defence = defence(self);
            while self.interact(defence) {}
        }
    }

    #[inline]
    fn due_ending(&self) -> Option<Ending> {
        let empty = self.opponent().piles - self.stocked();
        if empty.is_empty() {
            None
        } else if empty.has(PROVINCE) {
            Some(Ending::Provinces)
        } else {
            (empty.len() >= self.opponent().empty_piles_to_end).then_some(Ending::Piles)
        }
    }

    /// Ends the game if its end has come.
    #[inline]
    fn goes_on(&mut self) -> bool {
        if let Some(ending) = self.due_ending().filter(|_| !self.is_over()) {
            self.happen(Step::Ended(ending));
        }
        !self.is_over()
    }

    /// Step 1.
    #[inline]
    fn remove(&mut self) {
        let Some(pile) = self.turn_until(self.stocked() & self.opponent().removable) else { return };
        self.happen(Step::Removed(pile));
        let points = self.embargo_tokens(pile) * self.opponent().embargo_points;
        if points > 0 {
            self.happen(Step::Bonus(points.try_into().unwrap_or(i32::MAX)));
        }
    }

    /// One roll of step 2. Returns whether to roll again.
    #[inline]
    fn interact(&mut self, defence: Option<Id>) -> bool {
        let opponent = self.opponent();
        let (stops, again) = opponent.faces[self.roll(Chance::StepTwo)];
        let Some(card) = self.turn_until(stops).filter(|&card| opponent.interactive.has(card)) else {
            self.happen(Step::Nothing);
            return again;
        };
        let attack = opponent.attacks.has(card);
        let stopped_by = defence.filter(|_| attack);
        self.happen(stopped_by.map_or(Step::Hit(card), |defence| Step::Blocked { card, defence }));
        if attack {
            self.attacked();
        }
        if stopped_by.is_none() {
            self.suffer(card);
        }
        again
    }

    fn follow(&mut self, ruling: &'o Ruling<Self::Deed>) {
        self.follow_parts(&ruling.first);
        if let Some(rows) = &ruling.die {
            let face = self.roll(Chance::DieTable);
            self.follow_parts(&rows[face]);
        }
        self.follow_parts(&ruling.last);
    }

    fn follow_parts(&mut self, parts: &'o [Part<Self::Deed>]) {
        for part in parts {
            match *part {
                Part::TakeMarker(among) => {
                    let taken = self.turn_until(among & self.stocked());
                    self.happen(taken.map_or(Step::Nothing, Step::Taken));
                }
                Part::EmbargoMarker(among) => self.embargo_marker(among),
                Part::Step(step) => self.happen(step),
                Part::Deed(ref deed) => self.perform(deed),
            }
        }
    }

    fn embargo_marker(&mut self, among: Set) {
        let marked = self.turn_until(among & self.stocked());
        self.happen(marked.map_or(Step::Nothing, Step::Embargoed));
    }

    /// The pile from which the opponent's Swindler replaces a card.
    fn swindled_for(&mut self, trashed: Card) -> Option<Id> {
        let (prices, paid) = (&self.opponent().prices, price(trashed));
        if paid == prices[usize::from(CURSE)] {
            return Some(CURSE);
        }
        let replacement = self.turn_until(self.stocked().filter(|&pile| prices[usize::from(pile)] == paid).collect());
        if replacement.is_none() {
            self.happen(Step::Nothing);
        }
        replacement
    }

    /// The face, counted from 0.
    #[inline]
    fn roll(&mut self, chance: Chance) -> usize {
        let face = self.below(chance, 6);
        self.happen(Step::Rolled([1, 2, 3, 4, 5, 6][face]));
        face
    }

    /// Turns up markers until a wanted one shows. If none is wanted, none is turned.
    #[inline]
    fn turn_until(&mut self, wanted: Set) -> Option<Id> {
        wanted.first()?;
        let opponent = self.opponent();
        self.markers().begin_draw(opponent);
        loop {
            let mut unused = self.markers().unused;
            let marker = unused.nth(self.below(Chance::Marker, unused.len()))?;
            self.markers().turn_up(opponent, marker);
            self.happen(Step::Turned(marker));
            if wanted.has(marker) {
                return Some(marker);
            }
        }
    }
}
