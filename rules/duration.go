package rules

import "strings"

// The fixed units of time, in seconds. A round's length is an option of the rules.
const (
	Minute = 60
	Hour   = 60 * Minute
	Day    = 24 * Hour
	Week   = 7 * Day
)

// A Calendar reads and writes durations for a game whose round lasts Round seconds.
type Calendar struct{ Round int64 }

type unit struct {
	name    string
	seconds int64
}

var clockUnits = []unit{{"week", Week}, {"day", Day}, {"hour", Hour}, {"minute", Minute}, {"second", 1}}

// Unit returns the seconds in a unit, named in the singular, or 0 if there is no such unit.
func (c Calendar) Unit(name string) int64 {
	if name == "round" {
		return c.Round
	}
	for _, u := range clockUnits {
		if u.name == name {
			return u.seconds
		}
	}
	return 0
}

// Write gives a duration as a script would write it: in the one largest unit that divides it.
func (c Calendar) Write(seconds Number) string {
	best := unit{"second", 1}
	if seconds.IsWhole() && seconds.Num != 0 {
		for _, u := range append([]unit{{"round", c.Round}}, clockUnits...) {
			if u.seconds > best.seconds && seconds.Num%u.seconds == 0 {
				best = u
			}
		}
		seconds.Num /= best.seconds
	}
	return counted(seconds, best.name)
}

// Speak gives a duration as one would say it: "4 rounds", or "2 hours 5 minutes".
func (c Calendar) Speak(seconds int64) string {
	if seconds < 2*Minute {
		return c.Write(Whole(seconds))
	}
	var parts []string
	for _, u := range clockUnits {
		if seconds >= u.seconds && (u.seconds != Week || seconds%Week == 0) {
			parts = append(parts, counted(Whole(seconds/u.seconds), u.name))
			seconds %= u.seconds
		}
	}
	return strings.Join(parts, " ")
}

func counted(n Number, noun string) string {
	text := n.String()
	if strings.Contains(text, "/") {
		text = "(" + text + ")"
	}
	if n == Whole(1) {
		return text + " " + noun
	}
	return text + " " + noun + "s"
}
