import type { Feed, FeedPage, Tiltyard } from "tiltyard/client";

export async function follow(client: Tiltyard, after?: string): Promise<string | undefined> {
  const page: FeedPage = await client.eventPage({ after, wait: 5 });
  const feed: Feed = client.events({ after: page.next });
  await feed.live();
  for await (const event of feed) {
    // @ts-expect-error There is no such event.
    if (event.type === "feast") continue;
    if (event.type === "missed" || !event.matchId) break;
    const at: string = event.at;
    await client.createMatch({ metadata: { at } });
    // @ts-expect-error Metadata is text.
    await client.createMatch({ metadata: { table: 7 } });
    await (await client.match(event.matchId)).play("hold", { step: 2 });
  }
  return feed.cursor;
}
