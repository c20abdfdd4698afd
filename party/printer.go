package party

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A printer writes values so that any reader of YAML, or of JSON, takes them as they are meant.
type printer struct{ json bool }

var (
	plainText   = regexp.MustCompile(`^\pL[\pL\pM\pN_]*([ '’./+-][\pL\pM\pN_]+)*$`)
	plainNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?$`)
	plainValue  = regexp.MustCompile(`^[-(\pL\pN][-+*/(). !\pL\pM\pN_]*$`)
	// Words that some reader of YAML takes for something other than text, and that we take for none.
	loadedWords = strings.Fields("y n yes no on off true false null none")
)

// text writes a user's text, which must come back as that text whatever it holds.
func (p printer) text(s string) string {
	if !p.json && plainText.MatchString(s) && !slices.Contains(loadedWords, strings.ToLower(s)) {
		return s
	}
	return quote(s)
}

func (p printer) texts(all []string) (written []string) {
	for _, s := range all {
		written = append(written, p.text(s))
	}
	return written
}

// value writes a number, a duration, dice or a word.
func (p printer) value(s string) string {
	switch {
	case p.json && (s == "yes" || s == "no"):
		return fmt.Sprint(s == "yes")
	case plainNumber.MatchString(s), !p.json && plainValue.MatchString(s) && s != "-" && !strings.EqualFold(s, "null"):
		return s
	}
	return quote(s)
}

// absent is the value of a key that stays but gives nothing. Only YAML needs it.
const absent = ""

func (p printer) pair(key, value string) string { return p.text(key) + ": " + value }
func (p printer) list(members []string) string  { return "[" + strings.Join(members, ", ") + "]" }
func (p printer) mapOf(pairs []string) string   { return "{" + strings.Join(pairs, ", ") + "}" }

// node writes a node that was read from JSON, on one line.
func (p printer) node(n *node) string {
	var members []string
	for _, it := range n.items {
		if it.key != nil {
			members = append(members, p.pair(it.key.text, p.node(it.value)))
		} else {
			members = append(members, p.node(it.value))
		}
	}
	switch {
	case n.shape == list:
		return p.list(members)
	case n.shape == mapping:
		return p.mapOf(members)
	case n.quoted:
		return p.text(n.text)
	}
	return n.text
}

// quote writes a string that YAML and JSON read alike.
func quote(s string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case r <= 0xffff && !unicode.IsGraphic(r) && r != '\u200d':
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String() + `"`
}
