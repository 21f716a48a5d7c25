//! The tables that every feature shares. A feature's own tables are declared beside its queries.

diesel::table! {
    accounts {
        id -> Uuid,
        username -> Text,
        folded_username -> Text,
        password_hash -> Text,
        created_at -> Timestamptz,
    }
}

diesel::table! {
    sessions {
        id -> Uuid,
        account_id -> Uuid,
        generation -> BigInt,
        rotated_at -> Timestamptz,
        expires_at -> Timestamptz,
    }
}

diesel::table! {
    api_keys {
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
