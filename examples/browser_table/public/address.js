/** The game and the viewer live in the page's address, so each tab keeps its own through a reload. */

const query = () => new URLSearchParams(location.search);

export const gameInAddress = () => (query().get("game") === "roulette" ? "roulette" : "house");

/** A speaker from `"gm"`, `"player:<id>"` or, for anything else, a spectator. */
export function viewerOf(key) {
  if (/^player:.*\S/s.test(key)) return { role: "player", characters: [key.slice("player:".length)] };
  return { role: key === "gm" ? "gm" : "spectator" };
}

export const keyOf = (viewer) => (viewer.characters ? `player:${viewer.characters[0]}` : viewer.role);

export const viewerInAddress = () => viewerOf(query().get("as") ?? "gm");

export function rememberViewer(key) {
  history.replaceState(null, "", `?${new URLSearchParams({ game: gameInAddress(), as: key })}`);
}
