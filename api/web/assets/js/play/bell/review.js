// The review of a game's verdicts, which follows the game and its overrulings.

import { enter } from "../seat.js";
import { followChanges } from "./changes.js";

await enter("bell");
followChanges();
