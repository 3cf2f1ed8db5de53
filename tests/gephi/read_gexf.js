// Prints, as JSON, what Gephi Lite's parser reads from each GEXF file named on the command line.
const fs = require("fs");
const Graph = require("graphology");
const gexf = require("graphology-gexf");

const keepNonFinite = (_, value) =>
  typeof value === "number" && !Number.isFinite(value) ? { number: String(value) } : value;
const graphs = process.argv
  .slice(2)
  .map((path) => gexf.parse(Graph, fs.readFileSync(path, "utf8")).export());
console.log(JSON.stringify(graphs, keepNonFinite));
