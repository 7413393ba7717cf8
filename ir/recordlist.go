package ir

// recordList is the debug records in front of one instruction. Thousands can pile up there, as the instructions between
// them are erased one by one. So a list moves as a whole, and of two that join, the longer takes in the shorter.
type recordList struct {
	// before stays as it was while the list trails a block.
	before      *Instr
	first, last *DebugRecord
	length      int
}

// joinRecords is the records of two lists, one after the other. A list may be nil.
func joinRecords(front, back *recordList) *recordList {
	if front.head() == nil {
		return back
	}
	if back.head() == nil {
		return front
	}
	kept, emptied := front, back
	if back.length > front.length {
		kept, emptied = back, front
	}
	for r := emptied.first; r != nil; r = r.next {
		r.list = kept
	}
	front.last.next, back.first.prev = back.first, front.last
	kept.first, kept.last, kept.length = front.first, back.last, front.length+back.length
	return kept
}

func (l *recordList) head() *DebugRecord {
	if l == nil {
		return nil
	}
	return l.first
}

// FirstRecord is the first debug record in front of the instruction, or nil.
func (in *Instr) FirstRecord() *DebugRecord { return in.records.head() }

// Records is a new list of the debug records in front of the instruction.
func (in *Instr) Records() []*DebugRecord {
	if in.FirstRecord() == nil {
		return nil
	}
	records := make([]*DebugRecord, 0, in.records.length)
	for r := in.records.first; r != nil; r = r.next {
		records = append(records, r)
	}
	return records
}

func (in *Instr) setRecords(list *recordList) {
	if in.records = list; list != nil {
		list.before = in
	}
}

func (in *Instr) takeRecords() *recordList {
	list := in.records
	in.records = nil
	return list
}

// attachRecords puts records in front of those that the instruction has.
func (in *Instr) attachRecords(list *recordList) { in.setRecords(joinRecords(list, in.records)) }

// Next is the following record in front of the same instruction, or nil.
func (r *DebugRecord) Next() *DebugRecord { return r.next }

// Before is the instruction that the record stands in front of; nil after it is erased.
func (r *DebugRecord) Before() *Instr {
	if r.list == nil {
		return nil
	}
	return r.list.before
}

// InsertBefore makes the record the last in front of an instruction, moving it if need be.
func (r *DebugRecord) InsertBefore(in *Instr) {
	r.detach()
	r.insert(in, nil)
}

// InsertAtHead makes the record the first in front of an instruction, moving it if need be.
func (r *DebugRecord) InsertAtHead(in *Instr) {
	r.detach()
	r.insert(in, in.FirstRecord())
}

func (r *DebugRecord) insert(in *Instr, next *DebugRecord) {
	if in.records == nil {
		in.setRecords(&carve(&r.room().recordLists, 1)[0])
	}
	list := in.records
	r.list, r.prev, r.next = list, list.last, next
	if next != nil {
		r.prev, next.prev = next.prev, r
	} else {
		list.last = r
	}
	if r.prev != nil {
		r.prev.next = r
	} else {
		list.first = r
	}
	list.length++
}

func (r *DebugRecord) detach() {
	r.fn.Touch()
	list := r.list
	if list == nil {
		return
	}
	if r.prev != nil {
		r.prev.next = r.next
	} else {
		list.first = r.next
	}
	if r.next != nil {
		r.next.prev = r.prev
	} else {
		list.last = r.prev
	}
	list.length--
	r.list, r.prev, r.next = nil, nil, nil
}
