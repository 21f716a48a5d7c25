// The review of a game's verdicts. Its forms need no more than the host's token.

import { enter } from "../seat.js";

await enter("bell");
