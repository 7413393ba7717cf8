package passes

var ipoRemarks = map[string]string{
	"inline.cheap":     "{callee} was inlined at {line}: its cost there is {cost}, and the limit is {limit}.",
	"inline.last-call": "{callee} was inlined at {line}: this is its only use, so its code moves and nothing grows.",
	"inline.forced":    "{callee} was inlined at {line}, as `alwaysinline` asks.",
	"inline.deleted":   "{function} was deleted: no call of it is left, and no other module needs this definition.",
	"inline.costly":    "{callee} was not inlined at {line}: its cost there is {cost}, and the limit is {limit}.",
	"inline.huge":      "{callee} was not inlined at {line}: with {size}, it is far too large.",
	"inline.noinline":  "{callee} was not inlined at {line} because of `noinline`.",
	"inline.optnone": "{callee} was not inlined at {line} because it is marked `optnone` and `noinline`, " +
		"as clang marks every function at -O0.",
	"inline.coroutine": "{callee} was not inlined at {line} because it is a coroutine that is not split yet: " +
		"its suspend points would become the caller's. After `coro-split` its ramp can be inlined.",
	"inline.indirect":  "The call at {line} was not inlined because it goes through a pointer whose target is not known.",
	"inline.recursive": "{callee} was not inlined at {line} because it is recursive, so inlining it would never end.",
	"inline.blocked":   "{callee} was not inlined at {line} because {reason}.",
	"inline.budget":    "{callee} was not inlined at {line} because {whole} would grow past {limit}, where passlens stops inlining.",

	"globaldce.deleted":     "{global} was deleted: nothing refers to it, and no other module needs it.",
	"globaldce.dead-users":  "{global} was deleted: only {users} referred to it, and nothing that stays does.",
	"globaldce.constructor": "{function} was taken off the list of constructors because it does nothing.",
	"globaldce.visible":     "{global} stays although nothing here refers to it: its linkage lets other modules do so.",
	"globaldce.comdat":      "{global} stays although nothing refers to it: the linker keeps or drops it together with {other}.",
}
