// The joust on boardgame.io, by Tiltyard's own rules code. With a folder it uses FlatFile storage; without, memory.
import { createRequire } from "node:module";
import { joust } from "../../dist/rules/index.js";

const require = createRequire(import.meta.url);
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");

const SEATS = ["a", "b"];
const stateOf = ({ loadouts, steps }) => steps.reduce(joust.play, joust.start(joust.rulesets[0].rules, loadouts));

function choose({ G, playerID }, move) {
  const [state, seat] = [stateOf(G), SEATS[playerID]];
  if (G.chosen[seat] || joust.objection(state, seat, move)) return INVALID_MOVE;
  const chosen = { ...G.chosen, [seat]: move };
  const isLast = joust.next(state).seats.every((each) => chosen[each]);
  return isLast ? { ...G, chosen: {}, steps: [...G.steps, chosen] } : { ...G, chosen };
}

const game = {
  name: "joust",
  setup: (_, loadouts) => ({ loadouts, steps: [], chosen: {} }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { choose: { move: choose, client: false, redact: true, ignoreStaleStateID: true } },
  playerView: ({ G, playerID }) => ({ closed: G.steps.length, state: joust.view(stateOf(G), SEATS[playerID], false) }),
  endIf({ G }) {
    const next = joust.next(stateOf(G));
    return "winner" in next ? next : undefined;
  },
  disableUndo: true,
};

const [dir] = process.argv.slice(2);
const server = Server({ games: [game], origins: false, ...(dir && { db: new FlatFile({ dir }) }) });
// It has no setting for the address, and must not listen beyond this machine.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
const { appServer } = await server.run(0);
console.log(`http://127.0.0.1:${appServer.address().port}`);
