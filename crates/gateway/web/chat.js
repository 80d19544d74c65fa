// A copy of what people have said, which a fight cannot scroll away. It is no live region: the log has read it out.

import { byId, element } from "./dom.js";
import { flagUnread } from "./panels.js";
import { Scrollback } from "./scrollback.js";

const lines = new Scrollback(byId("chat"), 300);

/** @param {{channel: string, text: string}} speech */
export function showSpeech({ channel, text }) {
  const time = new Date().toLocaleTimeString([], { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
  const line = element("li", "", element("time", "", time), " ", element("span", "", text));
  line.dataset.channel = channel;
  lines.add([line]);
  flagUnread("chat-panel");
}
