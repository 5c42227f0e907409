// Read a post with a real parser: node parsers.cjs mdx|wordpress FILE
// The packages are looked for in NODE_PATH.
const fs = require("node:fs");
const { pathToFileURL } = require("node:url");

const load = (name) => import(pathToFileURL(require.resolve(name)));

// The post as HTML. A post that does not compile throws.
async function mdx(text) {
  const { evaluate } = await load("@mdx-js/mdx");
  const remarkPlugins = [(await load("remark-gfm")).default];
  const page = await evaluate(text, { ...require("react/jsx-runtime"), remarkPlugins });
  return require("react-dom/server").renderToStaticMarkup(page.default({}));
}

// Whether each block is valid, and the post as the editor would save it again.
function wordpress(text) {
  const { window } = new (require("jsdom").JSDOM)("", { pretendToBeVisual: true });
  window.matchMedia = () => ({ matches: false, addListener() {}, addEventListener() {} });
  for (const name of Object.getOwnPropertyNames(window)) {
    if (!(name in globalThis)) Object.defineProperty(globalThis, name, { get: () => window[name] });
  }
  require("@wordpress/block-library").registerCoreBlocks();
  const { parse, serialize } = require("@wordpress/blocks");
  const all = (blocks) => blocks.flatMap((block) => [block, ...all(block.innerBlocks)]);
  const blocks = parse(text);
  const valid = all(blocks).map((block) => [block.name, block.isValid]);
  return JSON.stringify({ valid, saved: serialize(blocks) });
}

async function main([parser, file]) {
  console.log = console.info = console.groupCollapsed = () => {}; // WordPress explains itself there
  fs.writeSync(1, await { mdx, wordpress }[parser](fs.readFileSync(file, "utf8")));
  process.exit(0); // the window keeps timers running
}

main(process.argv.slice(2));
