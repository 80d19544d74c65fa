// Plays a little of the built-in world, and takes the README's picture.

import { join } from "node:path";
import { DESKTOP, launch, Player } from "./player.js";
import { here, serve } from "./server.js";

/** Round the village, ending on the green. */
const TOUR = "n w e n e w s s w n s s n w w n s s n w n s s n w e e e e";

const server = await serve("--set", "game.walk_delay=0");
const browser = await launch();
try {
  const wren = await Player.arrive(browser, server.url, DESKTOP);
  await wren.create("Wren", ["warrior", "female"]);
  const tobin = await Player.arrive(browser, server.url, DESKTOP);
  await tobin.create("Tobin");
  await tobin.types("west", "Exits");
  await tobin.types("gossip Has anyone seen the ferry?", "ferry");
  await wren.types("gossip Not since the bell stopped.", "bell");
  for (const step of TOUR.split(" ")) await wren.types(step, "Exits");
  const blessing = 'local wren = world.player("Wren") wren:cast("armor", wren, 8) wren:cast("bless", wren, 8)';
  await server.control("eval", blessing);
  await wren.types("look", "Exits");
  await tobin.types("say Mind the geese.", "geese");
  await wren.types("kill goose");
  await wren.page.locator("#opponent", { hasNotText: "100%" }).waitFor();
  await wren.page.screenshot({ path: join(here, "../docs/images/web-client.png"), animations: "disabled" });
} finally {
  await browser.close();
  await server.stop();
}
