//! What holds for any play.

use std::collections::BTreeSet;

use super::*;
use crate::{
    dominion::KingdomRequest,
    engine::{
        advice::Advisor,
        choice::{Answer, Question},
        luck::{Luck, Stream},
        state::State,
        strategy::Plan,
        table::{Player, Table},
        zone::PerCard,
    },
    solo::piles::{COPPER, ESTATE},
};

/// Game `seed`: the versions take turns, and the kingdom is drawn.
pub fn setup(seed: u64) -> Setup {
    let (_, rules) = Rules::designers().nth(usize::try_from(seed % 4).unwrap()).unwrap();
    let request = KingdomRequest { size: rules.kingdom_piles.into(), ..KingdomRequest::default() };
    Setup::new(rules, &request.draw(seed).unwrap()).unwrap()
}

/// Any legal answer, though one that would cut the turn short is mostly drawn again.
struct Random {
    luck: Stream,
    played: BTreeSet<Card>,
    /// How many cards are owned, by the events alone.
    owned: usize,
}

impl Player for Random {
    fn decide(
        &mut self,
        bot: &Advisor,
        question: impl FnOnce() -> Question,
        advice: impl FnOnce() -> Answer,
    ) -> Answer {
        self.check(bot.setup, bot.state);
        let answers = question().answers;
        assert!(answers.contains(&advice()), "a bot would break the rules");
        let draws = [(); 4].map(|()| answers[self.luck.below(answers.len())]);
        let lively = |answer: &&Answer| match **answer {
            Answer::Card(Verb::Buy, card) => card > 6 && !matches!(answers[0], Answer::Card(Verb::Play, _)),
            other => ![Mode::EndTurn, Mode::PlayTreasures].map(Answer::Mode).contains(&other),
        };
        *draws.iter().find(lively).unwrap_or(&draws[0])
    }

    fn record(&mut self, event: impl FnOnce() -> Event) {
        match event() {
            Event::Cards { verb: Verb::Buy | Verb::Gain | Verb::GainToHand | Verb::GainOnDeck, .. } => self.owned += 1,
            Event::Cards { verb: Verb::Trash | Verb::Return, .. } => self.owned -= 1,
            Event::Cards { verb: Verb::Play, cards } => self.played.extend(cards),
            _ => {}
        }
    }
}

impl Random {
    fn check(&self, setup: &Setup, state: &State) {
        let State { counts, hand, discard, in_play, staying, revealed, set_aside, island, village_mat, .. } = state;
        let zones = [state.deck.cards(), hand, discard, in_play, staying, revealed, set_aside, island, village_mat];
        let mut found = PerCard::default();
        zones.iter().flat_map(|zone| zone.cards()).for_each(|&card| found[card] += 1);
        assert_eq!(found, counts.owned, "the cards that lie about are those that are owned");
        assert_eq!(zones.iter().map(|zone| zone.len()).sum::<usize>(), self.owned, "every gain and loss is told");
        let mut made = 0;
        for card in setup.ids() {
            let now = counts.supply[card] + counts.owned[card] + counts.trash[card] + counts.removed[card];
            let more = now.checked_sub(setup.start.supply[card] + setup.start.owned[card]).expect("no card is lost");
            assert!(more == 0 || [COPPER, ESTATE, 6].contains(&card), "only Masquerade's cards come from outside");
            assert_eq!(counts.stocked.has(card), counts.supply[card] > 0);
            made += more;
        }
        assert_eq!(made, counts.from_outside);
    }
}

fn random_games_keep_the_invariants(games: u64) {
    let mut played = BTreeSet::new();
    for seed in 0..games {
        let setup = setup(seed);
        let mut buy: Vec<_> =
            setup.kingdom().iter().map(|&card| Buy { max_owned: Some(2), ..Buy::new(card) }).collect();
        buy.splice(3..3, Strategy::big_money().buy);
        let plan = Plan::unchecked(&setup, &Strategy::new(buy, Vec::new()));
        let mut table = Table::new(&setup, &plan, Random { luck: Stream::default().branch(seed), played, owned: 10 });
        table.deal(Luck::new(seed, 0));
        while !table.state.counts.over {
            table.take_turn();
            let state = &table.state;
            table.player.check(&setup, state);
            assert!(state.revealed.is_empty() && state.in_play.is_empty(), "seed {seed}");
            assert!(
                state.set_aside.len() <= state.due.len() && state.due.len() <= 2 * state.staying.len(),
                "seed {seed}"
            );
        }
        let view = View::of(&setup, &table.state, table.score());
        let empty = view.supply.iter().filter(|pile| pile.left == 0).map(|pile| pile.card).collect::<Vec<_>>();
        assert!(view.ending.is_some() && (empty.len() >= 3 || empty.contains(&Card::PROVINCE)), "seed {seed}");
        assert_eq!(view.score, view.playtest().score, "seed {seed}");
        played = table.player.played;
    }
    assert!(kingdom_cards().filter(|card| card.is("Action")).all(|card| played.contains(&card)));
}

#[test]
fn random_play_keeps_the_invariants() {
    random_games_keep_the_invariants(1500);
}

#[test]
#[ignore = "takes a minute"]
fn random_play_keeps_the_invariants_in_100_000_games() {
    random_games_keep_the_invariants(100_000);
}
