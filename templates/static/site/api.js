// Runs the API page's examples. They use the token in the page's field, never the visitor's cookie.
const MESSAGES_SHOWN = 10;
const STORED_AS = "magblast-api-examples";
const CURRENT_DECISION = "query ($tableId: ID!) { table(id: $tableId) { status game { decision { id moves { id kind } } } } }";
const token = document.getElementById("token");
const words = document.getElementById("examples").dataset;
const examples = [...document.querySelectorAll(".example")];
const pretty = (value) => JSON.stringify(value, null, 2);

function variablesOf(example) {
  try {
    const variables = JSON.parse(example.elements.variables.value.trim() || "{}");
    return variables?.constructor === Object ? variables : null;
  } catch {
    return null;
  }
}

// The one guest and the one table that all the examples use. They last as long as the tab.
const session = { token: "", tableId: "" };
try {
  Object.assign(session, JSON.parse(sessionStorage.getItem(STORED_AS)));
} catch {} // Storage may be blocked.
// The move that was last filled in, as opposed to one that the reader chose.
let offered = { decisionId: "", moveId: "" };

function remember(news) {
  Object.assign(session, news);
  try {
    sessionStorage.setItem(STORED_AS, JSON.stringify(session));
  } catch {}
}

function fillIn(values) {
  for (const example of examples) {
    const field = example.elements.variables;
    const variables = variablesOf(example) ?? {};
    const news = Object.entries(values).filter(([name, value]) => name in variables && variables[name] !== value);
    if (news.length) field.value = JSON.stringify({ ...variables, ...Object.fromEntries(news) }, null, 1).replace(/\n/g, "");
  }
}

function useTable(tableId) {
  if (tableId === session.tableId) return;
  for (const example of examples) example.elements.stop.onclick?.();
  remember({ tableId });
  offered = { decisionId: "", moveId: "" };
  fillIn({ tableId, ...offered });
}

// A ship can manoeuvre to and fro for ever, so the first move on offer would not do.
function offer(decision) {
  if ((decision?.id ?? "") === offered.decisionId) return;
  const moves = decision?.moves ?? [];
  const move =
    moves.find(({ kind }) => kind === "FIRE" || kind === "DRAW") ??
    moves.find(({ kind }) => kind !== "MANEUVER") ??
    moves[Math.floor(Math.random() * moves.length)];
  if (decision && !move?.kind) return;
  offered = { decisionId: decision?.id ?? "", moveId: move?.id ?? "" };
  fillIn(offered);
}

// Hands the token and ids of a result on to each example that has a variable for them.
function carry({ data }, { variables }) {
  const [result] = Object.values(data ?? {});
  if (result?.token) {
    remember({ token: (token.value = result.token) });
    useTable("");
  }
  if (variables.tableId && variables.tableId !== session.tableId) return;
  const table = data?.table ?? result?.table;
  if (table?.id && !variables.tableId) useTable(table.id);
  if (table?.game && "decision" in table.game) offer(table.game.decision);
}

function headers() {
  const sent = { "Content-Type": "application/json", "Accept-Language": document.documentElement.lang };
  if (token.value.trim()) sent.Authorization = `Bearer ${token.value.trim()}`;
  return sent;
}

async function post(operation) {
  const body = JSON.stringify(operation);
  const reply = await (await fetch("/graphql", { method: "POST", credentials: "omit", headers: headers(), body })).json();
  carry(reply, operation);
  return reply;
}

async function request(operation, { result }) {
  try {
    const { tableId, moveId } = operation.variables;
    if (tableId && moveId === offered.moveId) {
      // The game may have moved on, and the server accepts a repeated move as if it were new.
      const { data } = await post({ query: CURRENT_DECISION, variables: { tableId } });
      if (data?.table && !offered.moveId) {
        result.value = data.table.status === "FINISHED" ? words.gameOver : words.notYourMove;
        return;
      }
      Object.assign(operation.variables, offered);
    }
    result.value = pretty(await post(operation));
  } catch {
    result.value = words.unsent;
  }
}

function asCurl(operation) {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const options = Object.entries(headers()).map(([name, value]) => `-H ${quoted(`${name}: ${value}`)}`);
  const lines = [`curl ${quoted(`${location.origin}/graphql`)}`, ...options, `--data-raw ${quoted(JSON.stringify(operation))}`];
  return lines.join(" \\\n  ");
}

function subscribe(operation, { result, stop }) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/graphql`, "graphql-transport-ws");
  const send = (message) => socket.send(JSON.stringify(message));
  const shown = [];
  const show = (text) => {
    shown.unshift(text);
    shown.splice(MESSAGES_SHOWN);
    result.value = shown.join("\n\n");
  };
  const end = () => {
    socket.onopen = socket.onmessage = socket.onclose = stop.onclick = null;
    socket.close();
    stop.hidden = true;
    show(words.closed);
  };
  socket.onopen = () => send({ type: "connection_init", payload: { token: token.value.trim() } });
  socket.onmessage = ({ data }) => {
    const { type, payload } = JSON.parse(data);
    if (type === "connection_ack") send({ id: "1", type: "subscribe", payload: operation });
    if (type === "ping") send({ type: "pong" });
    if (type === "next") carry(payload, operation);
    if (type === "next" || type === "error") show(pretty(payload));
    if (type === "error" || type === "complete") end();
  };
  socket.onclose = stop.onclick = end;
  stop.hidden = false;
}

for (const example of examples) {
  const { elements } = example;
  const read = () => ({ query: elements.query.value, variables: variablesOf(example) });
  example.addEventListener("submit", (event) => {
    event.preventDefault();
    elements.stop.onclick?.();
    const operation = read();
    elements.result.value = operation.variables ? "" : words.badVariables;
    if (!operation.variables) return;
    if (operation.variables.tableId) useTable(operation.variables.tableId);
    (/^\s*subscription\b/m.test(operation.query) ? subscribe : request)(operation, elements);
  });
  example.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    example.requestSubmit();
  });
  // copy.js then copies the field, which stays in view for browsers that cannot.
  elements.curl?.addEventListener("click", (event) => {
    const operation = read();
    elements.command.hidden = !operation.variables;
    if (operation.variables) return void (elements.command.value = asCurl(operation));
    elements.result.value = words.badVariables;
    event.stopPropagation();
  });
}

token.value = session.token;
token.addEventListener("input", () => remember({ token: token.value }));
fillIn({ tableId: session.tableId });

function openLinkedType() {
  document.getElementById(location.hash.slice(1))?.closest("details")?.setAttribute("open", "");
}
addEventListener("hashchange", openLinkedType);
openLinkedType();
