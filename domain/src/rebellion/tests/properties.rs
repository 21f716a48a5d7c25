use super::*;

const MATCHES: u64 = 400;

#[test]
fn cards_are_conserved_class_by_class() {
    for seed in 0..MATCHES {
        let record = random_match(seed).record().unwrap();
        let mut hands = vec![Hand::DEALT; record.players.into()];
        let mut gone = Hand::default();
        for set in record.replay().unwrap().sets {
            for seat in &set.seats {
                hands[seat.seat.index()] = seat.hand.unwrap();
                let drawn = set.rounds.iter().zip(&seat.fates).filter(|(_, fate)| **fate == Fate::Discarded);
                drawn.for_each(|(cards, _)| gone[cards[seat.seat.index()].unwrap()] += 1);
            }
            set.discards.iter().for_each(|discard| gone[discard.card.unwrap()] += 1);
            for class in Class::ALL {
                assert_eq!(
                    hands.iter().map(|hand| hand[class]).sum::<u8>() + gone[class],
                    4 * record.players,
                    "{seed}"
                );
            }
        }
    }
}

#[test]
fn turning_the_seats_round_turns_the_result_round() {
    for seed in 0..MATCHES {
        let record = random_match(seed).record().unwrap();
        let turn = |seat: Seat| Seat((seat.0 + 1) % record.players);
        let mut turned = record.clone();
        for set in &mut turned.sets {
            set.rounds.iter_mut().for_each(|cards| cards.rotate_right(1));
            set.steals.iter_mut().chain(&mut set.discards).for_each(|card| card.seat = turn(card.seat));
        }
        let (replay, turned) = (record.replay().unwrap(), turned.replay().unwrap());
        let mut expected: Vec<_> = replay.placings.iter().map(|p| Placing { seat: turn(p.seat), ..*p }).collect();
        expected.sort_by_key(|placing| (placing.place, placing.seat));
        assert_eq!(turned.placings, expected, "{seed}");
        for (set, turned) in replay.sets.iter().zip(&turned.sets) {
            for seat in &set.seats {
                let same = turned.seats.iter().find(|other| other.seat == turn(seat.seat)).unwrap();
                assert_eq!((same.score, same.hand), (seat.score, seat.hand), "{seed}");
            }
        }
    }
}

#[test]
fn an_online_match_equals_its_log_and_its_exported_record() {
    for seed in 0..MATCHES {
        let mut bots = vec![Bot::Random; 2 + usize::try_from(seed % 5).unwrap()];
        if seed % 41 == 0 {
            bots[..2].fill(Bot::Strong);
        }
        let insight = if seed % 2 == 0 { Insight::Hand } else { Insight::NextCard };
        let options = MatchOptions { insight, ..MatchOptions::default() };
        let (opened, mut rng) = Simulation { bots, options, rotate: true, seed }.deal(seed).unwrap();
        let (mut game, mut from_log) = (opened.clone(), opened);
        for event in game.advance(second(0), &mut rng).unwrap() {
            let stored = serde_json::to_string(&event).unwrap();
            from_log.apply(&serde_json::from_str(&stored).unwrap(), second(0)).unwrap();
        }
        let view = game.view(Viewer::Spectator);
        assert_eq!(view.status, MatchStatus::Finished, "{seed}");
        assert_eq!(from_log.view(Viewer::Spectator), view, "{seed}");
        let exported = serde_json::to_string(&game.record().unwrap()).unwrap();
        let replay = serde_json::from_str::<Record>(&exported).unwrap().replay().unwrap();
        assert_eq!((replay.sets, replay.placings), (view.sets, view.placings), "{seed}");
    }
}

/// A random match, in which every third seed has a player resign.
fn played_online(seed: u64) -> MatchView {
    let options = MatchOptions { move_seconds: Some(1), ..MatchOptions::default() };
    let mut game = Game::with(Mode::Online, 2 + u8::try_from(seed % 5).unwrap(), options);
    game.rng = ChaCha8Rng::seed_from_u64(seed);
    while let Some(deadline) = game.state.deadline() {
        game.wait_until(deadline);
        if seed.is_multiple_of(3) && deadline == second((seed % 37).try_into().unwrap()) {
            game.run(Command::Remove { seat: Seat(1) }).unwrap();
        }
    }
    game.public()
}

fn counts_of(set: &SetReport, players: usize) -> SetCounts {
    let seat = |index| set.seats.iter().find(|seat| seat.seat.index() == index);
    SetCounts {
        cards: (0..players).map(|index| seat(index).map(|seat| seat.cards.into())).collect(),
        scores: (0..players).map(|index| seat(index)?.score).collect(),
        rebels: set.rebellions.iter().map(|rebellion| rebellion.rebel).collect(),
        victims: set.rebellions.iter().map(|rebellion| rebellion.victim).collect(),
    }
}

fn result_of(view: &MatchView) -> FinalResult {
    let mut result = FinalResult::default();
    for seat in view.seats.iter().map(|seat| seat.seat) {
        let mut played = view.sets.iter().filter_map(|set| Some((set, set.seats.iter().find(|s| s.seat == seat)?)));
        let (set, last) = played.next_back().unwrap();
        result.cards.push(last.cards.into());
        result.scores.push(last.score);
        result.eliminated_after.push(last.eliminated.then_some(set.number));
        result.rebels.extend(set.rebellions.iter().map(|r| r.rebel).filter(|&rebel| rebel == seat));
        result.victims.extend(set.rebellions.iter().map(|r| r.victim).filter(|&victim| victim == seat));
        result.resigned.extend(last.resigned.then_some(seat));
    }
    result
}

#[test]
fn the_same_facts_give_the_same_placings_in_every_mode() {
    for seed in 0..MATCHES {
        let online = played_online(seed);
        let modes = [Mode::Cards, Mode::Cards, Mode::Counts, Mode::Counts];
        let [mut cards, mut blind, mut counts, mut result] =
            modes.map(|mode| Game::new(mode, online.seats.len().try_into().unwrap()));
        for set in &online.sets {
            let mut record = set.record();
            cards.enter_set(set.number, &record).unwrap();
            // Leaving out some classes must never make a true record look impossible.
            let unnamed = record.steals.iter_mut().chain(&mut record.discards).skip((seed % 2).try_into().unwrap());
            unnamed.for_each(|card| card.card = None);
            blind.enter_set(set.number, &record).unwrap();
            let entry = Entry::Counts {
                set: set.number,
                counts: counts_of(set, online.seats.len()),
                resigned: record.resigned,
            };
            counts.enter(entry).unwrap();
        }
        result.enter(Entry::Result { result: result_of(&online) }).unwrap();
        assert_eq!(cards.public().sets, online.sets, "{seed}");
        for game in [cards, blind, counts, result] {
            assert_eq!(game.state.placings(), online.placings, "{seed}");
            assert_eq!(game.state.record().unwrap().replay().unwrap().placings, online.placings, "{seed}");
        }
    }
}
