use super::{dice::Dice, field::Field, *};

static NO_WISHES: Wishes = Wishes { apart: Vec::new(), fixed: Vec::new() };

fn request(players: usize, table_size: usize) -> Request<'static> {
    Request { players, room: Room::new(table_size), wishes: &NO_WISHES, history: &[], seed: 1 }
}

fn table_of(round: &Round, player: usize) -> Option<usize> {
    round.tables.iter().position(|table| table.contains(&player))
}

fn assert_fits(round: &Round, request: &Request) {
    let mut everyone: Vec<usize> = round.tables.iter().flatten().chain(&round.byes).copied().collect();
    everyone.sort_unstable();
    assert_eq!(everyone, (0..request.players).collect::<Vec<_>>());
    let mut sizes: Vec<usize> = round.tables.iter().map(Vec::len).collect();
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    assert_eq!(sizes, request.room.layout(request.players).unwrap().sizes);
}

fn spread(counts: impl Iterator<Item = usize> + Clone) -> usize {
    counts.clone().max().unwrap() - counts.min().unwrap()
}

#[test]
fn tables_stay_near_the_preferred_size() {
    let layout = |players, table_size, max_table_size, max_tables| {
        let Layout { sizes, byes } = Room { table_size, max_table_size, max_tables }.layout(players).unwrap();
        (sizes, byes)
    };
    assert_eq!(layout(7, 6, 5, None), (vec![4, 3], 0));
    assert_eq!(layout(6, 4, 6, None), (vec![3, 3], 0));
    assert_eq!(layout(14, 4, 6, None), (vec![4, 4, 3, 3], 0));
    assert_eq!(layout(3, 2, 6, None), (vec![3], 0));
    assert_eq!(layout(3, 2, 2, None), (vec![2], 1));
    assert_eq!(layout(16, 4, 6, Some(3)), (vec![6, 5, 5], 0));
    assert_eq!(layout(17, 4, 5, Some(3)), (vec![5, 5, 5], 2));
}

#[test]
fn impossible_requests_are_refused() {
    assert_eq!(plan_mixer(&request(1, 4), 1), Err(SeatingError::TooFewPlayers));
    assert_eq!(plan_mixer(&request(usize::MAX, 4), 1), Err(SeatingError::TooManyPlayers));
    assert_eq!(plan_mixer(&request(8, 7), 1), Err(SeatingError::BadRoom));
    assert_eq!(mixer_round(&request(8, 4), 0), Err(SeatingError::BadRounds));
    let wishes = &Wishes { apart: vec![vec![0, 8]], fixed: Vec::new() };
    assert_eq!(plan_mixer(&Request { wishes, ..request(8, 4) }, 1), Err(SeatingError::UnknownPlayer(8)));
}

#[test]
fn fields_exist_for_prime_powers_only() {
    let orders: Vec<usize> = (0..33).filter(|&order| Field::new(order).is_some()).collect();
    assert_eq!(orders, [2, 3, 4, 5, 7, 8, 9, 11, 13, 16, 17, 19, 23, 25, 27, 29, 31, 32]);
}

#[test]
fn repeats_count_each_meeting_after_the_first() {
    let round = |table: &[usize]| Round { tables: vec![table.to_vec()], byes: Vec::new() };
    let rounds = [round(&[0, 1, 2]), round(&[0, 2, 1]), round(&[1, 2, 3])];
    assert_eq!(count_repeats(&rounds), Repeats { pairs: 4, attacks: 1 });
}

#[test]
fn the_yardsticks_are_reached() {
    for (players, size, rounds, allowed) in [
        (16, 4, 5, 0),
        (20, 4, 5, 0),
        (24, 4, 6, 2),
        (25, 5, 6, 0),
        (30, 5, 5, 3),
        (32, 4, 7, 0),
        (36, 6, 3, 0),
        (64, 4, 8, 0),
    ] {
        let request = request(players, size);
        let plan = plan_mixer(&request, rounds).unwrap();
        plan.iter().for_each(|round| assert_fits(round, &request));
        let repeats = count_repeats(&plan);
        assert!(repeats.pairs <= allowed && repeats.attacks == 0, "{players} x {size} x {rounds}: {repeats:?}");
    }
}

#[test]
fn a_seed_gives_one_seating() {
    let plan = |seed| plan_mixer(&Request { seed, ..request(22, 4) }, 3).unwrap();
    assert_eq!(plan(7), plan(7));
    assert_ne!(plan(7), plan(8));
}

#[test]
fn one_table_changes_its_seats() {
    assert_eq!(count_repeats(&plan_mixer(&request(5, 5), 4).unwrap()), Repeats { pairs: 30, attacks: 0 });
}

#[test]
fn smaller_tables_and_byes_go_round() {
    let plan = plan_mixer(&request(38, 4), 5).unwrap();
    let small = |player| plan.iter().filter(|round| round.tables[table_of(round, player).unwrap()].len() == 3).count();
    assert_eq!(spread((0..38).map(small)), 1);

    let room = Room { table_size: 4, max_table_size: 4, max_tables: Some(2) };
    let plan = plan_mixer(&Request { room, ..request(11, 4) }, 5).unwrap();
    for played in 1..=5 {
        let byes = |player| plan[..played].iter().filter(|round| round.byes.contains(&player)).count();
        assert_eq!(spread((0..11).map(byes)), 1);
    }
}

