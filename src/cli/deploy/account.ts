import type { Config } from "../config/read.ts";
import { messageOf } from "../failure.ts";
import { Wrangler } from "./wrangler.ts";

interface Account {
  id: string;
  name: string;
}

const HOW_TO_SIGN_IN =
  'Sign in with "npx wrangler login", or set CLOUDFLARE_API_TOKEN to a token that may edit Workers and D1.';

function listAccounts({ path }: Config): Account[] {
  try {
    return new Wrangler(path).json<{ accounts: Account[] }>("whoami", "--json").accounts;
  } catch (error) {
    const message = messageOf(error);
    const cause = /"loggedIn": ?false/.test(message) ? "You are not signed in to Cloudflare." : message;
    throw new Error(`${cause}\n${HOW_TO_SIGN_IN}`);
  }
}

/** Returns the account's id. It is chosen once, so that every step uses the same account and secrets are filed by it. */
export function chooseAccount(config: Config): string {
  const accounts = listAccounts(config);
  const id = config.toml.account_id || process.env.CLOUDFLARE_ACCOUNT_ID || (accounts.length === 1 && accounts[0]?.id);
  if (!id) {
    const choices = accounts.map((each) => `\n  ${each.id}  ${each.name}`).join("");
    throw new Error(`This sign-in lists ${accounts.length} accounts. Set CLOUDFLARE_ACCOUNT_ID to choose.${choices}`);
  }
  console.log(`Account ${accounts.find((each) => each.id === id)?.name ?? id}`);
  return id;
}
