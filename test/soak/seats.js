// Takes a player into a match, by HTTP or by socket, and plays it.
import { ignoreTooLate, playSeat } from "./play.js";

/** Both seats of a match draw their transport by the same name, except on the ladder. */
const transportFor = ({ random }, name) => random.pick(`${name}/transport`, ["HTTP", "socket"]);

export function rethrow(outcomes) {
  const failed = outcomes.find(({ status }) => status === "rejected");
  if (failed) throw failed.reason;
}

/** Plays the match that `enter` gives, if it gives one, and returns its id. */
export async function takeSeat(workload, player, name, enter, leavesAt) {
  const seat = `${name}/${player.who}`;
  const socket = transportFor(workload, name) === "socket" ? workload.network.socketFor(player.who, seat) : undefined;
  try {
    const match = await enter(workload.client(player, name, socket));
    if (!match) return undefined;
    workload.serverTime = Math.max(workload.serverTime, Date.parse(match.view.createdAt));
    await playSeat(workload.random, match, seat, leavesAt);
    return match.id;
  } finally {
    socket?.close();
  }
}

export function join(workload, player, name, matchId, loadout, leavesAt) {
  return takeSeat(
    workload,
    player,
    name,
    (client) => client.joinMatch(matchId, loadout).catch(ignoreTooLate),
    leavesAt,
  );
}
