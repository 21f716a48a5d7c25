-- Whether the account took its role by its own act. An owner can give anyone a role without asking.
ALTER TABLE members ADD COLUMN willing boolean NOT NULL DEFAULT false;
