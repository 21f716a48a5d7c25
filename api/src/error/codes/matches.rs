codes! {
    WRONG_MODE = 409 "wrong_mode" "The match's mode does not allow this";
    MATCH_VOID = 409 "match_void" "The match was called off";
    MATCH_OVER = 409 "match_over" "The match is over";
    MATCH_HAS_SECRETS = 409 "match_has_secrets" "An online match is not exported until it is over";
    MATCH_IN_TOURNAMENT = 409 "match_in_tournament" "For a tournament's match, this is done through the tournament";
    WRONG_ROUND = 409 "wrong_round" "That set or round is not the one being played";
    NOT_YOUR_TURN = 409 "not_your_turn" "The match is not waiting for this seat";
    ALREADY_MOVED = 409 "already_moved" "The seat has made another move in that round";
    NOTHING_TO_UNDO = 409 "nothing_to_undo" "The score sheet has no entry to take back";
    NOTHING_TO_CONFIRM = 409 "nothing_to_confirm" "No player's report is waiting";
    REPORT_CHANGED = 409 "report_changed" "The report is not the one that the caller saw";
    IMPOSSIBLE_RECORD = 422 "impossible_record" "The rules do not allow this record; see `set`, `round` and `seat`";
    BREAKS_LATER_SET = 422 "breaks_later_set" "The change would make something entered after it impossible";
}
