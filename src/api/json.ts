/** A value serialized as JSON. A string is much cheaper than an object to pass from an actor to the Worker. */
export type Json<T> = string & { readonly of: T };

export function toJson<T>(value: T): Json<T> {
  return JSON.stringify(value) as Json<T>;
}

export function fromJson<T>(json: Json<T>): T {
  return JSON.parse(json) as T;
}
