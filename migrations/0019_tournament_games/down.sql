ALTER TABLE tournaments DROP game;
