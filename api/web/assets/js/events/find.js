// Finding one's table by name.

import { find } from "../dom.js";
import { seatToken } from "../seats.js";
import { refreshOn, SEATING } from "./news.js";
import "./filter.js";

const ownPage = find("#own-page");
const { event = "", after } = ownPage.dataset;
ownPage.hidden = !seatToken(event);
refreshOn(event, ({ type }) => SEATING.includes(type) || /^(announced|entrants?_(added|renamed|removed))$/.test(type), {
  after,
});
