use super::*;
use crate::seating;

fn members(round: &Round) -> Vec<Vec<u128>> {
    let mut tables: Vec<Vec<_>> =
        round.tables.iter().map(|table| table.seating.entrants.iter().map(Uuid::as_u128).collect()).collect();
    tables.iter_mut().for_each(|table| table.sort_unstable());
    tables
}

#[test]
fn a_knockout_is_snake_seeded_down_to_a_final_table() {
    let mut cup = cup(16, settings(json!([{"kind": "knockout"}])));
    assert_eq!(members(&play_by_form(&mut cup)), [[1, 8, 9, 16], [2, 7, 10, 15], [3, 6, 11, 14], [4, 5, 12, 13]]);
    assert_eq!(members(&play_by_form(&mut cup)), [[1, 4, 5, 8], [2, 3, 6, 7]]);
    assert_eq!(members(&play_by_form(&mut cup)), [[1, 2, 3, 4]]);
    assert_eq!(cup.status(), TournamentStatus::Finished);
    let standings = cup.standings();
    assert_eq!(order(&standings[..4]), [1, 2, 3, 4]);
    let reached: Vec<_> = standings.iter().map(|line| line.last_round.unwrap()).collect();
    assert_eq!(reached, [3, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1]);
}

#[test]
fn every_knockout_ends_with_the_best_player_first() {
    for (entrants, size) in (2..=30).flat_map(|entrants| (2..=6).map(move |size| (entrants, size))) {
        let mut cup = cup(entrants, settings(json!([{"kind": "knockout", "table_size": size, "advance": size - 1}])));
        while cup.status() != TournamentStatus::Finished {
            play_by_form(&mut cup);
        }
        assert_eq!(order(&cup.standings()[..2]), [1, 2], "{entrants} at tables of {size}");
    }
}

#[test]
fn the_bracket_ahead_is_the_one_that_gets_played() {
    for (entrants, size) in (2..=30).flat_map(|entrants| (2..=6).map(move |size| (entrants, size))) {
        let mut cup = cup(entrants, settings(json!([{"kind": "knockout", "table_size": size}])));
        let mut ahead = cup.bracket_ahead();
        while cup.status() != TournamentStatus::Finished {
            let mut sizes: Vec<_> = members(&play_by_form(&mut cup)).iter().map(Vec::len).collect();
            let mut foreseen = ahead.remove(0);
            sizes.sort_unstable();
            foreseen.sort_unstable();
            assert_eq!((sizes, cup.bracket_ahead()), (foreseen, ahead.clone()), "{entrants} at tables of {size}");
        }
    }
}

#[test]
fn a_mixer_follows_its_plan_and_nobody_meets_twice() {
    let mut cup = cup(16, settings(json!([{"kind": "mixer", "rounds": 5}])));
    let numbers = |round: Round| {
        let tables = members(&round).into_iter().map(|t| t.into_iter().map(|n| usize::try_from(n).unwrap()).collect());
        seating::Round { tables: tables.collect(), byes: Vec::new() }
    };
    let rounds: Vec<_> = (0..5).map(|_| numbers(play_by_form(&mut cup))).collect();
    assert_eq!(seating::count_repeats(&rounds).pairs, 0);
}

#[test]
fn settings_that_cannot_be_played_name_their_field() {
    for (stages, expected) in [
        (json!([]), "/stages"),
        (json!([{"kind": "swiss"}]), "/stages/0/rounds"),
        (json!([swiss(31, 4)]), "/stages/0/rounds"),
        (json!([swiss(3, 7)]), "/stages/0/table_size"),
        (json!([swiss(3, 4), {"kind": "knockout", "advance": 4}]), "/stages/1/advance"),
        (json!([swiss(3, 4), {"kind": "single_table"}]), "/stages/0/advance"),
        (json!([{"kind": "knockout"}, swiss(3, 4)]), "/stages/0/kind"),
    ] {
        let refusal = Tournament::create(settings(stages), 1).unwrap_err();
        assert!(matches!(&refusal, Refusal::Invalid { pointer, .. } if pointer == expected), "{refusal:?}");
    }
}

#[test]
fn a_suggested_format_is_valid_fits_the_time_and_has_the_rounds_it_says() {
    for players in [2, 6, 7, 13, 16, 17, 37, 64, 100, 2048] {
        for minutes in [6, 17, 45, 90, 180, 300, 600] {
            let question = serde_json::from_value(json!({"players": players, "minutes": minutes})).unwrap();
            let suggestion = suggest_format(&question).unwrap();
            assert!(suggestion.minutes <= minutes, "{suggestion:?}");
            let mut cup = cup(players, settings(json!(suggestion.stages)));
            if players <= 64 && minutes >= 180 {
                (0..suggestion.rounds).for_each(|_| drop(play_by_form(&mut cup)));
                assert_eq!(cup.status(), TournamentStatus::Finished, "{suggestion:?}");
            }
        }
    }
}
