//! Routes for solo Dominion: cards, playtests, files, the formula, studies, bots, games and challenges.

mod bots;
mod cards;
mod challenges;
mod files;
mod formula;
mod games;
mod playtests;
mod publications;
mod studies;

use super::Routes;

pub fn routes(routes: &mut Routes) {
    cards::routes(routes);
    // Before the playtests, whose `{id}` would take `export`.
    files::routes(routes);
    playtests::routes(routes);
    formula::routes(routes);
    publications::routes(routes);
    studies::routes(routes);
    bots::routes(routes);
    games::routes(routes);
    challenges::routes(routes);
}
