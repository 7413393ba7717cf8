import type { LinkState } from "../protocol";

/** Stored in each record. Records of another version are left alone and not listed. */
const recordVersion = 1;

/** Draft describes a stored text. The text is in a store of its own, so that listing drafts reads little. */
export interface Draft {
  id: string;
  title: string;
  fileName?: string;
  lines: number;
  /** When the text last changed, in milliseconds since 1970. */
  edited: number;
  view: LinkState;
}

type Stored<T> = T & { version: number };

/** DraftStore keeps the user's texts in IndexedDB until the user deletes them. */
export class DraftStore {
  private constructor(private readonly database: IDBDatabase) {}

  static async open(): Promise<DraftStore> {
    const request = indexedDB.open("passlens", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("drafts", { keyPath: "id" });
      request.result.createObjectStore("texts", { keyPath: "id" });
    };
    return new DraftStore(await resultOf(request));
  }

  /** The most recently edited comes first. */
  async list(): Promise<Draft[]> {
    const records: Stored<Draft>[] = await resultOf(this.reading("drafts").getAll());
    return records.filter((record) => record.version === recordVersion).sort((a, b) => b.edited - a.edited);
  }

  async read(id: string): Promise<{ draft: Draft; text: string } | undefined> {
    const [draft, stored]: [Stored<Draft> | undefined, Stored<{ text: string }> | undefined] = await Promise.all([
      resultOf(this.reading("drafts").get(id)),
      resultOf(this.reading("texts").get(id)),
    ]);
    return draft?.version === recordVersion && stored ? { draft, text: stored.text } : undefined;
  }

  /** Without a text, the stored one stays. */
  write(draft: Draft, text?: string): Promise<void> {
    return this.change((drafts, texts) => {
      drafts.put({ ...draft, version: recordVersion });
      if (text !== undefined) texts.put({ id: draft.id, text, version: recordVersion });
    });
  }

  delete(id: string): Promise<void> {
    return this.change((drafts, texts) => {
      drafts.delete(id);
      texts.delete(id);
    });
  }

  private reading(store: string): IDBObjectStore {
    return this.database.transaction(store).objectStore(store);
  }

  private change(edit: (drafts: IDBObjectStore, texts: IDBObjectStore) => void): Promise<void> {
    return new Promise((resolve, reject) => {
      const transaction = this.database.transaction(["drafts", "texts"], "readwrite");
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error);
      edit(transaction.objectStore("drafts"), transaction.objectStore("texts"));
      // Left to itself a transaction commits on a later turn, which a page that is unloading never gets.
      transaction.commit();
    });
  }
}

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
