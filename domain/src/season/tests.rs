use uuid::Uuid;

use super::{Placing, Settings, Standing};

/// Each tournament is written from the top: `a b=c !d *` has a first, b and c sharing second, d disqualified, and a bot.
fn standings(best_of: Option<u16>, tournaments: &[&str]) -> Vec<Standing> {
    let read = |text: &&str| {
        let mut placings = Vec::new();
        for level in text.split(' ') {
            let place = u32::try_from(placings.len() + 1).ok().filter(|_| !level.starts_with('!'));
            let players = level.trim_start_matches('!').split('=').map(|name| name.as_bytes()[0]);
            let id = |name: u8| (name != b'*').then(|| Uuid::from_u128(name.into()));
            placings.extend(players.map(|name| Placing::new(id(name), place)));
        }
        placings
    };
    let placings: Vec<_> = tournaments.iter().map(read).collect();
    let settings = Settings { best_of, ..Settings::named("2027".parse().unwrap()) };
    settings.standings((1..).map(Uuid::from_u128).zip(placings.iter().map(Vec::as_slice)))
}

fn table(best_of: Option<u16>, tournaments: &[&str]) -> String {
    let name = |line: &Standing| char::from(line.player_id.as_bytes()[15]);
    let write = |line: &Standing| format!("{}{} {}", line.rank, name(line), line.points.as_f64());
    standings(best_of, tournaments).iter().map(write).collect::<Vec<_>>().join(", ")
}

#[test]
fn those_who_share_a_place_split_what_it_covers() {
    assert_eq!(table(None, &["a=b c d e=f g"]), "1a 8.5, 1b 8.5, 3c 5, 4d 3, 5e 0.5, 5f 0.5, 7g 0");
}

#[test]
fn thirds_add_up_exactly() {
    assert_eq!(table(None, &["a=b=c"; 3]), "1a 22, 1b 22, 1c 22");
}

#[test]
fn the_disqualified_get_nothing_and_a_bot_only_takes_its_place() {
    assert_eq!(table(None, &["*=a b !c"]), "1a 8.5, 2b 5, 3c 0");
}

#[test]
fn only_the_best_results_count() {
    let tournaments = ["a b", "b a", "c b a"];
    assert_eq!(table(Some(2), &tournaments), "1b 17, 2a 17, 3c 10");
    let counted = |line: &Standing| line.events.iter().map(|result| result.counted).collect::<Vec<_>>();
    assert_eq!(counted(&standings(Some(2), &tournaments)[0]), [true, true, false]);
}

#[test]
fn more_first_places_break_a_tie_and_then_more_second_places() {
    assert_eq!(table(None, &["c d a", "* d a"]), "1d 14, 2c 10, 3a 10");
    assert_eq!(table(None, &["* b a", "* * a b"]), "1b 10, 2a 10");
    assert_eq!(table(None, &["a b", "b a"]), "1a 17, 1b 17");
}

#[test]
fn a_player_who_was_entered_twice_has_the_better_place() {
    assert_eq!(table(None, &["a b a"]), "1a 10, 2b 7");
}

#[test]
fn a_whole_hall_that_shares_a_place_gets_no_more_than_the_points_that_there_are() {
    let placings: Vec<_> = (0..1300).map(|id| Placing::new(Some(Uuid::from_u128(id)), Some(1))).collect();
    let lines = Settings::named("2027".parse().unwrap()).standings([(Uuid::nil(), &placings[..])]);
    assert!((lines[0].points.as_f64() - 26.0 / 1300.0).abs() < 1e-3, "{:?}", lines[0].points);
}
