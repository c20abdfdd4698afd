package party

import (
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"hp/lang"
)

// The YAML library says where each node starts. To splice text we need its end too, which this file finds.

type yamlReader struct {
	*File
	text    string
	anchors map[*yaml.Node]*node

	// The last position that was turned into an offset. Nodes come in order, so each character is passed once.
	line, column, offset int
}

func (f *File) parseYAML() *node {
	r := &yamlReader{File: f, text: f.source.Text, anchors: map[*yaml.Node]*node{}, line: 1, column: 1}
	decoder := yaml.NewDecoder(strings.NewReader(r.text))
	root := &node{Span: lang.Span{Start: len(r.text), End: len(r.text)}}
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return root
		} else if err != nil {
			panic(r.syntaxMistake(err))
		}
		if len(document.Content) == 0 {
			continue
		}
		if next := r.convert(document.Content[0], 0, false, 0); root.isEmpty() && !next.isEmpty() {
			root = next
		} else if !next.isEmpty() {
			f.fail(next, "a party file is one YAML document, and here another begins after ---")
		}
	}
}

var (
	yamlPlace  = regexp.MustCompile(`(?:line |L)(\d+)(?:(?:, column |\.C)(\d+))?`)
	tabIndent  = regexp.MustCompile(`(?m)^ *\t[ \t]*[^#\s]`)
	yamlPrefix = regexp.MustCompile(`^.*: `)
)

func (r *yamlReader) syntaxMistake(err error) *lang.Mistake {
	at, cause := 0, err.Error()
	if places := yamlPlace.FindAllStringSubmatch(cause, -1); places != nil {
		line, _ := strconv.Atoi(places[len(places)-1][1])
		column, _ := strconv.Atoi(places[len(places)-1][2])
		at = r.seek(line, max(column, 1))
	}
	if tab := tabIndent.FindStringIndex(r.text); tab != nil && tab[0] <= at+1 {
		return r.source.At(lang.Span{Start: tab[0], End: tab[1] - 1}).Mistake("this line is indented with a tab, which YAML does not allow").Hinting("indent with spaces")
	}
	return r.source.At(lang.Span{Start: at, End: at}).Mistake("this is not well-formed YAML: %s", yamlPrefix.ReplaceAllString(cause, "")).
		Hinting("check the indentation, and put text that has : or # in it in quotes")
}

// seek returns the offset of a line and a column, counted as the library counts them.
func (r *yamlReader) seek(line, column int) int {
	if line < r.line || line == r.line && column < r.column {
		r.line, r.column, r.offset = 1, 1, 0
	}
	for r.offset < len(r.text) && (r.line < line || r.line == line && r.column < column) {
		char, size := utf8.DecodeRuneInString(r.text[r.offset:])
		if strings.HasPrefix(r.text[r.offset:], "\r\n") {
			size = 2
		}
		if r.offset, r.column = r.offset+size, r.column+1; strings.ContainsRune("\r\n\u0085\u2028\u2029", char) {
			r.line, r.column = r.line+1, 1
		}
	}
	return r.offset
}

// convert makes a node of one that starts somewhere after an offset.
func (r *yamlReader) convert(y *yaml.Node, after int, inFlow bool, depth int) *node {
	n := &node{text: y.Value, anchored: y.Anchor != "", quoted: y.Style&^(yaml.TaggedStyle|yaml.FlowStyle) != 0}
	if y.Kind == yaml.ScalarNode && y.Value == "" && y.Style == 0 && y.Anchor == "" {
		n.Span = lang.Span{Start: after, End: after}
		return n
	}
	n.Start = r.seek(y.Line, y.Column)
	if depth > lang.MaxNesting {
		r.fail(n, "this is nested more than %d deep, which is the limit", lang.MaxNesting)
	}
	if n.anchored {
		r.anchors[y] = n
	}
	body := n.Start
	if n.anchored || y.Style&yaml.TaggedStyle != 0 {
		body = r.skipProperties(body)
	}
	switch y.Kind {
	case yaml.AliasNode:
		n.text, n.alias, n.End = "", r.anchors[y.Alias], min(len(r.text), n.Start+1+len(y.Value))
		if n.alias == nil || n.alias.End == 0 {
			r.fail(n, "this alias stands inside what it refers to")
		}
	case yaml.ScalarNode:
		n.End = r.scalarEnd(y, body)
	default:
		n.flow = inFlow || y.Style&yaml.FlowStyle != 0
		r.collection(n, y, body, depth)
	}
	return n
}

func (r *yamlReader) collection(n *node, y *yaml.Node, body, depth int) {
	n.shape = map[yaml.Kind]shape{yaml.SequenceNode: list, yaml.MappingNode: mapping}[y.Kind]
	end := body
	bracketed := n.flow && body < len(r.text) && strings.IndexByte("[{", r.text[body]) >= 0
	if bracketed {
		end++
	}
	for content := y.Content; len(content) > 0; content = content[1:] {
		it := item{start: r.skipSpace(end, ",")}
		if end = it.start; n.shape == mapping {
			it.key, content = r.convert(content[0], end, n.flow, depth+1), content[1:]
			end = it.key.End
		}
		if mark := r.skipSpace(end, ""); mark < len(r.text) && (it.key != nil && r.text[mark] == ':' || it.key == nil && !n.flow) {
			end = mark + 1
		}
		it.value = r.convert(content[0], end, n.flow, depth+1)
		end, n.items = it.value.End, append(n.items, it)
	}
	if n.End = end; bracketed {
		n.End = min(len(r.text), r.skipSpace(end, ",")+1)
	}
}

// skipSpace passes over white space, comments and some other characters.
func (r *yamlReader) skipSpace(at int, others string) int {
	for at < len(r.text) {
		if char, size := utf8.DecodeRuneInString(r.text[at:]); char == '#' {
			at = lineEnd(r.text, at)
		} else if strings.ContainsRune(" \t\r\n\u0085\u2028\u2029"+others, char) {
			at += size
		} else {
			break
		}
	}
	return at
}

// skipProperties passes over an anchor and a tag.
func (r *yamlReader) skipProperties(at int) int {
	for range 2 {
		if at < len(r.text) && (r.text[at] == '&' || r.text[at] == '!') {
			width := strings.IndexAny(r.text[at:]+" ", " \t\r\n,[]{}")
			at = r.skipSpace(at+width, "")
		}
	}
	return at
}

func (r *yamlReader) scalarEnd(y *yaml.Node, at int) int {
	if y.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0 && at < len(r.text) {
		quote := r.text[at]
		for at++; at < len(r.text); at++ {
			if quote == '"' && r.text[at] == '\\' || quote == '\'' && strings.HasPrefix(r.text[at:], "''") {
				at++
			} else if r.text[at] == quote {
				return at + 1
			}
		}
		return len(r.text)
	}
	if y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		at = lineEnd(r.text, at)
	}
	// However its lines are folded, the text has the same characters that are not white space.
	for _, char := range y.Value {
		if !unicode.IsSpace(char) {
			at += max(0, strings.IndexRune(r.text[at:], char)) + utf8.RuneLen(char)
			at = min(at, len(r.text))
		}
	}
	return at
}

func lineEnd(text string, at int) int {
	if width := strings.IndexAny(text[at:], "\r\n"); width >= 0 {
		return at + width
	}
	return len(text)
}

func lineStart(text string, at int) int { return strings.LastIndexAny(text[:at], "\r\n") + 1 }
