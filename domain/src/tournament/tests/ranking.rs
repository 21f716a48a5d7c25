use super::*;

#[test]
fn a_table_gives_the_share_of_opponents_finished_above() {
    let table = finishes(&[30, 20, 20, 10, 5]);
    let shares: Vec<_> = table.iter().map(|f| Scoring::default().table_points(f.place, &table).as_f64()).collect();
    assert_eq!(shares, [1.0, 0.625, 0.625, 0.25, 0.0]);
}

#[test]
fn a_shared_place_splits_the_points_that_it_covers() {
    let scoring = Scoring { points_by_place: Some(vec![points(5.0), points(3.0), points(0.5)]), ..Scoring::default() };
    let table = finishes(&[30, 20, 20, 20, 5]);
    let given: Vec<_> = table.iter().map(|finish| scoring.table_points(finish.place, &table).as_f64()).collect();
    assert_eq!(given, [5.0, 3.5 / 3.0, 3.5 / 3.0, 3.5 / 3.0, 0.0]);
    assert_eq!(scoring.bye(), points(5.0));
}

#[test]
fn points_have_at_most_two_decimals() {
    assert_eq!(points(0.07).as_f64(), 0.07);
    for bad in [0.001, -1.0, 1000.01, f64::NAN, f64::INFINITY] {
        assert!(Points::try_from(bad).is_err(), "{bad}");
    }
}

#[test]
fn tie_breaks_apply_in_the_order_chosen() {
    let play = |tie_breaks: Vec<TieBreak>| {
        let scoring = Scoring { tie_breaks, ..Scoring::default() };
        let mut cup = cup(3, Settings { scoring, ..settings(json!([swiss(2, 3)])) });
        for cards in [[20, 19, 1], [1, 19, 21]] {
            let round = seat_as(&mut cup, &[&[1, 2, 3]]);
            report(&mut cup, &round.tables[0], &cards);
        }
        cup.standings()
    };
    // Everyone has one point. Entrant 2 never won, but held most cards.
    let by_wins = play(Scoring::default().tie_breaks);
    assert_eq!(order(&by_wins), [3, 1, 2]);
    let reasons: Vec<_> = by_wins.iter().map(|line| line.behind_on).collect();
    assert_eq!(reasons, [None, Some(Criterion::CardShare), Some(Criterion::TableWins)]);
    assert_eq!(order(&play(vec![TieBreak::CardShare])), [2, 3, 1]);
    assert!(play(vec![]).is_sorted_by_key(|line| line.lot));
}

#[test]
fn a_penalty_costs_the_offender_and_not_their_opponents() {
    let mut cup = cup(4, settings(json!([swiss(1, 2)])));
    let round = seat_as(&mut cup, &[&[1, 2], &[3, 4]]);
    round.tables.iter().for_each(|table| report(&mut cup, table, &[20, 10]));
    cup.give_penalty(id(1), None, points(1.5), "Marked cards".parse().unwrap()).unwrap();
    assert_eq!((line(&cup, 1).rank, line(&cup, 1).points.as_f64()), (4, -0.5));
    assert_eq!(line(&cup, 2).opponents_points, 1.0);
    cup.revoke_penalty(1).unwrap();
    assert_eq!(line(&cup, 1).points, Points::ONE);
}

#[test]
fn players_level_at_the_deciding_table_share_a_rank() {
    let mut cup = cup(3, settings(json!([{"kind": "single_table"}])));
    let round = seat(&mut cup);
    report(&mut cup, &round.tables[0], &[20, 9, 20]);
    assert_eq!(cup.standings().iter().map(|line| line.rank).collect::<Vec<_>>(), [1, 1, 3]);
    assert_eq!(cup.take_events().last(), Some(&TournamentEvent::TournamentFinished));
}

/// The expected figures are those of openskill 6.2.0, `BradleyTerryFull(tau=0, kappa=1e-6)`.
#[test]
fn ratings_match_openskill() {
    let mut ratings = Ratings::default();
    let tables: [&[(u128, u8)]; 3] =
        [&[(0, 1), (1, 2), (2, 3), (3, 4)], &[(4, 1), (0, 2), (3, 3)], &[(1, 1), (2, 1), (4, 3), (0, 4), (3, 5)]];
    for table in tables {
        ratings.record(&table.iter().map(|&(player, place)| (id(player), place)).collect::<Vec<_>>());
    }
    let expected = [
        (24.345681526508578, 6.455726340653374),
        (33.55842912162427, 6.62596698084217),
        (30.66297680810125, 6.634347792818354),
        (10.240488099356764, 6.568463524663879),
        (28.112011826658986, 6.826236570580682),
    ];
    for (player, (mu, sigma)) in (0..).zip(expected) {
        let rating = ratings.of(id(player));
        assert!((rating.mu - mu).abs() < 1e-9 && (rating.sigma - sigma).abs() < 1e-9, "{player}: {rating:?}");
        assert!((rating.rating - (mu - 3.0 * sigma)).abs() < 1e-8);
    }
}
