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

func handleOf(e Entity) Handle { return Handle{e.Func(), e.ID()} }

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

func (j *Journal) add(link Link) { j.Links = append(roomFor(j.Links, 1), link) }

// roomFor doubles a list that lacks room. By itself append adds a quarter to a long one, and so copies it five times over.
func roomFor[T any](list []T, more int) []T {
	if cap(list)-len(list) >= more {
		return list
	}
	return append(make([]T, 0, 2*len(list)+more), list...)
}

func (j *Journal) replaced(old *local, with Value) {
	if j == nil || old.id == 0 {
		return
	}
	link := Link{Kind: Replaced, From: handleOf(old)}
	if to := with.tracked(); to != nil {
		link.To = handleOf(to)
	} else {
		link.Constant = with
	}
	j.add(link)
}

func (j *Journal) cloned(from, to *entity) {
	if j != nil {
		j.add(Link{Kind: Cloned, From: Handle{from.fn, int(from.id)}, To: Handle{to.fn, int(to.id)}})
	}
}

// Derive records that made exists for the sake of cause. See Link.Reason.
func (j *Journal) Derive(cause, made Entity, reason string) {
	if j != nil {
		j.add(Link{Kind: Derived, From: handleOf(cause), To: handleOf(made), Reason: reason})
	}
}

// Replace records that with stands for old from now on, where ReplaceUses does not say so:
// for blocks, and for instructions that have no result.
func (j *Journal) Replace(old, with Entity) {
	if j != nil {
		j.add(Link{Kind: Replaced, From: handleOf(old), To: handleOf(with)})
	}
}
