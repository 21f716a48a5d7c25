codes! {
    IMPOSSIBLE_RECORD = 422 "impossible_bell_record" "The record breaks the rules of Palace Bell";
}
