codes! {
    IMPORT_REFUSED = 422 "import_refused" "Some rows cannot be read, so nothing was imported";
    FILE_TOO_LARGE = 413 "file_too_large" "The file holds too many rows, or too much once it is unzipped";
    EXPORT_TOO_LARGE = 422 "export_too_large" "There are too many playtests for one file";
    MODEL_UNSUPPORTED = 422 "model_unsupported" "The games cannot support the model";
    IMPOSSIBLE_KINGDOM = 422 "impossible_kingdom" "No kingdom meets the request";
    INVALID_INVITATION = 422 "invalid_invitation" "The invitation is unknown, used up, expired or revoked";
}
