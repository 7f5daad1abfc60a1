// Runs the API page's examples. They use the token in the page's field, never the visitor's cookie.
const MESSAGES_SHOWN = 10;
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

// Hands the token and ids of a result on to each example that has a variable for them.
function carry({ data }) {
  const [result] = Object.values(data ?? {});
  if (result?.token) token.value = result.token;
  const table = data?.table ?? result?.table;
  const decision = table?.game?.decision;
  const found = { tableId: table?.id, decisionId: decision?.id, moveId: decision?.moves?.[0]?.id };
  for (const example of examples) {
    const field = example.elements.variables;
    const variables = variablesOf(example);
    const news = Object.entries(found).filter(([name, value]) => value && name in (variables ?? {}));
    if (news.length && field !== document.activeElement) {
      field.value = JSON.stringify({ ...variables, ...Object.fromEntries(news) }, null, 1).replace(/\n/g, "");
    }
  }
}

async function request(operation, { result }) {
  const headers = { "content-type": "application/json", "accept-language": document.documentElement.lang };
  if (token.value.trim()) headers.authorization = `Bearer ${token.value.trim()}`;
  try {
    const body = JSON.stringify(operation);
    const reply = await (await fetch("/graphql", { method: "POST", credentials: "omit", headers, body })).json();
    carry(reply);
    result.value = pretty(reply);
  } catch {
    result.value = words.unsent;
  }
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
    if (type === "next") carry(payload);
    if (type === "next" || type === "error") show(pretty(payload));
    if (type === "error" || type === "complete") end();
  };
  socket.onclose = stop.onclick = end;
  stop.hidden = false;
}

for (const example of examples) {
  const { elements } = example;
  example.addEventListener("submit", (event) => {
    event.preventDefault();
    elements.stop.onclick?.();
    const operation = { query: elements.query.value, variables: variablesOf(example) };
    elements.result.value = operation.variables ? "" : words.badVariables;
    if (operation.variables) (/^\s*subscription\b/m.test(operation.query) ? subscribe : request)(operation, elements);
  });
  example.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) example.requestSubmit();
  });
}

function openLinkedType() {
  document.getElementById(location.hash.slice(1))?.closest("details")?.setAttribute("open", "");
}
addEventListener("hashchange", openLinkedType);
openLinkedType();
