codes! {
    IMPORT_REFUSED = 422 "import_refused" "Some rows cannot be read, so nothing was imported";
    FILE_TOO_LARGE = 413 "file_too_large" "The file holds too many rows, or too much once it is unzipped";
    EXPORT_TOO_LARGE = 422 "export_too_large" "There are too many playtests for one file";
    MODEL_UNSUPPORTED = 422 "model_unsupported" "The games cannot support the model";
    IMPOSSIBLE_KINGDOM = 422 "impossible_kingdom" "No kingdom meets the request";
    INVALID_INVITATION = 422 "invalid_invitation" "The invitation is unknown, used up, expired or revoked";
    STALE_GAME_VERSION = 409 "stale_game_version" "The game has changed since that version";
    DOMINION_GAME_OVER = 409 "dominion_game_over" "The game is finished or was given up";
    NO_CHOICE_TO_UNDO = 409 "no_choice_to_undo" "The game has no choice to undo";
    FIRST_TRY_RUNNING = 409 "first_try_running" "Your first try at the challenge is still going on";
    CHOICE_NOT_OFFERED = 422 "choice_not_offered" "The decision does not list the choice";
}
