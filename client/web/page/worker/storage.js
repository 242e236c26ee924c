// Texts by key, in IndexedDB. worker/storage.py decides what they are.
// A request that fails is answered with the name of its error.

const STORE = "texts";
const TAB = crypto.getRandomValues(new Uint32Array(4)).join();

const tabs = new BroadcastChannel("cheat seats");
/** @type {Promise<IDBDatabase> | null} */
let opened = null;
let held = "";

const giveWay = () => postMessage(["stop", "elsewhere"]);
tabs.onmessage = ({ data }) => data === held && giveWay();

/** @param {string} prefix */
const startingWith = (prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

function database() {
  return (opened ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("cheat", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "key" });
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onclose = () => (opened = null); // A phone may close it while the tab sleeps.
      resolve(request.result);
    };
  }));
}

/**
 * One transaction. If `work` returns a request, its rows are the answer.
 * @param {import("./services.js").Reply} reply
 * @param {(store: IDBObjectStore) => IDBRequest<{key: string, text: string}[]> | void} work
 */
async function transact(reply, work, durable = false) {
  try {
    const durability = durable ? "strict" : "relaxed";
    const transaction = (await database()).transaction(STORE, "readwrite", { durability });
    const request = work(transaction.objectStore(STORE));
    transaction.oncomplete = () => reply(request?.result.map(({ key, text }) => [key, text]));
    transaction.onabort = () => reply(transaction.error?.name ?? "AbortError");
  } catch (error) {
    opened = null;
    reply(/** @type {Error} */ (error).name);
  }
}

/** @type {import("./services.js").Services} */
export const storageServices = {
  read(reply, prefix) {
    transact(reply, (store) => store.getAll(startingWith(prefix)));
  },

  /** Take a seat from whichever tab has it, and read its journal in the same transaction. */
  hold(reply, seat, journal) {
    tabs.postMessage((held = seat));
    transact(reply, (store) => {
      store.put({ key: `holder/${seat}`, text: TAB });
      return store.getAll(startingWith(journal));
    });
  },

  put(reply, /** @type {[string, string][]} */ rows) {
    transact(reply, (store) => rows.forEach(([key, text]) => store.put({ key, text })));
  },

  /**
   * Put a text, or with null erase it, only if the present one has this date, or with null, if
   * there is none. Answers with whether it did.
   */
  swap(reply, key, date, text) {
    let unchanged = false;
    const swap = (/** @type {IDBObjectStore} */ store) => {
      const present = store.get(key);
      present.onsuccess = () => {
        unchanged = date === (present.result ? JSON.parse(present.result.text).date : null);
        if (unchanged && text) store.put({ key, text });
        else if (unchanged) store.delete(key);
      };
    };
    transact((error) => reply(error ?? unchanged), swap);
  },

  release() {
    held = "";
  },

  write(reply, seat, key, text, durable, insteadOf) {
    let ours = true;
    const write = (/** @type {IDBObjectStore} */ store) => {
      const holder = store.get(`holder/${seat}`);
      holder.onsuccess = () => {
        if (!(ours = holder.result?.text === TAB)) return;
        if (insteadOf) store.delete(startingWith(insteadOf));
        store.put({ key, text });
      };
    };
    transact((answer) => (ours ? reply(answer) : giveWay()), write, durable);
  },

  erase(reply, /** @type {string[]} */ prefixes) {
    transact(reply, (store) => prefixes.forEach((prefix) => store.delete(startingWith(prefix))));
  },
};
