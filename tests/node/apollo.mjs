// Plays a game with Apollo Client as it is usually set up, and reports on its cache.
// node apollo.mjs URL
import { createHash } from "node:crypto";
import { ApolloClient, ApolloLink, gql, HttpLink, InMemoryCache } from "@apollo/client";
import { BatchHttpLink } from "@apollo/client/link/batch-http";
import { PersistedQueryLink } from "@apollo/client/link/persisted-queries";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { createClient } from "graphql-ws";
import WebSocket from "ws";

const uri = `${process.argv[2]}/graphql`;
const report = { warnings: [], batches: 0, hashesAlone: 0 };
console.warn = console.error = (...words) => report.warnings.push(words.join(" "));

const GAME = gql`
  fragment Board on Game {
    id round winner
    fleets { id seat eliminated commandShip { id hull damage destroyed } ships { id liveId zone damage } }
  }`;
const TABLE = gql`
  fragment Whole on Table {
    id status seats { id name bot }
    game { ...Board hand { id name } decision { id moves { id kind ship { id } target { id } } } }
  }
  ${GAME}`;

const anonymous = new ApolloClient({ link: new HttpLink({ uri }), cache: new InMemoryCache() });
const guest = await anonymous.mutate({ mutation: gql`mutation { createGuest(name: "Apollo") { token } }` });
const headers = { authorization: `Bearer ${guest.data.createGuest.token}` };

function counting(url, options) {
  const sent = JSON.parse(options.body);
  report.batches += sent.length > 1;
  report.hashesAlone += sent.some(({ query }) => !query);
  return fetch(url, options);
}
const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const http = new PersistedQueryLink({ sha256 }).concat(new BatchHttpLink({ uri, headers, fetch: counting }));
const socket = createClient({ url: uri.replace("http", "ws"), webSocketImpl: WebSocket, connectionParams: { headers } });
const link = ApolloLink.split(({ operationType }) => operationType === "subscription", new GraphQLWsLink(socket), http);
const client = new ApolloClient({ link, cache: new InMemoryCache() });
const mutate = async (mutation, variables) => (await client.mutate({ mutation, variables })).data;
const ask = async (query, variables) => (await client.query({ query, variables, fetchPolicy: "network-only" })).data;

const made = await mutate(gql`mutation { createTable(options: {botPauseSeconds: 0}) { table { id } } }`);
const { id } = made.createTable.table;
await mutate(gql`mutation ($id: ID!) {
  addBot(tableId: $id, level: CAPTAIN) { refusal { code } }
  startGame(tableId: $id) { refusal { code } } }`, { id });

const cached = () => client.readFragment({ id: `Table:${id}`, fragment: TABLE, fragmentName: "Whole" });
const FOLLOW = gql`subscription ($id: ID!) { tableUpdates(tableId: $id) { table { ...Whole } } } ${TABLE}`;
const PLAY = gql`mutation ($id: ID!, $decision: ID!, $move: ID!) {
  play(tableId: $id, decisionId: $decision, moveId: $move, noise: "zap") { refusal { code } } }`;

// Every move is chosen from the cache, and not from the update.
await new Promise((resolve, reject) => {
  let answered;
  client.subscribe({ query: FOLLOW, variables: { id } }).subscribe(({ error }) => {
    if (error) return reject(error);
    const { status, game } = cached();
    if (status === "FINISHED") return resolve();
    if (!game.decision || game.decision.id === answered) return;
    const { id: decision, moves } = game.decision;
    const move = moves.find(({ kind }) => kind === "FIRE") ?? moves.at(-1);
    mutate(PLAY, { id, decision: (answered = decision), move: move.id }).catch(reject);
    client.cache.gc();
  });
});
report.atTheEnd = cached();

const MOMENT = gql`query ($id: ID!, $cursor: String!) {
  table(id: $id) { id replay { at(cursor: $cursor) { game { ...Board } } } } } ${GAME}`;
const MOMENTS = gql`query ($id: ID!, $early: String!, $late: String!) { table(id: $id) { id replay {
  early: at(cursor: $early) { game { ...Board } } late: at(cursor: $late) { game { ...Board } } } } } ${GAME}`;
const [{ table }] = await Promise.all([
  ask(gql`query ($id: ID!) { table(id: $id) { id replay { steps } } }`, { id }),
  ask(gql`{ myTables { id seats { id number } game { id phase fleets { id handSize } } } }`),
]);
const variables = { id, early: table.replay.steps[0], late: table.replay.steps.at(-2) };
const sent = await client.query({ query: MOMENTS, variables, fetchPolicy: "no-cache" });
await ask(MOMENTS, variables);
report.moments = { sent: sent.data, cached: client.readQuery({ query: MOMENTS, variables }) };
await ask(MOMENT, { id, cursor: variables.early });
report.afterOtherQueries = cached();
client.cache.gc();
report.cachedMoves = Object.keys(client.extract()).filter((key) => key.startsWith("Move:")).length;
console.log(JSON.stringify(report));
process.exit();
