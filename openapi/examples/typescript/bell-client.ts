// Plays Palace Bell over HTTP alone, with clock sync: npx tsx bell-client.ts [join code]
// Without a code, it starts a game against one of Herald's bots.
import { setTimeout as sleep } from "node:timers/promises";
import { connect, must, type Schemas } from "./client.js";

/** A ring under 100 ms after the card is a false start. */
const REACTION_MS = 150;
const VALUES = { noble: 1, scholar: 2, king: 3, citizen: 4, jester: 6 };

function isDue(table: Schemas["Class"][]) {
  const sum = table.reduce((sum, card) => sum + VALUES[card], 0);
  return sum % 5 === 0 || (table.at(-1) === "jester" && table.at(-2) === "king");
}

const code = process.argv[2];
const { id, you } = await (code
  ? must(connect().POST("/v1/bell/join/{code}", { params: { path: { code } }, body: { name: "Example" } }))
  : must(connect().POST("/v1/bell/games", { body: { player_name: "Example", bots: ["easy"], start: true } })));
const herald = connect(you?.seat_token);
const params = { path: { id } };

/** Answers each ping at once. Herald times the round trips, and so learns this clock's offset and its lag. */
async function syncClock(samples: number) {
  let { ping } = await must(herald.POST("/v1/bell/games/{id}/clock", { params, body: {} }));
  for (let taken = 0; taken < samples; taken++) {
    const body = { ping, client_ms: performance.now() };
    ({ ping } = await must(herald.POST("/v1/bell/games/{id}/clock", { params, body })));
  }
}

/** Both times come from the clock that was sampled. */
async function ring(contest: number, shown_at_ms: number) {
  await sleep(REACTION_MS);
  const body = { contest, shown_at_ms, pressed_at_ms: performance.now() };
  await must(herald.POST("/v1/bell/games/{id}/rings", { params, body }));
}

await syncClock(8);
let [syncedAt, seen, flipped] = [performance.now(), 0, 0];
let game = await must(herald.GET("/v1/bell/games/{id}/live", { params }));
while (game.status === "lobby" || game.status === "in_progress") {
  const { open, next_contest: contest } = game;
  if (open && open.contest > seen) {
    seen = open.contest;
    if (isDue(game.table)) await ring(open.contest, performance.now());
  }
  const isMyTurn = game.options.flips === "turns" && game.seats[game.turn ?? -1]?.player_id === you?.player_id;
  if (isMyTurn && contest && contest > flipped) {
    flipped = contest;
    const { error } = await herald.POST("/v1/bell/games/{id}/flips", { params, body: { contest } });
    if (error && error.code !== "bell_game_over") throw new Error(error.detail);
  }
  if (!open && performance.now() - syncedAt > 10_000) {
    await syncClock(3);
    syncedAt = performance.now();
  }
  game = await must(herald.GET("/v1/bell/games/{id}/live", { params: { ...params, query: { after: game.version } } }));
}

console.log(`Game ${id}: ${game.status}, with ${game.seats.map(({ won }) => won).join(" to ")} cards won`);
