// Plays a whole game of solo Dominion: npx tsx dominion-player.ts [kingdom card ...]
// With an API key in HERALD_TOKEN the game is logged as a playtest. Without one, it plays as a guest.
import { connect, must, type Schemas } from "./client.js";

const BUYS = ["buy:Province", "buy:Gold", "buy:Smithy", "buy:Silver"];

/** Any choice of the list is legal, so the last will do for a decision that the strategy does not know. */
function choose({ choices }: Schemas["DominionDecision"], { owned }: Schemas["DominionGameState"]) {
  const offered = choices.map(({ id }) => id).filter((id) => id !== "buy:Smithy" || !owned.Smithy);
  const action = offered.find((id) => id.startsWith("play:"));
  return action ?? BUYS.find((id) => offered.includes(id)) ?? offered.at(-1) ?? "";
}

const key = process.env.HERALD_TOKEN;
const kingdom = process.argv.length > 2 ? process.argv.slice(2) : ["Smithy"];
const started = await must(connect(key).POST("/v1/dominion/games", { body: { kingdom } }));
const herald = connect(started.token ?? key);
const params = { path: { id: started.id } };

let game: Schemas["DominionGame"] = started;
while (game.decision) {
  // With its version, a choice that is sent twice is made once.
  const body: Schemas["NewDominionChoice"] = { version: game.version, choice: choose(game.decision, game.state) };
  game = await must(herald.POST("/v1/dominion/games/{id}/choices", { params, body }));
  for (const { message } of game.happenings) console.log(message.en);
}

console.log(`Game ${game.id}: ${game.result?.score} points in ${game.result?.turns} turns`);
if (game.playtest_id) console.log(`Logged ${game.playtest_id}`);
