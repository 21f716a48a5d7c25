use super::*;

fn statistics(matches: impl IntoIterator<Item = Match>) -> Statistics {
    let mut totals = Totals::default();
    matches.into_iter().for_each(|game| totals.add(&game.tally().unwrap()));
    totals.statistics()
}

#[test]
fn the_rulebooks_example_is_counted() {
    let mut game = Game::with(Mode::Cards, 2, MatchOptions { sets: 1, ..MatchOptions::default() });
    game.enter_set(1, &set(&EXAMPLE, &[], &[card(1, "N")])).unwrap();
    let Statistics { classes, bonuses, table_sizes, .. } = statistics([game.state]);
    let pair = |rate: Rate| (rate.count, rate.out_of);
    assert_eq!((pair(classes[0].played), pair(classes[0].won)), ((4.0, 14.0), (3.0, 4.0)));
    assert_eq!(
        [bonuses.kings_streak, bonuses.bookend, bonuses.diversity, bonuses.diligence].map(|r| r.count),
        [1.0, 1.0, 2.0, 0.0]
    );
    assert_eq!(table_sizes[0].wins_by_seat.iter().map(|wins| wins.count).collect::<Vec<_>>(), [1.0, 0.0]);
}

#[test]
fn one_trial_a_match_gives_wilsons_interval() {
    // 81 of 263 is Newcombe's worked example: 0.2553 to 0.3662.
    let rate = Rate::per_match((0..263).map(|index| f64::from(index < 81)));
    assert!((rate.low - 0.2553).abs() < 5e-5 && (rate.high - 0.3662).abs() < 5e-5, "{rate:?}");
}

#[test]
fn the_intervals_of_small_samples_cover_the_rate_of_a_large_one() {
    let rates = |seeds: std::ops::Range<u64>| {
        let all = statistics(seeds.map(|seed| random_match(5 * seed + 2)));
        [all.classes[0].played, all.classes[4].won, all.bonuses.diversity, all.rebellions, all.eliminations]
    };
    let truth = rates(10_000..12_000);
    let samples = (0..40).flat_map(|sample| rates(30 * sample..30 * (sample + 1)).into_iter().zip(truth));
    let covered = samples.filter(|(sample, truth)| (sample.low..=sample.high).contains(&truth.rate.unwrap())).count();
    assert!((180..200).contains(&covered), "{covered} of 200 intervals at 95%");
}

#[test]
fn a_tally_that_was_stored_with_fewer_bonuses_has_none_of_the_others() {
    let mut stored = serde_json::to_value(random_match(2).tally()).unwrap();
    stored["bonuses"] = serde_json::json!([3]);
    let mut totals = Totals::default();
    totals.add(&serde_json::from_value(stored).unwrap());
    let Statistics { by_bonus, bonuses, .. } = totals.statistics();
    assert_eq!((by_bonus[0].name, by_bonus[0].earned), ("kings_streak", bonuses.kings_streak));
    assert_eq!((by_bonus.len(), by_bonus.iter().map(|bonus| bonus.earned.count).sum()), (Bonus::ALL.len(), 3.0));
}
