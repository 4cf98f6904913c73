// Shows the server's pushes. It caches nothing, so a new version of the page is never held back.

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { text, matchId } = event.data.json();
  const path = matchId ? `/matches/${encodeURIComponent(matchId)}` : "/";
  // With a tag, a match's newer notification replaces its older one.
  const options = { body: text, icon: "/icon-192.png", tag: path, renotify: true, data: { path } };
  event.waitUntil(self.registration.showNotification("Tiltyard", options));
});

/** A tab at another address is left alone, since it may be in the middle of another match. */
async function showPage(path) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => new URL(url).pathname === path);
  await (tab ? tab.focus() : self.clients.openWindow(path));
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(showPage(event.notification.data.path));
});
