import { counted } from "../ui/format";
import type { Move, Spilled, SpillPath } from "./protocol";

export const pathNames: Record<SpillPath, string> = {
  lanes: "lanes",
  "saved-exec": "memory, EXEC saved",
  "inverted-exec": "memory, EXEC inverted",
  "long-branch": "borrowed VGPR",
  direct: "memory",
  pending: "not lowered yet",
};

export function movesOf(value: Spilled, store: boolean): Move[] {
  return value.moves?.filter((move) => move.store === store) ?? [];
}

export function deepest(moves: Move[]): number {
  return moves.reduce((depth, move) => Math.max(depth, move.loopDepth), 0);
}

export function reloadDepth(value: Spilled): number {
  return deepest(movesOf(value, false));
}

export function describeMoves(value: Spilled): string {
  return `${counted(movesOf(value, true).length, "store")}, ${counted(movesOf(value, false).length, "reload")}`;
}

export function describeMove({ store, register, block, loopDepth }: Move): string {
  return `${store ? "Store" : "Reload"} ${register} in ${block}${loopDepth ? `, loop depth ${loopDepth}` : ""}`;
}
