const [log, form, prompt, line] = ["log", "form", "prompt", "line"].map((id) => document.getElementById(id));
const socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")), "v1.runehold");
const words = (spans) => spans.map((span) => span.text).join("");

function show(text) {
  log.appendChild(document.createElement("div")).textContent = text;
  log.scrollTop = log.scrollHeight;
}

socket.onmessage = (event) => {
  for (const message of JSON.parse(event.data)) {
    if (message.body === "prompt") {
      prompt.textContent = words(message.spans);
      line.type = message.secret ? "password" : "text";
    } else if (message.body === "table") {
      message.rows.forEach((row) => show(row.map(words).join("\t")));
    } else if (message.spans) {
      show(words(message.spans));
    }
  }
};
socket.onclose = () => show("The connection has closed.");
form.onsubmit = (event) => {
  event.preventDefault();
  socket.send(JSON.stringify({ type: "line", text: line.value }));
  line.value = "";
};
