//! The game itself: a turn, and the playing of a card. It is generic over who decides, so a bot pays nothing for the
//! lists of choices and the record that a person needs.

use super::{
    Event, LAST_TURN, Mode, Verb,
    advice::Advisor,
    cards::{self, Plus, Rule},
    choice::{Answer, Question},
    luck::Luck,
    rulings::Deed,
    setup::Setup,
    state::{State, ThisTurn},
    strategy::Plan,
};
use crate::{
    dominion::SCORES,
    solo::{
        Happening,
        opponent::{Ruling, Steps},
        piles::{COPPER, CURSE, ESTATE, Id, PROVINCE, Set},
    },
};

/// Who decides, and what is remembered.
pub(super) trait Player: Sized + 'static {
    /// `advice` is what a bot would answer.
    fn decide(
        &mut self,
        advisor: &Advisor,
        question: impl FnOnce() -> Question,
        advice: impl FnOnce() -> Answer,
    ) -> Answer;

    fn record(&mut self, event: impl FnOnce() -> Event);
}

pub(super) struct Table<'a, P: Player> {
    pub setup: &'a Setup,
    plan: &'a Plan,
    /// By id.
    rules: Vec<&'static Rule<P>>,
    with_clean_up: Set,
    pub with_reaction: Set,
    pub state: State,
    pub player: P,
    pub resolving: Resolving<'a>,
    /// Roughly how many cards were looked through, which is what a large turn's time goes on.
    pub handled: usize,
}

/// The card whose effect is being carried out.
#[derive(Clone, Copy)]
pub(super) struct Resolving<'a> {
    pub card: Id,
    /// Whether the copy that was played is still where it was put.
    pub in_place: bool,
    pub ruling: Option<&'a Ruling<Deed>>,
    pub yours: bool,
}

impl<'a, P: Player> Table<'a, P> {
    pub fn new(setup: &'a Setup, plan: &'a Plan, player: P) -> Self {
        let rules: Vec<_> = setup.cards.iter().filter_map(|&card| cards::find(card)).collect();
        let those = |has: fn(&Rule<P>) -> bool| setup.ids().filter(|&id| has(rules[usize::from(id)])).collect();
        Self {
            setup,
            plan,
            with_clean_up: those(|rule| rule.in_clean_up.is_some()),
            with_reaction: those(|rule| rule.reaction.is_some()),
            rules,
            state: State::default(),
            player,
            resolving: Resolving { card: COPPER, in_place: false, ruling: None, yours: true },
            handled: 0,
        }
    }

