// What a million matches cost: every billed event of one match, counted on the real actors and priced.
import { billFor } from "./cost/prices.js";
import { countScenarios } from "./cost/scenarios.js";

const shown = (amount) => Number(amount.toFixed(2));

for (const [name, { total, decisions }] of Object.entries(await countScenarios(process.argv[2] && [process.argv[2]]))) {
  const { lines, usd, usdForAMonthKept } = billFor(total);
  console.log(
    `\n${name}: ${decisions.length} decisions, $${shown(usd)} for a million, and $${shown(usdForAMonthKept)} a month to keep them`,
  );
  console.table(
    Object.fromEntries(
      Object.entries(lines).map(([line, each]) => [line, { count: shown(each.count), usd: shown(each.usd) }]),
    ),
  );
  console.log("Rows written:", JSON.stringify(total.rowsWritten));
  console.log("Object requests:", JSON.stringify(total.objectRequests), "D1 round trips:", total.queries.D1);
}
