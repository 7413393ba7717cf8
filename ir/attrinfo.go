package ir

// AttrPlaces is where an attribute may stand.
type AttrPlaces uint8

// The places of attributes.
const (
	OnFunc AttrPlaces = 1 << iota
	OnParam
	OnResult
)

// AttrArgument is what follows an attribute's keyword.
type AttrArgument uint8

// The kinds of argument.
const (
	NoArgument AttrArgument = iota
	// TypeArgument is kept in Attr.Type.
	TypeArgument
	// NumberArgument is kept in Attr.Int.
	NumberArgument
	// OwnArgument has a syntax of its own. Those of memory and captures are kept in Attr.Int, the
	// others in Attr.Text as LLVM prints them; that of range has its type in Attr.Type.
	OwnArgument
)

// AttrInfo describes a keyword attribute.
type AttrInfo struct {
	Name     string
	Places   AttrPlaces
	Argument AttrArgument
	fits     func(*Type) bool
}

// Fits reports whether a parameter or result of type t may have the attribute.
func (info AttrInfo) Fits(t *Type) bool {
	return !t.IsVoid() && (info.fits == nil || info.fits(t)) || info.Name == "inreg"
}

// AttrNamed describes the attribute that a keyword stands for.
func AttrNamed(keyword string) (AttrInfo, bool) {
	rank, ok := attrRanks[keyword]
	return attrInfos[rank], ok
}

func isInt(t *Type) bool    { return t.IsInt() }
func isInts(t *Type) bool   { return t.Scalar().IsInt() }
func isPtr(t *Type) bool    { return t.IsPtr() }
func isPtrs(t *Type) bool   { return t.Scalar().IsPtr() }
func isFloats(t *Type) bool { return t.IsFloatMath() }

var attrRanks = func() map[string]int {
	ranks := make(map[string]int, len(attrInfos))
	for i, info := range attrInfos {
		ranks[info.Name] = i
	}
	return ranks
}()

