//! `herald demo`: fills a new account through the services that the routes call, and prints what they answer.

use anyhow::{Context, anyhow};
use herald_domain::{
    dominion::{Card, designer_games},
    engine::Setup,
    par::{Search, TURNS_IN_A_MINUTE},
    rebellion::{Bot, MatchOptions, Record, SETS, SetRecord, Simulation},
    solo::Rules,
};
use serde_json::{from_value, json};
use uuid::Uuid;

use super::database;
use crate::{
    app::App,
    auth::{Caller, secret},
    error::codes,
    services::{
        IfMatch, Once, Paging,
        accounts::{self, Account, NewAccount},
        bell,
        bots::pars::{self, ParRequest},
        dominion::{self, lab::FormulaQuery},
        matches::{self, SetEntry},
        seasons, table_results,
        tournaments::{self, NewRound, StandingsFilter},
    },
};

const PLAYERS: [&str; 5] = ["하늘", "Bo", "Chi", "Dee", "Eun"];
const PAR_RULES: &str = "SR091121b";
const PAR_KINGDOM: [&str; 8] = ["Smithy", "Duke", "Gardens", "Woodcutter", "Village", "Market", "Laboratory", "Moat"];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    database: database::Args,
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    args.database.with_app(async |app| fill(app, "http://127.0.0.1:8080").await).await?;
    println!("If Herald is not running yet, start it with `herald serve`.");
    Ok(())
}

/// `origin` is where this Herald's pages are.
pub async fn fill(app: &App, origin: &str) -> anyhow::Result<()> {
    let password = secret::generate("");
    let account = new_account(app, &password).await?;
    let credentials = json!({"username": account.username, "password": password});
    let (caller, _) = accounts::sign_in(app, None, serde_json::from_value(credentials)?).await?;
    let new =
        from_value(json!({"name": "Demo Season", "visibility": "unlisted", "defaults": {"visibility": "unlisted"}}))?;
    let season = seasons::create(app, &caller, &Once::default(), new).await?.fresh()?.summary.id;
    play_a_tournament(app, &caller, season).await?;
    judge_a_bell()?;
    play_a_bell_night(app, &caller, season).await?;
    show_the_season(app, &caller, season).await?;
    fit_the_formula(app, &caller).await?;
    find_a_par(app, &caller).await?;
    accounts::sign_out(app, &caller).await?;
    println!("Sign in at {origin}/sign-in");
    println!("  Username: {}\n  Password: {password}", account.username);
    println!("The tournaments are under {origin}/events and the formula under {origin}/lab.");
    println!("The season is at {origin}/seasons/{season}");
    println!("The full search for the par is at {origin}/lab/par?rules={PAR_RULES}&kingdom={}", PAR_KINGDOM.join(","));
    println!("Play against bots at {origin}/play, or try the API at {origin}/docs.\n");
    Ok(())
}

/// An account that is already called `demo` may be someone's own, so it is left alone.
async fn new_account(app: &App, password: &str) -> anyhow::Result<Account> {
    let mut username = "demo".to_owned();
    loop {
        let password = password.parse().map_err(|error: String| anyhow!(error))?;
        match accounts::create(app, &Once::default(), NewAccount { username: username.parse()?, password }).await {
            Err(error) if error.is(&codes::USERNAME_TAKEN) => username = format!("demo-{}", rand::random::<u16>()),
            created => return Ok(created?),
        }
    }
}

/// The first of a seeded series of bot matches that runs all five sets and sees someone eliminated.
fn eventful_match() -> anyhow::Result<Record> {
    let bots = vec![Bot::Random; PLAYERS.len()];
    let series = Simulation { bots, options: MatchOptions::default(), rotate: false, seed: 2009 };
    let is_eventful = |record: &Record| {
        let someone_is_out = |set: &SetRecord| set.rounds.iter().flatten().any(Option::is_none);
        record.sets.get(usize::from(SETS) - 1).is_some_and(someone_is_out)
    };
    let mut records = (0..1000).filter_map(|index| series.play(index).ok()?.record());
    records.find(is_eventful).context("no match of the series has an elimination")
}

async fn play_a_tournament(app: &App, caller: &Caller, season: Uuid) -> anyhow::Result<()> {
    let once = Once::default();
    let new = from_value(json!({"name": "Demo Cup", "season_id": season, "entrants": PLAYERS}))?;
    let id = tournaments::create(app, caller, &once, new).await?.fresh()?.summary.id;
    let round = tournaments::seat_round(app, caller, &once, id.into(), NewRound::default()).await?.round.fresh()?;
    let table = round.tables.first().context("the round has no table")?.match_id;
    for (number, SetRecord { rounds, steals, discards, resigned, .. }) in (1..).zip(eventful_match()?.sets) {
        let set = SetEntry { rounds, steals, discards, resigned, reason: None };
        matches::enter_set(app, caller, &IfMatch::Absent, (table.into(), number), set).await?;
    }

    let view = matches::get(app, caller, table.into()).await?.view;
    let standings =
        tournaments::standings_page(app, caller, id.into(), StandingsFilter { stage: None }, Paging::longest())
            .await?
            .value;
    println!("Jester's Rebellion: the Demo Cup, after {} sets\n  Rank  Points  Cards  Player", view.sets.len());
    for item in standings.items {
        let seat = view.seats.iter().find(|seat| seat.entrant_id == item.line.entrant_id).context("nobody's seat")?;
        let placing = view.placings.iter().find(|placing| placing.seat == seat.seat).context("nobody's placing")?;
        let out = view.sets.iter().find(|set| set.seats.iter().any(|row| row.seat == seat.seat && row.eliminated));
        let note = out.map(|set| format!(", eliminated after set {}", set.number)).unwrap_or_default();
        let points = item.line.points.as_f64();
        println!("  {:>4}  {points:>6.2}  {:>5}  {}{note}", item.line.rank, placing.cards, item.name);
    }
    Ok(())
}

