/** A promise with its controls at hand, as `Promise.withResolvers` gives from Node 22 on. */
export interface Deferred<Value> {
  promise: Promise<Value>;
  resolve(value: Value): void;
  reject(error: unknown): void;
}

export function deferred<Value = void>(): Deferred<Value> {
  const controls = {} as Deferred<Value>;
  controls.promise = new Promise((resolve, reject) => Object.assign(controls, { resolve, reject }));
  return controls;
}
