// Joins the connection to the parts of the page.

/** @import {State} from "./connection.js" */
/** @import {Data, Message, Room} from "./protocol.js" */
import { Character } from "./character.js";
import { showSpeech } from "./chat.js";
import { Connection } from "./connection.js";
import { Dialogue } from "./dialogue.js";
import { byId, inputById } from "./dom.js";
import { Effects } from "./effects.js";
import { showExits } from "./exits.js";
import { Items } from "./items.js";
import { Login } from "./login.js";
import { LiveMap } from "./map.js";
import { setUpOptions } from "./options.js";
import { setUpPanels } from "./panels.js";

const STATES = { connecting: "Connecting", open: "Connected", lost: "Reconnecting", ended: "Disconnected" };

const connection = new Connection({ hear: (batch) => batch.forEach(hear), change });
const login = new Login();
const dialogue = new Dialogue(send, login);
const character = new Character();
const effects = new Effects();
const items = new Items(command);
const map = new LiveMap(command);
/** The greeting of a socket that is logging in by itself. It is shown only if that fails. @type {Message[]} */
let greeting = [];
let isResuming = false;

/** @type {Record<string, (data: any) => void>} */
const packages = {
  "Char.Login.Default": askedToLogIn,
  "Char.Login.Result": ({ success }) => success || logInByHand(),
  "Char.Name": ({ name }) => enter(name),
  "Char.Vitals": (vitals) => character.showVitals(vitals),
  "Char.Status": (status) => character.showStatus(status),
  "Char.Items.List": (change) => items.list(change),
  "Char.Items.Add": (change) => items.put(change),
  "Char.Items.Update": (change) => items.put(change),
  "Char.Items.Remove": (change) => items.remove(change),
  "Char.Defences.List": (all) => effects.list("helpful", all),
  "Char.Defences.Add": (effect) => effects.add("helpful", effect),
  "Char.Defences.Remove": (names) => effects.remove("helpful", names),
  "Char.Afflictions.List": (all) => effects.list("harmful", all),
  "Char.Afflictions.Add": (effect) => effects.add("harmful", effect),
  "Char.Afflictions.Remove": (names) => effects.remove("harmful", names),
  "Room.Info": showRoom,
  "Comm.Channel.Text": showSpeech,
};

/** @param {Message} message */
function hear(message) {
  if (message.body === "data") return hearData(message);
  if (isResuming && greeting.at(-1)?.body !== "prompt") greeting.push(message);
  else dialogue.show(message);
}

/** Scripts can send any package with any body, and a bad one must not cost the text after it. @param {Data} message */
function hearData(message) {
  try {
    if (Object.hasOwn(packages, message.package)) packages[message.package](message.data);
  } catch (error) {
    console.warn(`${message.package} was ignored.`, error);
  }
}

/** @param {string} text */
function send(text) {
  if (connection.state !== "open") {
    if (connection.state === "ended") connection.open();
    else dialogue.notify("That was not sent, as there is no connection.");
    return false;
  }
  // A command meant for the game would be taken as a name or a password.
  if (isResuming) return false;
  connection.send({ type: "line", text });
  return true;
}

/** @param {string} line */
function command(line) {
  if (login.isPlaying && !dialogue.entry.isSecret) dialogue.say(line);
}

/** @param {State} state */
function change(state) {
  document.body.dataset.link = state;
  byId("link").textContent = STATES[state];
  map.stopWalking();
  if (state === "open") {
    isResuming = login.canResume;
    greeting = [];
    connection.sendData("Core.Hello", { client: "Runehold web" });
    sendOptions();
  } else if (state === "lost") {
    login.lost(connection.heardAt);
    dialogue.notify(
      connection.heardAt ? "The connection was lost. Reconnecting…" : "The game is not answering. Trying again…",
    );
    dialogue.interrupt("Try now", () => connection.open());
  } else if (state === "ended") {
    giveUpResuming();
    dialogue.notify("Disconnected. Press Enter to play again.");
    dialogue.interrupt("Play again", () => connection.open());
  }
}

function askedToLogIn() {
  if (isResuming) connection.sendData("Char.Login.Credentials", login.credentials());
  else logInByHand();
}

function logInByHand() {
  giveUpResuming();
  document.body.classList.remove("playing");
  dialogue.entry.suggest(login.name);
}

function giveUpResuming() {
  const unseen = isResuming ? greeting : [];
  isResuming = false;
  login.forget();
  unseen.forEach(hear);
}

/** @param {string} name */
function enter(name) {
  isResuming = false;
  login.entered(name);
  map.atlas.open(login.name);
  document.title = `${name} · Runehold`;
  document.body.classList.add("playing");
}

/** @param {Room} room */
function showRoom(room) {
  byId("place").textContent = room.name || "Somewhere";
  byId("area").textContent = room.area;
  showExits(room.ways, command);
  map.show(room);
}

function sendOptions() {
  connection.send({ type: "client", screen_reader: inputById("screen-reader").checked });
}

setUpPanels();
setUpOptions(() => {
  sendOptions();
  dialogue.log.settle();
});
byId("entry").addEventListener("submit", () => map.stopWalking());
change("connecting");
connection.open();
