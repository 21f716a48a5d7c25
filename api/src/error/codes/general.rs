codes! {
    MALFORMED_JSON = 400 "malformed_json" "The body is not JSON";
    BAD_REQUEST = 400 "bad_request" "A header, or the request itself, cannot be read";
    UNAUTHENTICATED = 401 "unauthenticated" "A credential is needed";
    INVALID_TOKEN = 401 "invalid_token" "The token is unknown, expired or revoked";
    WRONG_PASSWORD = 401 "wrong_password" "The username or the password is wrong";
    WRONG_RECOVERY_CODE = 401 "wrong_recovery_code" "The username or the recovery code is wrong";
    FORBIDDEN = 403 "forbidden" "The caller may not do this";
    SIGN_UP_CLOSED = 403 "sign_up_closed" "Only the operator can create accounts here";
    NOT_FOUND = 404 "not_found" "It does not exist, or the caller may not see it";
    METHOD_NOT_ALLOWED = 405 "method_not_allowed" "The path does not take this method";
    REQUEST_TIMEOUT = 408 "request_timeout" "The body stopped arriving";
    USERNAME_TAKEN = 409 "username_taken" "The username is taken";
    LIMIT_REACHED = 409 "limit_reached" "There are already as many of these as allowed";
    PRECONDITION_FAILED = 412 "precondition_failed" "It has changed since the caller read it";
    BODY_TOO_LARGE = 413 "body_too_large" "The body is too large";
    INVALID_FIELD = 422 "invalid_field" "A field has a value that it cannot have";
    MISSING_FIELD = 422 "missing_field" "A required field is missing";
    UNKNOWN_FIELD = 422 "unknown_field" "A field is not known";
    INVALID_PARAMETER = 422 "invalid_parameter" "A query parameter is unknown or has a value that it cannot have";
    UNREADABLE_FILE = 422 "unreadable_file" "The file cannot be read";
    IDEMPOTENCY_KEY_REUSED = 422 "idempotency_key_reused" "The idempotency key was used for another payload";
    PRECONDITION_REQUIRED = 428 "precondition_required" "Changing this needs If-Match";
    RATE_LIMITED = 429 "rate_limited" "Too many requests";
    INTERNAL = 500 "internal" "Herald failed";
    UNAVAILABLE = 503 "unavailable" "Herald cannot serve this now";
    CONTENDED = 503 "contended" "The request kept colliding with others";
}
