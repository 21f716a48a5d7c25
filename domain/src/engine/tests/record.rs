//! Tests that read like a game record.
//!
//! The first line sets a turn up. After it, a line that begins with `>` makes choices, and any other says what must
//! hold. A deck is listed from the top, and has Coppers under what is listed unless it ends with `end`.

use super::*;
use crate::{
    engine::{luck::Luck, state::State, zone::Zone},
    solo::piles::Id,
};

macro_rules! records {
    ($($name:ident: [$($line:literal),+ $(,)?],)*) => {
        #[allow(dead_code)]
        pub const NAMES: &[&str] = &[$(stringify!($name)),*];
        $(#[test] fn $name() { super::record::check(&[$($line),+]) })*
    };
}

/// They cost 5 or more, and do nothing to the player.
const FILLERS: [&str; 10] =
    ["Adventurer", "Bazaar", "Duke", "Explorer", "Festival", "Laboratory", "Library", "Market", "Mine", "Wharf"];

fn fields(line: &str) -> impl Iterator<Item = (&str, &str)> {
    line.split("; ").map(|field| field.split_once(' ').unwrap_or((field, "")))
}

/// As in "2 Copper, Throne Room".
fn cards(list: &str) -> Vec<Card> {
    let copies = |item: &str| match item.split_once(' ').and_then(|(n, name)| Some((n.parse().ok()?, name))) {
        Some((n, name)) => vec![card(name); n],
        None => vec![card(item)],
    };
    list.split(", ").filter(|item| !["", "end"].contains(item)).flat_map(copies).collect()
}

/// `supply` adds piles and `empty` empties them. With `opponent`, that card is played after every turn, and otherwise
/// there are no steps. `rules` names a version, and `changes` alters it.
pub fn given(line: &str, seed: u64) -> Game {
    let field = |name| fields(line).find(|&(key, _)| key == name).map(|(_, value)| value);
    let listed = |name| cards(field(name).unwrap_or_default());
    let mut rules = Rules::by_designer(field("rules").unwrap_or("SR091122")).unwrap().clone();
    if let Some(opponent) = field("opponent") {
        let mut interactive: serde_json::Map<_, _> =
            kingdom_cards().map(|card| (card.to_string(), json!(false))).collect();
        interactive[opponent] = json!(true);
        let relentless = json!({
            "candidate_on": [], "forced_on": [1, 2, 3, 4, 5, 6], "roll_again_on": [], "forced": "interactive",
            "interaction_from_turn": 1, "removal_from_turn": 50, "interactive": interactive,
        });
        rules = rules.changed(serde_json::from_value(relentless).unwrap()).unwrap();
    }
    let rules = rules.changed(serde_json::from_str(field("changes").unwrap_or("{}")).unwrap()).unwrap();
    let named = ["hand", "deck", "discard", "supply", "opponent"].into_iter().flat_map(listed);
    let mut kingdom = Vec::new();
    for card in named.chain(FILLERS.map(card)).filter(|card| card.is_kingdom()) {
        if !kingdom.contains(&card) && kingdom.len() < rules.kingdom_piles.into() {
            kingdom.push(card);
        }
    }
    let mut setup = Setup::new(&rules, &kingdom).unwrap();
    setup.alone = field("opponent").is_none();

    let mut state = State { counts: setup.start.clone(), luck: Luck::new(seed, 0), ..State::default() };
    let ids = |name| listed(name).into_iter().map(|card| setup.id(card).unwrap()).collect::<Vec<Id>>();
    let padding = if field("deck").is_some_and(|deck| deck.ends_with("end")) { 0 } else { 20 };
    let deck = [ids("deck"), vec![0; padding]].concat();
    deck.iter().rev().for_each(|&card| state.deck.put_on_top(card));
    (state.hand, state.discard, state.counts.owned) = (ids("hand").into(), ids("discard").into(), <_>::default());
    [deck, ids("hand"), ids("discard")].concat().into_iter().for_each(|card| state.counts.owned[card] += 1);
    for pile in ids("empty") {
        state.counts.supply[pile] = 0;
        state.counts.stocked.remove(pile);
    }
    state.counts.coin_tokens = field("coin_tokens").map_or(0, |tokens| tokens.parse().unwrap());
    Game::resume(setup, Saved::at(state))
}

pub fn choose(game: &mut Game, choices: &str) -> Vec<Event> {
    let one = |choice| game.choose(choice).unwrap_or_else(|_| panic!("{choice} is not in {:?}", offered(game))).events;
    choices.split(", ").flat_map(one).collect()
}

pub fn expect(game: &Game, line: &str) {
    let (view, state) = (game.view(), &game.state);
    let named = |zone: &Zone| zone.cards().iter().map(|&id| game.setup.card(id)).collect::<Vec<_>>();
    let pile = |card| *view.supply.iter().find(|pile| pile.card == card).unwrap();
    for (key, value) in fields(line) {
        let same = |mut found: Vec<Card>| {
            let mut wanted = cards(value);
            found.sort();
            wanted.sort();
            assert_eq!(found, wanted, "{key} in `{line}`");
        };
        let counted = |count: &dyn Fn(Card) -> u32| {
            let (n, name) = value.split_once(' ').unwrap();
            assert_eq!(count(card(name)).to_string(), n, "{key} in `{line}`");
        };
        match key {
            "hand" => same(view.hand.clone()),
            "in_play" => same(view.in_play.clone()),
            "revealed" => same(view.revealed.clone()),
            "island" => same(view.island.clone()),
            "mat" => same(view.village_mat.clone()),
            "discard" => same(named(&state.discard)),
            "trash" => same(view.trash.iter().flat_map(|(&card, &n)| vec![card; n as usize]).collect()),
            "deck" => {
                let (mut found, wanted) = (named(state.deck.cards()), cards(value));
                found.reverse();
                found.truncate(if value.ends_with("end") { usize::MAX } else { wanted.len() });
                assert_eq!(found, wanted, "deck in `{line}`");
            }
            "left" => counted(&|card| pile(card).left),
            "costs" => counted(&|card| pile(card).cost),
            "tokens" => counted(&|card| pile(card).embargo_tokens),
            "owned" => counted(&|card| view.owned.get(&card).copied().unwrap_or(0)),
            "offers" => assert_eq!(offered(game).join(", "), value, "`{line}`"),
            "can" | "cannot" => {
                assert_eq!(offered(game).contains(&value), key == "can", "`{line}`: {:?}", offered(game))
            }
            _ => assert_eq!(json!(view)[key].to_string(), value, "{key} in `{line}`"),
        }
    }
}

pub fn check(lines: &[&str]) {
    let mut game = given(lines[0], 1);
    for line in &lines[1..] {
        match line.strip_prefix("> ") {
            Some(choices) => _ = choose(&mut game, choices),
            None => expect(&game, line),
        }
    }
}
