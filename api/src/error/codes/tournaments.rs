codes! {
    TOURNAMENT_CLOSED = 409 "tournament_closed" "The tournament is closed";
    NO_ROUNDS_LEFT = 409 "no_rounds_left" "Every round of the tournament has been seated";
    ROUND_OUT_OF_TURN = 409 "round_out_of_turn" "Only the next round can be seated, and only the last undone";
    TABLES_STILL_PLAYING = 409 "tables_still_playing" "Some tables have no result yet";
    ALREADY_PLAYED = 409 "already_played" "Play has begun at a table that this would change";
    TOO_FEW_ENTRANTS = 409 "too_few_entrants" "Fewer than two entrants can play";
    TABLE_TOO_SMALL = 409 "table_too_small" "The entrants do not fit a single table";
    NO_FREE_SEAT = 409 "no_free_seat" "No table that has yet to begin has room";
    PREVIEW_OUTDATED = 409 "preview_outdated" "The seating would no longer be the one that was previewed";
    ENTRY_CLOSED = 409 "entry_closed" "It is too late to enter";
    ENTRANT_STATE = 409 "entrant_state" "This cannot be done to the entrant as things stand";
    NAME_TAKEN = 409 "name_taken" "Someone of that name has already signed up";
    ALREADY_CLAIMED = 409 "already_claimed" "Another account has claimed this entry, or you another in its tournament";
    TOURNAMENT_IN_SEASON = 409 "tournament_in_season" "The tournament changes hands only with its season";
    SETTING_FROZEN = 409 "setting_frozen" "Rounds that were played rest on this setting";
    CLOCK_STATE = 409 "clock_state" "The round clock cannot do this now";
    UNUSABLE_ARCHIVE = 422 "unusable_archive" "The file is not a tournament that Herald can import";
}