/// The slower hand is nearer the server, and neither clock is set like the other.
fn judge_a_bell() -> anyhow::Result<()> {
    let ring = |seat: u8, clock: u32, reaction: u32, round_trip: u32| {
        let sample = json!({"client_sent_ms": 0, "server_ms": 0, "client_received_ms": round_trip});
        json!({
            "seat": seat, "shown_at_ms": clock, "pressed_at_ms": clock + reaction,
            "received_at_ms": reaction + round_trip, "clock_samples": [sample],
        })
    };
    let rings = [ring(0, 5_000, 412, 10), ring(1, 9_000_000, 371, 140)];
    let contest = json!({"timing": "reaction", "table": ["citizen", "noble"], "flipped_at_ms": 0, "rings": rings});
    let ranking = bell::judge(&from_value(contest)?)?.ranking;
    println!("\nPalace Bell: a Citizen and a Noble make 5\n  Reaction  Arrival  Player");
    for ring in &ranking.rings {
        let (reaction, arrival) = (ring.time_ms.unwrap_or_default(), ring.latest_ms.unwrap_or_default());
        println!("  {reaction:>5} ms  {arrival:>4} ms  {}", PLAYERS[ring.seat.index()]);
    }
    let (first, margin) = ranking.first.zip(ranking.margin_ms).context("nobody rang")?;
    println!("  {} rang first, by {margin} ms.", PLAYERS[first.index()]);
    Ok(())
}

/// Three rounds with a real bell, of which only the cards won are entered.
async fn play_a_bell_night(app: &App, caller: &Caller, season: Uuid) -> anyhow::Result<()> {
    let (once, entrants) = (Once::default(), [&PLAYERS[..], &["Finn", "구름", "Hana"]].concat());
    let stages = json!([{"kind": "swiss", "rounds": 3, "table_size": 4}]);
    let new = json!({
        "name": "Bell Night", "season_id": season, "game": "bell", "mode": "counts", "entrants": entrants,
        "stages": stages, "seed": 2009,
    });
    let id = tournaments::create(app, caller, &once, from_value(new)?).await?.fresh()?.summary.id.into();
    for number in 1..=3 {
        let round = tournaments::seat_round(app, caller, &once, id, NewRound::default()).await?.round.fresh()?;
        for table in round.tables {
            let mut cards = [34, 25, 17, 9];
            cards.rotate_left(usize::from(number + table.number) % 4);
            let result = from_value(json!({"cards": cards}))?;
            table_results::enter(app, caller, &IfMatch::Absent, (id, number, table.number), result).await?;
        }
    }
    let standings = tournaments::standings_page(app, caller, id, StandingsFilter { stage: None }, Paging::longest());
    println!("\nPalace Bell: Bell Night, after 3 rounds\n  Rank  Points  Player");
    for item in standings.await?.value.items.iter().take(3) {
        println!("  {:>4}  {:>6.2}  {}", item.line.rank, item.line.points.as_f64(), item.name);
    }
    Ok(())
}

async fn show_the_season(app: &App, caller: &Caller, season: Uuid) -> anyhow::Result<()> {
    println!("\nThe Demo Season, after both events\n  Rank  Points  Places  Player");
    for item in seasons::standings_page(app, caller, season.into(), &Paging::longest()).await?.value.items {
        let places: Vec<_> = item.line.events.iter().filter_map(|result| Some(result.place?.to_string())).collect();
        println!(
            "  {:>4}  {:>6.2}  {:>6}  {}",
            item.line.rank,
            item.line.points.as_f64(),
            places.join(", "),
            item.name
        );
    }
    Ok(())
}

/// A whole search takes half a minute and runs once Herald serves, so this shows a short one.
async fn find_a_par(app: &App, caller: &Caller) -> anyhow::Result<()> {
    let kingdom: Vec<Card> = from_value(json!(PAR_KINGDOM))?;
    let setup = Setup::new(Rules::by_designer(PAR_RULES).context("no such rules")?, &kingdom)?;
    let mut search = Search::new(2009, TURNS_IN_A_MINUTE / 200);
    while !search.is_done() {
        search.step(&setup);
    }
    let found = search.found().context("the search found nothing")?;
    println!("Solo Dominion: the par of {}", PAR_KINGDOM.join(", "));
    println!(
        "  {:.2} points a turn after a short search: {:.1} in {:.1} turns.\n",
        found.par, found.score, found.turns
    );
    pars::ask(app, caller, &ParRequest { rules: PAR_RULES.parse()?, kingdom }).await?;
    Ok(())
}

async fn fit_the_formula(app: &App, caller: &Caller) -> anyhow::Result<()> {
    for game in designer_games() {
        dominion::log_playtest(app, caller, &Once::default(), None, game).await?;
    }
    let analysis = dominion::formula(app, caller, &FormulaQuery::default()).await?;
    let best = analysis.recommended.and_then(|model| analysis.model(model)).context("no model fits")?;
    println!("\nSolo Dominion: the designer's {} games recommend {}", analysis.games, best.model.name());
    println!("  {}\n  Leave-one-out error: {:.4} points.", best.formula.words, best.loo_rmse);
    analysis.caveats.iter().for_each(|caveat| println!("  {}", caveat.message));
    println!();
    Ok(())
}
