// Whole jousts, 32 at once, on Tiltyard and on its peers in turn. The last line is JSON.
import { billFor } from "./cost/prices.js";
import { countScenarios } from "./cost/scenarios.js";
import { rounded } from "./figures.js";
import { newPairs, onBoardgameIo, overHttp, overSocket } from "./jousts.js";
import { AT_ONCE, alternate, summaryOf } from "./rounds.js";
import { peer, Server, whileRunning } from "./server.js";

const ROUNDS = 7;
const MATCHES = 256;

const servers = {
  tiltyard: new Server(),
  floor: new Server(peer("floor")),
  stored: new Server(peer("boardgame")),
  inMemory: new Server(peer("boardgame", { stores: false })),
};

const rounds = await whileRunning(Object.values(servers), async () => {
  const pairs = await newPairs(servers.tiltyard.url, AT_ONCE);
  const on = (server, play) => ({ server, play, pairs, isFloor: server === servers.floor });
  const contestants = {
    "Tiltyard, HTTP": on(servers.tiltyard, overHttp),
    "floor, HTTP": on(servers.floor, overHttp),
    "boardgame.io, FlatFile": on(servers.stored, onBoardgameIo),
    "Tiltyard, WebSocket": on(servers.tiltyard, overSocket),
    "floor, WebSocket": on(servers.floor, overSocket),
    "boardgame.io, in memory": on(servers.inMemory, onBoardgameIo),
  };
  return alternate(contestants, ROUNDS, MATCHES);
});

const table = Object.fromEntries(Object.entries(rounds).map(([name, each]) => [name, summaryOf(each)]));
console.table(table);

/** For the worse transport. */
function ratioTo(peerOver) {
  const ratios = ["HTTP", "WebSocket"].map(
    (way) => table[`Tiltyard, ${way}`].matches_per_s / table[peerOver(way)].matches_per_s,
  );
  return rounded(Math.min(...ratios), 2);
}

const { ladder } = await countScenarios(["ladder"]);
console.log(
  JSON.stringify({
    floorRatio: ratioTo((way) => `floor, ${way}`),
    durablePeerRatio: ratioTo(() => "boardgame.io, FlatFile"),
    usdPerMillionMatches: rounded(billFor(ladder.total).usd, 2),
  }),
);
