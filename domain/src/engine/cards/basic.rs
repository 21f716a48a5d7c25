//! The seven piles of every game.

use super::{PLUS, Player, Rule, card};

pub(super) fn cards<P: Player>() -> &'static [Rule<P>] {
    const {
        &[
            card("Copper", PLUS.coins(1)),
            card("Silver", PLUS.coins(2)),
            card("Gold", PLUS.coins(3)),
            card("Estate", PLUS).points(1),
            card("Duchy", PLUS).points(3),
            card("Province", PLUS).points(6),
            card("Curse", PLUS).points(-1),
        ]
    }
}
