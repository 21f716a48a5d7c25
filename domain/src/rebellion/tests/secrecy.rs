//! Pairs of matches that differ only in one secret must look the same to everyone who is not in on it.

use super::*;

/// All that a viewer can get: the view, the stream, the history, and the answer to every move that they could try.
fn everything(game: &Game, viewer: Viewer) -> String {
    let mut following = None;
    let update =
        |(event, at): &(MatchEvent, _)| Match::follow(&mut following, event, *at).unwrap().update(event, *at, viewer);
    let stream: Vec<_> = game.log.iter().map(update).collect();
    let view = game.state.view(viewer);
    let history: Vec<_> = game.log.iter().map(|(event, _)| view.censor(event)).collect();
    let attempts: Vec<_> = match viewer {
        Viewer::Player(seat) => ["K", "N", "S", "C", "J"].map(|letter| game.clone().play(seat.0, letter)).into(),
        _ => Vec::new(),
    };
    format!("{view:?} {stream:?} {history:?} {attempts:?} {:?}", game.state.record())
}

fn who_can_tell(a: &Game, b: &Game) -> Vec<Viewer> {
    let players = a.public().seats.into_iter().map(|seat| Viewer::Player(seat.seat));
    players.chain([Viewer::Spectator, Viewer::Organizer]).filter(|&v| everything(a, v) != everything(b, v)).collect()
}

/// The same match with another card in its last event, if there is one that could have been.
fn twin(game: &Game) -> Option<Game> {
    let ((last, at), earlier) = game.log.split_last()?;
    let before = Match::replay(earlier.iter().map(|(event, at)| (event, *at))).unwrap();
    Class::ALL.into_iter().find_map(|other| {
        let (mut event, mut state) = (last.clone(), before.clone());
        let (MatchEvent::Sealed { card, .. } | MatchEvent::Stolen { card, .. } | MatchEvent::Discarded { card, .. }) =
            &mut event
        else {
            return None;
        };
        (card.replace(other) != Some(other)).then_some(())?;
        state.apply(&event, *at).ok()?;
        Some(Game { state, log: [earlier, &[(event, *at)]].concat(), ..game.clone() })
    })
}

#[test]
fn a_secret_shows_to_those_who_are_in_on_it_and_to_nobody_else() {
    let mut pairs = [0; 4];
    for seed in 0..6 {
        let options = MatchOptions { sets: 2, move_seconds: Some(1), ..MatchOptions::default() };
        let mut whole = Game::with(Mode::Online, 3 + seed % 3, options);
        let mut game = whole.clone();
        whole.rng = ChaCha8Rng::seed_from_u64(seed.into());
        whole.play_rows(
            &["N N N S S S", "K S S C J C", "C K J K C N", "S C K N N J", "K C S J K C"][..(3 + seed % 3).into()],
        );
        while let Some(deadline) = whole.state.deadline() {
            whole.wait_until(deadline);
        }
        // The last event makes everything public.
        for (index, (event, at)) in whole.log[..whole.log.len() - 1].iter().enumerate().skip(1) {
            let before = game.current();
            let neighbours = |seat| before.seats.iter().filter(move |s| s.left == seat).map(|s| s.seat);
            game.state.apply(event, *at).unwrap();
            game.log.push((event.clone(), *at));
            let (kind, mut knowing) = match *event {
                MatchEvent::Sealed { .. } if game.public().seats.iter().all(|seat| !seat.sealed) => continue,
                MatchEvent::Sealed { seat, .. } => match neighbours(seat).find(|spy| game.you(spy.0).insight.is_some())
                {
                    Some(spy) => (0, vec![seat, spy]),
                    None if index % 7 == 0 => (1, vec![seat]),
                    None => continue,
                },
                MatchEvent::Stolen { seat, .. } => (2, vec![seat, before.steals_due[0].from]),
                MatchEvent::Discarded { seat, .. } => (3, vec![seat]),
                _ => continue,
            };
            let Some(twin) = twin(&game) else { continue };
            knowing.sort();
            assert_eq!(
                who_can_tell(&game, &twin),
                knowing.into_iter().map(Viewer::Player).collect::<Vec<_>>(),
                "{event:?}"
            );
            pairs[kind] += 1;
        }
    }
    assert!(pairs.iter().all(|&pairs| pairs >= 5), "too few of some kind: {pairs:?}");
}

#[test]
fn a_discard_stays_secret_through_later_rounds_and_a_switch_to_counts() {
    let [a, b] = ["N", "K"].map(|discard| {
        let mut game = Game::new(Mode::Online, 2);
        game.play_rows(&EXAMPLE);
        game.play(1, discard).unwrap();
        game.play_rows(&["K N", "C J"]);
        game.run(Command::SwitchToCounts { reason: "the Wi-Fi is down".parse().unwrap() }).unwrap();
        game
    });
    assert_eq!(who_can_tell(&a, &b), [Viewer::Player(Seat(1))]);
}
