package interp

import (
	"math/bits"
	"slices"

	"hp/lang"
)

// settle runs the `when` rules whose tests have turned to yes, until none has.
// It tests only those that read something that has changed.
func (t *Table) settle() {
	if t.unsettled.size > 0 && t.noSettle == 0 {
		t.settlePasses()
	}
}

func (t *Table) settlePasses() {
	const watchedPasses = 10 // The rules that fire in these last ones are to blame.
	var restless []string
	t.noSettle++
	for pass := 1; t.unsettled.size > 0; pass++ {
		if pass > MaxPasses+1 {
			t.fail(nowhere, "the when rules did not come to rest in %d passes, which is the limit: %s keep firing", MaxPasses, lang.List(restless, "and"))
		}
		for who := t.unsettled.take(tableRow); who != noMore; who = t.unsettled.take(who + 1) {
			if pass > MaxPasses-watchedPasses {
				t.settleOne(who, &restless)
			} else {
				t.settleOne(who, nil)
			}
		}
	}
	t.noSettle--
}

// settleOne goes once through one creature's marked tests. A mark behind its position waits for the next pass.
func (t *Table) settleOne(who int, fired *[]string) {
	if who != tableRow && t.get(who, t.status).Num != joined {
		return // Its marks stay until it is admitted.
	}
	row, slot := max(who, 0), t.answerSlots[rowKind(who == tableRow)]
	for word := range t.whenWords {
		dirty := (who+1)*t.whenWords + word
		for ahead := ^uint64(0); t.dirty[dirty]&ahead != 0; {
			place := bits.TrailingZeros64(t.dirty[dirty] & ahead)
			bit := uint64(1) << place
			ahead = -bit << 1
			r := t.whens[word*64+place]
			if r == nil {
				t.latch(who)
				t.dirty[dirty] &^= bit
				continue
			}
			t.dirty[dirty] &^= bit
			answers := t.get(row, slot+word).Num
			if holds := t.holds(r, who); holds != (answers&int64(bit) != 0) {
				if t.set(row, slot+word, whole(answers^int64(bit))); holds {
					t.fire(r, who)
					if fired != nil && !slices.Contains(*fired, r.Name) {
						*fired = append(*fired, r.Name)
					}
					if who != tableRow && !t.isHere(who) {
						return
					}
				}
			}
		}
	}
}

// latch gains each gone condition whose test holds, so that death does not undo itself.
func (t *Table) latch(who int) {
	for _, condition := range t.goneConditions {
		if condition.held(t, who) && t.lasting(who, condition.Index) == 0 {
			t.gain(who, condition.Condition, 1, nil)
		}
	}
}

// remember takes each `when` test's answer as it stands, so that one that is already yes does not fire.
func (t *Table) remember(who int) {
	slot := t.answerSlots[rowKind(who == tableRow)]
	for word := range t.whenWords {
		var answers int64
		for place, r := range t.whens[word*64 : min(len(t.whens), word*64+64)] {
			if r != nil && r.TableWide == (who == tableRow) && t.holds(r, who) {
				answers |= 1 << place
			}
		}
		t.set(max(who, 0), slot+word, whole(answers))
		t.dirty[(who+1)*t.whenWords+word] &= uint64(truth(word == 0).Num)
	}
}
