//! A seed gives the happenings that it gave in release 1.

use super::*;
use crate::dominion::KingdomRequest;

/// Whole games with every kind of move that draws on chance, half of them on kingdoms from the later sets.
fn transcript(rules: &Rules, seed: u64) -> Vec<Happening> {
    let mut request = KingdomRequest { size: rules.kingdom_piles.into(), ..KingdomRequest::default() };
    if seed % 2 == 1 {
        request.sets = ["Intrigue", "Alchemy", "Empires"].map(|set| set.parse().unwrap()).into();
        request.include = ["Swindler", "Smugglers", "Embargo", "Moat"].map(card).into();
    }
    let kingdom = request.draw(seed).unwrap();
    let (mut game, mut happenings) = (Game::new(rules, &kingdom, seed).unwrap(), Vec::new());
    for &card in kingdom.iter().cycle() {
        let moves = [
            json!({"type": "play", "card": card}),
            json!({"type": "play", "card": card, "pile": "Estate"}),
            json!({"type": "gain", "cards": [card]}),
            json!({"type": "swindled", "card": card}),
            json!({"type": "swindled", "card": "Copper"}),
            json!({"type": "end_turn", "defence": "Moat"}),
            json!({"type": "end_turn"}),
        ];
        happenings.extend(moves.into_iter().flat_map(|report| game.play(&command(report)).unwrap_or_default()));
        if game.state().ending.is_some() {
            break;
        }
    }
    happenings
}

#[test]
fn a_seed_gives_the_released_happenings() {
    let digest = |(_, rules)| {
        let text: String = (0..60).map(|seed| json!(transcript(rules, seed)).to_string()).collect();
        text.bytes().fold(0_u64, |digest, byte| (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    };
    assert_eq!(
        Rules::designers().map(digest).collect::<Vec<_>>(),
        [3402182254620707860, 10397669591845500931, 14838566042571114831, 14838566042571114831]
    );
}
