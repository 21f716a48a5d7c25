codes! {
    GAME_STARTED = 409 "bell_game_started" "The Bell game has already started";
    GAME_NOT_STARTED = 409 "bell_game_not_started" "The Bell game has not started";
    GAME_OVER = 409 "bell_game_over" "The Bell game is over";
    GAME_FULL = 409 "bell_game_full" "All five seats are taken";
    TOO_FEW_PLAYERS = 409 "bell_too_few_players" "A Bell game needs two players, and one who is not a bot";
    WRONG_MODE = 409 "bell_wrong_mode" "The Bell game's options rule this out";
    NOT_YOUR_TURN = 409 "bell_not_your_turn" "Another player flips next";
    NO_SUCH_CONTEST = 409 "bell_no_such_contest" "The game has not reached that contest";
    UNKNOWN_PING = 409 "bell_unknown_ping" "The ping was not sent, or was already answered";
    ALREADY_CALLED = 409 "bell_already_called" "The players have already said whether the bell was due";
    CANNOT_OVERRULE = 409 "bell_cannot_overrule" "The verdict cannot be changed in that way";
    IMPOSSIBLE_RECORD = 422 "impossible_bell_record" "The record breaks the rules of Palace Bell";
    GAME_MOVING = 503 "bell_game_moving" "The Bell game is passing to another instance";
}
