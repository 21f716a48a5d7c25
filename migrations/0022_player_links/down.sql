ALTER TABLE entrants DROP linked_by_name, DROP linked_by_hand;
