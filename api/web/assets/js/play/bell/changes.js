// Following a game from outside its table. A second socket would take the player's seat from the first.

import { keepFresh } from "../../live.js";
import { drawn, id, reader, refused } from "../seat.js";

export function followChanges() {
  const { version: after } = drawn.dataset;
  if (after) keepFresh(`/v1/bell/games/${id}/stream`, { ...reader, after, refused });
}
