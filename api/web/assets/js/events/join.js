// Signing up by link. The seat token stays in this browser.

import { api, Problem } from "../api.js";
import { find } from "../dom.js";
import { onSubmit } from "../forms.js";
import { keepToken, seatToken } from "../seats.js";

const event = find("#join").dataset.event ?? "";
const code = new URLSearchParams(location.search).get("code") ?? "";

find("#entered").hidden = !seatToken(event);
onSubmit("#join", async (body) => {
  try {
    const { seat_token: token } = await api(
      "POST",
      `/v1/tournaments/${event}/sign-up?${new URLSearchParams({ code })}`,
      body,
    );
    keepToken(event, token);
    location.assign(`/events/${event}/me`);
  } catch (error) {
    if (error instanceof Problem && error.code === "name_taken") find("#namesake").hidden = false;
    throw error;
  }
});
