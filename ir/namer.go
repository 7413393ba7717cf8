package ir

// Namer spells the values of one function as its text does now, for messages.
type Namer struct{ p printer }

// NewNamer numbers f's unnamed values. Later edits do not change the numbers.
func NewNamer(f *Func) *Namer {
	n := &Namer{printer{m: f.module, nodeNumber: inputNumber}}
	n.p.enter(f)
	return n
}

// Value spells a value, as in %x, %7, @f or 42.
func (n *Namer) Value(v Value) string {
	n.p.text = n.p.text[:0]
	n.p.value(v)
	return string(n.p.text)
}

// Block spells a label, as in %loop or %7.
func (n *Namer) Block(b *Block) string {
	n.p.text = n.p.text[:0]
	n.p.local("%", &b.named)
	return string(n.p.text)
}
