/** One record for each game, in IndexedDB. Its transactions let a write check what it replaces. */

const SHELF = "games";
let opening;

function open() {
  opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("darkest-rules-table");
    request.onupgradeneeded = () => request.result.createObjectStore(SHELF);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  return opening;
}

/** Give the record under `game` to `use`, and resolve with its result once the transaction is safe. */
async function withRecord(game, mode, use) {
  const transaction = (await open()).transaction(SHELF, mode);
  const shelf = transaction.objectStore(SHELF);
  return new Promise((resolve, reject) => {
    shelf.get(game).onsuccess = ({ target }) => {
      const result = use(target.result, shelf);
      transaction.oncomplete = () => resolve(result);
    };
    transaction.onabort = () => reject(transaction.error);
  });
}

/** The stored record, or `undefined`. */
export const read = (game) => withRecord(game, "readonly", (record) => record);

/** Store `record` only if the stored one still has this `revision`, and say whether it did. */
export function swap(game, revision, record) {
  return withRecord(game, "readwrite", (stored, shelf) => {
    if (stored?.revision !== revision) return false;
    shelf.put(record, game);
    return true;
  });
}
