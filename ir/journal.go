package ir

// LinkKind is how one entity came of another.
type LinkKind uint8

// The kinds of link.
const (
	// Replaced says that the uses of From now name To, or Constant.
	Replaced LinkKind = iota
	// Cloned says that To is a copy of From, perhaps in another function.
	Cloned
	// Derived says that To was invented for the sake of From, for Reason.
	Derived
)

// Handle names an entity, also after it is erased.
type Handle struct {
	Func *Func
	ID   int
}

// HandleOf names e.
func HandleOf(e Entity) Handle { return Handle{e.Func(), e.ID()} }

// Link records how one entity came of another. Either end may be gone by the end of the pass.
type Link struct {
	Kind     LinkKind
	From, To Handle
	// Constant is set in place of To when From was replaced with a constant or a global.
	Constant Value
	// Reason completes "made ..." for a Derived link, as in "to store it in the frame".
	// "It" is From.
	Reason string
}

// Journal collects what cannot be seen by comparing the ids before and after a pass.
// A nil Journal records nothing.
type Journal struct {
	// Links are in the order in which they came about.
	Links []Link
}

func (j *Journal) replaced(old *local, with Value) {
	if j == nil || old.id == 0 {
		return
	}
	link := Link{Kind: Replaced, From: HandleOf(old)}
	if to := with.tracked(); to != nil {
		link.To = HandleOf(to)
	} else {
		link.Constant = with
	}
	j.Links = append(j.Links, link)
}

func (j *Journal) cloned(from, to Entity) {
	if j != nil {
		j.Links = append(j.Links, Link{Kind: Cloned, From: HandleOf(from), To: HandleOf(to)})
	}
}

// Derive records that made exists for the sake of cause. See Link.Reason.
func (j *Journal) Derive(cause, made Entity, reason string) {
	if j != nil {
		j.Links = append(j.Links, Link{Kind: Derived, From: HandleOf(cause), To: HandleOf(made), Reason: reason})
	}
}

// Replace records that with stands for old from now on, where ReplaceUses does not say so:
// for blocks, and for instructions that have no result.
func (j *Journal) Replace(old, with Entity) {
	if j != nil {
		j.Links = append(j.Links, Link{Kind: Replaced, From: HandleOf(old), To: HandleOf(with)})
	}
}
