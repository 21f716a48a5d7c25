// Plays Jester's Rebellion: npx tsx rebellion-bot.ts [match id] [seat token]
// Without arguments, it opens a match against one of Herald's bots.
import { EventSourceParserStream } from "eventsource-parser/stream";
import { connect, must, type Schemas } from "./client.js";

/** The strategy: part with whichever class there is most of. */
function choose({ hand, legal_moves }: Schemas["OwnSeat"]) {
  const held = ({ card, discard }: Schemas["MatchMove"]) => hand?.[card ?? discard ?? "citizen"] ?? 0;
  return legal_moves.toSorted((a, b) => held(b) - held(a))[0];
}

async function openMatch() {
  const match = await must(
    connect().POST("/v1/matches", { body: { seats: [{ name: "Example" }, { bot: "random" }] } }),
  );
  return [match.id, match.join_links[0]?.seat_token];
}

const [id = "", token] = process.argv.length > 2 ? process.argv.slice(2) : await openMatch();
const herald = connect(token);
const path = { id };
const read = () => must(herald.GET("/v1/matches/{id}", { params: { path } }));

/** Moves for as long as the match waits for this seat. Each answer shows what the move led to. */
async function act(view: Schemas["MatchView"]) {
  for (let move = view.you && choose(view.you); move; move = view.you && choose(view.you)) {
    const call = herald.POST("/v1/matches/{id}/moves", { params: { path }, body: move });
    // A 409 means that the match has moved on, as it does when a move's time runs out.
    view = (await call).response.status === 409 ? await read() : await must(call);
  }
  return view;
}

// The stream tells of the others' moves. If it closes early, it is opened again where it left off.
let view = await act(await read());
while (view.status === "in_progress") {
  const params = { path, query: { last_event_id: view.version } };
  const stream = await must(herald.GET("/v1/matches/{id}/stream", { params, parseAs: "stream" }));
  const events = stream?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  for await (const { data } of events ?? []) {
    const update: Schemas["MatchUpdate"] = JSON.parse(data);
    if (update.version > view.version && update.you?.legal_moves.length) view = await act(await read());
  }
  view = await act(await read());
}

const own = view.placings.find(({ seat }) => seat === view.you?.seat);
console.log(`Match ${id}: place ${own?.place}, with ${own?.cards} cards`);
