// Runs GraphQL Code Generator's client preset on a server's schema, and writes its files.
// node codegen.mjs URL OPERATIONS.graphql FOLDER
import { readFileSync, writeFileSync } from "node:fs";
import { preset } from "@graphql-codegen/client-preset";
import { codegen } from "@graphql-codegen/core";
import { buildClientSchema, getIntrospectionQuery, parse, printSchema } from "graphql";

const [url, operations, folder] = process.argv.slice(2);
const body = JSON.stringify({ query: getIntrospectionQuery() });
const reply = await fetch(`${url}/graphql`, { method: "POST", headers: { "content-type": "application/json" }, body });
const schemaAst = buildClientSchema((await reply.json()).data);
const rawSDL = readFileSync(operations, "utf8");
const files = await preset.buildGeneratesSection({
  baseOutputDir: `${folder}/`,
  schema: parse(printSchema(schemaAst)),
  schemaAst,
  documents: [{ location: operations, rawSDL, document: parse(rawSDL) }],
  config: { scalars: { DateTime: "string" }, strictScalars: true },
  presetConfig: {},
  plugins: [],
  pluginMap: {},
});
for (const file of files) writeFileSync(file.filename, await codegen(file));