// attrInfos is in the order in which LLVM prints attributes.
var attrInfos = [...]AttrInfo{
	{"allocalign", OnParam, NoArgument, isInt},
	{"allocptr", OnParam, NoArgument, isPtr},
	{"alwaysinline", OnFunc, NoArgument, nil},
	{"builtin", OnFunc, NoArgument, nil},
	{"cold", OnFunc, NoArgument, nil},
	{"convergent", OnFunc, NoArgument, nil},
	{"coro_only_destroy_when_complete", OnFunc, NoArgument, nil},
	{"coro_elide_safe", OnFunc, NoArgument, nil},
	{"dead_on_return", OnParam, NoArgument, isPtr},
	{"dead_on_unwind", OnParam, NoArgument, isPtr},
	{"disable_sanitizer_instrumentation", OnFunc, NoArgument, nil},
	{"fn_ret_thunk_extern", OnFunc, NoArgument, nil},
	{"hot", OnFunc, NoArgument, nil},
	{"hybrid_patchable", OnFunc, NoArgument, nil},
	{"immarg", OnParam, NoArgument, nil},
	{"inreg", OnParam | OnResult, NoArgument, nil},
	{"inlinehint", OnFunc, NoArgument, nil},
	{"jumptable", OnFunc, NoArgument, nil},
	{"minsize", OnFunc, NoArgument, nil},
	{"mustprogress", OnFunc, NoArgument, nil},
	{"naked", OnFunc, NoArgument, nil},
	{"nest", OnParam, NoArgument, isPtr},
	{"noalias", OnParam | OnResult, NoArgument, isPtr},
	{"nobuiltin", OnFunc, NoArgument, nil},
	{"nocallback", OnFunc, NoArgument, nil},
	{"nocf_check", OnFunc, NoArgument, nil},
	{"nocreateundeforpoison", OnFunc, NoArgument, nil},
	{"nodivergencesource", OnFunc, NoArgument, nil},
	{"noduplicate", OnFunc, NoArgument, nil},
	{"noext", OnParam | OnResult, NoArgument, isInt},
	{"nofree", OnFunc | OnParam, NoArgument, nil},
	{"noimplicitfloat", OnFunc, NoArgument, nil},
	{"noinline", OnFunc, NoArgument, nil},
	{"nomerge", OnFunc, NoArgument, nil},
	{"noprofile", OnFunc, NoArgument, nil},
	{"norecurse", OnFunc, NoArgument, nil},
	{"noredzone", OnFunc, NoArgument, nil},
	{"noreturn", OnFunc, NoArgument, nil},
	{"nosanitize_bounds", OnFunc, NoArgument, nil},
	{"nosanitize_coverage", OnFunc, NoArgument, nil},
	{"nosync", OnFunc, NoArgument, nil},
	{"noundef", OnParam | OnResult, NoArgument, nil},
	{"nounwind", OnFunc, NoArgument, nil},
	{"nonlazybind", OnFunc, NoArgument, nil},
	{"nonnull", OnParam | OnResult, NoArgument, isPtr},
	{"null_pointer_is_valid", OnFunc, NoArgument, nil},
	{"optforfuzzing", OnFunc, NoArgument, nil},
	{"optdebug", OnFunc, NoArgument, nil},
	{"optsize", OnFunc, NoArgument, nil},
	{"optnone", OnFunc, NoArgument, nil},
	{"presplitcoroutine", OnFunc, NoArgument, nil},
	{"readnone", OnParam, NoArgument, isPtr},
	{"readonly", OnParam, NoArgument, isPtr},
	{"returned", OnParam, NoArgument, nil},
	{"returns_twice", OnFunc, NoArgument, nil},
	{"signext", OnParam | OnResult, NoArgument, isInt},
	{"safestack", OnFunc, NoArgument, nil},
	{"sanitize_address", OnFunc, NoArgument, nil},
	{"sanitize_alloc_token", OnFunc, NoArgument, nil},
	{"sanitize_hwaddress", OnFunc, NoArgument, nil},
	{"sanitize_memtag", OnFunc, NoArgument, nil},
	{"sanitize_memory", OnFunc, NoArgument, nil},
	{"sanitize_numerical_stability", OnFunc, NoArgument, nil},
	{"sanitize_realtime", OnFunc, NoArgument, nil},
	{"sanitize_realtime_blocking", OnFunc, NoArgument, nil},
	{"sanitize_thread", OnFunc, NoArgument, nil},
	{"sanitize_type", OnFunc, NoArgument, nil},
	{"shadowcallstack", OnFunc, NoArgument, nil},
	{"skipprofile", OnFunc, NoArgument, nil},
	{"speculatable", OnFunc, NoArgument, nil},
	{"speculative_load_hardening", OnFunc, NoArgument, nil},
	{"ssp", OnFunc, NoArgument, nil},
	{"sspreq", OnFunc, NoArgument, nil},
	{"sspstrong", OnFunc, NoArgument, nil},
	{"strictfp", OnFunc, NoArgument, nil},
	{"swiftasync", OnParam, NoArgument, nil},
	{"swifterror", OnParam, NoArgument, isPtr},
	{"swiftself", OnParam, NoArgument, nil},
	{"willreturn", OnFunc, NoArgument, nil},
	{"writable", OnParam, NoArgument, isPtr},
	{"writeonly", OnParam, NoArgument, nil},
	{"zeroext", OnParam | OnResult, NoArgument, isInt},
	{"byref", OnParam, TypeArgument, isPtr},
	{"byval", OnParam, TypeArgument, isPtr},
	{"elementtype", OnParam, TypeArgument, isPtr},
	{"inalloca", OnParam, TypeArgument, isPtr},
	{"preallocated", OnFunc | OnParam, TypeArgument, isPtr},
	{"sret", OnParam, TypeArgument, isPtr},
	{"align", OnParam | OnResult, NumberArgument, isPtrs},
	{"allockind", OnFunc, OwnArgument, nil},
	{"allocsize", OnFunc, OwnArgument, nil},
	{"captures", OnParam, OwnArgument, isPtr},
	{"dereferenceable", OnParam | OnResult, NumberArgument, isPtr},
	{"dereferenceable_or_null", OnParam | OnResult, NumberArgument, isPtr},
	{"memory", OnFunc, OwnArgument, nil},
	{"nofpclass", OnParam | OnResult, OwnArgument, isFloats},
	{"alignstack", OnFunc | OnParam | OnResult, NumberArgument, nil},
	{"uwtable", OnFunc, OwnArgument, nil},
	{"vscale_range", OnFunc, OwnArgument, nil},
	{"range", OnParam | OnResult, OwnArgument, isInts},
	{"initializes", OnParam, OwnArgument, isPtr},
}
