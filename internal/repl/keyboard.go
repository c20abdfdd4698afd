package repl

import (
	"bytes"
	"io"
	"sync"
)

const (
	pasteStart, pasteEnd = "\x1b[200~", "\x1b[201~"
	deleteKey            = "\x1b[3~"
	// The editor takes Delete for Ctrl-D, which leaves if the line is empty. Around a space, the line never is.
	safeDelete = " \x04\x7f"
)

// A keyboard passes keys to the editor, less those that it would misread. A tab in
// pasted text is a space and not a call for completion, and its later lines can be seen coming.
type keyboard struct {
	io.ReadCloser
	pasting bool
	afterCR bool

	mu     sync.Mutex
	unread []byte // From the start of the line that is being edited.
}

func (k *keyboard) Read(buffer []byte) (int, error) {
	for {
		n, err := k.ReadCloser.Read(buffer)
		keys := buffer[:0]
		for rest := buffer[:n]; len(rest) > 0; {
			endsCRLF := k.afterCR && rest[0] == '\n'
			k.afterCR = rest[0] == '\r'
			switch {
			case endsCRLF, rest[0] == 0: // The editor would take these for a second Enter, and for the end of all input.
				rest = rest[1:]
			case bytes.HasPrefix(rest, []byte(deleteKey)):
				keys, rest = append(keys, safeDelete...), rest[len(deleteKey):]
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
