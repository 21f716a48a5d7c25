// The players' and scorekeepers' pages, in Korean and at a phone's size.

import { findCoveredSeats } from "../support/matches.js";
import { account, call, ENTER, expect, PASSWORD, test } from "./fixtures.js";

async function signIn(phone, { username }, next) {
  await phone.open(`/sign-in?next=${next}`);
  await phone.type("[name=username]", username);
  await phone.type("[name=password]", PASSWORD + ENTER);
}

test("an entrant signs up, hears of their table across a cut connection, and reports it", async ({ phone }) => {
  const host = await account();
  const body = { name: "봄 대회", mode: "counts", entrants: ["Bo"], player_reports: true, entry: { check_in: true } };
  const { id, entrants } = await host.call("POST", "/v1/tournaments", body);
  const v1 = `/v1/tournaments/${id}`;
  const { path } = await host.call("POST", `${v1}/sign-up-link`, {});
  await phone.open(`/events/${id}/join?${path.split("?")[1]}`);
  await phone.type("[name=name]", `Haneul${ENTER}`);
  await phone.click("[data-own$=check-in] button");
  await phone.shows(".place-card", /체크인 완료/);
  await phone.click("#my-pass button");
  await phone.shows("#toasts", /복사했습니다/);

  phone.setDown(true);
  await phone.shows("#offline", /연결이 끊겼습니다/);
  await host.call("POST", `${v1}/entrants/${entrants[0].id}/check-in`, {});
  const { tables } = await host.call("POST", `${v1}/rounds`, { number: 1 });
  await host.call("POST", `${v1}/rounds/1/clock`, { action: "start", minutes: 30 });
  phone.setDown(false);
  await phone.shows(".place-card", /1번 테이블/);
  await phone.shows("[role=timer]", /^29:\d\d$/);
  await phone.shows("#offline", /^$/);
  await phone.inspect("pass");

  await phone.click("a[href*='/pad']");
  await phone.type("[name='cards/0']", "25");
  await phone.inspect("counts");
  await phone.type("[name='cards/1']", `14${ENTER}`);
  await phone.shows("#result", /25장[\s\S]*14장/);
  const match = await host.call("GET", `/v1/matches/${tables[0].match_id}`);
  expect(match.pending_report.placings).toMatchObject([{ cards: 25 }, { cards: 14 }]);
});

test("a scorekeeper taps in a set, some of it with no connection, and settles it", async ({ phone }) => {
  const keeper = await account();
  const body = { mode: "cards", seats: [{ name: "하늘" }, { name: "Bo" }], options: { sets: 1 } };
  const { id } = await keeper.call("POST", "/v1/matches", body);
  await signIn(phone, keeper, `/matches/${id}/pad`);
  // The rulebook's example, which scores 34 and 7.
  const rounds = [
    "king citizen",
    "king noble",
    "noble jester",
    "citizen scholar",
    "scholar citizen",
    "jester king",
    "king scholar",
  ];
  for (const [index, cards] of rounds.entries()) {
    await phone.shows("#picker-title", new RegExp(`${index + 1}라운드`));
    if (index === 2 || index === 4) phone.setDown(index === 2);
    if (index === 3) await phone.inspect("pad-offline");
    for (const [seat, card] of cards.split(" ").entries())
      await phone.click(`[data-seat="${seat}"] [data-card=${card}]`);
  }
  await phone.shows("#set-1 .score", /34[\s\S]*7/);
  await phone.click("label:has([type=radio][value=noble])");
  await phone.inspect("pad-settlement");
  await phone.click("form:has([type=radio]) button.primary");
  await phone.shows("#result", /하늘\s*25장[\s\S]*Bo\s*14장/);
});

