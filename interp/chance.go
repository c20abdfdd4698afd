package interp

import (
	"errors"

	"hp/check"
	"hp/lang"
	"hp/rules"
)

// A Chance decides every roll and every question that is not queued. An error
// from it abandons the statement, and comes back from Run as it is.
type Chance interface {
	// Roll returns the total of a term of dice.
	Roll(Roll) (int64, error)
	// Ask may answer a question. If it does not, the default stands.
	Ask(Question) error
}

// A Roll is one term of dice that is to be rolled.
type Roll struct {
	Dice *rules.Dice
	// Compared, unless it is rules.Unbounded, says that all that matters is whether the total is in it.
	Compared rules.Range
	// Shown, if it is not nil, is where each die should be appended for the observer.
	Shown *[]rules.Die
}

// A Question is an `ask`.
type Question struct {
	Text    string
	Default Value
	// Answer takes what was typed, or says why it is no answer to this question.
	Answer func(typed string) error
}

// ownDice is the Chance of a table that is given none: its seeded dice, and default answers.
type ownDice struct{ t *Table }

var errNoFace = errors.New("no face is queued")

func (o ownDice) Roll(roll Roll) (int64, error) {
	t := o.t
	if t.unseeded {
		return 0, errNoFace
	}
	if !t.reseeded {
		t.usedSeed = true
	}
	return t.dice.Roll(roll.Dice, roll.Shown)
}

func (ownDice) Ask(Question) error { return nil }

// OwnDice returns the table's seeded dice, for a Chance that leaves some rolls to them.
func (t *Table) OwnDice() Chance { return ownDice{t} }

// UseChance changes who decides rolls and questions; nil stands for OwnDice.
func (t *Table) UseChance(chance Chance) {
	if t.chance = chance; chance == nil {
		t.chance = t.OwnDice()
	}
}

// Reseed restarts the table's own dice.
func (t *Table) Reseed(seed uint64) { t.dice = rules.Stream(seed) }

// Purpose tells a Chance what a roll is for: the rule or action that is running
// and whom for, with its description, or else the statement of the play.
func (t *Table) Purpose() (what, doc string) {
	if t.running == nil {
		return t.statement.Excerpt(), ""
	}
	return t.purpose(), t.running.cause.Doc
}

// partDice collects the dice of the part of a hit that is being worked out, where rules read them.
type partDice struct {
	collecting bool
	total      int64
	terms      value // In the heap.
}

// A term is dice at a place in a script. Its compared is that of a Roll.
type term struct {
	dice     *rules.Dice
	compared rules.Range
	at       *lang.Place
}

func termAt(at *lang.Place, dice *rules.Dice) *term { return &term{dice, rules.Unbounded, at} }

func (t *Table) roll(r *term) int64 {
	if t.teller != nil || len(t.faces) > 0 || t.part.collecting {
		return t.rollAndNote(r)
	}
	total, err := t.chance.Roll(Roll{r.dice, r.compared, nil})
	if err != nil {
		panic(r.failure(err))
	}
	return total
}

// rollAndNote is a roll that takes queued faces, or that an observer or a rule will want to know more of.
func (t *Table) rollAndNote(r *term) int64 {
	d := r.dice
	var shown *[]rules.Die
	if t.teller != nil {
		shown = new([]rules.Die)
	}
	var total int64
	var err error
	if len(t.faces) > 0 {
		total, err = d.Roll(func() int64 { return t.queuedFace(r) }, shown)
	} else {
		total, err = t.chance.Roll(Roll{d, r.compared, shown})
	}
	if err != nil {
		panic(r.failure(err))
	}
	if t.part.collecting {
		t.part.total, t.part.terms = t.part.total+total, t.intern(heapKey{earlier: t.part.terms, term: *d}, nil)
	}
	if t.teller != nil {
		t.teller.weigh(len(*shown) / 8)
		t.tell(&Rolled{Dice: d.String(), Shown: *shown, Total: total})
		t.pause()
	}
	return total
}

// queuedFace takes the next face, or rolls one die if the queue has run out in the middle of a term.
func (t *Table) queuedFace(r *term) int64 {
	d := r.dice
	if len(t.faces) == 0 {
		die := d.One()
		face, err := t.chance.Roll(Roll{&die, rules.Unbounded, nil})
		if err != nil {
			panic(r.failure(err))
		}
		return face
	}
	face := t.faces[0]
	if !d.Faces.Has(face) {
		t.fail(*r.at, "the next queued face is %d, which a %v does not have", face, d.One())
	}
	t.saveLuck()
	t.faces = t.faces[1:]
	return face
}

func (r *term) failure(err error) *failure {
	switch {
	case errors.Is(err, errNoFace):
		return &failure{fatal: true, mistake: r.at.Mistake("%v is rolled here, but no face is queued for it", r.dice).
			Hinting("a test gives its dice with `rolls`, or sets a `seed`")}
	case errors.Is(err, rules.ErrRepeats):
		return &failure{mistake: r.at.Mistake("%v", err)}
	}
	return &failure{cause: err, fatal: true}
}

// An answer waits in the queue for an `ask`.
type answer struct {
	kind  check.Kind
	value value
}

func (c *compiler) ask(x *check.Ask) valueFn {
	question, fallback := c.words(x.Question), c.value(x.Default)
	return func(t *Table) value {
		text, given := question(t), fallback(t)
		if len(t.answers) > 0 {
			queued := t.answers[0]
			fits := queued.kind == x.Type.Kind || queued.kind == check.YesNo && x.Type.Kind == check.Number
			if !fits || x.Type.Kind == check.Word && !x.Type.Set.Has(int(queued.value.Num)) {
				t.fail(x.At, "the next queued answer is %s, but this question takes %v", t.show(check.Type{Kind: queued.kind}, queued.value), x.Type)
			}
			t.saveLuck()
			given, t.answers = queued.value, t.answers[1:]
		} else if err := t.chance.Ask(Question{text, t.show(x.Type, given), func(typed string) error {
			v, err := t.parse(x.Type, typed)
			if err == nil {
				given = v
			}
			return err
		}}); err != nil {
			panic(&failure{cause: err, fatal: true})
		}
		if t.teller != nil {
			t.teller.weigh(len(text) / 256)
			t.tell(&Asked{Question: text, Answer: t.show(x.Type, given)})
			t.pause()
		}
		return given
	}
}
