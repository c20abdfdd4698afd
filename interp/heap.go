package interp

import "hp/rules"

// A heap holds the values that do not fit a cell, each once, so that a cell can hold its index.
type heap struct {
	entries []heapEntry
	indexes map[heapKey]int
	bytes   int
}

// A heapKey is a text, or a throw by its text, or one more term after those of an earlier entry.
type heapKey struct {
	text    string
	isThrow bool
	earlier value
	term    rules.Dice
}

type heapEntry struct {
	heapKey
	throw *rules.Throw
}

func (k *heapKey) size() int { return len(k.text) + 400 }

func (t *Table) intern(key heapKey, throw *rules.Throw) value {
	h := &t.heap
	index, known := h.indexes[key]
	if known {
		return whole(index)
	}
	if h.bytes+key.size() > MaxHeapBytes {
		t.fail(nowhere, "play has stored more than 64 MiB of different texts and dice, which is the limit")
	}
	if h.indexes == nil {
		h.indexes = map[heapKey]int{}
	}
	h.indexes[key], h.entries, h.bytes = len(h.entries), append(h.entries, heapEntry{key, throw}), h.bytes+key.size()
	return whole(len(h.entries) - 1)
}

func (h *heap) truncate(size int) {
	for i := size; i < len(h.entries); i++ {
		delete(h.indexes, h.entries[i].heapKey)
		h.bytes -= h.entries[i].size()
	}
	h.entries = h.entries[:size]
}

func (t *Table) text(s string) value { return t.intern(heapKey{text: s}, nil) }

func (t *Table) keep(throw *rules.Throw) value {
	if throw == nil {
		return none
	}
	return t.intern(heapKey{text: throw.String(), isThrow: true}, throw)
}

func (t *Table) textOf(v value) string { return t.heap.entries[v.Num].text }

func (t *Table) throwOf(v value) *rules.Throw {
	if v.IsNone() {
		return nil
	}
	return t.heap.entries[v.Num].throw
}
