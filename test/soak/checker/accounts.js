/** An acknowledged ban or deletion stands, and no other player has lost their sign-in. */
export function* checkAccounts({ replies, stored }) {
  for (const [id, { status }] of stored.players) {
    const { who } = replies.players.get(id);
    const allowed = replies.deleted.has(who) ? ["deleted"] : (replies.banStates.get(id) ?? ["active"]);
    if (!allowed.includes(status)) yield ["wrong account", id, `It is ${status}, and not ${allowed.join(" or ")}`];
  }
}
