//! Choices, undos, hints and giving up.

use herald_domain::{engine::Strategy, text::Name};

use super::{
    finish,
    log::{Advice, Adviser, Event, PlayedGame, Request},
    tries,
    view::DominionGame,
};
use crate::{
    services::{bots::pars, prelude::*},
    store::dominion_games::Status,
    streams::{Aggregate, Command, Locked},
    texts::message,
};

/// A game by the designer's rules needs a few hundred. One that reaches this can only be given up.
const MAX_CHANGES: u64 = 10_000;

/// An answer to the game's decision.
#[derive(Debug, Deserialize, ToSchema)]
#[schema(as = NewDominionChoice)]
#[serde(deny_unknown_fields)]
pub struct NewChoice {
    /// The game's `version` when it offered the choice.
    #[schema(minimum = 1, maximum = 20_000)]
    pub version: u64,
    /// The id of one of the decision's choices.
    pub choice: Name,
}

/// The game that a request is meant for.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[schema(as = DominionGameVersion)]
#[serde(default, deny_unknown_fields)]
pub struct AtVersion {
    /// The game's `version` as you last saw it. With it, the same request again changes nothing.
    #[schema(minimum = 1, maximum = 20_000)]
    pub version: Option<u64>,
}

type Changed = Result<Done<DominionGame>>;

pub async fn choose(app: &App, caller: &Caller, once: &Once, id: DominionGameId, new: NewChoice) -> Changed {
    change(app, caller, once, id, Some(new.version), Request::Choice(new.choice.as_str().into())).await
}

pub async fn undo(app: &App, caller: &Caller, once: &Once, id: DominionGameId, at: AtVersion) -> Changed {
    change(app, caller, once, id, at.version, Request::Undo).await
}

pub async fn hint(app: &App, caller: &Caller, once: &Once, id: DominionGameId, at: AtVersion) -> Changed {
    change(app, caller, once, id, at.version, Request::Hint).await
}

pub async fn give_up(app: &App, caller: &Caller, once: &Once, id: DominionGameId, at: AtVersion) -> Changed {
    change(app, caller, once, id, at.version, Request::GiveUp).await
}

async fn change(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: DominionGameId,
    version: Option<u64>,
    request: Request,
) -> Changed {
    let work = async |tx: &mut Tx, game: &mut Locked<PlayedGame>| {
        if version.and_then(|version| game.state.request_on(version)) != Some(&request) {
            require_open(game, version, &request)?;
            let event = match &request {
                Request::Choice(choice) => make_choice(app, tx, caller, game, choice).await?,
                Request::Hint => ask_bot(app, tx, game).await?,
                Request::Undo if game.state.record.last().choice().is_some() => Event::Undone,
                Request::Undo => {
                    return Err(Error::new(&codes::dominion::NO_CHOICE_TO_UNDO, message!("error.no_choice_to_undo")));
                }
                Request::GiveUp => Event::GaveUp,
            };
            game.push(caller.actor(), tx.now, event)?;
        }
        game.state.par_at_end(tx).await
    };
    let command = Command { caller, action: Action::to_play_alone(caller), once, id };
    app.streams.change(command, work, |log, par| DominionGame::of(log, app.now(), par)).await
}

fn require_open(game: &Log<PlayedGame>, version: Option<u64>, request: &Request) -> Result<()> {
    if version.is_some_and(|version| version != game.version) {
        let stale = Error::new(&codes::dominion::STALE_GAME_VERSION, message!("error.stale_game_version"));
        Err(stale.with("version", game.version))
    } else if game.state.status() != Status::InProgress {
        Err(Error::new(&codes::dominion::DOMINION_GAME_OVER, message!("error.dominion_game_over")))
    } else if game.version > MAX_CHANGES && *request != Request::GiveUp {
        Err(Error::new(&codes::LIMIT_REACHED, message!("detail.game.too_long", most = MAX_CHANGES)))
    } else {
        Ok(())
    }
}

async fn make_choice(
    app: &App,
    tx: &mut Tx,
    caller: &Caller,
    game: &Locked<PlayedGame>,
    choice: &str,
) -> Result<Event> {
    let not_offered =
        |_| Error::new(&codes::dominion::CHOICE_NOT_OFFERED, message!("detail.game.not_offered", choice)).at("/choice");
    let step = game.state.record.choose(game.state.engine_setup()?, choice).map_err(not_offered)?;
    let (entry, mut logged) = (tries::enter(tx, game, game.access.owner).await?, None);
    if let Some((end, owner)) = step.end().zip(game.access.owner) {
        // The last choice itself may misplay the game.
        let mut ended = game.state.clone();
        ended.apply(&Event::Chose { step: step.clone(), entry, logged }, tx.now)?;
        logged = finish::log_playtest(app, tx, caller, game.id, &ended, end).await?;
        pars::seek(app, tx, Some(owner), &game.state.terms.setup).await?;
    }
    Ok(Event::Chose { step, entry, logged })
}

async fn ask_bot(app: &App, tx: &mut Tx, game: &Locked<PlayedGame>) -> Result<Event> {
    let setup = &game.state.terms.setup;
    let (bot, strategy) = match pars::find(tx, setup).await?.map(|par| (par.is_done(), par.strategy)) {
        Some((true, Some(strategy))) => (Adviser::Par, strategy),
        Some((false, Some(strategy))) => (Adviser::BestSoFar, strategy),
        _ => (Adviser::BigMoney, Strategy::big_money()),
    };
    if game.access.owner.is_some() && bot == Adviser::BigMoney {
        pars::seek(app, tx, game.access.owner, setup).await?;
    }
    let choice = game.state.record.game(game.state.engine_setup()?).hint(&strategy).map_err(Error::internal)?;
    let hint = Advice { choice: choice.ok_or_else(|| Error::internal("it has no decision"))?, bot };
    Ok(Event::Hinted { hint, entry: tries::enter(tx, game, game.access.owner).await? })
}
