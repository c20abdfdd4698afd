package repl

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/chzyer/readline"
	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"hp/internal/render"
	"hp/lang"
)

// A console is where commands come from: a terminal, or a pipe.
type console interface {
	// readLine gives io.EOF at the end, and errAbandoned for Ctrl-C. Only a command is completed and remembered.
	readLine(prompt string, isCommand bool) (string, error)
	// waiting returns the start of the input that has arrived but is not read yet.
	waiting() string
	remember(command string)
	interactive() bool
	name() string
	lines() int // How many have been read.
	close()
}

func (s *session) openConsole() (console, error) {
	if file, ok := s.In.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return openTerminal(s)
	}
	p := &pipe{in: bufio.NewReaderSize(transform.NewReader(s.In, unicode.BOMOverride(transform.Nop)), 64<<10), echo: io.Discard}
	if s.Echo {
		p.echo = s.Out
	}
	return p, nil
}

type pipe struct {
	in   *bufio.Reader
	echo io.Writer
	read int
}

func (p *pipe) readLine(prompt string, _ bool) (string, error) {
	var line []byte
	for more := true; more; {
		piece, isPrefix, err := p.in.ReadLine()
		if err != nil && line == nil {
			return "", io.EOF
		}
		if more = isPrefix; len(line) <= lang.MaxScriptBytes { // Past that it is refused anyway.
			line = append(line, piece...)
		}
	}
	p.read++
	io.WriteString(p.echo, strings.TrimRight(prompt+render.Safe(string(line)), " ")+"\n")
	return string(line), nil
}

func (p *pipe) waiting() string {
	ahead, _ := p.in.Peek(min(p.in.Buffered(), 200))
	return string(ahead)
}

func (*pipe) remember(string)   {}
func (*pipe) interactive() bool { return false }
func (*pipe) name() string      { return "stdin" }
func (p *pipe) lines() int      { return p.read }
func (*pipe) close()            {}

type terminal struct {
	editor *readline.Instance
	keys   *keyboard

	mu        sync.Mutex // The editor calls back from a goroutine of its own.
	completer func(before string) completion
	session   *session
}

// What makes a terminal mark pasted text, and the marks.
const (
	markPastes, stopMarking = "\x1b[?2004h", "\x1b[?2004l"
	pasteStart, pasteEnd    = "\x1b[200~", "\x1b[201~"
)

func openTerminal(s *session) (*terminal, error) {
	t := &terminal{keys: &keyboard{ReadCloser: readline.NewCancelableStdin(readline.Stdin)}, session: s}
	config := &readline.Config{
		Stdin: t.keys, HistoryLimit: maxSteps, HistorySearchFold: true, DisableAutoSaveHistory: true, InterruptPrompt: "^C", EOFPrompt: "\n",
		// Its own completer can only append, and minds letter case, so Tab is handled as a key.
		AutoComplete: silentCompleter{}, Listener: readline.FuncListener(t.onKey),
	}
	if file, ok := s.Out.(*os.File); ok && !term.IsTerminal(int(file.Fd())) {
		config.Stdout = s.Err // The results are being kept, and the prompt is not one.
	}
	var err error
	if t.editor, err = readline.NewEx(config); err != nil {
		return nil, err
	}
	io.WriteString(config.Stdout, markPastes)
	return t, nil
}

func (t *terminal) readLine(prompt string, isCommand bool) (string, error) {
	t.mu.Lock()
	if t.completer = nil; isCommand {
		t.completer = t.session.complete
	}
	t.mu.Unlock()
	t.editor.SetPrompt(prompt)
	line, err := t.editor.Readline()
	t.keys.passLine()
	if errors.Is(err, readline.ErrInterrupt) {
		return "", errAbandoned
	} else if err != nil {
		return "", io.EOF
	}
	if isCommand {
		t.remember(line)
	}
	return line, nil
}

func (t *terminal) remember(command string) {
	if strings.TrimSpace(command) != "" && !strings.Contains(command, "\n") {
		t.editor.SaveHistory(render.Safe(command)) // It is only in memory, so this cannot fail.
	}
}

func (t *terminal) waiting() string { return t.keys.waiting() }
func (*terminal) interactive() bool { return true }
func (*terminal) name() string      { return "prompt" }
func (*terminal) lines() int        { return 0 }

func (t *terminal) close() {
	io.WriteString(t.editor.Config.Stdout, stopMarking)
	t.editor.Close()
}

type silentCompleter struct{}

func (silentCompleter) Do([]rune, int) ([][]rune, int) { return nil, 0 }

func (t *terminal) onKey(line []rune, cursor int, key rune) ([]rune, int, bool) {
	if key != readline.CharTab {
		return nil, 0, false
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	before := string(line[:cursor])
	if t.completer == nil || strings.TrimSpace(before) == "" && t.keys.waiting() != "" { // That is a pasted indent.
		return nil, 0, false
	}
	c := t.completer(before)
	if len(c.choices) > 1 && c.line == before {
		io.WriteString(t.editor.Stdout(), render.Wrap("  ", lang.Shorten(strings.Join(c.choices, " · "), 1500)))
	}
	return slices.Concat([]rune(c.line), line[cursor:]), len([]rune(c.line)), true
}

// A keyboard passes keys to the editor, and looks after pasted text: a tab in
// it is a space and not a call for completion, and its later lines can be seen coming.
type keyboard struct {
	io.ReadCloser
	pasting bool

	mu     sync.Mutex
	unread []byte // From the start of the line that is being edited.
}

func (k *keyboard) Read(buffer []byte) (int, error) {
	for {
		n, err := k.ReadCloser.Read(buffer)
		keys := buffer[:0]
		for rest := buffer[:n]; len(rest) > 0; {
			switch {
			case bytes.HasPrefix(rest, []byte(pasteStart)), bytes.HasPrefix(rest, []byte(pasteEnd)):
				k.pasting, rest = bytes.HasPrefix(rest, []byte(pasteStart)), rest[len(pasteStart):]
			case k.pasting && rest[0] == '\t':
				keys, rest = append(keys, ' '), rest[1:]
			default:
				keys, rest = append(keys, rest[0]), rest[1:]
			}
		}
		k.mu.Lock()
		k.unread = append(k.unread, keys...)
		k.mu.Unlock()
		if len(keys) > 0 || err != nil {
			return len(keys), err
		}
	}
}

func (k *keyboard) passLine() {
	k.mu.Lock()
	defer k.mu.Unlock()
	if end := bytes.IndexAny(k.unread, "\r\n\x03"); end >= 0 {
		k.unread = k.unread[end+1:]
	} else {
		k.unread = nil
	}
}

func (k *keyboard) waiting() string {
	k.mu.Lock()
	defer k.mu.Unlock()
	if !bytes.ContainsAny(k.unread, "\r\n") {
		return ""
	}
	return string(k.unread[:min(len(k.unread), 200)])
}
