/** A value already written out. Between an actor and the Worker, text costs far less than a tree of objects. */
export type Json<T> = string & { readonly of: T };

export function toJson<T>(value: T): Json<T> {
  return JSON.stringify(value) as Json<T>;
}

export function fromJson<T>(json: Json<T>): T {
  return JSON.parse(json) as T;
}
