package interp

import (
	"encoding/binary"
	"slices"
)

// AppendKey appends bytes that are equal for two runs at one position if their
// futures are. It leaves out the dice and dead variables, and takes times
// from the clock, so that the same plight at another hour is the same.
func (r *Run) AppendKey(key []byte) []byte {
	t := r.t
	now, round := t.now(), t.round()
	if r.readsNow {
		key = appendValue(key, whole(now))
	} else {
		key = appendValue(key, whole(now-round*t.Calendar.Round))
	}
	key = t.keySlots[0].append(key, t.cells, now)
	for who, ends := range t.ends {
		cells := t.cells[who*t.stride:]
		key = append(t.keySlots[1].append(key, cells, now), shortByte(truth(cells[t.turnTaken].Num > round)))
		key = binary.AppendUvarint(key, uint64(len(ends)))
		for _, g := range ends {
			for _, n := range [...]int64{int64(g.condition), g.levels, g.at - now, int64(g.edge), int64(g.of), int64(g.edge) * (g.round - round)} {
				key = binary.AppendVarint(key, n)
			}
		}
	}
	for _, v := range r.live() {
		if v.instant {
			key = appendValue(key, relative(v.value, now))
		} else {
			key = appendValues(appendValue(key, v.value), v.members)
		}
	}
	key = binary.AppendUvarint(key, uint64(len(t.faces)))
	for _, face := range t.faces {
		key = binary.AppendVarint(key, face)
	}
	key = binary.AppendUvarint(key, uint64(len(t.answers)))
	for _, answer := range t.answers {
		key = appendValue(append(key, byte(answer.kind)), answer.value)
	}
	return appendValues(key, t.measureSlots.values)
}

// append gives each plain slot a byte, and then spells out the few that did not fit in one.
func (k *keySlots) append(key []byte, cells []value, now int64) []byte {
	start := len(key)
	key = slices.Grow(key, len(k.plain))[:start+len(k.plain)]
	if !fillShort(key[start:], cells, k.plain) {
		for i, slot := range k.plain {
			if key[start+i] == long {
				key = appendLongValue(key, cells[slot])
			}
		}
	}
	for _, slot := range k.instants {
		key = appendValue(key, relative(cells[slot], now))
	}
	return key
}

func fillShort(bytes []byte, cells []value, slots []int) (allFit bool) {
	allFit = true
	for i, slot := range slots[:len(bytes)] {
		if v := cells[slot]; isShort(v) {
			bytes[i] = shortByte(v)
		} else {
			bytes[i], allFit = long, false
		}
	}
	return allFit
}

func relative(instant value, now int64) value {
	return value{Num: (instant.Num - now) * instant.Den, Den: instant.Den}
}

func appendValues(key []byte, values []value) []byte {
	key = binary.AppendUvarint(key, uint64(len(values)))
	for _, v := range values {
		key = appendValue(key, v)
	}
	return key
}

// appendValue takes one byte for the values that most cells hold.
func appendValue(key []byte, v value) []byte {
	if !isShort(v) {
		return appendLongValue(key, v)
	}
	return append(key, shortByte(v))
}

// long is the byte that no short value has.
const long = 255

func isShort(v value) bool   { return v.Den <= 1 && uint64(v.Num+32) < 127 }
func shortByte(v value) byte { return byte((v.Num+32)<<1 | v.Den) }

func appendLongValue(key []byte, v value) []byte {
	return binary.AppendVarint(binary.AppendVarint(append(key, long), v.Num), v.Den)
}