    #[inline]
    pub fn rule(&self, card: Id) -> &'static Rule<P> {
        self.rules[usize::from(card)]
    }

    /// Starts a new game.
    pub fn deal(&mut self, luck: Luck) {
        let state = &mut self.state;
        state.zones().into_iter().for_each(|zone| zone.clear());
        state.deck.clear();
        state.due.clear();
        state.counts.clone_from(&self.setup.start);
        (state.now, state.luck, self.handled) = (ThisTurn::default(), luck, 0);
        for card in [COPPER, ESTATE] {
            (0..state.counts.owned[card]).for_each(|_| state.discard.push(card));
        }
        self.draw(5);
    }

    /// Plays one turn and what follows it, up to the start of the next.
    #[inline]
    pub fn take_turn(&mut self) {
        self.begin_turn();
        self.act_and_buy();
        let (outpost, played) = (self.state.now.outpost, self.state.now.played);
        self.clean_up();
        if self.state.counts.owned[PROVINCE] >= self.plan.until_provinces {
            self.goes_on();
            self.state.counts.over = true;
        } else if outpost && !self.state.counts.extra_turn {
            self.state.counts.extra_turn = self.goes_on();
        } else {
            self.finish_turn(played);
        }
    }

    #[inline]
    fn finish_turn(&mut self, played: Set) {
        let turn = self.state.counts.turn;
        if !self.setup.alone {
            let skipped = self.state.counts.interaction_skipped;
            self.state.luck.step_two = self.state.luck.turns.branch(turn.into());
            self.steps(turn, skipped, |table| table.defence(played));
        }
        (self.state.counts.extra_turn, self.state.counts.interaction_skipped) = (false, false);
        if !self.goes_on() {
        } else if turn < LAST_TURN {
            self.state.counts.turn += 1;
        } else {
            self.state.counts.over = true;
            self.player.record(|| Event::Stopped);
        }
    }

    #[inline]
    fn begin_turn(&mut self) {
        let (turn, extra) = (self.state.counts.turn, self.state.counts.extra_turn);
        self.player.record(|| Event::TurnBegan { turn, extra });
        (self.state.now.actions, self.state.now.buys) = (1, 1);
        if !self.state.staying.is_empty() {
            self.resume_durations();
        }
    }

    fn resume_durations(&mut self) {
        self.state.staying.move_all(&mut self.state.in_play);
        while let Some(card) = self.state.due.pop() {
            self.tell(Verb::Resume, card);
            let rule = self.rule(card);
            self.add(rule.next_turn);
            if let Some(effect) = rule.next_turn_effect {
                effect(self);
            }
        }
    }

    /// Nothing in these sets makes it better to hold a Treasure back, so all are played at once, and by any buy.
    #[inline]
    fn act_and_buy(&mut self) {
        let mut answer = self.next_in_action_phase();
        while let Answer::Card(Verb::Play, card) = answer {
            self.state.now.actions -= 1;
            self.put_in_play(card);
            self.resolve_yours(card);
            answer = self.next_in_action_phase();
        }
        if answer == Answer::Mode(Mode::EndTurn) {
            return;
        }
        self.play_treasures();
        if answer == Answer::Mode(Mode::PlayTreasures) {
            answer = self.next_buy();
        }
        while let Answer::Card(_, card) = answer {
            self.buy(card);
            answer = self.next_buy();
        }
    }

    #[inline]
    fn next_in_action_phase(&mut self) -> Answer {
        let actions = if self.state.now.actions > 0 { self.state.hand.kinds() & self.setup.actions } else { Set::NONE };
        let rules = &self.rules;
        let bot = &Advisor { setup: self.setup, plan: self.plan, state: &self.state };
        let question = || {
            let cards = [(Verb::Play, actions), (Verb::Buy, bot.affordable(bot.money()))];
            Question::new(None, &cards, &[Mode::PlayTreasures, Mode::EndTurn])
        };
        let worth_playing = |card: Id| rules[usize::from(card)].worth_playing.is_none_or(|worth| worth(bot, card));
        let advice = || match bot.plan.action(actions, worth_playing) {
            Some(card) => Answer::Card(Verb::Play, card),
            None => Answer::Mode(Mode::PlayTreasures),
        };
        self.player.decide(bot, question, advice)
    }

    #[inline]
    fn next_buy(&mut self) -> Answer {
        let bot = &Advisor { setup: self.setup, plan: self.plan, state: &self.state };
        let ThisTurn { buys, coins, .. } = self.state.now;
        let affordable = || if buys > 0 { bot.affordable(coins) } else { Set::NONE };
        let question = || Question::new(None, &[(Verb::Buy, affordable())], &[Mode::EndTurn]);
        let advice = || match (buys > 0).then(|| bot.purchase(coins)).flatten() {
            Some(card) => Answer::Card(Verb::Buy, card),
            None => Answer::Mode(Mode::EndTurn),
        };
        self.player.decide(bot, question, advice)
    }

    /// Asks on behalf of the card that is being resolved.
    #[inline]
    pub fn ask(&mut self, cards: &[(Verb, Set)], modes: &[Mode], advice: impl FnOnce(&Advisor) -> Answer) -> Answer {
        self.handled += 16 + self.state.hand.len();
        let bot = &Advisor { setup: self.setup, plan: self.plan, state: &self.state };
        let source = Some(self.resolving.card);
        self.player.decide(bot, || Question::new(source, cards, modes), || advice(bot))
    }

    #[inline]
    fn play_treasures(&mut self) {
        let (setup, State { hand, in_play, now, .. }) = (self.setup, &mut self.state);
        let (before, mut coins) = (in_play.len(), 0);
        let is_treasure = |card| {
            coins += setup.coins[card];
            setup.coins[card] > 0
        };
        hand.move_those(is_treasure, in_play);
        now.coins += coins;
        if now.copper_bonus > 0 {
            now.coins += now.copper_bonus * in_play.count(Set::only(COPPER));
        }
        for &card in &in_play.cards()[before..] {
            self.player.record(|| Event::Cards { verb: Verb::Play, cards: vec![setup.card(card)] });
        }
    }

    #[inline]
    fn buy(&mut self, card: Id) {
        self.state.now.coins -= self.cost(card);
        self.state.now.buys -= 1;
        self.state.now.bought.add(card);
        self.gain(Verb::Buy, card);
        for _ in 0..self.state.counts.embargo_tokens[card].min(self.state.counts.supply[CURSE]) {
            self.gain(Verb::Gain, CURSE);
        }
    }

    #[inline]
    fn clean_up(&mut self) {
        for card in self.state.now.played & self.with_clean_up {
            for _ in 0..self.state.in_play.count(Set::only(card)) {
                self.resolving = Resolving { card, in_place: true, ruling: None, yours: true };
                self.rule(card).in_clean_up.into_iter().for_each(|effect| effect(self));
            }
        }
        let State { hand, in_play, discard, now, .. } = &mut self.state;
        in_play.move_all(discard);
        hand.move_all(discard);
        let next_hand = if std::mem::take(now).outpost { 3 } else { 5 };
        self.player.record(|| Event::CleanedUp);
        self.draw(next_hand);
    }

    #[inline]
    fn put_in_play(&mut self, card: Id) {
        self.state.hand.remove(card);
        self.state.in_play.push(card);
        self.state.now.played.add(card);
        self.resolving.in_place = true;
        self.tell(Verb::Play, card);
    }

    #[inline]
    fn resolve_yours(&mut self, card: Id) {
        let (rule, ruling) = (self.rule(card), self.setup.opponent.you_play(card));
        self.resolving = Resolving { card, ruling, yours: true, ..self.resolving };
        self.handled += 8 + self.state.hand.len();
        self.state.now.actions_played += 1;
        self.add(rule.now);
        match rule.effect {
            Some(effect) => effect(self),
            None if rule.next_turn != Plus::NOTHING => self.stay(),
            None => {}
        }
        if ruling.is_some() && !rule.places_ruling {
            self.follow_ruling();
        }
    }

    /// The card that is being resolved stays in play for as long as a Duration that it plays.
    pub fn play_twice(&mut self, card: Id) {
        let (throne, staying) = (self.resolving, self.state.staying.len());
        self.put_in_play(card);
        self.resolve_yours(card);
        self.tell(Verb::Repeat, card);
        self.resolve_yours(card);
        self.resolving = throne;
        if self.setup.durations.has(card) && self.state.staying.len() > staying {
            self.keep_in_play();
        }
    }

    #[inline]
    pub fn tell(&mut self, verb: Verb, card: Id) {
        let setup = self.setup;
        self.player.record(|| Event::Cards { verb, cards: vec![setup.card(card)] });
    }

    #[inline]
    pub fn tell_solo(&mut self, happening: impl FnOnce() -> Happening) {
        self.player.record(|| Event::Solo { happening: happening() });
    }

    /// Cards on mats and set aside count.
    pub fn score(&self) -> i32 {
        let owned = &self.state.counts.owned;
        let points = |card: Id| i64::from(owned[card]) * self.rule(card).points.of(owned);
        let cards: i64 = (self.setup.victory | Set::only(CURSE)).map(points).sum();
        let score = i32::try_from(cards + i64::from(self.state.counts.bonus_points)).unwrap_or(i32::MAX);
        score.clamp(*SCORES.start(), *SCORES.end())
    }
}