test("a player plays a set online, goes on from its settlement, and keeps their seat", async ({ phone }) => {
  const host = await account();
  const { id, join_links: links } = await host.call("POST", "/v1/matches", {
    seats: [{ name: "하늘" }, { name: "Bo" }],
  });
  const friend = (move) => call("POST", `/v1/matches/${id}/moves`, { set: 1, ...move }, links[1].seat_token);
  await phone.open(links[0].path);
  await phone.click(".hand [data-key='5']");
  await phone.click(".move button");
  await phone.shows("#prompt", /기다리는 중: Bo/);
  await friend({ round: 1, card: "king" });
  await phone.shows("#prompt", /2라운드/);
  await phone.inspect("table");
  await phone.press("5");
  await phone.press(ENTER);
  await friend({ round: 2, card: "king" });
  await phone.shows(".settlement", /반란/);
  await friend({ discard: "noble" });
  await phone.click("#go-on");
  await phone.shows(".centre", /2 \/ 5 세트/);
  await expect.poll(() => phone.run(findCoveredSeats)).toEqual([]);

  await phone.open(links[1].path);
  await phone.shows("dialog[open]", /Bo 님의 링크입니다/);
  await phone.inspect("other-link");
  await phone.click("dialog[open] button:not(.primary)");
  await phone.shows(".circle .own b", /하늘/);
});

test("the hand covers no seat of six, upright or on its side", async ({ phone }) => {
  const host = await account();
  const { join_links: links } = await host.call("POST", "/v1/matches", { seats: Array(6).fill({}) });
  await phone.open(links[0].path);
  await phone.shows("#prompt", /1라운드/);
  for (const [width, height] of [
    [320, 568],
    [844, 390],
    [390, 664],
  ]) {
    await phone.resize(width, height);
    await phone.inspect(`six-${width}`);
    expect.soft(await phone.run(findCoveredSeats), `at ${width}×${height}`).toEqual([]);
  }
});

test("a player sees the Bell's countdown, rings with true times, and comes back after a cut", async ({ phone }) => {
  const options = {
    flips: "turns",
    turn_limit_ms: 60_000,
    ring_window_ms: 60_000,
    verdict_pause_ms: 0,
    countdown_ms: 5000,
  };
  const game = await call("POST", "/v1/bell/games", { player_name: "하늘", options });
  await call("POST", game.join_path, { name: "Bo" });
  await phone.open(`/bell/${game.id}#token=${game.you.seat_token}`);
  await phone.shows(".roster", /\d+ ms/);
  await phone.click("#start button");
  await phone.shows("#countdown", /^[1-5]$/);
  expect(await phone.run(() => scrollY)).toBe(0);
  await phone.inspect("bell-countdown");
  phone.setDown(true);
  await phone.shows("#offline", /연결이 끊겼습니다/);
  phone.setDown(false);
  await phone.shows("#offline", /^$/);
  await phone.click("#flip");
  await phone.shows("#faces .up:not(.back)", /./);
  await phone.run(() => new Promise((resolve) => setTimeout(resolve, 150)));
  await phone.click("#ring");
  await phone.shows("#verdict", /하늘/);
  const { evidence } = await call("GET", `/v1/bell/games/${game.id}/verdicts/1`);
  expect(evidence.rings[0].claim_ms).toBeGreaterThan(100);
  expect(evidence.rings[0].flags).not.toContain("bad_times");

  const selection = await phone.run(() => {
    const style = getComputedStyle(document.querySelector(".bell-table"));
    return style.userSelect ?? style.webkitUserSelect;
  });
  expect(selection).toBe("none");
  await phone.open(`/bell/${game.id}/review`);
  await phone.shows(".verdict summary", /하늘/);
  await phone.inspect("bell-review");
});

test("a script sees the heartbeat of a quiet stream", async ({ phone }) => {
  const host = await account();
  const { id } = await host.call("POST", "/v1/tournaments", { name: "봄 대회", visibility: "public" });
  await phone.open("/play");
  const heard = await phone.run(
    (path) =>
      new Promise((resolve) => new EventSource(path).addEventListener("heartbeat", ({ data }) => resolve(data))),
    `/v1/tournaments/${id}/stream?heartbeat=true`,
  );
  expect(heard).toBe("{}");
});

test("a guest plays a turn of Dominion, and reads a card", async ({ phone }) => {
  await phone.open("/play/dominion?kingdom=Market,Masquerade,Fishing Village");
  await phone.click(".start button");
  await phone.click("#answer-play_treasures");
  await phone.shows("#zones", /동/);
  await phone.inspect("dominion");
  await phone.click("#pile-province");
  await phone.shows("#card", /6점/);
  await phone.click("#card button");
  await phone.click("#pile-estate");
  await phone.shows("#latest", /구입: 사유지/);
  await phone.click("#answer-end_turn");
  await phone.shows("h1", /2턴/);
});
