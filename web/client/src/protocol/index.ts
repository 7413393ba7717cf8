// The engine's JSON. The Go packages explorer, passes and internal/diag define and document it.
// Go writes an empty list as null unless the field is optional.
// What only one view reads is in that view's own protocol.ts.

export * from "./coroutine";
export * from "./description";
export * from "./diff";
export * from "./layout";
export * from "./link";
export * from "./methods";
export * from "./story";
export * from "./trace";
