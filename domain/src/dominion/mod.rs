//! Solo Dominion playtests.
