//! Throne Room with every Action, from a hand that also has a Copper and two Estates, over a deck of Silvers.
//! Every decision takes its first choice.

use super::{record::*, *};

/// Afterwards: cards in hand, Actions, buys, coins, and how many more cards are owned.
const AFTERWARDS: [(&str, [i64; 5]); 73] = [
    ("Adventurer", [7, 0, 1, 0, 0]),
    ("Bureaucrat", [3, 0, 1, 0, 2]),
    ("Cellar", [3, 2, 1, 0, 0]),
    ("Chancellor", [3, 0, 1, 4, 0]),
    ("Chapel", [0, 0, 1, 0, -3]),
    ("Council Room", [11, 0, 3, 0, 0]),
    ("Feast", [3, 0, 1, 0, 1]),
    ("Festival", [3, 4, 3, 4, 0]),
    ("Laboratory", [7, 2, 1, 0, 0]),
    ("Library", [7, 0, 1, 0, 0]),
    ("Market", [5, 2, 3, 2, 0]),
    ("Militia", [3, 0, 1, 4, 0]),
    ("Mine", [3, 0, 1, 0, 0]),
    ("Moat", [7, 0, 1, 0, 0]),
    ("Moneylender", [2, 0, 1, 3, -1]),
    ("Remodel", [1, 0, 1, 0, 0]),
    ("Smithy", [9, 0, 1, 0, 0]),
    ("Spy", [5, 2, 1, 0, 0]),
    ("Thief", [3, 0, 1, 0, 0]),
    ("Throne Room", [3, 0, 1, 0, 0]),
    ("Village", [5, 4, 1, 0, 0]),
    ("Witch", [7, 0, 1, 0, 0]),
    ("Woodcutter", [3, 0, 3, 4, 0]),
    ("Workshop", [3, 0, 1, 0, 2]),
    ("Baron", [1, 0, 3, 8, 0]),
    ("Bridge", [3, 0, 3, 2, 0]),
    ("Conspirator", [4, 1, 1, 4, 0]),
    ("Coppersmith", [3, 0, 1, 0, 0]),
    ("Courtyard", [7, 0, 1, 0, 0]),
    ("Great Hall", [5, 2, 1, 0, 0]),
    ("Ironworks", [3, 0, 1, 2, 2]),
    ("Masquerade", [5, 0, 1, 0, -2]),
    ("Mining Village", [5, 4, 1, 2, -1]),
    ("Minion", [3, 2, 1, 4, 0]),
    ("Nobles", [9, 0, 1, 0, 0]),
    ("Pawn", [5, 2, 1, 0, 0]),
    ("Saboteur", [3, 0, 1, 0, 0]),
    ("Scout", [3, 2, 1, 0, 0]),
    ("Secret Chamber", [0, 0, 1, 3, 0]),
    ("Shanty Town", [7, 4, 1, 0, 0]),
    ("Steward", [7, 0, 1, 0, 0]),
    ("Swindler", [3, 0, 1, 4, 0]),
    ("Torturer", [9, 0, 1, 0, 0]),
    ("Trading Post", [1, 0, 1, 0, -2]),
    ("Tribute", [3, 0, 1, 0, 0]),
    ("Upgrade", [3, 2, 1, 0, -1]),
    ("Wishing Well", [5, 2, 1, 0, 0]),
    ("Ambassador", [0, 0, 1, 0, -3]),
    ("Bazaar", [5, 4, 1, 2, 0]),
    ("Caravan", [5, 2, 1, 0, 0]),
    ("Cutpurse", [3, 0, 1, 4, 0]),
    ("Embargo", [3, 0, 1, 4, -1]),
    ("Explorer", [5, 0, 1, 0, 2]),
    ("Fishing Village", [3, 4, 1, 2, 0]),
    ("Ghost Ship", [7, 0, 1, 0, 0]),
    ("Haven", [3, 2, 1, 0, 0]),
    ("Island", [1, 0, 1, 0, 0]),
    ("Lighthouse", [3, 2, 1, 2, 0]),
    ("Lookout", [3, 2, 1, 0, -2]),
    ("Merchant Ship", [3, 0, 1, 4, 0]),
    ("Native Village", [3, 4, 1, 0, 0]),
    ("Navigator", [3, 0, 1, 4, 0]),
    ("Outpost", [3, 0, 1, 0, 0]),
    ("Pearl Diver", [5, 2, 1, 0, 0]),
    ("Pirate Ship", [3, 0, 1, 0, 0]),
    ("Salvager", [1, 0, 3, 2, -2]),
    ("Sea Hag", [3, 0, 1, 0, 0]),
    ("Smugglers", [3, 0, 1, 0, 0]),
    ("Tactician", [0, 0, 1, 0, 0]),
    ("Treasure Map", [3, 0, 1, 0, -1]),
    ("Treasury", [5, 2, 1, 2, 0]),
    ("Warehouse", [3, 2, 1, 0, 0]),
    ("Wharf", [7, 0, 3, 0, 0]),
];

/// At the start of the next turn, for the cards that change it: cards in hand, Actions, buys and coins.
const NEXT_TURN: [(&str, [i64; 4]); 8] = [
    ("Caravan", [7, 1, 1, 0]),
    ("Fishing Village", [5, 3, 1, 2]),
    ("Haven", [7, 1, 1, 0]),
    ("Lighthouse", [5, 1, 1, 2]),
    ("Merchant Ship", [5, 1, 1, 4]),
    ("Outpost", [3, 1, 1, 0]),
    ("Tactician", [10, 2, 2, 0]),
    ("Wharf", [9, 1, 3, 0]),
];

fn settle(game: &mut Game, choice: &str) -> [i64; 5] {
    choose(game, choice);
    while !offered(game).contains(&"end_turn") {
        let first = offered(game)[0].to_owned();
        choose(game, &first);
    }
    let view = game.view();
    let (held, owned) = (i64::try_from(view.hand.len()).unwrap(), view.owned.values().sum::<u32>());
    [held, view.actions.into(), view.buys.into(), view.coins.into(), i64::from(owned) - 35]
}

#[test]
fn throne_room_plays_every_action_twice() {
    for action in kingdom_cards().filter(|card| card.is("Action")) {
        let scene = format!("rules SR091121; hand Throne Room, {action}, Copper, 2 Estate; deck 30 Silver, end");
        let mut game = given(&scene, 1);
        let afterwards = AFTERWARDS.iter().find(|(name, _)| *name == action.name()).map(|(_, figures)| *figures);
        assert_eq!(Some(settle(&mut game, "play:Throne Room")), afterwards, "{action}");

        let lasting = NEXT_TURN.iter().find(|(name, _)| *name == action.name()).map(|(_, figures)| *figures);
        assert_eq!(settle(&mut game, "end_turn")[..4], lasting.unwrap_or([5, 1, 1, 0]), "{action}, next turn");
        expect(&game, &lasting.map_or("in_play".into(), |_| format!("in_play Throne Room, {action}")));
    }
}
