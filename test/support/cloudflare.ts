import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { settingsOf } from "../../src/platform/settings.ts";
import { GameCatalog } from "../../src/rules/game/catalog.ts";
import { GAMES } from "../../src/rules/games/index.ts";

export const ACCOUNT = "0123456789abcdef0123456789abcdef";
export const DATABASE = "11111111-2222-4333-8444-555555555555";
const VERSION = "aaaaaaaa-bbbb-4ccc-8ddd-eeeeeeeeeeee";

class ApiError extends Error {
  constructor(status, code, message) {
    super(message);
    Object.assign(this, { status, code });
  }
}

/** A Worker that `isPlaceholder` has only been given secrets. */
function bindingsOf({ vars = {}, isPlaceholder = false } = {}) {
  const settings = Object.entries(vars).map(([name, text]) => ({ type: "plain_text", name, text }));
  return isPlaceholder ? [] : [...settings, { type: "durable_object_namespace", name: "MATCHES" }];
}

/** The part of Cloudflare's API that Wrangler calls. Each key is a method and a path, without the account prefix. */
function routesOf(state) {
  const ofWorker = (result) => {
    if (!state.worker) throw new ApiError(404, 10007, "This Worker does not exist on your account.");
    return result;
  };
  const upload = async (request) => {
    const { bindings, keep_bindings: kept = [] } = JSON.parse((await request.formData()).get("metadata"));
    const ofType = (wanted) =>
      Object.fromEntries(bindings.filter(({ type }) => type === wanted).map(({ name, text }) => [name, text]));
    const sent = ofType("secret_text");
    state.worker = {
      secrets: { ...(kept.includes("secret_text") && state.worker?.secrets), ...sent },
      vars: ofType("plain_text"),
      database: bindings.find(({ type }) => type === "d1").id,
    };
    state.changes.push(["upload", ...Object.keys(sent)].join(" "));
    return { id: VERSION, deployment_id: VERSION, resources: { script: { etag: "1" } } };
  };
  const script = `/workers/scripts/${state.name}`;
  return {
    "GET /user/tokens/verify": () => ({ status: "active" }),
    "GET /user": () => ({}),
    "GET /accounts": () => state.accounts,
    "GET /d1/database": () => state.databases,
    "POST /d1/database": async (request) => {
      const { name, primary_location_hint: location, jurisdiction = null } = await request.json();
      state.databases.push({ uuid: DATABASE, name, jurisdiction });
      state.changes.push(`create ${name} in ${jurisdiction ?? location}`);
      return state.databases.at(-1);
    },
    [`POST /d1/database/${DATABASE}/query`]: async (request) => {
      const { sql } = await request.json();
      const applied = /INSERT INTO d1_migrations \(name\)\s+values \('(.+)'\)/.exec(sql)?.[1];
      if (applied) {
        state.migrations.push(applied);
        state.changes.push(applied);
      }
      const results = /^\s*SELECT/.test(sql) ? state.migrations.map((name, id) => ({ id, name })) : [];
      return [{ success: true, results, meta: { duration: 0 } }];
    },
    [`GET /workers/services/${state.name}`]: () => ofWorker({ default_environment: { script: { tag: "tag" } } }),
    "GET /workers/scripts": () => (state.worker ? [{ id: state.name, migration_tag: "v1" }] : []),
    "GET /workers/subdomain": () => ({ subdomain: "example" }),
    [`GET ${script}/secrets`]: () => ofWorker(Object.keys(state.worker?.secrets ?? {}).map((name) => ({ name }))),
    [`GET ${script}/settings`]: () => ofWorker({ bindings: [] }),
    [`GET ${script}/deployments`]: () =>
      ofWorker({ deployments: [{ versions: [{ version_id: VERSION, percentage: 100 }] }] }),
    [`GET ${script}/versions/${VERSION}`]: () =>
      ofWorker({ id: VERSION, resources: { bindings: bindingsOf(state.worker) } }),
    [`POST ${script}/deployments`]: () => ({ id: VERSION }),
    [`POST ${script}/assets-upload-session`]: () => ({ buckets: [], jwt: "assets" }),
    [`PUT ${script}`]: upload,
    [`POST ${script}/versions`]: upload,
    [`PATCH ${script}/script-settings`]: () => ({}),
    [`GET ${script}/subdomain`]: () => ({ enabled: true, previews_enabled: true }),
    [`POST ${script}/subdomain`]: () => ({ enabled: true, previews_enabled: true }),
  };
}

function healthOf({ worker }) {
  try {
    settingsOf({ ...worker.vars, ...worker.secrets, games: new GameCatalog(GAMES) });
    return [200, { status: "ok" }];
  } catch (error) {
    return [503, { detail: error.message }];
  }
}

/**
 * Mocks Cloudflare's API and the deployed Worker's /v1/health on loopback. The route in `state.refusing` returns 403.
 */
export async function mockCloudflare(whenFinished, given = {}) {
  const accounts = [{ id: ACCOUNT, name: "Studio" }];
  const state = {
    name: "tiltyard",
    accounts,
    databases: [],
    migrations: [],
    worker: null,
    changes: [],
    asked: [],
    ...given,
  };
  const routes = routesOf(state);
  async function answer(request) {
    const route = `${request.method} ${new URL(request.url).pathname.replace(`/accounts/${ACCOUNT}`, "")}`;
    state.asked.push(route);
    if (route === "GET /v1/health") return healthOf(state);
    try {
      if (route === state.refusing) throw new ApiError(403, 10023, "Refused by the mock");
      if (!routes[route]) throw new ApiError(400, 7003, `The mock has no ${route}`);
      return [200, { success: true, errors: [], messages: [], result: await routes[route](request) }];
    } catch ({ status = 400, code, message }) {
      return [status, { success: false, errors: [{ code, message }], messages: [], result: null }];
    }
  }
  const server = createServer(async (incoming, response) => {
    const { method, headers, url } = incoming;
    const body = method === "GET" ? null : await buffer(incoming);
    const [status, reply] = await answer(new Request(`http://127.0.0.1${url}`, { method, headers, body }));
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  whenFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, state };
}
