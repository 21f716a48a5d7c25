//! Every table, as the migrations leave it. A test in `tests/operating/schema.rs` fails when the two differ.

diesel::table! {
    accounts (id) {
        id -> Uuid,
        username -> Text,
        folded_username -> Text,
        password_hash -> Text,
        created_at -> Timestamptz,
    }
}

diesel::table! {
    api_keys (id) {
        id -> Uuid,
        account_id -> Uuid,
        name -> Text,
        scopes -> Array<Text>,
        tournament_id -> Nullable<Uuid>,
        secret_hash -> Bytea,
        created_at -> Timestamptz,
        expires_at -> Nullable<Timestamptz>,
    }
}

diesel::table! {
    balance_reports (id) {
        id -> Uuid,
        owner_id -> Uuid,
        terms -> Json,
        status -> Text,
        progress -> Float8,
        findings -> Nullable<Json>,
    }
}

diesel::table! {
    bell_games (id) {
        id -> Uuid,
        code -> Nullable<Text>,
        host_player_id -> Nullable<Uuid>,
        status -> Text,
        ended_early -> Bool,
    }
}

diesel::table! {
    bell_leases (game_id) {
        game_id -> Uuid,
        instance -> Uuid,
        url -> Text,
        expires_at -> Timestamptz,
    }
}

diesel::table! {
    bell_players (id) {
        id -> Uuid,
        game_id -> Uuid,
        account_id -> Nullable<Uuid>,
        name -> Text,
    }
}

diesel::table! {
    challenge_tries (challenge_id, account_id) {
        challenge_id -> Uuid,
        account_id -> Uuid,
        game_id -> Nullable<Uuid>,
    }
}

diesel::table! {
    challenges (id) {
        id -> Uuid,
        day -> Nullable<Date>,
        study_id -> Nullable<Uuid>,
        name -> Nullable<Text>,
        setup -> Json,
        opens_at -> Timestamptz,
        closes_at -> Nullable<Timestamptz>,
    }
}

diesel::table! {
    claims (tournament_id, entrant_id) {
        tournament_id -> Uuid,
        entrant_id -> Uuid,
        account_id -> Uuid,
        token_id -> Uuid,
    }
}

diesel::table! {
    dominion_games (id) {
        id -> Uuid,
        owner_id -> Nullable<Uuid>,
        study_id -> Nullable<Uuid>,
        challenge_id -> Nullable<Uuid>,
        status -> Text,
        misplayed -> Bool,
        score -> Nullable<Integer>,
        turns -> Integer,
        rules -> Text,
        kingdom -> Array<Text>,
        started_at -> Timestamptz,
        summary -> Json,
    }
}

diesel::table! {
    entrants (tournament_id, id) {
        tournament_id -> Uuid,
        id -> Uuid,
        player_id -> Uuid,
        name -> Text,
        folded_name -> Text,
        former_names -> Array<Text>,
        linked_by_name -> Bool,
        linked_by_hand -> Bool,
    }
}

diesel::table! {
    events (stream_id, sequence) {
        stream_id -> Uuid,
        sequence -> BigInt,
        version -> SmallInt,
        actor -> Json,
        at -> Timestamptz,
        body -> Json,
    }
}

diesel::table! {
    formulas (collection_id, number) {
        owner_id -> Nullable<Uuid>,
        study_id -> Nullable<Uuid>,
        collection_id -> Uuid,
        number -> Integer,
        rules -> Array<Text>,
        formula -> Json,
        publication -> Json,
    }
}

diesel::table! {
    idempotency_records (scope) {
        scope -> Bytea,
        account_id -> Nullable<Uuid>,
        fingerprint -> Bytea,
        answer -> Nullable<Text>,
        expires_at -> Timestamptz,
        subject_id -> Nullable<Uuid>,
    }
}

diesel::table! {
    invitations (id) {
        id -> Uuid,
        stream_id -> Uuid,
        secret_hash -> Nullable<Bytea>,
        role -> Text,
        uses_left -> Integer,
        expires_at -> Timestamptz,
        barred -> Array<Uuid>,
        key_id -> Nullable<Uuid>,
    }
}

diesel::table! {
    jobs (kind, subject_id) {
        kind -> Text,
        subject_id -> Uuid,
        run_at -> Timestamptz,
        claim -> Nullable<Uuid>,
        account_id -> Nullable<Uuid>,
        payload -> Nullable<Json>,
        attempts -> Integer,
        progress -> Nullable<Json>,
        set_at -> Nullable<Timestamptz>,
    }
}

diesel::table! {
    matches (id) {
        id -> Uuid,
        round -> Nullable<BigInt>,
        table_number -> Nullable<BigInt>,
        names -> Json,
        mode -> Text,
        status -> Text,
        started -> Bool,
        players -> Json,
        placings -> Json,
        tally -> Nullable<Json>,
        no_shows -> Json,
    }
}

diesel::table! {
    members (stream_id, account_id) {
        stream_id -> Uuid,
        account_id -> Uuid,
        role -> Text,
        willing -> Bool,
    }
}

diesel::table! {
    pars (id) {
        id -> Uuid,
        rules_hash -> Bytea,
        engine -> Integer,
        kingdom -> Text,
        seed -> BigInt,
        budget -> BigInt,
        asked_by -> Nullable<Uuid>,
        status -> Text,
        progress -> Float8,
        par -> Nullable<Float8>,
        found -> Nullable<Json>,
    }
}

diesel::table! {
    playtest_imports (id) {
        id -> Uuid,
        owner_id -> Nullable<Uuid>,
        study_id -> Nullable<Uuid>,
        tester_id -> Nullable<Uuid>,
        format -> Text,
        imported -> Integer,
        imported_at -> Timestamptz,
    }
}

