codes! {
    RULES_NAME_TAKEN = 409 "rules_name_taken" "A rule version has this name already";
    RULES_FROZEN = 409 "rules_frozen" "The rule version is the designer's or has been played; copy it";
    SOLO_GAME_OVER = 409 "solo_game_over" "The solo game is over";
    SOLO_GAME_NOT_OVER = 409 "solo_game_not_over" "The solo game is still going on";
    SOLO_SESSION_FINISHED = 409 "solo_session_finished" "The solo session has been logged as a playtest";
    NO_SOLO_MOVE_TO_UNDO = 409 "no_solo_move_to_undo" "The solo session has no move to undo";
    ILLEGAL_SOLO_MOVE = 422 "illegal_solo_move" "The move does not fit the supply, the deck or the rules";
}
