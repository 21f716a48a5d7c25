DROP TABLE challenge_tries, challenges;