diesel::table! {
    playtests (id) {
        id -> Uuid,
        owner_id -> Nullable<Uuid>,
        study_id -> Nullable<Uuid>,
        tester_id -> Nullable<Uuid>,
        import_id -> Nullable<Uuid>,
        logged_at -> Timestamptz,
        origin -> BigInt,
        fingerprint -> BigInt,
        version -> Integer,
        score -> Integer,
        turns -> Integer,
        misplayed -> Bool,
        dated_at -> Timestamptz,
        rules -> Nullable<Text>,
        player -> Nullable<Text>,
        strategy -> Nullable<Text>,
        kingdom -> Array<Text>,
        record -> Json,
        imported_as -> Nullable<BigInt>,
        game_id -> Nullable<Uuid>,
        rules_hash -> Nullable<Bytea>,
    }
}

diesel::table! {
    public_records (account_id) {
        account_id -> Uuid,
    }
}

diesel::table! {
    recovery_codes (account_id) {
        account_id -> Uuid,
        secret_hash -> Bytea,
        created_at -> Timestamptz,
    }
}

diesel::table! {
    seasons (id) {
        id -> Uuid,
        name -> Text,
        summary -> Json,
    }
}

diesel::table! {
    seat_tokens (root_id, holder_id) {
        id -> Uuid,
        root_id -> Uuid,
        holder_id -> Uuid,
        secret_hash -> Bytea,
    }
}

diesel::table! {
    sessions (id) {
        id -> Uuid,
        account_id -> Uuid,
        generation -> BigInt,
        rotated_at -> Timestamptz,
        expires_at -> Timestamptz,
    }
}

diesel::table! {
    settings (name) {
        name -> Text,
        value -> Bytea,
    }
}

diesel::table! {
    solo_rules (owner_id, name_key) {
        owner_id -> Uuid,
        name_key -> Text,
        name -> Text,
        based_on -> Text,
        rules -> Json,
        version -> BigInt,
        played -> Bool,
    }
}

diesel::table! {
    solo_sessions (id) {
        id -> Uuid,
        owner_id -> Uuid,
        summary -> Json,
    }
}

diesel::table! {
    streams (id) {
        id -> Uuid,
        kind -> Text,
        root_id -> Uuid,
        owner_id -> Nullable<Uuid>,
        visibility -> Text,
        head -> BigInt,
        created_at -> Timestamptz,
        imported_events -> BigInt,
        season_id -> Nullable<Uuid>,
    }
}

diesel::table! {
    studies (id) {
        id -> Uuid,
        name -> Text,
        description -> Nullable<Text>,
    }
}

diesel::table! {
    tournament_seats (tournament_id, entrant_id, round) {
        tournament_id -> Uuid,
        entrant_id -> Uuid,
        round -> Integer,
        match_id -> Nullable<Uuid>,
        table_number -> Nullable<Integer>,
        seat -> Nullable<Integer>,
        place -> Nullable<Integer>,
        by_bot -> Bool,
    }
}

diesel::table! {
    tournaments (id) {
        id -> Uuid,
        sign_up_code -> Nullable<Text>,
        name -> Text,
        status -> Text,
        rated -> Bool,
        summary -> Text,
        ranking -> Array<Uuid>,
        ranks -> Array<BigInt>,
        game -> Text,
        disqualified -> Array<Uuid>,
    }
}

diesel::table! {
    webhook_deliveries (id) {
        id -> Uuid,
        webhook_id -> Uuid,
        sequence -> Nullable<BigInt>,
        event_type -> Text,
        next_attempt_at -> Nullable<Timestamptz>,
        failures -> Integer,
        attempts -> Jsonb,
        created_at -> Timestamptz,
        stream_id -> Nullable<Uuid>,
    }
}

diesel::table! {
    webhooks (id) {
        id -> Uuid,
        account_id -> Uuid,
        stream_id -> Nullable<Uuid>,
        stream_kind -> Text,
        url -> Text,
        event_types -> Array<Text>,
        active -> Bool,
        secret -> Bytea,
        old_secret -> Nullable<Bytea>,
        rotated_at -> Nullable<Timestamptz>,
        created_at -> Timestamptz,
        key_id -> Nullable<Uuid>,
        paused_until -> Nullable<Timestamptz>,
        names -> Bool,
    }
}

diesel::joinable!(api_keys -> accounts (account_id));
diesel::joinable!(api_keys -> streams (tournament_id));
diesel::joinable!(bell_games -> streams (id));
diesel::joinable!(claims -> streams (tournament_id));
diesel::joinable!(entrants -> streams (tournament_id));
diesel::joinable!(events -> streams (stream_id));
diesel::joinable!(matches -> streams (id));
diesel::joinable!(members -> accounts (account_id));
diesel::joinable!(members -> streams (stream_id));
diesel::joinable!(seasons -> streams (id));
diesel::joinable!(sessions -> accounts (account_id));
diesel::joinable!(studies -> streams (id));
diesel::joinable!(tournaments -> streams (id));
diesel::joinable!(webhook_deliveries -> webhooks (webhook_id));

diesel::allow_tables_to_appear_in_same_query!(
    accounts,
    api_keys,
    bell_games,
    bell_leases,
    bell_players,
    challenge_tries,
    claims,
    dominion_games,
    entrants,
    events,
    formulas,
    idempotency_records,
    invitations,
    jobs,
    matches,
    members,
    playtest_imports,
    playtests,
    seasons,
    seat_tokens,
    sessions,
    solo_rules,
    solo_sessions,
    streams,
    studies,
    tournament_seats,
    tournaments,
    webhook_deliveries,
    webhooks
);