#[test]
fn wishes_cost_a_perfect_plan_nothing() {
    let wishes = &Wishes { apart: vec![vec![0, 1, 2], vec![3, 4]], fixed: vec![(7, 2)] };
    let plan = plan_mixer(&Request { wishes, ..request(20, 4) }, 5).unwrap();
    assert_eq!(count_repeats(&plan), Repeats::default());
    for round in &plan {
        assert_eq!(table_of(round, 7), Some(2));
        for (a, b) in [(0, 1), (0, 2), (1, 2), (3, 4)] {
            assert_ne!(table_of(round, a), table_of(round, b));
        }
    }
}

#[test]
fn a_mixer_follows_its_plan_until_someone_drops() {
    let mut history = Vec::new();
    for left in (1..=5).rev() {
        history.push(mixer_round(&Request { history: &history, ..request(16, 4) }, left).unwrap());
    }
    assert_eq!(history, plan_mixer(&request(16, 4), 5).unwrap());

    let mut history = plan_mixer(&request(30, 4), 4).unwrap()[..2].to_vec();
    for left in [2, 1] {
        let request = Request { history: &history, ..request(28, 4) };
        let round = mixer_round(&request, left).unwrap();
        assert_fits(&round, &request);
        history.push(round);
    }
    assert_eq!(count_repeats(&history), Repeats::default());
}

#[test]
fn swiss_seats_equals_together_without_a_rematch() {
    // Each table of the first round had one player from each quarter of the standings, except for 0 and 1.
    let mut first = Round { tables: (0..8).map(|t| vec![t, t + 8, t + 16, t + 24]).collect(), byes: Vec::new() };
    (first.tables[0][1], first.tables[1][0]) = (1, 8);
    let points: Vec<f64> = (0..32).map(|rank| f64::from(3 - rank / 8) / 3.0).collect();
    let second = swiss_round(&Request { history: std::slice::from_ref(&first), ..request(32, 4) }, &points).unwrap();
    for (index, table) in second.tables.iter().enumerate() {
        assert!(table.iter().all(|player| player / 8 == index / 2), "{second:?}");
    }
    assert_eq!(count_repeats(&[first, second]), Repeats::default());
}

#[test]
fn a_swiss_bye_goes_to_the_lowest_who_has_had_none() {
    let room = Room { table_size: 2, max_table_size: 2, max_tables: None };
    let mut history = Vec::new();
    for expected in [2, 1, 0, 2] {
        let round = swiss_round(&Request { room, history: &history, ..request(3, 2) }, &[2.0, 1.0, 0.0]).unwrap();
        assert_eq!(round.byes, [expected]);
        history.push(round);
    }
}

#[test]
fn the_leaders_come_to_a_fixed_players_table() {
    let wishes = &Wishes { apart: Vec::new(), fixed: vec![(0, 3)] };
    let points: Vec<f64> = (0..16).rev().map(f64::from).collect();
    let mut round = swiss_round(&Request { wishes, ..request(16, 4) }, &points).unwrap();
    round.tables[3].sort_unstable();
    assert_eq!(round.tables[3], [0, 1, 2, 3]);
}

#[test]
fn a_knockout_table_gets_new_targets() {
    let before = Round { tables: vec![vec![0, 1, 2], vec![3, 4, 5, 6]], byes: Vec::new() };
    let tables = order_circles(before.tables.clone(), std::slice::from_ref(&before), 1);
    assert_eq!(tables[0], [0, 2, 1]);
    assert_eq!(count_repeats(&[before, Round { tables, byes: Vec::new() }]), Repeats { pairs: 9, attacks: 0 });
}

#[test]
fn any_room_seats_everyone_once_and_keeps_fixed_players() {
    let dice = &mut Dice::new(1, 0);
    for seed in 0..40 {
        let players = 2 + dice.below(24);
        let max_tables = (dice.below(3) == 0).then(|| 1 + dice.below(5));
        let room = Room { table_size: 2 + dice.below(5), max_table_size: 2 + dice.below(5), max_tables };
        let fixed = dice.permutation(players).into_iter().take(2).map(|player| (player, dice.below(3))).collect();
        let wishes = &Wishes { apart: vec![vec![0, dice.below(players)]], fixed };
        let request = Request { players, room, wishes, history: &[], seed };
        let mut rounds = plan_mixer(&request, 2).unwrap();
        let points: Vec<f64> = (0..30).rev().take(players).map(|rank| f64::from(rank / 3)).collect();
        rounds.push(swiss_round(&Request { history: &rounds, ..request }, &points).unwrap());
        for round in &rounds {
            assert_fits(round, &request);
            for &(player, table) in wishes.fixed.iter().filter(|(_, table)| *table < round.tables.len()) {
                assert!(table_of(round, player).is_none_or(|found| found == table), "seed {seed}");
            }
        }
        assert!(count_repeats(&rounds).pairs >= room.layout(players).unwrap().fewest_repeats(3).pairs);
    }
}
