package party

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"hp/lang"
)

var fileNames = []string{"party.yaml", "party.csv", "party.tsv"} // JSON is known by its text.

var sampleFiles = []string{
	"",
	"# Thursday\nrules: [a, b.hp] # ours\noptions: {x: on}\ncharacters:\n  Ana:\n    hp: 7/12 # hurt\n    level: 3\n    conditions: [Dazed, Blessed for 8 rounds]\n    player: Sam\n\n  Zoë: {hp: 23, con: none}\n  Grik: {creature: Goblin}\nshared:\n  doom: 2\n",
	"- name: Ana\n  max_hp: 12\n  hp: '7'\n  conditions:\n    - Scarred 2 # old\n    - Dazed until turn end of Bo\n- {name: Bo, skill: [climb]}\n",
	"base: &base\n  level: 2\n  con: &con 12\n  conditions: [Dazed]\nparty:\n  Ana: &ana\n    <<: *base\n    hp: 12\n  Bo: *ana\n  Cy: {<<: [*base], con: *con}\n",
	"---\r\ncharacters:\r\n  Ana:\r\n    motto: |\r\n      two\r\n      lines\r\n    skill:\r\n      swim: 2\r\n    rival: Bo\r\n  Bo:\r\n  Cy: {removed: yes}\r\n...\r\n",
	"{characters: [{name: Ana, cur_hp: 3, hp_max: 9,}, # first\n  {name: Bo, conditions: 'Dazed, Blessed'}], state: {clock: 6}}",
	"characters:\n  Ana: {hp: !!int 9, motto: \"a\\tb\", weapon: 2d6+1, brave: true}\n  New: {HP: 4}\nstate:\n  clock: 12\n  turn: Ana\n  dice: \"5\"\n  joined:\n    - {name: Ana, turn_taken: 3}\n    - {name: New, added: true}\n",
	"{\n  \"party\": [\n    {\n      \"name\": \"Ana \\ud83d\\ude00\",\n      \"hp\": 12,\n      \"conditions\": [\"Dazed\"],\n      \"rival\": null\n    },\n    {\"name\": \"Bo\", \"skill\": {\"swim\": 1}}\n  ]\n}\n",
	`[{"name":"Ana","hp":"3/9","con":"none"},{"name":"Bo"}]`,
	"Thursday;;\nName;Max HP;Conditions;Skill\nAna;12;\"Dazed, Scarred 2\";swim 2\n;;\nZoë;9;;\n",
	"name\thp\tlevel\tnotes\r\nAna\t3/9\t2\t6\" tall\r\n",
}

// moves change each thing that a file can hold. WHO is a character.
var moves = []string{
	"damage WHO 3", "heal WHO 99", "WHO.level += 1", "WHO.con = none", "WHO.con = 7/3", `WHO.motto = "a: b # c"`, `WHO.motto = "none"`,
	"WHO.brave = yes", "WHO.weapon = 2d4+1", "WHO.rival = WHO", "WHO.rival = none", "WHO.skill(swim) = 3", "WHO.skill(climb) = 0",
	"WHO.Temp = 4", "WHO.Temp = 0", "WHO.Mana -= 1", "WHO.HP.max += 2", "gain WHO Blessed for 3 rounds", "lose WHO Blessed", "gain WHO Scarred",
	"lose WHO Scarred all", "gain WHO Dazed until turn end", "lose WHO Dazed", "remove WHO", "add Ana", "add Cy level=2", `add "no: 1"`,
	"add Goblin", "doom += 1", "next", "wait 2 rounds", "let kept = d20",
}

func (e *evening) move(choice byte) error {
	who := "Ana"
	if names := e.table.Names(); len(names) > 0 {
		who = lang.Spell(names[int(choice)/len(moves)%len(names)])
	}
	return e.play(strings.ReplaceAll(moves[int(choice)%len(moves)], "WHO", who))
}

// The fuzzers pass over a move that is refused, so one that is misspelt would go unseen.
func TestEveryMoveCanBePlayed(t *testing.T) {
	for i, move := range moves {
		if err := mustOpen(t, "party.yaml", "- name: Bo").move(byte(i)); err != nil {
			t.Errorf("%s: %v", move, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range sampleFiles {
		for kind := range fileNames {
			f.Add([]byte(text), uint8(kind))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, kind uint8) {
		_, err := open(fileNames[int(kind)%len(fileNames)], data)
		mistakes, several := errors.AsType[lang.Mistakes](err)
		if one, single := errors.AsType[*lang.Mistake](err); single {
			mistakes = lang.Mistakes{one}
		} else if err != nil && !several {
			t.Fatalf("%T is not a mistake: %[1]v", err)
		}
		for _, m := range mistakes {
			if at := m.At; at.Source != nil && (at.Start < 0 || at.End < at.Start || at.End > len(at.Source.Text)) {
				t.Fatalf("%q is at %v, which is outside the file", m.Message, at.Span)
			}
		}
	})
}

func FuzzWrite(f *testing.F) {
	for i, text := range sampleFiles {
		f.Add([]byte(text), []byte{0, 17, 22, byte(i), 27, 28, 55, 30})
	}
	f.Fuzz(func(t *testing.T, data, choices []byte) {
		e, err := open("party.yaml", data)
		if err != nil {
			if e, err = open("party.csv", data); err != nil {
				return
			}
			if e.file, err = e.file.As("party.yaml", nil); err != nil {
				t.Fatalf("the roster does not become a party file: %v", err)
			}
		}
		playAndSave(t, e, choices[:min(len(choices), 8)])
	})
}

// playAndSave saves after each move, and checks that the file opens as that play and that saving it again changes no byte.
func playAndSave(t failer, e *evening, choices []byte) {
	for _, choice := range choices {
		if e.move(choice) != nil {
			continue
		}
		before, move := e.text(), moves[int(choice)%len(moves)]
		if err := e.save(); err != nil {
			if _, explained := errors.AsType[*lang.Mistake](err); explained {
				return
			}
			t.Fatalf("after %s: %v\n%q", move, err, before)
		}
		later := mustOpen(t, e.file.Name(), e.text())
		if got, want := Fingerprint(later.table.Export()), Fingerprint(e.table.Export()); !bytes.Equal(got, want) {
			t.Fatalf("after %s the file\n%q\nholds %s\nand not %s", move, e.text(), got, want)
		}
		if err := later.save(); err != nil || later.text() != e.text() {
			t.Fatalf("after %s a save with no change gives %v, and turns\n%q into\n%q", move, err, e.text(), later.text())
		}
	}
}
