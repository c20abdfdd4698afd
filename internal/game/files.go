package game

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"hp/check"
	"hp/lang"
	"hp/party"
)

// Exists reports whether anything has this path.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// IsScript reports whether a path has the ending of a script.
func IsScript(path string) bool { return strings.EqualFold(filepath.Ext(path), ".hp") }

// readParty reads and parses a party file.
func readParty(name string) (*party.File, error) {
	data, err := ReadFile(name)
	if err != nil {
		return nil, err
	}
	return party.Parse(filepath.ToSlash(name), data)
}

// ReadScript returns a script, and the bytes that it was decoded from.
func ReadScript(path string) (source *lang.Source, data []byte, err error) {
	if data, err = ReadFile(path); err == nil {
		source, err = lang.Decode(filepath.ToSlash(path), data)
	}
	return source, data, err
}

// ReadFile reads a file, but no further than shows that it is too large for a party file.
func ReadFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	var data []byte
	if err == nil {
		defer file.Close()
		data, err = io.ReadAll(io.LimitReader(file, party.MaxBytes+1))
	}
	if err != nil {
		return nil, &FileError{"read", name, err}
	}
	return data, nil
}

// resolve follows links, even to a file that is not there yet, so that writing a file does not replace the link to it.
func resolve(path string) string {
	const mostLinks = 40 // They may run in a circle.
	for range mostLinks {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			return target
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(target) {
			target = filepath.Join(folder, target)
		}
		path = target
	}
	return path
}

// WriteFile replaces a file atomically, and keeps its mode.
func WriteFile(path string, data []byte) error {
	path = resolve(path)
	info, err := os.Stat(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	switch {
	case isNew:
		// The library would leave a new file private. One that is there already has its mode from the umask.
		err = os.WriteFile(path, nil, 0o666)
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("it is not an ordinary file")
	case info.Mode().Perm()&0o200 == 0:
		err = errors.New("it is marked read-only")
	}
	if err != nil {
		return err
	}
	if err := atomic.WriteFile(path, bytes.NewReader(data)); err != nil {
		if isNew {
			os.Remove(path)
		}
		// The library's messages name its temporary file, and hide the error that they wrap.
		return errors.New(strings.TrimSpace(err.Error()[strings.LastIndex(err.Error(), ":")+1:]))
	}
	syncFolder(filepath.Dir(path))
	return nil
}

// syncFolder makes a rename outlast a power cut. Windows cannot, and has no need: the library writes through there.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		folder.Sync()
		folder.Close()
	}
}

// A FileError is a failure to read or write a file, in plain words.
type FileError struct {
	Verb, Name string
	Err        error
}

func (e *FileError) Error() string {
	return "cannot " + e.Verb + " " + e.Name + ": " + check.Reason(e.Err)
}
func (e *FileError) Unwrap() error { return e.Err }

// disk is the whole file system, by the paths that users type.
type disk struct{}

func (disk) Open(name string) (fs.File, error) { return os.Open(filepath.FromSlash(name)) }

// Stat refuses a script that is a link to some other sort of file, which messages would otherwise quote.
func (disk) Stat(name string) (fs.FileInfo, error) {
	name = filepath.FromSlash(name)
	if target, err := filepath.EvalSymlinks(name); err == nil && IsScript(name) && !IsScript(target) {
		return nil, errors.New("it is a link to a file that does not end in .hp")
	}
	return os.Stat(name)
}
