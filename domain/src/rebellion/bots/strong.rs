//! The `strong` bot: Monte Carlo search over the hands that its view leaves possible.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{
    deck::{Class, Seat},
    rebellion::{
        BySeat, Duel, Hand, MatchView, NoShow, Phase, ROUNDS, Record, SetReport,
        referee::{Holding, NOBLES_TO_STEAL, Table},
    },
};

/// How many deals of the hidden cards each choice is tried against. Bounding steps, not time, keeps games repeatable.
const SAMPLES: usize = 160;
/// Roughly what a card of each class is worth beyond itself for every set still to come, in cards.
const PROMISE: [f32; 5] = [0.14, 0.16, 0.0, -0.06, -0.06];
/// Roughly how far one set moves the gaps between players, in cards.
const SWING: f32 = 2.0;

/// The cards that every seat plays in each round of a set.
type Rows = [BySeat<Option<Class>>; ROUNDS as usize];

pub fn choose(view: &MatchView, mut rng: &mut dyn Rng) -> Option<Class> {
    let you = view.you.as_ref()?;
    let (me, hand, known) = (you.seat, you.hand?, count_cards(view)?);
    if known.phase != Phase::Rounds {
        return least_promising(hand);
    }
    if hand.classes().count() == 1 {
        return hand.classes().next();
    }
    let rng = &mut ChaCha8Rng::from_rng(&mut rng);
    let spied = you.insight.and_then(|glimpse| glimpse.card);
    let mut chances = [0.0; 5];
    for _ in 0..SAMPLES {
        // Every choice meets the same deal, so that luck cancels out of the comparison.
        let (table, rows) = deal(&known, me, spied, rng);
        for card in hand.classes() {
            chances[card as usize] += play_out(table, rows, me, card, rng).unwrap_or(0.0);
        }
    }
    hand.classes().max_by(|&a, &b| f32::total_cmp(&chances[a as usize], &chances[b as usize]))
}

/// Referees what the view shows, as a scorekeeper would who was not told the class of others' steals and discards.
fn count_cards(view: &MatchView) -> Option<Table> {
    let sets = view.sets.iter().chain(&view.current).map(SetReport::record).collect();
    let first = view.sets.first().or(view.current.as_ref())?;
    let never_played = view.seats.iter().filter(|seat| first.seats.iter().all(|played| played.seat != seat.seat));
    let record = Record {
        players: view.seats.len().try_into().ok()?,
        last_set: view.last_set,
        ruleset: view.options.ruleset,
        sets,
        result: None,
        no_shows: never_played.map(|seat| NoShow { seat: seat.seat, after_set: Some(0) }).collect(),
    };
    let mut table = record.walk(record.deal().ok()?, |_, _| {}).ok()?;
    if let Some(glimpse) = view.you.as_ref()?.insight.filter(|_| table.phase == Phase::Rounds)
        && let Some(mut hand) = glimpse.hand
    {
        table.row(glimpse.seat)[glimpse.after_round.into()..].iter().for_each(|&card| hand[card] -= 1);
        table[glimpse.seat].hand = Holding::exactly(hand);
    }
    Some(table)
}

/// Guesses the others' hands, and the order in which they play them.
fn deal(known: &Table, me: Seat, spied: Option<Class>, rng: &mut ChaCha8Rng) -> (Table, Rows) {
    let (mut table, mut rows) = (*known, Rows::default());
    for seat in known.circle().filter(|&seat| seat != me) {
        let next = spied.filter(|_| seat == known[me].left);
        let mut holding = known[seat].hand;
        next.inspect(|&card| holding.remove(card));
        let mut unplayed = holding.sample(rng);
        let mut hand = unplayed;
        next.inspect(|&card| hand[card] += 1);
        table[seat].hand = Holding::exactly(hand);
        for (ahead, cards) in rows[known.rounds.into()..].iter_mut().enumerate() {
            let draw = || unplayed.pick(rng).inspect(|&card| unplayed[card] -= 1);
            cards[seat.index()] = next.filter(|_| ahead == 0).or_else(draw);
        }
    }
    (table, rows)
}

/// Plays `first`, then the rest of the set by rule of thumb, and judges the position.
fn play_out(mut table: Table, mut rows: Rows, me: Seat, first: Class, rng: &mut ChaCha8Rng) -> Option<f32> {
    let mut first = Some(first);
    while table.phase == Phase::Rounds {
        let cards = &mut rows[usize::from(table.rounds)][..table.players.into()];
        cards[me.index()] = first.take().or_else(|| rule_of_thumb(&table, me));
        table.play(cards).ok()?;
    }
    table.draw_lots(rng, |seat, hand, rng| if seat == me { least_promising(hand) } else { hand.pick(rng) }).ok()?;
    Some(chance_to_win(&table, me))
}

/// The card that gains the most in this round alone, against neighbours who play at random.
fn rule_of_thumb(table: &Table, me: Seat) -> Option<Class> {
    let chair = &table[me];
    let (left, right) = (table[chair.left].hand, table[chair.right].hand);
    let share = |holding: &Holding| {
        let each = 1.0 / f32::from(holding.size());
        Class::ALL.map(|class| f32::from(holding.named()[class]) * each)
    };
    let (left, right) = (share(&left), share(&right));
    let nobles_short = NOBLES_TO_STEAL.saturating_sub(table.played(me, Class::Noble));
    let can_steal = (1..=usize::from(chair.hand.named().noble.min(ROUNDS - table.rounds))).contains(&nobles_short);
    // A rebellion moves the whole row as it will stand.
    let row = f32::from(table.rounds + 1);
    let gain = |card: Class| {
        let (mut wins, mut captured) = (0.0, 0.0);
        for other in Class::ALL {
            match Duel::between(card, other) {
                Duel::Won => wins += left[other as usize],
                Duel::Lost => captured += right[other as usize],
                Duel::Drawn => {}
            }
        }
        let drawn = right[card as usize] + (1.0 - captured - right[card as usize]) * left[card as usize];
        let extra = match card {
            Class::Noble if can_steal => 0.4,
            Class::Jester if chair.coups == 1 => row * left[Class::King as usize],
            Class::King if table[chair.right].coups == 1 => -row * right[Class::Jester as usize],
            _ => 0.0,
        };
        wins - captured - drawn + extra
    };
    let gains = chair.hand.named().classes().map(|card| (card, gain(card)));
    gains.max_by(|a, b| f32::total_cmp(&a.1, &b.1)).map(|(card, _)| card)
}

fn least_promising(hand: Hand) -> Option<Class> {
    hand.classes().min_by(|&a, &b| f32::total_cmp(&PROMISE[a as usize], &PROMISE[b as usize]))
}

/// A softmax over what each survivor's hand is worth, which sharpens as the sets run out.
fn chance_to_win(table: &Table, me: Seat) -> f32 {
    let sets_left = if table.is_over() { 0.0 } else { f32::from(table.last_set - table.set) };
    let worth = |seat: Seat| {
        let hand = table[seat].hand.named();
        let card = |class: Class| f32::from(hand[class]) * (1.0 + PROMISE[class as usize] * sets_left);
        Class::ALL.into_iter().map(card).sum::<f32>()
    };
    if table[me].out_after.is_some() {
        return 0.0;
    }
    let (mine, spread) = (worth(me), 0.7 + SWING * sets_left.sqrt());
    1.0 / table.survivors().map(|seat| ((worth(seat) - mine) / spread).exp()).sum::<f32>()
}
